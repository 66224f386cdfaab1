//! Meshes and instances on the GPU.

use std::collections::HashMap;
use std::sync::Arc;

use hillwright_engine::memory::has_room;
use wgpu::{Buffer, BufferUsages};

use crate::mesh::Mesh;
use crate::models::Model;
use crate::scenery::{Instance, Piece};

/// In one batch. Every adapter takes a buffer of that size, and a software renderer needs about 50 MB to draw it.
pub const MOST_TRIANGLES: usize = 1 << 17;

struct Triangles {
    vertices: Buffer,
    indices: Buffer,
    count: u32,
}

/// Triangles, and the places where they are drawn.
pub struct Batch {
    triangles: Arc<Triangles>,
    instances: Buffer,
    count: u32,
}

impl Batch {
    pub fn triangles(&self) -> usize {
        self.triangles.count as usize / 3 * self.count as usize
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.triangles.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(self.triangles.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.triangles.count, 0, 0..self.count);
    }
}

pub struct Uploader {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    models: HashMap<&'static str, Vec<Arc<Triangles>>>,
    /// Whether the adapter has run out of memory, so that something is missing.
    pub has_run_out: bool,
}

impl Uploader {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), models: HashMap::new(), has_run_out: false }
    }

    pub fn upload(&mut self, piece: &Piece) -> Vec<Batch> {
        // It is copied on its way, and wgpu cannot go on once the last of the memory is taken.
        if !has_room(2 * piece.bytes()) {
            self.has_run_out = true;
            return Vec::new();
        }
        let own = self.triangles(&piece.mesh);
        let mut batches = self.batches(own, &[Instance::AS_BUILT]);
        for (&name, instances) in &piece.instances {
            let kept = self.models.get(name).cloned();
            let model =
                kept.unwrap_or_else(|| Model::named(name).map_or_else(Vec::new, |model| self.triangles(&model.mesh)));
            self.models.insert(name, model.clone());
            batches.extend(self.batches(model, instances));
        }
        batches
    }

    fn batches(&mut self, parts: Vec<Arc<Triangles>>, instances: &[Instance]) -> Vec<Batch> {
        let mut batches = Vec::new();
        for triangles in parts {
            for some in instances.chunks((3 * MOST_TRIANGLES / triangles.count.max(1) as usize).max(1)) {
                let instances = self.buffer(some, BufferUsages::VERTEX);
                batches.extend(instances.map(|instances| Batch {
                    triangles: triangles.clone(),
                    instances,
                    count: some.len() as u32,
                }));
            }
        }
        batches
    }

    fn triangles(&mut self, mesh: &Mesh) -> Vec<Arc<Triangles>> {
        let parts = mesh.parts(MOST_TRIANGLES).filter_map(|(vertices, indices)| {
            Some(Arc::new(Triangles {
                vertices: self.buffer(vertices, BufferUsages::VERTEX)?,
                indices: self.buffer(&indices, BufferUsages::INDEX)?,
                count: indices.len() as u32,
            }))
        });
        parts.collect()
    }

    /// `None` if there is no memory for it, which wgpu would otherwise answer with a panic.
    fn buffer(&mut self, items: &[impl bytemuck::Pod], usage: BufferUsages) -> Option<Buffer> {
        let checked = |work: &mut dyn FnMut()| {
            let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            work();
            pollster::block_on(scope.pop()).is_none()
        };
        let contents: &[u8] = bytemuck::cast_slice(items);
        let descriptor = wgpu::BufferDescriptor {
            label: None,
            size: contents.len() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        let mut buffer = None;
        let is_made = checked(&mut || buffer = Some(self.device.create_buffer(&descriptor)));
        let filled = buffer.filter(|buffer| is_made && checked(&mut || self.queue.write_buffer(buffer, 0, contents)));
        self.has_run_out |= filled.is_none();
        filled
    }
}
