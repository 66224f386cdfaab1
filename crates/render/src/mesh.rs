//! Triangles, in world units with Y up.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::colour::Rgb;

/// Rows to a piece of mesh. An edit rebuilds only the pieces that it touches.
pub const STRIP_ROWS: i32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub colour: Rgb,
    /// Where the 3D view takes its colour from: 0 for `colour`, or one of the constants.
    pub paint: u8,
}

impl Vertex {
    /// From whoever owns the model.
    pub const OWNED: u8 = 128;
    /// From the map's picture.
    pub const DRAPED: u8 = 255;
}

/// Coloured triangles, in world units.
#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// A flat convex face of one colour, anticlockwise from outside.
    pub fn face(&mut self, corners: &[Vec3], colour: Rgb) {
        let normal =
            corners.windows(2).skip(1).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum::<Vec3>();
        let Some(normal) = normal.try_normalize().filter(|_| normal.length() > 1e-6) else { return };
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|corner| Vertex {
            position: corner.to_array(),
            normal: normal.to_array(),
            colour,
            paint: 0,
        }));
        self.indices.extend((2..corners.len() as u32).flat_map(|index| [first, first + index - 1, first + index]));
    }

    pub fn append(&mut self, other: &Mesh) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    /// The vertices and indices of at most `triangles` triangles at a time. A face's vertices stand near one another, so each
    /// part takes only a stretch of them.
    pub fn parts(&self, triangles: usize) -> impl Iterator<Item = (&[Vertex], Vec<u32>)> {
        self.indices.chunks(3 * triangles).map(|indices| {
            let first = indices.iter().copied().min().unwrap_or_default();
            let last = indices.iter().copied().max().unwrap_or_default();
            (&self.vertices[first as usize..=last as usize], indices.iter().map(|index| index - first).collect())
        })
    }

    /// The sides between two rings of corners, each anticlockwise from above.
    pub(crate) fn band(&mut self, lower: &[Vec3], upper: &[Vec3], colour: Rgb) {
        for (index, next) in (0..lower.len()).zip((1..lower.len()).chain([0])) {
            let mut corners = vec![lower[index], lower[next], upper[next], upper[index]];
            corners.dedup_by(|one, other| one.abs_diff_eq(*other, 1e-5));
            self.face(&corners, colour);
        }
    }

    /// An upright solid on a convex base.
    pub(crate) fn solid(&mut self, base: &[Vec3], height: f32, colour: Rgb) {
        let lid: Vec<Vec3> = base.iter().map(|&corner| corner + Vec3::Y * height).collect();
        self.band(base, &lid, colour);
        self.face(&lid, colour);
    }
}
