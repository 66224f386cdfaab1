//! The palette: a chip for each hexagram, by family, with the mixes and flags.

use std::sync::Arc;

use egui::{Align2, FontId, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2};
use hillwright_engine::ground::{Heading, Hexagram, Level, Palette, Tile, TileEntry, TileFamily};
use hillwright_engine::map::Flag;
use hillwright_render::colour::of_meaning;

use crate::editor::state::{Action, Command, EditorContext, Ink, Prompt, ToolOptions, controls};
use crate::editor::support::theme::{self, SELECTION, colour};
use crate::editor::support::widgets;
use crate::editor::views::theme::size;

const COLUMNS: usize = 4;
const CHIP_HEIGHT: f32 = 40.0;

/// What a chip's menu can make of it: a name, a level, a ramp, whether it is blocked, and a sink.
const MEANINGS: [(&str, i8, Option<Heading>, bool, f64); 7] = [
    ("Plain ground", 0, None, false, 0.0),
    ("Plateau, level +1", 1, None, false, 0.0),
    ("Pit, level −1", -1, None, false, 0.0),
    ("Ramp up", 0, Some(Heading::Up), false, 0.0),
    ("Ramp down", 0, Some(Heading::Down), false, 0.0),
    ("Crag, blocked", 0, None, true, 0.0),
    ("Bank, a little sunk", 0, None, false, 0.2),
];

#[derive(Default)]
pub struct HexagramPalette {
    search: String,
    /// The tile art of a palette.
    art: Option<(Arc<Palette>, TextureHandle)>,
}

pub fn describe(palette: &Palette, hexagram: Hexagram) -> String {
    format!("{} {}: {}", hexagram.king_wen(), palette[hexagram].name, palette[hexagram].meaning())
}

/// What it means, in a word that fits on a chip.
fn caption(tile: &Tile) -> String {
    match tile.level {
        _ if tile.ramp == Some(Heading::Down) => "ramp ↓".into(),
        _ if tile.is_ramp() => "ramp ↑".into(),
        _ if tile.is_crag => "crag".into(),
        Level(0) => if tile.sink > 0.0 { "bank" } else { "" }.into(),
        Level(1) => "high".into(),
        Level(-1) => "pit".into(),
        level => level.to_string(),
    }
}

impl HexagramPalette {
    /// What stays in view above the chips.
    pub fn show_inks(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        ui.add_space(size::GAP);
        let palette = editor.open_map.palette();
        self.follow_art(ui, palette);
        ui.horizontal(|ui| {
            self.search(ui, editor);
            mixes(ui, editor);
        });
        ui.horizontal(|ui| {
            for command in Flag::ALL.map(Command::UseFlag) {
                editor.button(ui, command);
            }
        });
        let in_hand = match &editor.settings.tools.ink {
            &Ink::Hexagram(hexagram) => format!("{} {}", hexagram.glyph(), describe(palette, hexagram)),
            Ink::Mix(mix) => format!("A mix of {}", mix.families.join(", ")),
            Ink::Flag(flag) => format!("The flag {}", flag.field().key),
            Ink::Pattern(_) => "A pattern. Z turns it, Shift+H flips it".into(),
        };
        ui.add(egui::Label::new(in_hand).truncate());
    }

    pub fn show_chips(&self, ui: &mut Ui, editor: &mut EditorContext) {
        let palette = editor.open_map.palette();
        self.shaping(ui, editor);
        self.recent(ui, editor);
        let found = |family: &TileFamily| {
            Vec::from_iter(family.hexagrams.iter().copied().filter(|&hexagram| self.matches(palette, hexagram)))
        };
        for (family, hexagrams) in
            palette.families.iter().map(|family| (family, found(family))).filter(|(_, found)| !found.is_empty())
        {
            widgets::heading(ui, &family.name);
            widgets::in_columns(ui, COLUMNS, hexagrams, |ui, hexagram, width| {
                self.chip(ui, editor, vec2(width, CHIP_HEIGHT), hexagram).accessible_name(describe(palette, hexagram));
            });
        }
    }

    fn follow_art(&mut self, ui: &Ui, palette: &Arc<Palette>) {
        self.art.take_if(|(own, _)| !Arc::ptr_eq(own, palette));
        if let Some(art) = palette.art.as_ref().filter(|_| self.art.is_none()) {
            let image = egui::ColorImage::from_rgba_unmultiplied([art.sheet.width() as usize; 2], &art.sheet);
            self.art = Some((palette.clone(), ui.load_texture("tile art", image, egui::TextureOptions::NEAREST)));
        }
    }

    fn search(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let search = egui::TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(104.0);
        let search = ui
            .add(search)
            .accessible_name("Search hexagrams")
            .on_hover_text("By name, number or meaning. Enter takes the first match.");
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let found = Hexagram::all().find(|&hexagram| self.matches(editor.open_map.palette(), hexagram));
            editor.actions.extend(found.map(|hexagram| Command::UseHexagram(hexagram).into()));
        }
    }

    fn matches(&self, palette: &Palette, hexagram: Hexagram) -> bool {
        let matches = |word: &str| match word.parse::<u8>() {
            Ok(number) if !word.starts_with('+') => number == hexagram.king_wen(),
            _ => widgets::matches(word, &(describe(palette, hexagram) + &caption(&palette[hexagram]))),
        };
        self.search.split_whitespace().all(matches)
    }

    /// One of each that shapes the ground, so that nobody need scroll for a ramp.
    fn shaping(&self, ui: &mut Ui, editor: &mut EditorContext) {
        let palette = editor.open_map.palette();
        let first = |test: fn(&Tile) -> bool| Hexagram::all().find(|&hexagram| test(&palette[hexagram]));
        let chips = [
            palette.plateau(),
            first(|tile| tile.ramp == Some(Heading::Up)),
            first(|tile| tile.level == Level(-1)),
            first(|tile| tile.ramp == Some(Heading::Down)),
            first(|tile| tile.is_crag),
        ];
        widgets::heading(ui, "Levels and ramps");
        widgets::in_columns(ui, chips.len(), chips.into_iter().flatten(), |ui, hexagram, width| {
            self.chip(ui, editor, vec2(width, CHIP_HEIGHT), hexagram)
                .accessible_name(format!("First {}", palette[hexagram].meaning()));
        });
    }

    /// It keeps its room while empty, so that the chips below hold still.
    fn recent(&self, ui: &mut Ui, editor: &mut EditorContext) {
        widgets::heading(ui, "Recent, on keys 6 to 0");
        let places = ToolOptions::RECENT_KEYS.len();
        widgets::in_columns(ui, places, 0..places, |ui, place, width| {
            let (command, size) = (Command::UseRecent(place), vec2(width, CHIP_HEIGHT));
            if let Some(&hexagram) = editor.settings.tools.recent.get(place) {
                self.chip(ui, editor, size, hexagram).accessible_name(command.label());
            } else {
                let (_, rect) = ui.allocate_space(size);
                ui.painter().rect_stroke(rect, 3.0, ui.visuals().widgets.noninteractive.bg_stroke, StrokeKind::Inside);
                let key = controls::shortcut_text(ui, command);
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    key,
                    theme::small_font(),
                    ui.visuals().weak_text_color(),
                );
            }
        });
    }

    fn chip(&self, ui: &mut Ui, editor: &mut EditorContext, size: Vec2, hexagram: Hexagram) -> Response {
        let palette = editor.open_map.palette();
        let tile = &palette[hexagram];
        let is_chosen = editor.settings.tools.ink == Ink::Hexagram(hexagram);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, ""));
        let painter = ui.painter();
        let fill = colour(of_meaning(tile));
        painter.rect_filled(rect, 3.0, fill);
        let caption = caption(tile);
        match palette.art.as_ref().zip(self.art.as_ref()).filter(|(art, _)| art.mean_colour(hexagram).is_some()) {
            Some((art, (_, texture))) => {
                let [x, y] = art.corner(hexagram).map(|pixels| pixels as f32 / art.sheet.width() as f32);
                let part = Rect::from_min_size(pos2(x, y), Vec2::splat(art.side() as f32 / art.sheet.width() as f32));
                painter.image(texture.id(), rect.shrink(1.0), part, egui::Color32::WHITE);
            }
            None => {
                let middle = rect.center() - vec2(0.0, if caption.is_empty() { 0.0 } else { 6.0 });
                painter.text(
                    middle,
                    Align2::CENTER_CENTER,
                    hexagram.glyph(),
                    FontId::proportional(23.0),
                    theme::ink_on(fill).gamma_multiply(0.75),
                );
            }
        }
        if !caption.is_empty() {
            let band = rect.with_min_y(rect.bottom() - 13.0);
            painter.rect_filled(band, 3.0, egui::Color32::from_black_alpha(200));
            painter.text(
                band.center() - vec2(0.0, 1.0),
                Align2::CENTER_CENTER,
                caption,
                FontId::proportional(10.0),
                egui::Color32::WHITE,
            );
        }
        if is_chosen || response.hovered() {
            ui.painter().rect_stroke(
                rect,
                3.0,
                Stroke::new(if is_chosen { 2.5 } else { 1.0 }, SELECTION),
                StrokeKind::Middle,
            );
        }
        editor.act_if(response.clicked(), Command::UseHexagram(hexagram));
        response.context_menu(|ui| menu(ui, editor, hexagram));
        response.on_hover_ui(|ui| {
            ui.label(format!(
                "{}\nTerrain name: {}\nRight-click to change it",
                describe(palette, hexagram),
                tile.surfacing.name()
            ));
        })
    }
}

fn mixes(ui: &mut Ui, editor: &mut EditorContext) {
    let tools = &mut editor.settings.tools;
    let current = if let Ink::Mix(mix) = &tools.ink { format!("{:.12}", mix.name) } else { "none".into() };
    ui.spacing_mut().combo_width = 70.0;
    widgets::choice(
        ui,
        "Mix",
        "Paint varied ground. A mix never lays or covers a level, a ramp or a crag.",
        current,
        |ui| {
            if ui.selectable_label(!matches!(tools.ink, Ink::Mix(_)), "No mix").clicked() {
                tools.dip(Ink::Hexagram(tools.hexagram));
            }
            for mix in &editor.open_map.palette().mixes {
                if ui.selectable_label(matches!(&tools.ink, Ink::Mix(own) if own == mix), &mix.name).clicked() {
                    tools.dip(Ink::Mix(mix.clone()));
                }
            }
        },
    );
}

fn menu(ui: &mut Ui, editor: &mut EditorContext, hexagram: Hexagram) {
    let tile = &editor.open_map.palette()[hexagram];
    let with_entry = |act: &dyn Fn(TileEntry) -> Action| {
        editor.open_map.assets.palette_file().map_or_else(Action::Complain, |file| act(file.entry(hexagram)))
    };
    ui.weak(format!("{} {} is a", hexagram.king_wen(), tile.name));
    for (name, level, ramp, blocked, sink) in MEANINGS {
        let is_so = (tile.level, tile.ramp, tile.is_crag, tile.sink) == (Level(level), ramp, blocked, sink as f32);
        if ui.radio(is_so, name).clicked() {
            editor.actions.push(with_entry(&|mut entry| {
                (entry.level, entry.ramp, entry.blocked, entry.sink) = (Level(level), ramp, blocked, sink);
                Action::SetTile(hexagram, entry)
            }));
        }
    }
    ui.separator();
    if ui.button("Name, colour and terrain…").clicked() {
        editor.actions.push(with_entry(&|entry| Prompt::Tile(hexagram, entry).into()));
    }
}
