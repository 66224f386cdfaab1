use hillwright_render::overlay;
use hillwright_render::overlay::Origin;

use crate::editor::state::{Command, EditorContext, ToolInfo};
use crate::editor::tools::gestures::ends::{End, Ends};
use crate::editor::tools::{Pointer, PointerContext, Tool};

/// Sets the cell that an overlay starts from.
#[derive(Default)]
pub struct ProbeTool {
    held: Option<End>,
}

impl Tool for ProbeTool {
    fn info(&self) -> ToolInfo {
        ToolInfo::PROBE
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        let area = editor.map().grid.area();
        let origin = editor.view.overlay.origin;
        if origin.is_none() && matches!(pointer, Pointer::Press { .. }) {
            editor.act(Command::Show(overlay::reach::OVERLAY));
        }
        let ends = Ends { start: &mut editor.view.probe, goal: &mut editor.view.sight_target, area };
        if let Pointer::Press { at, secondary: false } = pointer {
            let has_target = origin == Some(Origin::Eye) && ends.start.is_some();
            let wanted = ends.at(at, context).unwrap_or(if context.shift { End::Goal } else { End::Start });
            self.held = Some(if has_target { wanted } else { End::Start });
        }
        ends.follow(pointer, &mut self.held);
    }

    fn is_idle(&self) -> bool {
        self.held.is_none()
    }

    fn cancel(&mut self) {
        self.held = None;
    }
}
