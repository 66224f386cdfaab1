//! Make symmetric. The map behind the prompt shows what it would do.

use std::sync::Arc;

use egui::Ui;
use hillwright_engine::grid::Direction;
use hillwright_engine::shaping;
use hillwright_engine::shaping::Symmetry;
use strum::VariantArray;

use crate::editor::state::{Action, Draft, EditorContext, MakeSymmetric};
use crate::editor::support::widgets;

/// Returns whether it is done with.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, form: &mut MakeSymmetric) -> bool {
    let map = editor.map().clone();
    let before = (form.symmetry, form.part, editor.settings.tools.freezes);
    egui::Grid::new("symmetric").num_columns(2).show(ui, |ui| {
        widgets::choice(ui, "By", "How the part is copied", form.symmetry.name(), |ui| {
            for &symmetry in Symmetry::VARIANTS.iter().filter(|symmetry| symmetry.fits(map.grid)) {
                ui.selectable_value(&mut form.symmetry, symmetry, symmetry.name());
            }
        });
        ui.end_row();
        let parts = form.symmetry.parts();
        if !parts.contains(&form.part) {
            form.part = parts[0];
        }
        let name = |part: Direction| {
            format!("the {} {}", part.name(), if form.symmetry.has_quarters() { "quarter" } else { "half" })
        };
        widgets::choice(ui, "Keep", "The part that is copied over the rest", name(form.part), |ui| {
            for &part in parts {
                ui.selectable_value(&mut form.part, part, name(part));
            }
        });
    });
    ui.checkbox(&mut editor.settings.tools.freezes, "Freeze hills").on_hover_text("As masks, they mirror exactly.");
    ui.weak("All else is replaced. Roads, rivers and walls are cut at the part's edge.");
    let (symmetry, part, freezes) = (form.symmetry, form.part, editor.settings.tools.freezes);
    form.draft.take_if(|(basis, _)| before != (symmetry, part, freezes) || !Arc::ptr_eq(basis, &map));
    let anew = || (map.clone(), Draft::new(move || shaping::make_symmetric(&map, symmetry, part, freezes)));
    let draft = form.draft.get_or_insert_with(anew).1.clone();
    let answer = super::confirm(ui, "Make symmetric", true);
    match answer {
        None => editor.act(Action::Preview(draft)),
        Some(true) => editor.act(draft),
        Some(false) => {}
    }
    answer.is_some()
}
