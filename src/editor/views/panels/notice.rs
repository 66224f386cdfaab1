//! A standing problem, and a line of news, over the views.

use egui::{Align2, FontId, Rect, Ui, vec2};
use hillwright_render::overlay::Origin;

use crate::editor::state::{EditorContext, ViewMode};
use crate::editor::support::widgets;
use crate::editor::views::theme::size;

pub fn show(ui: &Ui, editor: &EditorContext, views: Rect, news: Option<&str>) {
    let problem = editor
        .open_map
        .assets
        .problem()
        .or(editor.open_map.units.problem.as_deref())
        .map(|problem| (problem, ui.visuals().error_fg_color));
    let misplaced = misplaced_probe(editor);
    let news = news.or(misplaced.as_deref()).map(|news| (news, ui.visuals().strong_text_color()));
    // Below the 3D view's controls, if it is open.
    let mut drop = if editor.settings.view_mode == ViewMode::Map { 14.0 } else { 110.0 };
    let painter = ui.painter_at(views);
    for (words, ink) in problem.into_iter().chain(news) {
        let galley =
            painter.layout(words.to_owned(), FontId::proportional(size::TEXT), ink, (views.width() - 280.0).max(200.0));
        let rect = Align2::CENTER_TOP.anchor_size(views.center_top() + vec2(0.0, drop), galley.size());
        painter.rect_filled(rect.expand2(vec2(10.0, 6.0)), 6.0, ui.visuals().window_fill);
        painter.galley(rect.min, galley, ink);
        widgets::announce(ui, rect, words);
        drop += rect.height() + 16.0;
    }
}

/// Why a reach or flow overlay shows no way at all.
fn misplaced_probe(editor: &EditorContext) -> Option<String> {
    let cell = editor.view.probe.filter(|_| editor.view.overlay.origin == Some(Origin::WayEnd))?;
    let movement = editor.open_map.shown.as_ref()?.checked.movement();
    (!movement.can_stand(cell)).then(|| format!("The cell {cell} is {}.", movement.why_not_stand(cell)))
}
