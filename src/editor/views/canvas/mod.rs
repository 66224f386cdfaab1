//! The map from above: what is in view, and what the pointer does there.

mod annotations;
mod input;
mod legend;
mod minimap;
mod pictures;
mod scale_bar;

use egui::{Pos2, Rect, Sense, Ui, Vec2};
use hillwright_engine::grid::{self, Cell, Point};
use hillwright_render::marks::View;
use hillwright_render::{Colouring, Raster};
pub use pictures::Underlay;

use crate::editor::state::{EditorContext, RasterPatch};
use crate::editor::support::CanvasPainter;
use crate::editor::support::theme::Colours;
use crate::editor::tools::Toolset;
use crate::editor::views::relay::Relay;

/// Points on screen to a cell.
const ZOOM: std::ops::RangeInclusive<f64> = 0.08..=96.0;

/// The view of the map from above.
pub struct Canvas {
    rect: Rect,
    /// The position in the middle of the view.
    centre: Point,
    scale: f64,
    /// Whether the view still follows the window's size, as it does until it is moved.
    is_fitted: bool,
    pub relay: Relay,
    legend: legend::Legend,
    pictures: pictures::Pictures,
    close_up: Option<Raster>,
    pub underlay: Option<Underlay>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)),
            centre: Point::ZERO,
            scale: 1.0,
            is_fitted: true,
            relay: Relay::default(),
            legend: legend::Legend::default(),
            pictures: pictures::Pictures::default(),
            close_up: None,
            underlay: None,
        }
    }
}

impl Canvas {
    fn view(&self) -> View {
        let middle = self.rect.center();
        View { origin: self.centre - Point::new(middle.x.into(), middle.y.into()) / self.scale, scale: self.scale }
    }

    pub fn on_screen(&self, point: Point) -> Pos2 {
        self.view().pixel(point).into()
    }

    fn on_map(&self, position: Pos2) -> Point {
        self.view().position(position.into())
    }

    pub fn zoom(&self) -> f64 {
        self.scale
    }

    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    /// What is at `about`, or in the middle, stays where it is.
    pub fn zoom_by(&mut self, factor: f64, about: Option<Pos2>) {
        let fixed = about.map_or(self.centre, |about| self.on_map(about));
        let scale = (self.scale * factor).clamp(*ZOOM.start(), *ZOOM.end());
        self.centre = fixed + (self.centre - fixed) * (self.scale / scale);
        self.scale = scale;
        self.is_fitted = false;
    }

    pub fn go_to(&mut self, cell: Cell) {
        const CLOSE_ENOUGH: f64 = 9.0;
        self.centre = cell.centre();
        self.scale = self.scale.max(CLOSE_ENOUGH);
        self.is_fitted = false;
    }

    /// Pans just far enough that a window does not hide `point`.
    pub fn uncover(&mut self, point: Point, window: Rect) {
        const CLEARANCE: f32 = 130.0;
        let position = self.on_screen(point);
        if window.expand(CLEARANCE).contains(position) {
            self.centre.y += f64::from(position.y - (window.top() - CLEARANCE)) / self.scale;
            self.is_fitted = false;
        }
    }

    pub fn close_up(&self) -> Option<Raster> {
        self.close_up
    }

    pub fn size(&self) -> Vec2 {
        self.rect.size()
    }

    pub fn pan_by(&mut self, points: Vec2) {
        self.centre += Point::new(points.x.into(), points.y.into()) / self.scale;
        self.is_fitted = false;
    }

    pub fn take_patches(
        &mut self,
        context: &egui::Context,
        overview: Vec<RasterPatch>,
        close_up: Vec<RasterPatch>,
        has_close_up: bool,
    ) {
        self.pictures.take(context, overview, close_up, has_close_up);
    }

    /// While a prompt or a menu is up the canvas is not `is_free`, and only shows.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, tools: &mut Toolset, is_free: bool) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        let response = response.accessible_name("Map");
        let area = editor.map().grid.area();
        self.rect = rect;
        if self.is_fitted {
            self.fit_to(area, editor.settings.legend);
        }
        self.take_input(ui, &response, editor, tools, is_free);
        let [low, high] = area.corners();
        self.centre = Point::new(self.centre.x.clamp(low.x, high.x), self.centre.y.clamp(low.y, high.y));

        let visible =
            grid::Rect::around([rect.min, rect.max].map(|corner| self.on_map(corner)), 0.0).intersection(area);
        self.choose_close_up(ui, visible, area);
        let canvas = CanvasPainter { painter: ui.painter_at(rect), view: self.view(), visible };
        canvas.painter.rect_filled(rect, 0.0, Colours::of(ui.visuals()).backdrop);
        self.pictures.paint(&canvas, area);
        if let Some(underlay) = &self.underlay {
            underlay.paint(&canvas, area);
        }
        annotations::paint(&canvas, editor);
        tools.paint(&canvas, editor, response.hover_pos().map(|position| self.on_map(position)));
        self.legend.show(&canvas, ui, editor);
        scale_bar::paint(&canvas, ui);
        let whole = self.pictures.overview().zip(editor.open_map.shown.as_ref()).filter(|_| visible != area);
        if let Some(sought) = whole.and_then(|(picture, shown)| minimap::show(&canvas, ui, picture, &shown.checked)) {
            self.centre = sought;
        }
        if let Some(underlay) = &mut self.underlay {
            underlay.controls(ui, rect, editor);
        }
    }

    fn fit_to(&mut self, area: grid::Rect, has_legend: bool) {
        let room = Point::new(self.rect.width().into(), self.rect.height().into()) - 20.0;
        let cells = Point::new(area.width().into(), area.depth().into());
        self.scale = (room / cells).min_element().clamp(*ZOOM.start(), *ZOOM.end());
        self.centre = area.centre();
        if has_legend {
            // Where there is width to spare, the legend gets it.
            let margin = (room.x - cells.x * self.scale) / 2.0;
            self.centre.x -= (legend::WIDTH - margin).min(margin).max(0.0) / self.scale;
        }
    }

    /// Keeps the raster that it has for as long as that serves, since a new one must be painted whole.
    fn choose_close_up(&mut self, ui: &Ui, visible: grid::Rect, map: grid::Rect) {
        const MARGIN_PIXELS: f32 = 96.0;
        let wanted = (self.scale as f32 * ui.pixels_per_point()).ceil();
        let area = visible.grown((MARGIN_PIXELS / wanted).ceil() as i32).intersection(map);
        let largest = ui.input(|input| input.max_texture_side) as f32 / area.width().max(area.depth()).max(1) as f32;
        let scale = wanted.min(largest.floor());
        let serves = |raster: &Raster| raster.scale == scale && raster.area.covers(visible) && map.covers(raster.area);
        let is_needed = self.scale as f32 * ui.pixels_per_point() > Raster::overview(map).scale
            && scale > Raster::overview(map).scale;
        self.close_up = is_needed
            .then(|| self.close_up.filter(serves).unwrap_or(Raster { area, scale, colouring: Colouring::Relief }))
            .filter(|raster| !raster.area.is_empty());
    }
}
