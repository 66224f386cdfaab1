use egui::{Button, RichText, Ui};

use crate::editor::state::{Action, EditorContext};

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    let document = &editor.open_map.document;
    let steps: Vec<String> = ["As opened".to_owned()].into_iter().chain(document.steps()).collect();
    let id = ui.scope_id().with("step in view");
    let frame = ui.ctx().cumulative_frame_nr();
    let last_seen: Option<(usize, u64, bool)> = ui.data(|data| data.get_temp(id));
    let is_news = last_seen.is_none_or(|(position, seen, _)| position != document.position() || seen + 1 < frame);
    ui.data_mut(|data| data.insert_temp(id, (document.position(), frame, is_news)));
    // The present step comes into view when the tab opens or the step changes, but a row never moves from under a click.
    let is_free = !ui.rect_contains_pointer(ui.available_rect_before_wrap());
    // It waits a frame for the list to grow, since egui bounces back from beyond the end that it knows.
    if is_news {
        ui.request_repaint();
    }
    let mut list = egui::ScrollArea::vertical().auto_shrink(false);
    if is_free && last_seen.is_some_and(|(.., was_news)| was_news) {
        let gap = ui.spacing().item_spacing.y;
        let pitch = ui.spacing().interact_size.y + gap;
        let end = (steps.len() as f32 * pitch - gap - ui.available_height()).floor();
        list = list.vertical_scroll_offset(
            (document.position() as f32 * pitch - ui.available_height() / 2.0).min(end).max(0.0),
        );
    }
    list.show_rows(ui, ui.spacing().interact_size.y, steps.len(), |ui, in_view| {
        for position in in_view {
            let name = RichText::new(&steps[position]);
            let button = Button::selectable(
                position == document.position(),
                if position > document.position() { name.weak().italics() } else { name },
            );
            let button = button.right_text("").min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add(button).accessible_name(format!("Step {position}: {}", steps[position])).clicked() {
                editor.act(Action::JumpInHistory(position));
            }
        }
    });
}
