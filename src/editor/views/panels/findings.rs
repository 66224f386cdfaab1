//! A list of findings, each with its fix.

use egui::{Align, Button, Layout, Ui};
use hillwright_engine::checks::Finding;
use hillwright_engine::map::text::{Change, Edit};
use hillwright_engine::map::{Acceptance, Certainty};

use crate::editor::state::{Action, EditorContext, OfferedFix, going_to};
use crate::editor::support::{icons, widgets};
use crate::editor::views::theme::size;

/// In points: two lines.
pub const ROW_HEIGHT: f32 = 36.0;

/// Findings, with those that the map accepts after them.
#[derive(Clone, Copy)]
pub struct FindingList<'a> {
    pub findings: &'a [Finding],
    pub accepted: &'a [(Finding, Acceptance)],
    /// For the first findings. `None` if the list is of another version than the document, and cannot be acted on.
    pub fixes: Option<&'a [Option<OfferedFix>]>,
}

/// Where a list is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Panel,
    /// In the question before saving.
    Dialog,
}

impl FindingList<'_> {
    /// Returns whether the user asked to be shown one.
    pub fn show_in_dialog(self, ui: &mut Ui, editor: &mut EditorContext) -> bool {
        let mut went = false;
        egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            ROW_HEIGHT,
            self.findings.len(),
            |ui, in_view| {
                for index in in_view {
                    let row = egui::vec2(ui.available_width() - 8.0, ROW_HEIGHT);
                    went |= ui
                        .allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                            self.row(ui, editor, index, Manner::Dialog)
                        })
                        .inner;
                }
            },
        );
        went
    }

    /// From right to left. Returns whether the user asked to be shown it.
    pub fn row(self, ui: &mut Ui, editor: &mut EditorContext, index: usize, manner: Manner) -> bool {
        let finding = &self.findings[index];
        if manner == Manner::Panel && finding.can_be_accepted() {
            let button = ui.add_enabled(self.fixes.is_some(), Button::new("Accept"));
            if button
                .accessible_name(format!("Accept: {}", finding.rule))
                .on_hover_text("Write into the map that this is meant")
                .clicked()
            {
                editor.act(Action::Accept(finding.clone()));
            }
        }
        if let Some(Some(fix)) = self.fixes.and_then(|fixes| fixes.get(index)) {
            fix_button(ui, editor, fix);
        }
        let is_asked_for =
            manner == Manner::Dialog && ui.button("Show").on_hover_text("Go there, without saving").clicked();
        let went =
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| entry(ui, finding, manner)).inner || is_asked_for;
        if went {
            go_to(editor, finding);
        }
        went
    }

    pub fn accepted_row(self, ui: &mut Ui, editor: &mut EditorContext, index: usize) {
        let (finding, acceptance) = &self.accepted[index];
        let button = ui
            .add_enabled(self.fixes.is_some(), Button::new("Reopen"))
            .accessible_name(format!("Reopen: {}", finding.rule));
        if button.on_hover_text("Count it as a loose end again").clicked() {
            editor.act(Edit::new(format!("Reopen {}", finding.rule), [Change::Remove(acceptance.path.clone())]));
        }
        ui.weak(if acceptance.why.is_empty() {
            "accepted".to_owned()
        } else {
            format!("accepted: {:.40}", acceptance.why)
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.weak(finding.rule);
            if entry(ui, finding, Manner::Panel) {
                go_to(editor, finding);
            }
        });
    }
}

fn fix_button(ui: &mut Ui, editor: &mut EditorContext, OfferedFix { draft, certainty }: &OfferedFix) {
    let name = draft.edit().map_or("", |edit| &edit.name);
    // The preview shows the cell, and the tooltip names it.
    let action =
        [" to (", " at ("].into_iter().find_map(|cell| name.split_once(cell)).map_or(name, |(action, _)| action);
    let (text, label, caution) = match certainty {
        Certainty::Sure => (format!("{} {action:.32}", icons::FIX), "Fix", ""),
        Certainty::Guess => {
            (format!("Guess: {action:.32}"), "Guess", "\nThis may not be what was meant, so Fix all leaves it.")
        }
    };
    let button = ui.button(text).accessible_name(format!("{label}: {name}")).on_hover_text(format!("{name}{caution}"));
    if button.clicked() {
        editor.act(draft.clone());
    } else if button.hovered() {
        editor.act(Action::Preview(draft.clone()));
    }
}

/// Returns whether it was clicked.
pub fn entry(ui: &mut Ui, finding: &Finding, manner: Manner) -> bool {
    let is_alone = manner == Manner::Dialog || ui.available_height() < ROW_HEIGHT;
    if is_alone {
        ui.label(widgets::severity(ui, finding.severity));
    } else {
        ui.add_space(14.0);
    }
    let mut text = egui::text::LayoutJob::simple(
        finding.message.clone(),
        egui::FontId::proportional(size::TEXT),
        ui.visuals().text_color(),
        ui.available_width() - 24.0,
    );
    text.wrap.max_rows = match manner {
        Manner::Dialog => usize::MAX,
        Manner::Panel => {
            if is_alone {
                1
            } else {
                2
            }
        }
    };
    let button = Button::new(ui.painter().layout_job(text))
        .right_text("")
        .frame_when_inactive(false)
        .min_size(egui::vec2(ui.available_width(), 0.0));
    let help = format!("{}\n{}, line {}", finding.message, finding.path(), finding.line);
    ui.add(button).accessible_name(format!("{}: {}", finding.rule, finding.message)).on_hover_text(help).clicked()
}

pub fn go_to(editor: &mut EditorContext, finding: &Finding) {
    editor.actions.extend(going_to(editor.map(), finding));
}
