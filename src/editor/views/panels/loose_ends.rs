use egui::Ui;
use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::words::counted;

use crate::editor::state::EditorContext;
use crate::editor::support::icons;
use crate::editor::views::panels::FindingGroups;
use crate::editor::views::panels::findings::FindingList;

/// While the map is drawn on, the list follows the draft; while a fix is previewed, it must hold still under the pointer.
fn listed<'a>(editor: &EditorContext<'a>, is_pointed_at: bool) -> FindingList<'a> {
    let open_map = editor.open_map;
    let shown = open_map.shown.as_ref();
    let settled = open_map.checked().filter(|_| is_pointed_at || shown.is_none_or(|shown| !shown.is_draft));
    let checked = settled.or(shown.map(|shown| &shown.checked));
    FindingList {
        findings: checked.map_or(&[], |checked| &checked.findings),
        accepted: checked.map_or(&[], |checked| &checked.accepted),
        fixes: settled.map(|checked| open_map.studies.fixes(checked)),
    }
}

pub fn title(editor: &EditorContext) -> String {
    let findings = listed(editor, false).findings;
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let counts = [(errors, "error"), (findings.len() - errors, "warning")].into_iter().filter(|(count, _)| *count > 0);
    match counts.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "Loose ends".to_owned(),
        some => format!("Loose ends ({some})"),
    }
}

/// The worst that there is.
pub fn severity(editor: &EditorContext) -> Option<Severity> {
    listed(editor, false).findings.first().map(|finding| finding.severity)
}

pub fn show(ui: &mut Ui, editor: &mut EditorContext, groups: &mut FindingGroups) {
    let list = listed(editor, ui.rect_contains_pointer(ui.max_rect()));
    if list.findings.is_empty() && list.accepted.is_empty() {
        ui.add_space(6.0);
        ui.weak(if editor.open_map.shown.is_some() {
            format!("{} No loose ends.", icons::FINE)
        } else {
            "Not checked yet.".into()
        });
        return;
    }
    let mut filter = std::mem::take(&mut editor.view.loose_end_filter);
    groups.show(ui, editor, list, &mut filter, &[Severity::Error, Severity::Warning]);
    editor.view.loose_end_filter = filter;
}

/// Returns whether the user asked to be shown one.
pub fn list_errors(ui: &mut Ui, editor: &mut EditorContext) -> bool {
    let all = listed(editor, ui.rect_contains_pointer(ui.max_rect()));
    // Errors come first.
    let findings = &all.findings[..all.findings.partition_point(Finding::is_error)];
    FindingList { findings, accepted: &[], ..all }.show_in_dialog(ui, editor)
}
