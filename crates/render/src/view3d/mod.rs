//! Draws the mesh with wgpu, into a texture of its own. The window, the tests and `render --3d` all use this.

pub mod adapter;
mod buffers;
mod pipeline;
mod still;
mod sun;

use std::collections::BTreeSet;

use buffers::{Batch, Uploader};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};
use hillwright_engine::grid::{Cell, DirtyRegion, OnMap, Rect};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::Map;
use hillwright_engine::memory::make_room;
use image::RgbaImage;
use pipeline::{Inputs, Pipelines, Portion, RenderTarget};
use rayon::prelude::*;
pub use still::{NoAdapter, Shot, still};
use sun::Sunlit;

use super::mesh::STRIP_ROWS;
use super::{Camera, Colouring, Raster, scenery};
use crate::Biome;
use crate::scenery::Piece;

/// The picture that is draped over a map: as fine as is quick to paint.
pub fn drape(map: &Map, shows_classes: bool) -> Raster {
    let colouring = if shows_classes { Colouring::Classes } else { Colouring::Natural(Biome::of(map)) };
    Raster::fitting(map.grid.area(), 2600.0, colouring)
}

/// The numbers of the strips of rows that `stale` reaches.
pub fn strips_touching(landscape: &Landscape, stale: &DirtyRegion) -> BTreeSet<usize> {
    let stale = stale.grown(2);
    // A bridge is part of the strip that holds its middle.
    let decks = landscape.terrain.decks().iter().filter(|deck| stale.overlaps(deck.cells.bounds()));
    let middles: Vec<Cell> = decks.map(|deck| landscape.area().nearest(deck.axis.at(0.5).cell())).collect();
    let is_touched =
        |(_, rows): &(usize, Rect)| stale.overlaps(*rows) || middles.iter().any(|&middle| rows.contains(middle));
    landscape.area().strips(STRIP_ROWS).enumerate().filter(is_touched).map(|(index, _)| index).collect()
}

/// The terrain and trees of these strips. A few are built at a time.
pub fn strips(landscape: &Landscape, wanted: BTreeSet<usize>) -> impl Iterator<Item = (usize, Piece)> {
    /// Of one with cliffs all round, in lists that have just doubled.
    const MOST_BYTES_FOR_A_CELL: usize = 2 << 10;
    /// In all the strips that are built at a time.
    const MOST_CELLS: usize = 1 << 17;
    let all = landscape.area().strips(STRIP_ROWS).enumerate();
    let wanted: Vec<(usize, Rect)> = all.filter(|(index, _)| wanted.contains(index)).collect();
    let at_once = MOST_CELLS / (STRIP_ROWS * landscape.area().width()) as usize;
    let batches: Vec<Vec<_>> = wanted.chunks(at_once).map(Vec::from).collect();
    let build = move |(index, rows): (usize, Rect)| {
        make_room(rows.area() * MOST_BYTES_FOR_A_CELL);
        (index, scenery::strip(landscape, rows))
    };
    batches.into_iter().flat_map(move |batch| batch.into_par_iter().map(build).collect::<Vec<_>>())
}

/// `Scene` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    to_screen: Mat4,
    to_sun: Mat4,
    eye: Vec4,
    sun: Vec4,
    sky: Vec4,
    map_size: Vec4,
}

/// One map on the GPU.
pub struct View3d {
    gpu: Uploader,
    pipelines: Pipelines,
    raster: Raster,
    inputs: Inputs,
    strips: Vec<Vec<Batch>>,
    standing: Vec<Batch>,
    outlines: Vec<Batch>,
    figure: Vec<Batch>,
    /// What the shadow map covers, unless the scene has changed since.
    sunlit: Option<Sunlit>,
    target: Option<RenderTarget>,
}

impl View3d {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, raster: Raster) -> Self {
        let pipelines = Pipelines::new(device);
        let pixels = raster.pixels(raster.area);
        Self {
            gpu: Uploader::new(device, queue),
            inputs: pipelines.inputs(device, size_of::<Uniforms>(), [pixels.width() as u32, pixels.depth() as u32]),
            pipelines,
            raster,
            strips: raster.area.strips(STRIP_ROWS).map(|_| Vec::new()).collect(),
            standing: Vec::new(),
            outlines: Vec::new(),
            figure: Vec::new(),
            sunlit: None,
            target: None,
        }
    }

    /// Whether it has room for this picture.
    pub fn takes(&self, raster: Raster) -> bool {
        (self.raster.area, self.raster.scale) == (raster.area, raster.scale)
    }

    /// Whether the adapter has run out of memory, so that some of the map is missing.
    pub fn is_incomplete(&self) -> bool {
        self.gpu.has_run_out
    }

    pub fn set_strip(&mut self, index: usize, piece: &Piece) {
        self.strips[index] = self.gpu.upload(piece);
        self.sunlit = None;
    }

    pub fn set_standing(&mut self, piece: &Piece) {
        self.standing = self.gpu.upload(piece);
        self.sunlit = None;
    }

    pub fn set_outlines(&mut self, piece: &Piece) {
        self.outlines = self.gpu.upload(piece);
    }

    /// Unlike all else, the figure shows through what hides it.
    pub fn set_figure(&mut self, piece: &Piece) {
        self.figure = self.gpu.upload(piece);
    }

    /// `pixels` is where in the raster the image goes.
    pub fn set_picture(&mut self, pixels: Rect, image: &RgbaImage) {
        let origin = wgpu::Origin3d { x: pixels.west as u32, y: pixels.north as u32, z: 0 };
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.inputs.picture.as_image_copy() },
            image,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * image.width()), rows_per_image: None },
            wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
        );
    }

    /// Returns the texture that holds the picture. It stays the same one while the size does.
    pub fn draw(&mut self, camera: &Camera, size: [u32; 2], tile: f32) -> &wgpu::Texture {
        /// As a share of the view's height.
        const PIN_HEIGHT: f32 = 0.03;
        let Uploader { device, queue, .. } = &self.gpu;
        let map_size = Vec2::new(self.raster.area.width() as f32, self.raster.area.depth() as f32) * tile;
        let sunlit = Sunlit::around(camera, map_size.length() / 2.0);
        let uniforms = Uniforms {
            to_screen: camera.matrix(size[0] as f32 / size[1] as f32),
            to_sun: sunlit.matrix(),
            eye: camera.eye().extend(2.0 * PIN_HEIGHT * camera.half_view()),
            sun: Sunlit::towards_sun().extend(sunlit.texel()),
            sky: pipeline::SKY.extend(0.5 * map_size.length() + 4.0 * camera.distance),
            map_size: map_size.extend(0.0).extend(0.0),
        };
        queue.write_buffer(&self.inputs.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let solids = || self.strips.iter().flatten().chain(&self.standing);
        if self.sunlit.replace(sunlit) != Some(sunlit) {
            self.in_portions(solids(), |encoder, portion, batches| {
                let mut pass = self.inputs.begin_shadows(encoder, portion);
                pass.set_pipeline(&self.pipelines.shadow);
                batches.iter().for_each(|batch| batch.draw(&mut pass));
            });
        }
        let target =
            self.target.take().filter(|target| target.size == size).unwrap_or_else(|| RenderTarget::new(device, size));
        self.in_portions(solids().chain(&self.outlines), |encoder, portion, batches| {
            let mut pass = target.begin(encoder, &self.inputs, portion);
            pass.set_pipeline(&self.pipelines.lit);
            batches.iter().for_each(|batch| batch.draw(&mut pass));
            for pipeline in [&self.pipelines.hidden, &self.pipelines.lit].into_iter().filter(|_| portion.is_last) {
                pass.set_pipeline(pipeline);
                self.figure.iter().for_each(|batch| batch.draw(&mut pass));
            }
        });
        &self.target.insert(target).resolved
    }

    /// A software renderer keeps every triangle of a pass until that ends, which on the largest maps would take a gigabyte.
    fn in_portions<'a>(
        &self,
        batches: impl Iterator<Item = &'a Batch>,
        draw: impl Fn(&mut wgpu::CommandEncoder, Portion, &[&Batch]),
    ) {
        let Uploader { device, queue, .. } = &self.gpu;
        let most = if device.adapter_info().device_type == wgpu::DeviceType::Cpu {
            buffers::MOST_TRIANGLES
        } else {
            usize::MAX
        };
        let mut batches = batches.peekable();
        let mut portion = Portion { is_first: true, is_last: false };
        while !portion.is_last {
            let mut triangles = 0;
            let fitting = std::iter::from_fn(|| {
                batches.next_if(|_| triangles < most).inspect(|batch| triangles += batch.triangles())
            });
            let fitting: Vec<&Batch> = fitting.collect();
            portion.is_last = batches.peek().is_none();
            let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            draw(&mut encoder, portion, &fitting);
            queue.submit([encoder.finish()]);
            if !portion.is_last {
                // It is waited for only to save memory.
                _ = device.poll(wgpu::PollType::wait_indefinitely());
            }
            portion.is_first = false;
        }
    }
}
