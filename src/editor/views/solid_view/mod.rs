//! The 3D view: an orbiting camera, or one that chases a figure.

use eframe::egui_wgpu::RenderState;
use egui::{PointerButton, Response};
use hillwright_engine::grid::OnMap;

mod controls;
mod scene;

use controls::Controls;
use egui::{Align2, Color32, Pos2, Sense, Ui};
use glam::Vec2;
use hillwright_engine::grid::Cell;
use hillwright_engine::landscape::Landscape;
use hillwright_render::{Camera, Chase, Relief, scenery};
use scene::{Scene, Staging};

use crate::editor::state::{EditorContext, OpenMap, RasterPatch, SceneUpdate, ToolGroup, ToolInfo, ViewMode};
use crate::editor::support::{theme, widgets};
use crate::editor::tools::{PointerContext, Toolset};
use crate::editor::views::relay::{Relay, Surface};
use crate::editor::views::theme::size;

/// More would take longer to outline than a frame lasts.
const MOST_OUTLINED: usize = 200;

#[derive(Default)]
pub struct SolidView {
    scene: Option<Scene>,
    /// None until it is moved: the whole map.
    camera: Option<Camera>,
    /// What the camera has been asked to go to.
    sought: Option<Cell>,
    /// What keys have asked of the camera: a drag as a share of the view, and a zoom.
    asked: Option<(Vec2, f32)>,
    controls: Controls,
    has_gpu: bool,
    pub relay: Relay,
}

impl SolidView {
    pub fn take_update(&mut self, gpu: Option<&RenderState>, update: Option<SceneUpdate>) {
        self.has_gpu = gpu.is_some();
        let Some((gpu, update)) = gpu.zip(update) else {
            self.scene = None;
            return;
        };
        if let Some(RasterPatch { raster, .. }) = update.drape.first() {
            self.scene.take_if(|scene| !scene.view.takes(*raster));
            self.scene.get_or_insert_with(|| Scene::new(gpu, *raster));
        }
        if let Some(scene) = &mut self.scene {
            scene.take(&update);
        }
    }

    pub fn fit(&mut self) {
        self.camera = None;
    }

    /// `way` is a share of the view, rightwards and downwards.
    pub fn move_by(&mut self, way: egui::Vec2, zoom: f32) {
        self.asked = Some((-Vec2::new(way.x, way.y), zoom));
    }

    pub fn go_to(&mut self, cell: Cell, open_map: &OpenMap) {
        let Some(landscape) = open_map.shown.as_ref().map(|shown| &shown.checked.landscape) else { return };
        let camera = self.camera.unwrap_or(Camera::overview(landscape));
        let near = 70.0 * landscape.map.grid.tile as f32;
        self.camera = Some(Camera {
            target: Relief(landscape).on_surface(cell.centre()),
            distance: camera.distance.min(near),
            ..camera
        });
        self.sought = Some(cell);
    }

    /// While a prompt or a menu is up the view is not `is_free`, and only shows.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, tools: &mut Toolset, is_free: bool) {
        let landscape =
            editor.open_map.shown.as_ref().map(|shown| &*shown.checked.landscape).filter(|_| self.scene.is_some());
        let Some(landscape) = landscape else {
            let words =
                if self.has_gpu { "Building the 3D view…" } else { "There is no graphics adapter for the 3D view." };
            ui.centered_and_justified(|ui| ui.weak(words));
            return;
        };
        let figure = &mut editor.view.figure;
        figure.cell = self.sought.take().or(figure.cell).map(|cell| landscape.area().nearest(cell));
        editor.view.orbit_yaw = self.camera.map_or(0.0, |camera| camera.yaw);
        egui::Panel::top("3D controls")
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.controls.show(ui, editor, landscape)));
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ONE), Sense::click_and_drag());
        let response = response.accessible_name("3D view");
        let builds = editor.settings.tools.tool.group != ToolGroup::General;
        let camera = self.steer(ui, editor, &response, landscape, builds);
        if is_free {
            self.use_tool(ui, editor, tools, &response, (landscape, camera), builds);
        } else {
            self.relay.stand_by(tools);
        }

        let Some(scene) = &mut self.scene else { return };
        let figure = editor
            .view
            .figure
            .cell
            .filter(|_| editor.view.figure.is_chased)
            .map(|cell| (cell, editor.settings.chase.body_height));
        let outlined = tools.outlined(editor).iter().take(MOST_OUTLINED).cloned().collect();
        scene.paint(ui, rect, landscape, Staging { camera, figure, outlined });
        let hint = match () {
            () if scene.is_incomplete() => {
                "Some of the map is missing: the graphics adapter has too little memory for it"
            }
            () if builds => "Middle-drag to orbit · right-drag to pan · wheel to zoom",
            () if figure.is_some() => "↑ ↓ walk · ← → turn · drag to look round · click to put the figure down",
            () => "Drag to orbit · right-drag to pan · wheel to zoom · click to select",
        };
        let painter = ui.painter_at(rect);
        let hint = painter.layout(
            hint.into(),
            theme::small_font(),
            ui.visuals().text_color(),
            rect.width() - 4.0 * size::INSET,
        );
        let place =
            Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + egui::vec2(1.5, -1.5) * size::INSET, hint.size());
        painter.rect_filled(place.expand(size::INSET / 2.0), size::CORNER, ui.visuals().window_fill);
        painter.galley(place.min, hint, Color32::PLACEHOLDER);
    }

    /// A tool that `builds` has the left button. The others get only its clicks, since a drag orbits.
    fn use_tool(
        &mut self,
        ui: &Ui,
        editor: &mut EditorContext,
        tools: &mut Toolset,
        response: &Response,
        (landscape, camera): (&Landscape, Camera),
        builds: bool,
    ) {
        let rect = response.rect;
        let ray = |position: Pos2| {
            let screen = (position - rect.center()) / (rect.size() / 2.0);
            camera.ray(Vec2::new(screen.x, -screen.y), rect.aspect_ratio())
        };
        let selects =
            editor.settings.tools.tool == ToolInfo::SELECT && (response.clicked() || response.double_clicked());
        let editable = editor.map().elements.iter().filter(|element| selects && editor.view.can_edit(element));
        let clicked_ray = response.interact_pointer_pos().filter(|_| response.clicked() && !builds).map(ray);
        let ground = clicked_ray.and_then(|ray| ray.ground(landscape));
        let met = clicked_ray.and_then(|ray| scenery::first_met(landscape, editable, ray, ground));
        let clicked = met.map(|element| element.centre).or(ground);
        let pixel =
            f64::from(camera.distance * camera.field_of_view.to_radians() / rect.height()) / landscape.map.grid.tile;
        // A model that was hit is exactly what is meant, and nothing that is merely near it.
        let pixel = if met.is_some() { 0.0 } else { pixel };
        if let Some(at) = clicked {
            editor.view.figure.cell = Some(landscape.area().nearest(at.cell()));
            self.relay.click(at, PointerContext { shift: ui.input(|input| input.modifiers.shift), pixel });
        }
        let surface = Surface {
            response,
            on_map: &|position| clicked.or_else(|| ray(position).ground(landscape)),
            pixel,
            buttons: if builds { &[PointerButton::Primary] } else { &[] },
            takes_keys: editor.settings.view_mode == ViewMode::Solid,
        };
        self.relay.pass_on(ui, &surface, editor, tools);
    }

    fn steer(
        &mut self,
        ui: &Ui,
        editor: &mut EditorContext,
        response: &Response,
        landscape: &Landscape,
        builds: bool,
    ) -> Camera {
        let rect = response.rect;
        let mut overview = Camera::overview(landscape);
        overview.distance *= (1.5 / rect.aspect_ratio()).max(1.0);
        let figure = &editor.view.figure;
        let chased = figure.cell.filter(|_| figure.is_chased);
        let before = chased
            .map_or(self.camera.unwrap_or(overview), |cell| editor.settings.chase.camera(landscape, cell, figure.yaw));
        let mut camera = before;
        let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y);
        let (mut pan, mut zoom) = self.asked.take().unwrap_or((Vec2::ZERO, 1.0));
        let has_left_button = response.dragged_by(PointerButton::Primary) && !builds;
        if response.dragged_by(PointerButton::Secondary) || has_left_button && ui.input(|input| input.modifiers.shift) {
            pan += drag / rect.height();
        } else if has_left_button || response.dragged_by(PointerButton::Middle) {
            camera.orbit(drag * 0.35);
        }
        if chased.is_none() {
            camera.pan(pan);
        }
        zoom *= widgets::wheel_zoom(ui, response).map_or(1.0, |(factor, _)| factor);
        if zoom != 1.0 {
            if chased.is_none() {
                camera.aim_at_ground(landscape);
            }
            camera.zoom(zoom, landscape);
        }
        if camera != before && chased.is_some() {
            editor.view.figure.yaw = camera.yaw;
            editor.settings.chase = Chase { pitch: camera.pitch, distance: camera.distance, ..editor.settings.chase };
        } else if camera != before {
            self.camera = Some(camera);
        }
        camera
    }
}
