//! The map's settings, as a form in a window that leaves the map in reach.

use egui::{Align, Button, Context, Layout, Ui, vec2};
use hillwright_engine::map::fields::{Field, FieldType};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Map, fields, settings};
use serde_json::{Value, json};

use crate::editor::state::{Command, EditorContext};
use crate::editor::views::field_form::{FieldForm, Subject};

#[derive(Default)]
pub struct SettingsWindow {
    /// The root key whose object is shown; none for the root's plain values.
    page: Option<Field>,
    form: FieldForm,
}

fn is_object(field: &Field) -> bool {
    matches!(field.field_type, FieldType::Object(_))
}

impl SettingsWindow {
    pub fn id() -> egui::Id {
        egui::Id::unique("settings form")
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, context: &Context, editor: &mut EditorContext) -> bool {
        let mut is_open = true;
        let window = egui::Window::new("Map settings").id(Self::id()).open(&mut is_open).collapsible(false);
        window.default_size([560.0, 380.0]).default_pos(context.content_rect().center() - vec2(280.0, 240.0)).show(
            context,
            |ui| {
                let pages = egui::Panel::left("pages")
                    .resizable(false)
                    .exact_size(140.0)
                    .frame(egui::Frame::NONE.inner_margin(4.0));
                pages
                    .show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::Min), |ui| self.pages(ui, editor)));
                egui::CentralPanel::no_frame().show(ui, |ui| {
                    egui::ScrollArea::vertical().id_salt(self.page.map(|page| page.key)).auto_shrink(false).show(
                        ui,
                        |ui| {
                            egui::Frame::NONE
                                .inner_margin(egui::Margin::symmetric(10, 4))
                                .show(ui, |ui| self.page(ui, editor));
                        },
                    );
                });
                self.form.finish(ui, editor);
            },
        );
        is_open
    }

    fn pages(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        ui.selectable_value(&mut self.page, None, "General").on_hover_text("How the map is listed");
        for &page in settings::ALL.iter().filter(|field| is_object(field)) {
            ui.selectable_value(&mut self.page, Some(page), page.label).on_hover_text(page.help);
        }
        ui.separator();
        editor
            .control(ui, Command::MapSettingsAsJson, Button::new("Edit as JSON…"))
            .on_hover_text("All the settings as text");
    }

    fn page(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        match self.page {
            Some(page) => {
                ui.weak(page.help);
                self.value(ui, editor, &JsonPath::of(page), page);
            }
            None => {
                let plain = settings::ALL.iter().copied().filter(|field| !is_object(field));
                self.fields(
                    ui,
                    editor,
                    &JsonPath::ROOT,
                    &[fields::NAME, fields::TARGET, fields::CATALOG].into_iter().chain(plain).collect::<Vec<_>>(),
                );
            }
        }
    }

    fn fields(&mut self, ui: &mut Ui, editor: &mut EditorContext, path: &JsonPath, fields: &[Field]) {
        let is_nested = |field: &&Field| matches!(field.field_type, FieldType::Object(_) | FieldType::Objects(_));
        let (nested, plain): (Vec<Field>, Vec<Field>) = fields.iter().partition(is_nested);
        self.form.show(ui, editor, &[Subject::at(editor.map(), path.clone())], plain);
        for field in nested {
            let section = egui::CollapsingHeader::new(field.label).id_salt(path.key(field));
            section
                .show(ui, |ui| self.value(ui, editor, &path.key(field), field))
                .header_response
                .on_hover_text(field.help);
        }
    }

    /// An object, or a list of them.
    fn value(&mut self, ui: &mut Ui, editor: &mut EditorContext, path: &JsonPath, field: Field) {
        match field.field_type {
            FieldType::Object(members) => self.fields(ui, editor, path, members),
            FieldType::Objects(members) => {
                let name = field.label.to_lowercase();
                for entry in (0..editor.map().list_length(path)).map(|index| path.index(index)) {
                    self.fields(ui, editor, &entry, members);
                    let is_removed = ui.button("Remove").accessible_name(format!("Remove {entry}")).clicked();
                    editor.act_if(is_removed, Edit::new(format!("Remove one of the {name}"), [Change::Remove(entry)]));
                    ui.separator();
                }
                if ui.button(format!("Add to the {name}")).clicked() {
                    editor.act(Edit::new(
                        format!("Add to the {name}"),
                        [Change::Append(path.clone(), create_default_entry(members, editor.map()))],
                    ));
                }
            }
            _ => {}
        }
    }
}

/// In the middle of the map, and with each word at its first choice.
fn create_default_entry(members: &[Field], map: &Map) -> Value {
    let grid = map.grid;
    let mut entry = if members.contains(&fields::X) { grid.position(grid.middle().round()) } else { json!({}) };
    for member in members {
        if let FieldType::Word(words) = member.field_type {
            entry[member.key] = words.list_offered(&map.catalog)[0].into();
        }
    }
    entry
}
