//! What differs from the saved map, or from another. While this tab is open the map shows the same.

use egui::{Align2, Button, Color32, FontId, Sense, Ui};
use hillwright_engine::checks::Finding;
use hillwright_engine::comparison::{Comparison, Difference, Fate};
use hillwright_engine::grid::OnMap;
use hillwright_render::changes;
use hillwright_render::overlay::Decoration;

use crate::editor::state::{Action, Baseline, Command, EditorContext, ViewAction};
use crate::editor::support::{theme, widgets};
use crate::editor::views::panels::findings;
use crate::editor::views::panels::findings::Manner;

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    ui.horizontal(|ui| choice(ui, editor));
    let decoration = editor.open_map.shown.as_ref().and_then(|shown| shown.shading.decoration.as_ref());
    let Some(Decoration::Changes(comparison)) = decoration else {
        let has_baseline = editor.view.baseline.map(editor.open_map).is_some();
        ui.weak(if has_baseline { "Comparing…" } else { "This map has not been saved." });
        return;
    };
    let summary = comparison.summary();
    ui.strong(summary[..1].to_uppercase() + &summary[1..] + ".");
    let gained = comparison.new_findings.iter().map(|finding| (Fate::Added, finding));
    let findings: Vec<(Fate, &Finding)> =
        gained.chain(comparison.gone_findings.iter().map(|finding| (Fate::Removed, finding))).collect();
    let rows = findings.len() + comparison.differences.len();
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ui.spacing().interact_size.y, rows, |ui, in_view| {
        for index in in_view {
            ui.horizontal(|ui| match findings.get(index) {
                Some(&(fate, finding)) => finding_row(ui, editor, fate, finding),
                None => difference_row(ui, editor, comparison, &comparison.differences[index - findings.len()]),
            });
        }
    });
}

fn choice(ui: &mut Ui, editor: &mut EditorContext) {
    ui.label("Against");
    let is_saved = matches!(editor.view.baseline, Baseline::Saved);
    let saved = if editor.open_map.file.is_some() { "the saved map" } else { "the map as it began" };
    editor.act_if(
        ui.selectable_label(is_saved, saved).on_hover_text("Show what has not been saved").clicked(),
        Command::CompareWithSaved,
    );
    if let Baseline::Other(name, _) = &editor.view.baseline {
        ui.add(Button::selectable(true, name).sense(Sense::hover()));
    }
    editor
        .control(ui, Command::CompareWithFile, Button::new("a file…"))
        .on_hover_text(Command::CompareWithFile.label());
}

fn finding_row(ui: &mut Ui, editor: &mut EditorContext, fate: Fate, finding: &Finding) {
    ui.add_sized([34.0, 0.0], egui::Label::new(if fate == Fate::Added { "new" } else { "gone" }));
    match (findings::entry(ui, finding, Manner::Panel), fate) {
        (false, _) => {}
        (true, Fate::Added) => findings::go_to(editor, finding),
        (true, _) => editor.actions.extend(finding.cell.map(|cell| ViewAction::GoTo(cell).into())),
    }
}

fn difference_row(ui: &mut Ui, editor: &mut EditorContext, comparison: &Comparison, difference: &Difference) {
    let fate = difference.fate();
    let sign = widgets::swatch(ui, theme::colour(changes::colour_of(fate)));
    ui.painter().text(
        sign.center(),
        Align2::CENTER_CENTER,
        changes::sign_of(fate),
        FontId::proportional(11.0),
        Color32::WHITE,
    );
    let button = Button::new(difference.to_string()).frame_when_inactive(false).truncate();
    if ui.add(button).clicked()
        && let Some(element) = comparison.element(difference)
    {
        editor.act(ViewAction::GoTo(comparison.new.grid.area().nearest(element.centre.cell())));
        editor.act(Action::Select(difference.new.iter().cloned().collect()));
    }
}
