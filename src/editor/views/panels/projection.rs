//! A hill's cells, to paint on, and its cross-section.

use std::sync::Arc;

use egui::{
    Align, Color32, ColorImage, Layout, PointerButton, Pos2, RichText, Sense, Shape, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};
use egui_plot::{Line, PlotPoints};
use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid::{Cell, CellSet, Grid, OnMap, Point, Rect};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, MapLayer};
use hillwright_engine::shaping::hill::entrance_cells;
use hillwright_engine::terrain::{Class, RaisedHill, TerrainCell};
use hillwright_render::colour::{self as palette, INK, PAPER};
use strum::VariantArray;

use crate::editor::state::{EditorContext, HeldDraft, ToolOptions, TypedJson};
use crate::editor::support::study::Identity;
use crate::editor::support::theme::{BRUSH, colour};
use crate::editor::support::{WHOLE, square_lines, widgets};
use crate::editor::tools;
use crate::editor::tools::{BrushStroke, HillLayer};
use crate::editor::views::panels::mask_forecast::MaskForecast;
use crate::editor::views::theme::size;

/// Cells around the hill into which it can be grown, at the least.
const ROOM: i32 = 8;
const PLOT_HEIGHT: f32 = 76.0;

/// The panel in which a hill's body and entrances are painted.
#[derive(Default)]
pub struct Projection {
    layer: HillLayer,
    erases: bool,
    /// It holds still while there is room in it, so that the cells do not shift between strokes.
    window: Option<(JsonPath, Rect)>,
    stroke: Option<BrushStroke>,
    held_draft: HeldDraft,
    picture: Option<Picture>,
    /// The row that the cross-section cuts.
    row: Option<i32>,
    forecast: MaskForecast,
    pub is_large: bool,
    lens: Lens,
}

/// How far the cells have been zoomed and panned from fitting the panel.
#[derive(Clone, Copy, PartialEq)]
struct Lens {
    zoom: f32,
    /// From the panel's middle to theirs, in points.
    offset: Vec2,
}

impl Default for Lens {
    fn default() -> Self {
        Self { zoom: 1.0, offset: Vec2::ZERO }
    }
}

impl Lens {
    /// Follows the pointer, and gives the place of a picture with so many `cells`.
    fn follow(&mut self, ui: &Ui, panel: &egui::Response, cells: Vec2, is_panning: bool) -> egui::Rect {
        /// In points.
        const LARGEST_CELL: f32 = 48.0;
        let fitted = (panel.rect.size() / cells).min_elem();
        if is_panning {
            self.offset += panel.drag_delta();
        }
        if let Some((factor, position)) = widgets::wheel_zoom(ui, panel) {
            let zoom = (self.zoom * factor).min(LARGEST_CELL / fitted).max(1.0);
            let fixed = position - panel.rect.center();
            *self = Self { zoom, offset: fixed + (self.offset - fixed) * (zoom / self.zoom) };
        }
        let size = cells * fitted * self.zoom;
        let slack = ((size - panel.rect.size()) / 2.0).max(Vec2::ZERO);
        self.offset = self.offset.clamp(-slack, slack);
        egui::Rect::from_center_size(panel.rect.center() + self.offset, size)
    }
}

struct Picture {
    version: Identity<CheckedMap>,
    hill: Arc<RaisedHill>,
    window: Rect,
    texture: TextureHandle,
}

/// From cells to the panel.
#[derive(Clone, Copy)]
struct Fit {
    rect: egui::Rect,
    window: Rect,
}

impl Fit {
    fn scale(self) -> f32 {
        self.rect.width() / self.window.width() as f32
    }

    fn at(self, point: Point) -> Pos2 {
        let from_corner = point - self.window.corners()[0];
        self.rect.min + vec2(from_corner.x as f32, from_corner.y as f32) * self.scale()
    }

    fn cell(self, position: Pos2) -> Cell {
        let cells = (position - self.rect.min) / self.scale();
        self.window.nearest((self.window.corners()[0] + Point::new(cells.x.into(), cells.y.into())).cell())
    }

    fn outline(self, painter: &egui::Painter, cells: &CellSet, stroke: egui::Stroke) {
        let edges = cells.within(self.window).outline().into_iter();
        square_lines(painter, edges.map(|edge| edge.map(|end| self.at(end))), stroke);
    }
}

impl Projection {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, path: &JsonPath, json: &[TypedJson]) {
        ui.add_space(size::GAP);
        ui.horizontal(|ui| {
            ui.label(RichText::new("PROJECTION").small().weak());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.toggle_value(&mut self.is_large, "Large").on_hover_text("Show it beside the map");
                let fit =
                    ui.add_enabled(self.lens != Lens::default(), egui::Button::new("Fit").frame_when_inactive(false));
                let help = "The wheel zooms, and the middle button or Space pans";
                if fit.accessible_name("Fit the projection").on_hover_text(help).on_disabled_hover_text(help).clicked()
                {
                    self.lens = Lens::default();
                }
            });
        });
        // Painting changes the hill, and would leave the typed text behind.
        let is_free = !json.iter().any(|typed| typed.shows(path) && typed.verdict.is_some());
        let cells = ui.add_enabled_ui(is_free, |ui| self.cells(ui, editor, path));
        cells.response.on_disabled_hover_text("Apply or revert the JSON to paint here");
    }

    fn cells(&mut self, ui: &mut Ui, editor: &mut EditorContext, path: &JsonPath) {
        self.controls(ui, editor);
        self.forecast.show(ui, editor, path, self.layer == HillLayer::Body);
        let room = (ui.available_size() - vec2(0.0, PLOT_HEIGHT + 10.0)).max(Vec2::splat(40.0));
        let (space, response) = ui.allocate_exact_size(room, Sense::click_and_drag());
        self.follow(ui, editor, path);
        let Some(Picture { hill, window, texture, .. }) = &self.picture else { return };
        let Some(checked) = editor.open_map.shown.as_ref().map(|shown| shown.checked.clone()) else { return };
        let hill = hill.clone();
        let window = *window;
        let cells = vec2(window.width() as f32, window.depth() as f32);
        let is_panning = self.stroke.is_none() && widgets::is_panning(ui, &response);
        let fit = Fit { rect: self.lens.follow(ui, &response, cells, is_panning), window };
        let response = response.accessible_name("Projection");
        let painter = ui.painter_at(space);
        painter.image(texture.id(), fit.rect, WHOLE, Color32::WHITE);
        grid_lines(&painter, fit);
        fit.outline(&painter, &hill.body.footprint, egui::Stroke::new(1.0, colour(INK)));
        if let Some(shown) = checked.map().element(path).and_then(Element::get) {
            for span in entrance_cells(shown, checked.map().grid).iter() {
                let [from, to] = span.bounds().corners().map(|corner| fit.at(corner));
                painter.rect_filled(egui::Rect::from_two_pos(from, to).expand(0.5), 0.0, colour(palette::ENTRANCE));
            }
        }

        let size = *editor.settings.tools.brush(self.layer.brush());
        if let Some(cell) = response.hover_pos().map(|position| fit.cell(position)) {
            self.row = Some(cell.z);
            editor.view.hovered = Some(cell);
            fit.outline(&painter, &tools::brush_at(cell, size), egui::Stroke::new(1.5, BRUSH));
        }
        let row = self
            .row
            .filter(|row| window.rows().contains(row))
            .or(hill.body.crown.middle().map(|cell| cell.z))
            .unwrap_or(window.centre().cell().z);
        let ends = window.row(row).corners().map(|corner| fit.at(Point::new(corner.x, row.into())));
        painter.extend(Shape::dashed_line(&ends, egui::Stroke::new(1.0, Color32::from_black_alpha(130)), 4.0, 4.0));
        if let Some(element) = editor
            .map()
            .element(path)
            .filter(|_| ui.is_enabled() && !is_panning && editor.view.is_editable(MapLayer::Terrain))
        {
            self.paint(ui, editor, &response, element, fit, size);
        }
        cross_section(ui, &checked, window.row(row));
    }

    fn controls(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.selectable_value(&mut self.layer, HillLayer::Body, "Body")
                .on_hover_text("Paint the cells that the hill covers. That makes it a mask.");
            ui.selectable_value(&mut self.layer, HillLayer::Entrances, "Entrances")
                .on_hover_text("Paint where ramps lead up. The ramps shown are the ones that result.");
            ui.separator();
            ui.toggle_value(&mut self.erases, "Erase").on_hover_text("The right button always erases");
            let size = editor.settings.tools.brush(self.layer.brush());
            widgets::labelled(
                ui,
                "Size",
                "Of the brush, in cells across",
                egui::DragValue::new(size).range(1..=ToolOptions::WIDEST_BRUSH).speed(0.1),
            );
        });
    }

    /// Keeps the window and the picture in step with the hill as it is shown.
    fn follow(&mut self, ui: &Ui, editor: &EditorContext, path: &JsonPath) {
        let shown = editor.open_map.shown.as_ref().and_then(|shown| {
            Some((&shown.checked, shown.checked.hills().find(|(element, ..)| element.path == *path)?))
        });
        let Some((checked, (_, source, hill))) = shown else {
            self.picture = None;
            return;
        };
        let map = checked.landscape.area();
        let occupied = Rect::around(source.entrances.iter().map(|entrance| entrance.centre), 0.0)
            .union(hill.body.footprint.bounds());
        let room_to_grow = ROOM.max(occupied.width().max(occupied.depth()) / 7);
        let wanted =
            Some(occupied.grown(room_to_grow).intersection(map)).filter(|wanted| !wanted.is_empty()).unwrap_or(map);
        let serves = |(of, window): &(JsonPath, Rect)| {
            of == path
                && map.covers(*window)
                && (self.stroke.is_some()
                    || window.covers(occupied.grown(2).intersection(map))
                        && wanted.grown(2 * room_to_grow).covers(*window))
        };
        if self.window.as_ref().is_none_or(|(of, _)| of != path) {
            self.lens = Lens::default();
            self.row = None;
        }
        let window = self.window.take().filter(serves).map_or(wanted, |(_, window)| window);
        self.window = Some((path.clone(), window));
        if self.picture.as_ref().is_none_or(|old| {
            old.version != Identity::of(checked) || !Arc::ptr_eq(&old.hill, hill) || old.window != window
        }) {
            let texture = ui.load_texture("projection", picture(checked, hill, window), TextureOptions::NEAREST);
            self.picture = Some(Picture { version: Identity::of(checked), hill: hill.clone(), window, texture });
        }
    }

    fn paint(
        &mut self,
        ui: &Ui,
        editor: &mut EditorContext,
        response: &egui::Response,
        hill: &Element,
        fit: Fit,
        size: i32,
    ) {
        if let Some(position) = response.interact_pointer_pos().filter(|_| {
            !ui.input(|input| input.pointer.middle_down() || input.pointer.button_released(PointerButton::Middle))
        }) {
            let (origin, is_new, is_right) = ui.input(|input| {
                let is_right =
                    input.pointer.secondary_down() || input.pointer.button_released(PointerButton::Secondary);
                (input.pointer.press_origin().unwrap_or(position), input.pointer.any_pressed(), is_right)
            });
            if is_new {
                self.stroke = Some(BrushStroke::begin(fit.cell(origin), size, self.erases || is_right));
            }
            if let Some(stroke) = &mut self.stroke
                && (stroke.extend(fit.cell(position), size) || is_new)
                && let Some(draft) = tools::hill_draft(editor, hill, self.layer, stroke)
            {
                self.held_draft.set(editor, draft);
            }
        }
        self.held_draft.follow(ui, editor, response.is_pointer_button_down_on());
        self.stroke.take_if(|_| !self.held_draft.is_some());
    }
}

/// This hill in full colour, as it is really built, and its surroundings faded.
fn picture(checked: &CheckedMap, hill: &RaisedHill, window: Rect) -> ColorImage {
    const MOST_PIXELS: i32 = 512;
    let stride = (window.width().max(window.depth()) + MOST_PIXELS - 1) / MOST_PIXELS;
    let pixels = Rect::sized((window.width() / stride).max(1), (window.depth() / stride).max(1));
    let shades = |class: Class| {
        // Here the ramps are what one looks at, so they stand out more than on the map.
        let own =
            palette::mix(palette::of_class(class), palette::ENTRANCE, if class == Class::Ramp { 0.22 } else { 0.0 });
        [palette::mix(own, PAPER, 0.55), own].map(colour)
    };
    let shades: Vec<[Color32; 2]> = Class::VARIANTS.iter().copied().map(shades).collect();
    let [width, depth] = [pixels.width() as usize, pixels.depth() as usize];
    let mut colours = Vec::with_capacity(width * depth);
    for z in window.rows().step_by(stride as usize).take(depth) {
        let mut row = Grid::filled(window.row(z), false);
        hill.body.footprint.draw(&mut row, |is_own, ()| *is_own = true);
        let cells = checked.landscape.terrain.cells.row(z)[window.west as usize..].iter().zip(row.values());
        let shade = |(cell, &is_own): (&TerrainCell, &bool)| {
            shades[cell.class as usize][usize::from(is_own || cell.class == Class::Ramp)]
        };
        colours.extend(cells.step_by(stride as usize).take(width).map(shade));
    }
    ColorImage::new([width, depth], colours)
}

fn grid_lines(painter: &egui::Painter, fit: Fit) {
    let stroke = egui::Stroke::new(1.0, Color32::from_black_alpha(20));
    for line in (1..fit.window.width().max(fit.window.depth())).filter(|_| fit.scale() >= 4.0) {
        let corner = fit.rect.min + Vec2::splat(line as f32 * fit.scale());
        let painter = painter.with_clip_rect(fit.rect);
        painter.vline(corner.x, fit.rect.y_range(), stroke);
        painter.hline(fit.rect.x_range(), corner.y, stroke);
    }
}

fn cross_section(ui: &mut Ui, checked: &CheckedMap, row: Rect) {
    let heights: PlotPoints =
        row.cells().filter_map(|cell| Some([cell.x.into(), checked.landscape.standing_height(cell)?.into()])).collect();
    let line = Line::new(format!("z {}", row.north), heights)
        .color(colour(palette::of_class(Class::Rim)))
        .width(2.0)
        .fill(0.0)
        .fill_alpha(0.35);
    let plot = widgets::still_plot("cross-section")
        .height(PLOT_HEIGHT)
        .include_y(0.0)
        .include_y(1.0)
        .show(ui, |plot| plot.line(line));
    plot.response.accessible_name("Projection cross-section");
}
