//! Palettes of things to place, each a picture with its name.

use egui::text::LayoutJob;
use egui::{Align, ColorImage, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};
use hillwright_engine::map::catalog::NameList;
use hillwright_engine::terrain::Class;
use hillwright_engine::words;
use hillwright_render::colour as palette;
use hillwright_render::models::Model;
use image::RgbaImage;

use super::pictures::{self, Pictured};
use crate::editor::state::{Command, EditorContext, FileAction, ToolInfo, ToolOptions, controls};
use crate::editor::support::theme::SELECTION;
use crate::editor::support::{theme, widgets};
use crate::editor::tools::all::{building, prop, spawn, stamp, strew};
use crate::editor::views::theme::size;

const COLUMNS: usize = 3;
const PICTURE_HEIGHT: f32 = 54.0;

/// One type of the catalog, as a palette shows it.
struct TypeChip<'a> {
    type_name: &'a str,
    label: String,
    model: &'static Model,
    colour: Option<palette::Rgb>,
}

impl<'a> TypeChip<'a> {
    fn new(type_name: &'a str, model: &'static Model, colour: Option<palette::Rgb>) -> Self {
        Self { type_name, label: words::plain(type_name), model, colour }
    }
}

/// The pictures that have been drawn. Each is drawn when it first comes into view.
#[derive(Default)]
pub struct Chips(Vec<(Pictured, TextureHandle)>);

pub fn name_of<'a>(tool: ToolInfo, editor: &EditorContext<'a>) -> &'a str {
    tool.preset.and_then(|index| editor.presets().nth(index)).map_or(tool.name, |preset| &preset.name)
}

impl Chips {
    pub fn tools(&mut self, ui: &mut Ui, editor: &mut EditorContext, tools: &[ToolInfo]) {
        if tools.iter().any(|tool| tool.preset.is_some()) {
            widgets::heading(ui, "Presets");
        }
        widgets::in_columns(ui, COLUMNS, tools.iter().copied(), |ui, tool, width| {
            let preset = tool.preset.and_then(|index| editor.presets().nth(index));
            let pictured = preset.map_or(Pictured::Tool(tool.name), |preset| Pictured::Preset(preset.clone()));
            let (name, command) = (name_of(tool, editor), Command::Use(tool));
            let is_own = tool.preset.is_some_and(|index| index >= crate::presets::hills().len());
            let title = if is_own { name.to_owned() } else { controls::tooltip(ui, command) };
            let chip = self.chip(ui, width, pictured, name, editor.is_on(command));
            let chip = chip.accessible_name(format!("{name} tool")).on_hover_text(format!("{title}\n{}", tool.hint));
            editor.act_if(chip.clicked(), command);
            if is_own {
                chip.context_menu(|ui| {
                    editor.act_if(ui.button("Forget this preset").clicked(), FileAction::ForgetPreset(name.to_owned()))
                });
            }
        });
    }

    pub fn troops(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let troops = editor.map().catalog.troops.values().filter(|troop| troop.spawns);
        let mut groups: Vec<(&str, Vec<TypeChip>)> = Vec::new();
        for troop in troops {
            let heading = troop.group.as_deref().unwrap_or("Troops");
            let label = troop.label.clone().unwrap_or_else(|| words::plain(&troop.name));
            let chip = TypeChip { type_name: &troop.name, label, model: Model::for_troop(troop), colour: troop.colour };
            match groups.iter_mut().find(|(own, _)| *own == heading) {
                Some((_, chips)) => chips.push(chip),
                None => groups.push((heading, vec![chip])),
            }
        }
        for (heading, chips) in groups {
            self.show_types(ui, editor, heading, spawn::INFO, chips, |options| &mut options.troop);
        }
    }

    pub fn buildings(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let catalog = &editor.map().catalog;
        let buildings = catalog.list_names(NameList::Buildings).into_iter().map(|name| &catalog.structures[name]);
        let chips =
            buildings.map(|building| TypeChip::new(&building.name, Model::for_structure(building), building.colour));
        self.show_types(ui, editor, "Buildings", building::INFO, chips.collect(), |options| &mut options.building);
    }

    pub fn props(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let tool = if editor.settings.tools.tool == strew::INFO { strew::INFO } else { prop::INFO };
        let props = editor.map().catalog.props.values();
        let chips = props.map(|prop| TypeChip::new(&prop.name, Model::for_prop(prop), prop.colour));
        self.show_types(ui, editor, "Props", tool, chips.collect(), |options| &mut options.prop);
    }

    pub fn stamps(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        widgets::heading(ui, "Stamps");
        widgets::in_columns(ui, COLUMNS, stamp::stamps(editor), |ui, own, width| {
            let is_chosen = editor.is_on(Command::Use(stamp::INFO)) && stamp::chosen(editor).name == own.name;
            let chip =
                self.chip(ui, width, Pictured::Stamp(own.clone(), editor.settings.tools.player), &own.name, is_chosen);
            if chip.clicked() {
                editor.settings.tools.stamp.clone_from(&own.name);
                editor.act(Command::Use(stamp::INFO));
            }
            if editor.own.stamps.iter().any(|saved| saved.name == own.name) {
                chip.context_menu(|ui| {
                    editor.act_if(ui.button("Forget this stamp").clicked(), FileAction::ForgetStamp(own.name.clone()))
                });
            }
            chip.on_hover_text(format!("{}\n{}", own.name, controls::tooltip(ui, Command::Use(stamp::INFO))));
        });
    }

    /// Shows chips that each select `tool`, and store their type's name in the option that `get_option` returns.
    fn show_types(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext,
        heading: &str,
        tool: ToolInfo,
        chips: Vec<TypeChip>,
        get_option: fn(&mut ToolOptions) -> &mut String,
    ) {
        widgets::heading(ui, heading);
        let command = Command::Use(tool);
        widgets::in_columns(ui, COLUMNS, chips, |ui, TypeChip { type_name, label, model, colour }, width| {
            let is_chosen = editor.is_on(command) && get_option(&mut editor.settings.tools) == type_name;
            let colour = colour.unwrap_or(palette::of_player(editor.settings.tools.player));
            let chip = self.chip(ui, width, Pictured::Model(model.name, colour), &label, is_chosen);
            if chip.on_hover_text(format!("\"{type_name}\" in the file\n{}", controls::tooltip(ui, command))).clicked()
            {
                type_name.clone_into(get_option(&mut editor.settings.tools));
                editor.act(command);
            }
        });
    }

    fn chip(&mut self, ui: &mut Ui, width: f32, pictured: Pictured, name: &str, is_chosen: bool) -> Response {
        let has_long_names = matches!(pictured, Pictured::Model(..));
        let rows = if has_long_names { 2 } else { 1 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT + 8.0 + 13.0 * rows as f32), Sense::click());
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        ui.painter().rect_filled(rect, size::CORNER, visuals.weak_bg_fill);
        let (frame, caption) = rect.shrink(2.0).split_top_bottom_at_y(rect.top() + 2.0 + PICTURE_HEIGHT);
        ui.painter().rect_filled(frame, 2.0, theme::colour(palette::of_class(Class::Ground)));
        let texture = self.texture(ui, pictured);
        let picture = texture.resolution_vec2();
        egui::Image::new(texture)
            .corner_radius(2.0)
            .paint_at(ui, Rect::from_center_size(frame.center(), picture * (frame.size() / picture).min_elem()));
        let mut text = LayoutJob::simple(name.to_owned(), theme::small_font(), visuals.text_color(), caption.width());
        text.halign = Align::Center;
        text.wrap.max_rows = rows;
        let text = ui.painter().layout_job(text);
        ui.painter().galley(caption.center() - vec2(0.0, text.size().y / 2.0 - 1.0), text, visuals.text_color());
        if is_chosen {
            ui.painter().rect_stroke(rect, size::CORNER, Stroke::new(2.0, SELECTION), StrokeKind::Inside);
        }
        response
    }

    fn texture(&mut self, ui: &Ui, pictured: Pictured) -> &TextureHandle {
        let index = self.0.iter().position(|(drawn, _)| *drawn == pictured).unwrap_or_else(|| {
            let picture = pictures::draw(&pictured).unwrap_or_else(|| RgbaImage::new(1, 1));
            let image =
                ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture);
            self.0.push((pictured, ui.load_texture("chip", image, TextureOptions::LINEAR)));
            self.0.len() - 1
        });
        &self.0[index].1
    }
}
