use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};
use hillwright_engine::grid::{self, CellSet, OnMap, Point};
use hillwright_engine::map::{Element, MapLayer};
use hillwright_render::colour::PAPER;
use hillwright_render::labels::Label;
use hillwright_render::marks::{Mark, View};

use crate::editor::support::theme;
use crate::editor::support::theme::size;

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));

/// A painter that takes positions in cells.
pub struct CanvasPainter {
    pub painter: Painter,
    pub view: View,
    /// The cells of the map that are in view.
    pub visible: grid::Rect,
}

impl CanvasPainter {
    /// Props are the most numerous, and small. Walls, zones and patrols reach far from their middles.
    pub fn may_show(&self, element: &Element) -> bool {
        element.kind.layer != MapLayer::Props || self.visible.grown(16).contains(element.centre.cell())
    }

    pub fn at(&self, point: Point) -> Pos2 {
        self.view.pixel(point).into()
    }

    pub fn rect(&self, area: grid::Rect) -> Rect {
        let [from, to] = area.corners().map(|corner| self.at(corner));
        Rect::from_two_pos(from, to)
    }

    /// A line with a pale edge, so that it shows on any ground.
    pub fn haloed(&self, line: Vec<Pos2>, stroke: Stroke) {
        self.painter.line(line.clone(), Stroke::new(stroke.width + 2.5, Color32::from_white_alpha(200)));
        self.painter.line(line, stroke);
    }

    pub fn marks(&self, marks: impl IntoIterator<Item = Mark>) {
        let colour = |[red, green, blue, alpha]: [u8; 4]| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        for mark in marks {
            let corners: Vec<Pos2> = mark.corners.into_iter().map(Pos2::from).collect();
            if Rect::from_points(&corners).expand(4.0).intersects(self.painter.clip_rect()) {
                let outline = Stroke::new(mark.outline_width, colour(mark.outline));
                self.painter.add(Shape::convex_polygon(corners, colour(mark.fill), outline));
            }
        }
    }

    pub fn labels(&self, labels: impl IntoIterator<Item = Label>) {
        for label in labels {
            let ink = theme::colour(label.ink);
            let text = self.painter.layout_no_wrap(label.text.clone(), FontId::proportional(Label::TEXT_SIZE), ink);
            let corner = (Pos2::from(label.at) - text.size() / 2.0).round();
            if let Some(plate) = label.plate {
                let size = (2.0 * label.bounds().half_size).to_array();
                let edge = Stroke::new(1.0, theme::colour(PAPER));
                self.painter.rect(
                    Rect::from_center_size(label.at.into(), size.into()),
                    size::CORNER,
                    theme::colour(plate),
                    edge,
                    egui::StrokeKind::Outside,
                );
            } else {
                for [east, south] in Label::HALO {
                    self.painter.galley_with_override_text_color(
                        corner + egui::vec2(east.into(), south.into()),
                        text.clone(),
                        theme::colour(PAPER),
                    );
                }
            }
            self.painter.galley(corner, text, ink);
        }
    }

    /// Those in view; or the box round them, if they are too scattered to be drawn within a frame.
    fn drawable(&self, cells: &CellSet) -> CellSet {
        const MOST_SPANS: usize = 50_000;
        let visible = cells.within(self.visible.grown(2));
        if visible.span_count() > MOST_SPANS { CellSet::of_rect(visible.bounds()) } else { visible }
    }

    pub fn fill_cells(&self, cells: &CellSet, colour: Color32) {
        let mut mesh = egui::Mesh::default();
        self.drawable(cells).iter().for_each(|span| mesh.add_colored_rect(self.rect(span.bounds()), colour));
        self.painter.add(mesh);
    }

    pub fn outline_cells(&self, cells: &CellSet, stroke: Stroke) {
        let edges = self.drawable(cells).outline().into_iter();
        square_lines(&self.painter, edges.map(|edge| edge.map(|end| self.at(end))), stroke);
    }
}

/// Level and upright lines, on whole pixels. They need no smoothing, and there may be thousands.
pub fn square_lines(painter: &Painter, lines: impl Iterator<Item = [Pos2; 2]>, stroke: Stroke) {
    let scale = painter.pixels_per_point();
    let width = (stroke.width * scale).round().max(1.0);
    let mut mesh = egui::Mesh::default();
    for ends in lines {
        let [from, to] = ends.map(|end| (end * scale - egui::Vec2::splat(width / 2.0)).round());
        let pixels = Rect::from_min_max(from.min(to), from.max(to) + egui::Vec2::splat(width));
        mesh.add_colored_rect(pixels / scale, stroke.color);
    }
    painter.add(mesh);
}
