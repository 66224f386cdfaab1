//! The 3D view's texture, drawn again only when something in it has changed.

use std::collections::BTreeMap;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Rect, TextureId, Ui};
use hillwright_engine::grid::Cell;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::text::JsonPath;
use hillwright_render::scenery::Piece;
use hillwright_render::view3d::View3d;
use hillwright_render::{Camera, Raster, scenery};

use crate::editor::state::SceneUpdate;
use crate::editor::support::WHOLE;

/// In seconds. A software renderer draws at half size until the camera has been still for so long.
const SETTLING: f64 = 0.15;
/// In bytes: the most ground that a software renderer is given. It keeps that in the editor's own memory.
const SOFTWARE_MESH: usize = 256 << 20;

/// What the view shows apart from the map.
#[derive(Clone, PartialEq)]
pub struct Staging {
    pub camera: Camera,
    /// With its height.
    pub figure: Option<(Cell, f32)>,
    pub outlined: Vec<JsonPath>,
}

pub struct Scene {
    gpu: RenderState,
    pub view: View3d,
    /// Of each strip; `None` if it has been left out.
    strip_bytes: BTreeMap<usize, Option<usize>>,
    texture: Option<TextureId>,
    /// What the texture shows, and its size.
    drawn: Option<(Staging, [u32; 2])>,
    is_stale: bool,
    moved_at: f64,
}

impl Drop for Scene {
    fn drop(&mut self) {
        if let Some(texture) = &self.texture {
            self.gpu.renderer.write().free_texture(texture);
        }
    }
}

impl Scene {
    pub fn new(gpu: &RenderState, raster: Raster) -> Self {
        Self {
            view: View3d::new(&gpu.device, &gpu.queue, raster),
            gpu: gpu.clone(),
            strip_bytes: BTreeMap::new(),
            texture: None,
            drawn: None,
            is_stale: true,
            moved_at: f64::MIN,
        }
    }

    pub fn take(&mut self, update: &SceneUpdate) {
        for patch in &update.drape {
            self.view.set_picture(patch.pixels, &patch.image);
        }
        let nothing = Piece::default();
        for (index, piece) in &update.strips {
            self.strip_bytes.remove(index);
            let total = self.strip_bytes.values().flatten().sum::<usize>() + piece.bytes();
            let fits = total <= SOFTWARE_MESH || !self.is_software();
            self.view.set_strip(*index, if fits { piece } else { &nothing });
            self.strip_bytes.insert(*index, fits.then(|| piece.bytes()));
        }
        self.view.set_standing(&update.standing);
        // It would take seconds over each portion.
        self.is_stale |= !(update.has_more && self.is_software());
    }

    fn is_software(&self) -> bool {
        self.gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether some of the map is missing, for want of memory.
    pub fn is_incomplete(&self) -> bool {
        self.view.is_incomplete() || self.strip_bytes.values().any(Option::is_none)
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, landscape: &Landscape, staging: Staging) {
        let now = ui.input(|input| input.time);
        if self.drawn.as_ref().is_some_and(|(drawn, _)| drawn.camera != staging.camera) {
            self.moved_at = now;
        }
        let is_hurried = now < self.moved_at + SETTLING && self.is_software();
        if is_hurried {
            ui.request_repaint_after_secs(SETTLING as f32);
        }
        let density = ui.pixels_per_point() * if is_hurried { 0.5 } else { 1.0 };
        let wanted = (staging, [rect.width(), rect.height()].map(|side| ((side * density) as u32).clamp(1, 4096)));
        if std::mem::take(&mut self.is_stale) || self.drawn.as_ref() != Some(&wanted) {
            self.draw(landscape, &wanted.0, wanted.1);
            self.drawn = Some(wanted);
        }
        if let Some(texture) = self.texture {
            ui.painter().image(texture, rect, WHOLE, Color32::WHITE);
        }
    }

    fn draw(&mut self, landscape: &Landscape, Staging { camera, figure, outlined }: &Staging, size: [u32; 2]) {
        self.view
            .set_figure(&figure.map(|(cell, height)| scenery::figure(landscape, cell, height)).unwrap_or_default());
        self.view.set_outlines(&scenery::outlines(
            landscape,
            camera,
            outlined.iter().filter_map(|path| landscape.map.element(path)),
        ));
        let picture = self.view.draw(camera, size, landscape.map.grid.tile as f32).create_view(&Default::default());
        let mut renderer = self.gpu.renderer.write();
        let (device, filter) = (&self.gpu.device, wgpu::FilterMode::Linear);
        match self.texture {
            Some(texture) => renderer.update_egui_texture_from_wgpu_texture(device, &picture, filter, texture),
            None => self.texture = Some(renderer.register_native_texture(device, &picture, filter)),
        }
    }
}
