//! The part of the map that gets shadows.

use glam::camera::rh::proj::directx;
use glam::camera::rh::view;
use glam::{Mat4, Vec3};

use crate::Camera;

/// Of the shadow map, in texels.
pub const SIDE: u32 = 2048;

/// A ball round what the camera looks at. It moves in steps, so that most frames can keep the shadows of the last.
#[derive(Clone, Copy, PartialEq)]
pub struct Sunlit {
    centre: Vec3,
    radius: f32,
}

impl Sunlit {
    pub fn towards_sun() -> Vec3 {
        Vec3::new(-0.68, 0.62, 0.36).normalize()
    }

    /// `map_radius` reaches from the world's origin to the map's corners.
    pub fn around(camera: &Camera, map_radius: f32) -> Self {
        let radius = (1.5 * camera.distance).max(48.0).log2().ceil().exp2();
        let stepped = |step: f32| (camera.target / step).round() * step;
        if radius >= map_radius {
            Self { centre: stepped(map_radius / 4.0) * Vec3::Y, radius: 1.05 * map_radius }
        } else {
            Self { centre: stepped(radius / 4.0), radius }
        }
    }

    /// In world units.
    pub fn texel(self) -> f32 {
        2.0 * self.radius / SIDE as f32
    }

    /// Depth runs from 1 by the sun to 0, as it does from the camera.
    pub fn matrix(self) -> Mat4 {
        let Self { centre, radius } = self;
        directx::orthographic(-radius, radius, -radius, radius, 6.0 * radius, 0.0)
            * view::look_at_mat4(centre + Self::towards_sun() * 3.0 * radius, centre, Vec3::Y)
    }
}
