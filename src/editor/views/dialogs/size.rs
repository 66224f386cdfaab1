//! New and Resize.

use std::sync::Arc;

use egui::{Button, DragValue, Ui};
use hillwright_engine::grid::{Cell, Direction, LONGEST_SIDE, MapGrid, OnMap, Point, Rect};
use hillwright_engine::map::kinds::wall::Wall;
use hillwright_engine::shaping;
use hillwright_engine::shaping::{SUGGESTED_SIDES, Template};
use hillwright_engine::words::counted;

use crate::editor::state::{Action, Command, Destination, EditorContext, NewMap, Resize};
use crate::editor::support::widgets;

const TEMPLATES: [(Template, &str, &str); 5] = [
    (
        Template::Skirmish { seats: 2 },
        "2 seats",
        "A skirmish that the game will play as it is: bases, troops, ore and roads.",
    ),
    (
        Template::Skirmish { seats: 3 },
        "3 seats",
        "A skirmish that the game will play as it is: bases, troops, ore and roads.",
    ),
    (
        Template::Skirmish { seats: 4 },
        "4 seats",
        "A skirmish that the game will play as it is: bases, troops, ore and roads.",
    ),
    (Template::Tiles, "Tile area", "Levels and ramps for another game. It begins with one plateau and its ramp."),
    (Template::Empty, "Empty", "Level ground with nothing on it."),
];

fn templates(ui: &mut Ui, form: &mut NewMap) {
    ui.horizontal(|ui| {
        for (template, name, help) in TEMPLATES {
            if ui.add(Button::new(name).selected(form.template == template)).on_hover_text(help).clicked() {
                // A size that has been chosen stays.
                if [form.grid.width, form.grid.depth] == [form.template.usual_side(); 2] {
                    (form.grid.width, form.grid.depth) = (template.usual_side(), template.usual_side());
                }
                form.template = template;
            }
        }
    });
    ui.weak(TEMPLATES.into_iter().find(|&(template, ..)| template == form.template).map_or("", |(.., help)| help));
    ui.add_space(4.0);
}

fn suggested_sizes(ui: &mut Ui, grid: &mut MapGrid) {
    ui.label("Good sizes").on_hover_text("On these, walls and gates mirror exactly");
    ui.horizontal(|ui| {
        for side in SUGGESTED_SIDES {
            if ui.add(Button::new(format!("{side}²")).selected([grid.width, grid.depth] == [side; 2])).clicked() {
                (grid.width, grid.depth) = (side, side);
            }
        }
    });
    ui.end_row();
}

fn sides(ui: &mut Ui, grid: &mut MapGrid) {
    for (label, help, side) in
        [("Cells across", "From west to east", &mut grid.width), ("Cells down", "From north to south", &mut grid.depth)]
    {
        widgets::labelled(ui, label, help, DragValue::new(side).range(8..=LONGEST_SIDE).clamp_existing_to_range(false));
        ui.end_row();
    }
}

/// Returns whether it is done with.
pub fn new_map(ui: &mut Ui, editor: &mut EditorContext, form: &mut NewMap) -> bool {
    templates(ui, form);
    let is_skirmish = matches!(form.template, Template::Skirmish { .. });
    egui::Grid::new("new map").num_columns(2).show(ui, |ui| {
        widgets::labelled(ui, "Map name", "What the game calls it", egui::TextEdit::singleline(&mut form.name));
        ui.end_row();
        suggested_sizes(ui, &mut form.grid);
        sides(ui, &mut form.grid);
        if is_skirmish {
            form.grid.tile = 1.0;
            ui.disable();
        }
        let help = "World units to a cell. The game's troops line up with the terrain only at 1.";
        widgets::labelled(
            ui,
            "Tile size",
            help,
            DragValue::new(&mut form.grid.tile).range(0.1..=100.0).speed(0.02).max_decimals(2),
        );
    });
    ui.weak(if form.grid.is_large() {
        "From 128 cells a side, the game builds hills about three times as tall, and rougher."
    } else {
        "Below 128 cells a side, hills are as tall as they say."
    });
    let smallest = form.template.smallest_side();
    let fits = form.grid.width.min(form.grid.depth) >= smallest;
    if !fits {
        ui.colored_label(ui.visuals().error_fg_color, format!("It needs at least {smallest} cells a side."));
    } else if form.grid.width % 2 == 0 || form.grid.depth % 2 == 0 {
        ui.weak("On an even side, the twin of a wall lies a cell off its mirror image.");
    }
    let is_heightmap = ui.link("Start from a heightmap…").clicked();
    editor.act_if(is_heightmap, Command::ImportHeightmap);
    let answer = super::confirm(ui, "Create", fits).or(is_heightmap.then_some(false));
    if answer == Some(true) {
        let map = form.template.map(&form.name, form.grid, crate::presets::palette());
        editor.act(map.map_or_else(
            |error| Action::Complain(error.to_string()),
            |map| Destination::Map(Arc::new(map), None).into(),
        ));
    }
    answer.is_some()
}

/// Returns whether it is done with.
pub fn resize(ui: &mut Ui, editor: &mut EditorContext, form: &mut Resize) -> bool {
    egui::Grid::new("resize").num_columns(2).show(ui, |ui| {
        sides(ui, &mut form.grid);
        ui.label("Anchor").on_hover_text("The part of the map that stays where it is");
        egui::Grid::new("anchor").min_col_width(0.0).spacing([2.0, 2.0]).show(ui, |ui| anchors(form, ui));
    });
    let map = editor.map();
    let new = form.grid;
    let anchor = form.anchor.map_or(Point::ZERO, |way| Cell::default().step(way).centre()) / 2.0 + 0.5;
    let shift = shaping::resize_shift(map, new, anchor);
    let left_out = map.elements.iter().filter(|element| !new.area().contains((element.centre + shift).cell())).count();
    let mut warn = |warning: &str| ui.colored_label(ui.visuals().warn_fg_color, warning);
    if new.is_large() && !map.grid.is_large() {
        warn(
            "This crosses 128 cells: the game will build every hill about three times as tall, and rougher, \
              with a smaller crown.",
        );
    } else if !new.is_large() && map.grid.is_large() {
        warn("This goes below 128 cells: the game will build every hill much lower, and smoother, with a wider crown.");
    }
    if map.links.heightmap.is_some() {
        warn("The heightmap will be stretched to the new size, and shift under what is on it.");
    }
    if left_out > 0 {
        warn(&format!("{} will lie off the map, and stay in the file.", counted(left_out, "element")));
    }
    if shift != Point::ZERO && map.hills().next().is_some() {
        ui.weak("Hills that move get new outlines, unless they are masks.");
    }
    if map.all::<Wall>().next().is_some() {
        ui.weak("Walls stand on even cells, so everything moves by an even number.");
    }
    let answer = super::confirm(ui, "Resize", new != map.grid);
    if answer == Some(true) {
        editor.act(shaping::resize(map, new.width, new.depth, anchor));
    }
    answer.is_some()
}

fn anchors(form: &mut Resize, ui: &mut Ui) {
    for cell in Rect::of(Cell::default()).grown(1).cells() {
        let way = Cell::default().direction_to(cell);
        let glyph = way.map_or("●", |way| arrow(way));
        let button = egui::Button::new(glyph).selected(way == form.anchor).min_size(egui::vec2(28.0, 24.0));
        let name = way.map_or("middle", Direction::name);
        if ui.add(button).accessible_name(format!("Anchor {name}")).on_hover_text(name).clicked() {
            form.anchor = way;
        }
        if cell.x == 1 {
            ui.end_row();
        }
    }
}

fn arrow(way: Direction) -> &'static str {
    match way {
        Direction::East => "→",
        Direction::SouthEast => "↘",
        Direction::South => "↓",
        Direction::SouthWest => "↙",
        Direction::West => "←",
        Direction::NorthWest => "↖",
        Direction::North => "↑",
        Direction::NorthEast => "↗",
    }
}
