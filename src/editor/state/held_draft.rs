use std::sync::Arc;

use hillwright_engine::map::Map;

use super::action::Action;
use super::context::EditorContext;
use super::draft::Draft;

/// A draft that a control shows while it is held, and makes when it is let go.
#[derive(Default)]
pub struct HeldDraft(Option<(Arc<Map>, Draft)>);

impl HeldDraft {
    pub fn is_some(&self) -> bool {
        self.0.is_some()
    }

    pub fn set(&mut self, editor: &EditorContext, draft: Draft) {
        self.0 = Some((editor.map().clone(), draft));
    }

    /// To be called in every frame. Escape drops the draft, and so does a change to the map that it was made for.
    pub fn follow(&mut self, ui: &egui::Ui, editor: &mut EditorContext, is_held: bool) {
        let is_escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
        let Some((map, draft)) = self.0.take().filter(|(map, _)| Arc::ptr_eq(map, editor.map()) && !is_escaped) else {
            return;
        };
        if is_held {
            editor.act(Action::Preview(draft.clone()));
            self.0 = Some((map, draft));
        } else {
            editor.act(draft);
        }
    }
}
