use egui::Ui;
use hillwright_engine::checks::Advice;

use crate::editor::state::EditorContext;
use crate::editor::support::icons;
use crate::editor::views::panels::FindingGroups;
use crate::editor::views::panels::findings::FindingList;

pub fn title(editor: &EditorContext) -> String {
    match editor.open_map.studies.latest_advice().map_or(0, |advice| advice.findings.len()) {
        0 => "Advice".to_owned(),
        count => format!("Advice ({count})"),
    }
}

pub fn show(ui: &mut Ui, editor: &mut EditorContext, groups: &mut FindingGroups) {
    let studies = &editor.open_map.studies;
    let advice = studies.latest_advice();
    let Some(Advice { findings, accepted }) = advice.filter(|advice| advice.findings.len() + advice.accepted.len() > 0)
    else {
        ui.add_space(6.0);
        ui.weak(if advice.is_some() { format!("{} No advice.", icons::FINE) } else { "Studying the map…".into() });
        return;
    };
    let fixes = editor.open_map.checked().and_then(|checked| studies.advice_fixes(checked));
    let mut filter = std::mem::take(&mut editor.view.advice_filter);
    groups.show(ui, editor, FindingList { findings, accepted, fixes }, &mut filter, &[]);
    editor.view.advice_filter = filter;
}
