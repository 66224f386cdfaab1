use egui::Ui;

use crate::editor::state::{EditorContext, Question};

/// Returns whether it has been answered.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, question: &mut Question) -> bool {
    ui.add(egui::Label::new(&question.body).selectable(true));
    ui.add_space(8.0);
    let is_acknowledged = question.answers.len() == 1 && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let mut is_answered = false;
    ui.horizontal(|ui| {
        for (label, action) in &mut question.answers {
            if ui.button(*label).clicked() || is_acknowledged {
                editor.actions.extend(action.take());
                is_answered = true;
            }
        }
    });
    is_answered
}
