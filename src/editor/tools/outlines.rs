//! Drawing the outlines of elements, and their handles.

use egui::epaint::{CircleShape, RectShape};
use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, Vec2};
use hillwright_engine::grid::{OnMap, Point};
use hillwright_engine::map::{Element, Frame, Handle, HandleStyle, Map, Outline};

use crate::editor::state::EditorContext;
use crate::editor::support::CanvasPainter;
use crate::editor::support::theme::SELECTION;

pub fn outline(canvas: &CanvasPainter, editor: &EditorContext, map: &Map, element: &Element, stroke: Stroke) {
    let line = |points: Vec<Point>| Shape::line(points.into_iter().map(|point| canvas.at(point)).collect(), stroke);
    canvas.painter.add(match element.outline(map) {
        Outline::Raised(_) => {
            if let Some(raised) = element.get().and_then(|hill| editor.open_map.built_hill(hill)) {
                canvas.outline_cells(&raised.body.footprint, stroke);
            }
            return;
        }
        Outline::Box(frame) => {
            let corners = Frame { half_size: frame.half_size + 4.0 / canvas.view.scale, ..frame }.corners();
            Shape::closed_line(corners.map(|corner| canvas.at(corner)).into(), stroke)
        }
        Outline::Ellipse(frame) => {
            let ways = (0..=48).map(|step| Point::towards(7.5 * f64::from(step)));
            line(ways.map(|way| frame.at(way.x, way.y)).collect())
        }
        Outline::Line { points, .. } => line(points),
        Outline::Cells(cells) => Shape::rect_stroke(canvas.rect(cells), 0.0, stroke, StrokeKind::Outside),
        Outline::Dot(centre) => {
            let radius = (0.5 * canvas.view.scale as f32).clamp(2.6, 14.0) + 4.0;
            Shape::circle_stroke(canvas.at(centre), radius, stroke)
        }
    });
}

pub fn draw_handle(canvas: &CanvasPainter, handle: Handle, is_hovered: bool) {
    let at = canvas.at(handle.at);
    let edge = Stroke::new(1.5, SELECTION);
    let (size, fill) = if is_hovered { (6.0, SELECTION) } else { (4.5, Color32::WHITE) };
    let diamond = || [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|corner| at + corner * (size + 1.5)).into();
    let circle = |radius, fill| Shape::from(CircleShape { center: at, radius, fill, stroke: edge });
    canvas.painter.add(match handle.style {
        HandleStyle::Size => {
            let square = Rect::from_center_size(at, Vec2::splat(2.0 * size));
            RectShape::new(square, 1.0, fill, edge, StrokeKind::Middle).into()
        }
        HandleStyle::Shape => Shape::convex_polygon(diamond(), fill, edge),
        HandleStyle::NewPoint => Shape::circle_filled(at, size - 2.0, SELECTION.gamma_multiply(0.7)),
        HandleStyle::Rotation => circle(size + 3.0, fill),
        HandleStyle::Entrance if !is_hovered => circle(size, Color32::from_rgb(255, 150, 0)),
        HandleStyle::Entrance | HandleStyle::Point => circle(size, fill),
    });
    if handle.style == HandleStyle::Rotation {
        canvas.painter.text(
            at,
            Align2::CENTER_CENTER,
            "↻",
            FontId::proportional(11.0),
            if is_hovered { Color32::WHITE } else { SELECTION },
        );
    }
    if is_hovered {
        let galley = canvas.painter.layout_no_wrap(handle.name(), FontId::proportional(12.0), Color32::WHITE);
        let rect = Align2::LEFT_BOTTOM.anchor_size(at + Vec2::new(12.0, -8.0), galley.size());
        canvas.painter.rect_filled(rect.expand(3.0), 3.0, Color32::from_black_alpha(200));
        canvas.painter.galley(rect.min, galley, Color32::WHITE);
    }
}
