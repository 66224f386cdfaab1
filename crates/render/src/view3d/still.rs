//! The 3D view with no window.

use hillwright_engine::checks::CheckedMap;
use image::RgbaImage;

use super::{View3d, drape, strips, strips_touching};
use crate::scenery::Piece;
use crate::{Camera, OverlayChoice, Shading, scenery};

#[derive(Debug, thiserror::Error)]
#[error(
    "no graphics adapter can draw the 3D view ({0}). Install a driver, such as Mesa's, or leave out --3d for the top-down picture"
)]
pub struct NoAdapter(String);

fn failed(cause: impl std::fmt::Display) -> NoAdapter {
    NoAdapter(cause.to_string())
}

/// What a still picture shows.
pub struct Shot {
    pub overlay: OverlayChoice,
    pub shows_classes: bool,
    pub camera: Camera,
    pub figure: Piece,
    pub size: [u32; 2],
}

/// It takes the map, to free each part as soon as that has been drawn.
pub fn still(checked: CheckedMap, shot: Shot) -> Result<RgbaImage, NoAdapter> {
    let Shot { overlay, shows_classes, camera, figure, size } = shot;
    let open = |backends: wgpu::Backends| {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        wanted.backends &= backends;
        super::adapter::first_working(
            pollster::block_on(wgpu::Instance::new(wanted).enumerate_adapters(backends)).iter(),
            &|adapter| wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() },
        )
    };
    // Only looking at OpenGL's adapters starts their drivers, with threads and memory of their own.
    let (_, device, queue) = open(wgpu::Backends::PRIMARY).or_else(|_| open(wgpu::Backends::all())).map_err(failed)?;

    let landscape = checked.landscape.clone();
    let tile = landscape.map.grid.tile as f32;
    let area = checked.landscape.area();
    let raster = drape(checked.map(), shows_classes);
    let mut view = View3d::new(&device, &queue, raster);
    view.set_standing(&scenery::standing(&landscape, &checked.findings, &[], |_| true));
    let analysis = checked.analysis.clone();
    drop(checked);
    view.set_picture(raster.pixels(area), &raster.paint(area, &landscape, &Shading::new(overlay, &analysis).tints));
    drop(analysis);
    view.set_figure(&figure);
    for (index, piece) in strips(&landscape, strips_touching(&landscape, &area.into())) {
        view.set_strip(index, &piece);
        if view.is_incomplete() {
            return Err(failed("it has too little memory for this map"));
        }
        // Or the queue would keep a copy of every mesh.
        queue.submit([]);
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    }
    drop(landscape);
    read_back(&device, &queue, view.draw(&camera, size, tile))
}

fn read_back(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Result<RgbaImage, NoAdapter> {
    let width = texture.width();
    let height = texture.height();
    let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (stride * height).into(),
        usage,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    let padded = buffer.get_mapped_range(..).map_err(failed)?;
    let pixels = padded.chunks(stride as usize).flat_map(|row| &row[..4 * width as usize]).copied().collect();
    RgbaImage::from_raw(width, height, pixels).ok_or_else(|| failed("it returned too few pixels"))
}
