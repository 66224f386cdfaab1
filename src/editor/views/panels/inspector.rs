//! The typed fields of the selection, or of the map when nothing is selected.

use egui::{RichText, Ui};
use hillwright_engine::grid::Mirror;
use hillwright_engine::map::fields::{Field, FieldType};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, fields};
use hillwright_engine::terrain::Heightmap;
use hillwright_engine::words::counted;

use crate::editor::state::{Command, EditorContext};
use crate::editor::views::field_form::{FieldForm, Subject};
/// More are not looked through for the fields that they share, since that is done in every frame.
const MOST_EDITED_TOGETHER: usize = 1000;

#[derive(Default)]
pub struct Inspector {
    form: FieldForm,
}

fn ground(ui: &mut Ui, editor: &mut EditorContext, cells: usize) {
    use Command::*;
    let elements = editor.open_map.selection.len();
    let with = if elements == 0 { String::new() } else { format!(", with {}", counted(elements, "element")) };
    ui.strong(format!("{} of ground{with}", counted(cells, "cell")));
    ui.horizontal_wrapped(|ui| {
        let flips = [Mirror::LeftRight, Mirror::TopBottom].map(Flip);
        for command in
            [PaintWithSelection, TurnClockwise].into_iter().chain(flips).chain([Cut, Copy, Duplicate, Delete])
        {
            editor.button(ui, command);
        }
    });
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let selection = &editor.open_map.selection;
        if let Some(cells) = editor.open_map.selected_cells() {
            return ground(ui, editor, cells.count());
        }
        // Each selection has inputs of its own, so that what is typed for one never lands on another.
        ui.push_id((selection.first(), selection.len()), |ui| match editor.open_map.only_selected() {
            Some(element) => self.one(ui, editor, element),
            None if selection.is_empty() => self.map(ui, editor),
            None => self.several(ui, editor),
        });
        self.form.finish(ui, editor);
    }

    fn one<'e>(&mut self, ui: &mut Ui, editor: &mut EditorContext<'e>, element: &'e Element) {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&element.name).strong());
            ui.weak(element.path.to_string());
            editor.button(ui, Command::EditJson);
        });
        let map = editor.map();
        ui.add_enabled_ui(editor.view.can_edit(element), |ui| {
            self.form.show(ui, editor, &[Subject::of(map, element)], element.settings(map))
        });
    }

    fn several(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let count = editor.open_map.selection.len();
        ui.label(RichText::new(counted(count, "element")).strong());
        ui.horizontal_wrapped(|ui| {
            [Command::Duplicate, Command::MirrorCopy, Command::Freeze, Command::SaveStamp, Command::Delete]
                .map(|command| editor.button(ui, command))
        });
        let map = editor.map();
        let mut elements = if count <= MOST_EDITED_TOGETHER { editor.open_map.selected() } else { Vec::new() };
        elements.retain(|element| editor.view.can_edit(element));
        // What has an owner matters more than the props and roads that a box has caught with it.
        if elements.iter().any(|element| element.player.is_some()) {
            elements.retain(|element| element.kind.fields.contains(&fields::PLAYER));
        }
        let Some((first, others)) = elements.split_first() else { return };
        if elements.len() < count {
            ui.weak(format!("These fields are for {} of them.", elements.len()));
        }
        let is_its_own = |field: &Field| {
            matches!(*field, fields::X | fields::Z | fields::ID | fields::ROTATION)
                || matches!(field.field_type, FieldType::Pairs | FieldType::Objects(_))
        };
        let mut shared: Vec<Field> = first.settings(map).filter(|field| !is_its_own(field)).collect();
        for other in others {
            let own: Vec<Field> = other.settings(map).collect();
            shared.retain(|field| {
                own.contains(field) && (field.field_type != FieldType::Type || other.kind == first.kind)
            });
        }
        let subjects: Vec<Subject> = elements.iter().map(|element| Subject::of(map, element)).collect();
        self.form.show(ui, editor, &subjects, shared);
    }

    fn map(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let map = editor.map();
        ui.label(RichText::new("The map").strong());
        self.form.show(
            ui,
            editor,
            &[Subject::at(map, JsonPath::ROOT)],
            [fields::NAME, fields::LEVEL_HEIGHT, fields::CATALOG, fields::PALETTE, fields::PATHER],
        );
        if map.links.heightmap.is_some() {
            self.form.show(
                ui,
                editor,
                &[Subject::at(map, JsonPath::of(fields::HEIGHTMAP))],
                [fields::HEIGHT_FILE, fields::HEIGHT_RANGE],
            );
            if map.links.heightmap.as_ref().is_some_and(|link| Heightmap::is_raw(link.file.as_ref())) {
                let heightmap = Subject::at(map, JsonPath::of(fields::HEIGHTMAP));
                ui.push_id("raw", |ui| self.form.show(ui, editor, &[heightmap], [fields::BYTE_ORDER]));
            }
            ui.weak("Standard of Iron ignores the heightmap.");
        }
        let size = if map.grid.is_large() {
            "large: the game builds its hills taller and rougher"
        } else {
            "small: hills are as tall as they say"
        };
        ui.weak(format!(
            "{} × {} cells, {}. It counts as {size}.",
            map.grid.width,
            map.grid.depth,
            counted(map.elements.len(), "element")
        ));
        ui.horizontal_wrapped(|ui| [Command::Resize, Command::MapSettings].map(|command| editor.button(ui, command)));
    }
}
