//! The whole map in a corner, while only a part of it is in view.

use egui::{Align2, Color32, Sense, Stroke, StrokeKind, TextureId, Ui, Vec2, vec2};
use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid::Point;
use hillwright_render::colour as palette;
use hillwright_render::marks::View;

use crate::editor::support::theme::{SELECTION, colour};
use crate::editor::support::{CanvasPainter, WHOLE};
use crate::editor::views::theme::size;

/// In points.
const LONGER_SIDE: f32 = 132.0;

/// Returns the position that is being pointed out on it.
pub fn show(canvas: &CanvasPainter, ui: &Ui, picture: TextureId, checked: &CheckedMap) -> Option<Point> {
    let area = checked.landscape.area();
    let cells = vec2(area.width() as f32, area.depth() as f32);
    let corner = canvas.painter.clip_rect().right_bottom() - Vec2::splat(size::INSET);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(corner, cells * (LONGER_SIDE / cells.max_elem()));
    let scale = f64::from(rect.width() / cells.x);
    let view = View { origin: area.corners()[0] - Point::new(rect.left().into(), rect.top().into()) / scale, scale };
    let floating =
        egui::Area::new(egui::Id::unique("minimap")).order(egui::Order::Background).fixed_pos(rect.min).fade_in(false);
    let shown = floating.show(ui.ctx(), |ui| {
        let response = ui.allocate_response(rect.size(), Sense::click_and_drag()).accessible_name("Minimap");
        let small = CanvasPainter { painter: ui.painter_at(rect.expand(3.0)), view, visible: area };
        small.painter.rect_filled(rect.expand(3.0), size::CORNER, ui.visuals().window_fill);
        // The picture is many times as fine. The mean of four copies keeps its rivers from breaking up.
        for (copies, offset) in
            (1_u8..).zip([vec2(-0.37, -0.12), vec2(0.12, -0.37), vec2(0.37, 0.12), vec2(-0.12, 0.37)])
        {
            small.painter.image(
                picture,
                rect.translate(offset),
                WHOLE,
                Color32::WHITE.gamma_multiply(1.0 / f32::from(copies)),
            );
        }
        for (base, _) in checked.map().bases() {
            small.painter.circle_filled(small.at(base.centre), 2.0, colour(palette::of_player(base.player)));
        }
        let in_view = small.rect(canvas.visible).expand(1.0);
        small.painter.rect(
            in_view,
            0.0,
            SELECTION.gamma_multiply(0.12),
            Stroke::new(1.5, SELECTION),
            StrokeKind::Inside,
        );
        response.on_hover_text("Click or drag to go there").interact_pointer_pos()
    });
    shown.inner.map(|position| view.position(position.into()))
}
