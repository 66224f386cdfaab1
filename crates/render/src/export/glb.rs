//! Binary glTF 2.0: the terrain in textured chunks, with a named node for each thing that stands on it.

use std::collections::BTreeMap;
use std::io;

use glam::{Quat, Vec2};
use gltf::json::{self, Index};
use hillwright_engine::grid::{Layer, Rect};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::MapLayer;
use rayon::prelude::*;

use super::gltf_file::{GltfFile, none};
use super::{ExportJob, Exported, Format};
use crate::colour::Rgb;
use crate::mesh::{Mesh, Vertex};
use crate::{Biome, Colouring, Raster, Relief, Tint, ground_mesh, scenery};

pub const FORMAT: Format = Format { name: "Mesh (glTF)", suffix: "glb", layer: None, encode };

/// In cells. Engines cull, and build collisions, a mesh at a time.
const CHUNK_SIDE: i32 = 128;
/// Where every cell has cliffs, each takes 20 MB.
const CHUNKS_AT_ONCE: usize = 8;
/// In bytes. It is enough for two triangles to each cell of the largest map.
const LARGEST_MESH: usize = 768 << 20;

fn encode(&ExportJob { movement, progress, .. }: &ExportJob) -> io::Result<Exported> {
    let landscape = &*movement.landscape;
    let area = landscape.area();
    let size = Vec2::new(area.width() as f32, area.depth() as f32) * landscape.map.grid.tile as f32;
    let mut file = GltfFile::default();
    let name = if landscape.map.name.is_empty() { "terrain" } else { &landscape.map.name };
    let top = file.root.push(json::Node { name: Some(name.to_owned()), ..none() });
    let mut materials = BTreeMap::from([(None, file.textured_material(&texture(landscape)?))]);
    let mut chunks = Vec::new();
    for (row, rows) in area.strips(CHUNK_SIDE).enumerate() {
        let wests: Vec<i32> = area.columns().step_by(CHUNK_SIDE as usize).collect();
        let chunk = |west: i32| {
            by_colour(&ground_mesh::terrain(landscape, Rect { west, east: (west + CHUNK_SIDE).min(area.east), ..rows }))
        };
        let built =
            wests.chunks(CHUNKS_AT_ONCE).flat_map(|some| some.par_iter().copied().map(chunk).collect::<Vec<_>>());
        for (column, parts) in built.enumerate() {
            if file.bytes() > LARGEST_MESH {
                return Err(io::Error::other(format!(
                    "the mesh is larger than the limit of {} MB",
                    LARGEST_MESH >> 20
                )));
            }
            let mut primitives = Vec::new();
            for (colour, part) in parts {
                let material =
                    *materials.entry(colour).or_insert_with(|| file.plain_material(colour.unwrap_or_default()));
                primitives.push(file.primitive(&part, material, colour.is_none().then_some(size)));
            }
            let name = Some(format!("chunk_{column}_{row}"));
            let mesh = file.root.push(json::Mesh {
                name: name.clone(),
                primitives,
                weights: None,
                extensions: None,
                extras: none(),
            });
            chunks.push(file.root.push(json::Node { name, mesh: Some(mesh), ..none() }));
        }
        progress(0.9 * rows.south as f32 / area.depth() as f32)?;
    }
    let markers = markers(landscape).map(|node| file.root.push(node)).collect();
    let group = |(name, children): (&str, Vec<Index<json::Node>>)| {
        (!children.is_empty())
            .then(|| file.root.push(json::Node { name: Some(name.into()), children: Some(children), ..none() }))
    };
    let groups = [("ground", chunks), ("markers", markers)].into_iter().filter_map(group).collect();
    file.root.nodes[top.value()].children = Some(groups);
    Ok(file.finish(top)?.into())
}

/// The ground as the 3D view colours it, as a JPEG.
fn texture(landscape: &Landscape) -> io::Result<Vec<u8>> {
    let area = landscape.area();
    let longest = if area.width().max(area.depth()) > 1024 { 4096.0 } else { 2048.0 };
    let raster = Raster::fitting(area, longest, Colouring::Natural(Biome::of(&landscape.map)));
    let picture = raster.paint(area, landscape, &Layer::filled(area, Tint::default()));
    let mut bytes = Vec::new();
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 88)
        .encode_image(&picture)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// The textured triangles under `None`, and cliffs and decks under their colours. Not every engine shows vertex colours.
fn by_colour(whole: &Mesh) -> BTreeMap<Option<Rgb>, Mesh> {
    let mut parts: BTreeMap<Option<Rgb>, Mesh> = BTreeMap::new();
    let mut moved_to = vec![None; whole.vertices.len()];
    for &index in &whole.indices {
        let vertex = whole.vertices[index as usize];
        let part = parts.entry((vertex.paint != Vertex::DRAPED).then_some(vertex.colour)).or_default();
        part.indices.push(*moved_to[index as usize].get_or_insert_with(|| {
            part.vertices.push(vertex);
            part.vertices.len() as u32 - 1
        }));
    }
    parts
}

/// Each has its JSON as `extras`.
fn markers(landscape: &Landscape) -> impl Iterator<Item = json::Node> {
    let Landscape { map, .. } = landscape;
    let layers = [MapLayer::Spawns, MapLayer::Structures, MapLayer::Props, MapLayer::Markers];
    map.elements.iter().filter(move |element| layers.contains(&element.kind.layer)).enumerate().map(
        move |(number, element)| {
            let turn = scenery::model_of(Relief(landscape), element)
                .map(|(_, instance)| instance.turn)
                .filter(|&turn| turn != Vec2::X);
            json::Node {
                name: Some(element.own_name.clone().unwrap_or_else(|| format!("{}_{number}", element.name))),
                translation: Some(Relief(landscape).on_surface(element.centre).to_array()),
                rotation: turn
                    .map(|turn| json::scene::UnitQuaternion(Quat::from_rotation_y(-turn.to_angle()).to_array())),
                extras: serde_json::value::to_raw_value(&map.json(&element.path)).ok(),
                ..none()
            }
        },
    )
}
