//! Layers and their elements. The order of `terrain` matters, so it can be changed here.

use std::collections::BTreeSet;

use egui::{Button, RichText, Sense, Ui};
use hillwright_engine::grid::{Cell, Direction, MapGrid, OnMap};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Element, MapLayer, Player};
use hillwright_engine::words;
use hillwright_render::colour::of_player;
use strum::VariantArray;

use crate::editor::state::{Action, Draft, EditorContext, ViewAction};
use crate::editor::support::{icons, theme, widgets};
use crate::editor::views::theme::size;

pub struct OutlinePanel {
    unfolded: BTreeSet<MapLayer>,
    search: String,
}

impl Default for OutlinePanel {
    fn default() -> Self {
        Self { unfolded: [MapLayer::Terrain].into(), search: String::new() }
    }
}

enum Row<'a> {
    Layer(MapLayer, usize),
    Element(&'a Element),
}

impl OutlinePanel {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        widgets::search(ui, &mut self.search, "Search the outline")
            .on_hover_text("By name, kind, player or part of the map");
        let map = editor.map();
        let is_searching = !self.search.trim().is_empty();
        let is_found = |element: &&Element| {
            let player = || element.player.map_or(String::new(), |Player(number)| format!("player {number}"));
            let words = || format!("{} {} {}", name(element, map.grid), element.title(), element.kind.noun);
            // With its number as a word apart, "player 2" would also find spawns[2].
            let owned = || format!("{} {}", words(), player().replace(' ', "#"));
            !is_searching || widgets::matches(&self.search.to_lowercase().replace("player ", "player#"), &owned())
        };
        let mut rows = Vec::new();
        for layer in MapLayer::VARIANTS.iter().copied() {
            let elements: Vec<&Element> =
                map.elements.iter().filter(|element| element.kind.layer == layer).filter(is_found).collect();
            rows.extend((!is_searching || !elements.is_empty()).then_some(Row::Layer(layer, elements.len())));
            rows.extend(
                elements.into_iter().filter(|_| is_searching || self.unfolded.contains(&layer)).map(Row::Element),
            );
        }
        if rows.is_empty() {
            ui.weak("Nothing on the map has those words.");
        }
        ui.spacing_mut().button_padding.x = size::GAP;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            rows.len(),
            |ui, in_view| {
                for row in &rows[in_view] {
                    ui.horizontal(|ui| match *row {
                        Row::Layer(layer, count) => self.layer(ui, editor, layer, count),
                        Row::Element(element) => entry(ui, editor, element),
                    });
                }
            },
        );
    }

    fn layer(&mut self, ui: &mut Ui, editor: &mut EditorContext, layer: MapLayer, count: usize) {
        let toggle = |set: &mut BTreeSet<MapLayer>| {
            if !set.remove(&layer) {
                set.insert(layer);
            }
        };
        ui.spacing_mut().item_spacing.x = 0.0;
        let switches = [
            (&mut editor.view.hidden, [(icons::SHOWN, "Hide"), (icons::HIDDEN, "Show")]),
            (&mut editor.view.locked, [(icons::UNLOCKED, "Lock"), (icons::LOCKED, "Unlock")]),
        ];
        for (set, faces) in switches {
            let (icon, verb) = faces[usize::from(set.contains(&layer))];
            let icon = RichText::new(icon).color(if set.contains(&layer) {
                ui.visuals().warn_fg_color
            } else {
                ui.visuals().weak_text_color()
            });
            if widgets::icon_button(ui, icon, &format!("{verb} {}", layer.name().to_lowercase())).clicked() {
                toggle(set);
            }
        }
        let fold = if self.unfolded.contains(&layer) { "▾" } else { "▸" };
        let title = if count == 0 { layer.name().to_owned() } else { format!("{}  ({count})  {fold}", layer.name()) };
        let help = if layer == MapLayer::Terrain {
            "A later entry lies over an earlier one. Drag to reorder."
        } else {
            "Fold or unfold"
        };
        if ui.add(Button::new(RichText::new(title).strong()).frame_when_inactive(false)).on_hover_text(help).clicked() {
            toggle(&mut self.unfolded);
        }
    }
}

/// One that has no name of its own is told by the part of the map that it is in: "Ridge, north-west".
fn name(element: &Element, grid: MapGrid) -> String {
    let from_middle = (element.centre - grid.middle()) / (grid.middle() + 0.5);
    let nearness = |way: &Direction| way.vector().normalize().dot(from_middle);
    let bearing = Direction::ALL.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    let part = bearing.filter(|_| from_middle.length() > 0.2).map_or("middle", Direction::name);
    element.own_name.as_deref().map_or_else(|| format!("{}, {part}", words::plain(&element.name)), words::plain)
}

fn entry(ui: &mut Ui, editor: &mut EditorContext, element: &Element) {
    let path = &element.path;
    let layer = element.kind.layer;
    let is_selected = editor.open_map.selection.contains(path);
    let place = path.in_list().filter(|_| layer == MapLayer::Terrain && editor.view.is_editable(layer));
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.add_space(if place.is_some() { 0.0 } else { 24.0 });
    if let Some((list, index)) = &place {
        let moves = [
            (icons::UP, "earlier", index.checked_sub(1)),
            (icons::DOWN, "later", Some(index + 2).filter(|&before| before <= editor.map().list_length(list))),
        ];
        for (icon, word, before) in moves {
            let button = ui
                .add_enabled_ui(before.is_some(), |ui| widgets::icon_button(ui, icon, &format!("Build {path} {word}")))
                .inner;
            editor.actions.extend(before.filter(|_| button.clicked()).map(|before| reorder(path, before)));
        }
    }
    let name = name(element, editor.map().grid);
    let Cell { x, z } = element.centre.cell();
    if let Some(player) = element.player {
        ui.label(
            RichText::new(player.0.to_string())
                .small()
                .color(theme::ink_on(theme::colour(of_player(element.player))))
                .background_color(theme::colour(of_player(element.player))),
        );
    }
    let button = Button::selectable(is_selected, &name).right_text(RichText::new(format!("{x}, {z}")).small().weak());
    let button = button.truncate().min_size(egui::vec2(ui.available_width(), 0.0)).sense(Sense::click_and_drag());
    let response = ui.add(button).accessible_name(element.title()).on_hover_text(format!("{name}\n{path}"));
    if response.double_clicked() {
        editor.actions.extend([ViewAction::GoTo(element.centre.cell()).into(), Action::EditJson(path.clone())]);
    } else if response.clicked() || response.secondary_clicked() && !is_selected {
        let others =
            editor.open_map.selection.iter().filter(|other| *other != path && ui.input(|input| input.modifiers.shift));
        editor.act(Action::Select(others.chain([path]).cloned().collect()));
    }
    response.context_menu(|ui| editor.element_menu(ui));

    let Some((_, index)) = place else { return };
    response.dnd_set_drag_payload(path.clone());
    let is_below = ui.pointer_interact_pos().is_some_and(|pointer| pointer.y > response.rect.center().y);
    if response.dnd_hover_payload::<JsonPath>().is_some() {
        ui.painter().hline(
            response.rect.x_range(),
            if is_below { response.rect.bottom() } else { response.rect.top() },
            ui.visuals().selection.stroke,
        );
    }
    editor.actions.extend(
        response.dnd_release_payload::<JsonPath>().map(|dragged| reorder(&dragged, index + usize::from(is_below))),
    );
}

fn reorder(path: &JsonPath, before: usize) -> Action {
    let moved = path.in_list().map(|(list, index)| list.index(if before > index { before - 1 } else { before }));
    Action::placing(
        Draft::of(Edit::new("Reorder terrain", [Change::Reorder(path.clone(), before)])),
        moved.into_iter().collect(),
    )
}
