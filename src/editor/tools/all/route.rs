use egui::{Key, Ui};

use crate::editor::state::{BottomTab, EditorContext, Tab, ToolGroup, ToolInfo};
use crate::editor::support::icons;
use crate::editor::tools::gestures::ends::{End, Ends};
use crate::editor::tools::{Pointer, PointerContext, Tool};

pub const INFO: ToolInfo =
    ToolInfo::new(ToolGroup::General, "Route", icons::ROUTE, Key::Q, "Click a start and a goal, then drag either.")
        .showing(Tab::Bottom(BottomTab::Route));

#[derive(Default)]
pub struct RouteTool {
    held: Option<End>,
}

impl Tool for RouteTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn handle(&mut self, pointer: Pointer, context: PointerContext, editor: &mut EditorContext) {
        let area = editor.map().grid.area();
        let ends = Ends { start: &mut editor.view.route_start, goal: &mut editor.view.route_goal, area };
        if let Pointer::Press { at, secondary: false } = pointer {
            self.held = ends.at(at, context).or_else(|| {
                if ends.start.is_some() && (context.shift || ends.goal.is_none()) {
                    return Some(End::Goal);
                }
                *ends.goal = None;
                Some(End::Start)
            });
        }
        ends.follow(pointer, &mut self.held);
    }

    fn is_idle(&self) -> bool {
        self.held.is_none()
    }

    fn cancel(&mut self) {
        self.held = None;
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        ui.checkbox(&mut editor.view.shows_second_route, "Second-best route")
            .on_hover_text("Also show the cheapest way that passes some obstacle on its other side");
    }
}
