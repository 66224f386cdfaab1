//! A bar that is a round number of cells long.

use egui::{Align2, Stroke, StrokeKind, Ui, vec2};
use hillwright_engine::words::counted;

use crate::editor::support::{CanvasPainter, theme, widgets};
use crate::editor::views::theme::size;

/// In points.
const LONGEST: f64 = 84.0;

pub fn paint(canvas: &CanvasPainter, ui: &Ui) {
    let mut round_numbers = [1000, 100, 10, 1].into_iter().flat_map(|power| [5 * power, 2 * power, power]);
    let cells = round_numbers.find(|&cells| cells as f64 * canvas.view.scale <= LONGEST).unwrap_or(1);
    let length = (cells as f64 * canvas.view.scale) as f32;
    let (painter, ink) = (&canvas.painter, ui.visuals().text_color());
    let words = counted(cells, "cell");
    let label = painter.layout_no_wrap(words.clone(), theme::small_font(), ink);
    let corner = painter.clip_rect().left_bottom() + vec2(size::INSET, -size::INSET);
    let card = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(length + label.size().x + 22.0, size::ROW_HEIGHT));
    painter.rect_filled(card, size::CORNER, ui.visuals().window_fill);
    let bar = Align2::LEFT_CENTER.anchor_size(card.left_center() + vec2(8.0, 0.0), vec2(length, 5.0));
    painter.rect_stroke(bar, 0.0, Stroke::new(1.0, ink), StrokeKind::Inside);
    painter.rect_filled(bar.with_max_x(bar.center().x), 0.0, ink);
    painter.galley(bar.right_center() + vec2(7.0, -label.size().y / 2.0), label, ink);
    widgets::announce(ui, card, &format!("Scale: {words}"));
}
