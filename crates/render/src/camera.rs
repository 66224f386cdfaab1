use glam::{Mat4, Vec2, Vec3};
use hillwright_engine::grid::{Cell, Point};
use hillwright_engine::landscape::Landscape;

use super::Relief;

/// World units.
pub const FIGURE_HEIGHT: f32 = 1.8;
/// In degrees, from top to bottom.
const FIELD_OF_VIEW: f32 = 40.0;

/// How a game's camera follows its figure.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Chase {
    /// Of the figure, in world units.
    pub body_height: f32,
    /// These are as in a [`Camera`].
    pub pitch: f32,
    pub distance: f32,
    pub field_of_view: f32,
}

impl Default for Chase {
    fn default() -> Self {
        Self { body_height: FIGURE_HEIGHT, pitch: 14.0, distance: 13.0, field_of_view: FIELD_OF_VIEW }
    }
}

impl Chase {
    /// Behind a figure that stands on `cell`.
    pub fn camera(self, landscape: &Landscape, cell: Cell, yaw: f32) -> Camera {
        let Self { body_height, pitch, distance, field_of_view } = self;
        Camera {
            target: Relief(landscape).on_surface(cell.centre()) + Vec3::Y * (body_height / 2.0),
            yaw,
            pitch,
            distance,
            field_of_view,
        }
    }

    /// The share of the figure's height that the terrain hides.
    pub fn hidden_share(self, landscape: &Landscape, cell: Cell, yaw: f32) -> f32 {
        const SAMPLES: u8 = 50;
        let relief = Relief(landscape);
        let foot = relief.on_surface(cell.centre());
        let eye = self.camera(landscape, cell, yaw).eye();
        // Whatever hides one point of the figure hides all below it.
        let is_hidden = |sample: &u8| {
            let height = self.body_height * (f32::from(*sample) + 0.5) / f32::from(SAMPLES);
            relief.first_hit(foot + Vec3::Y * height, eye).is_some()
        };
        Vec::from_iter(0..SAMPLES).partition_point(is_hidden) as f32 / f32::from(SAMPLES)
    }
}

/// A line of sight, in world units.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Ray {
    /// Where it meets the ground, in cells.
    pub fn ground(self, landscape: &Landscape) -> Option<Point> {
        let farthest = self.from.length() + 2.0 * Camera::map_size(landscape);
        Relief(landscape).first_hit(self.from, self.from + self.direction * farthest)
    }
}

/// A camera that looks at a point from some way off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    /// Degrees. At 0 the camera is south of its target, looking north; at 90 it is east of it.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    pub distance: f32,
    /// Degrees from top to bottom.
    pub field_of_view: f32,
}

impl Camera {
    pub fn overview(landscape: &Landscape) -> Self {
        let size = Self::map_size(landscape);
        // South of the middle, because the near half of the map looks the larger.
        let target = Vec3::new(0.018, 0.0, 0.102) * size + Vec3::Y * Self::usual_height(landscape);
        Self { target, yaw: 10.0, pitch: 44.0, distance: 1.276 * size, field_of_view: FIELD_OF_VIEW }
    }

    /// A heightmap may put the whole map far above zero.
    fn usual_height(landscape: &Landscape) -> f32 {
        landscape.map.links.heightmap.as_ref().map_or(0.0, |link| link.range[0].midpoint(link.range[1]) as f32)
    }

    /// Half the height of the view, for each unit ahead.
    pub(crate) fn half_view(&self) -> f32 {
        (self.field_of_view.to_radians() / 2.0).tan()
    }

    fn map_size(landscape: &Landscape) -> f32 {
        let grid = landscape.map.grid;
        (f64::from(grid.width.max(grid.depth)) * grid.tile) as f32
    }

    pub fn eye(&self) -> Vec3 {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        let (rise, run) = self.pitch.to_radians().sin_cos();
        self.target + Vec3::new(sin * run, rise, cos * run) * self.distance
    }

    /// From the world to the screen. Depth runs from 1 near to 0 far, which keeps it precise on a large map.
    pub fn matrix(&self, aspect: f32) -> Mat4 {
        use glam::camera::rh::proj::directx;
        use glam::camera::rh::view;
        directx::perspective_infinite_reverse(self.field_of_view.to_radians(), aspect, self.distance / 100.0)
            * view::look_at_mat4(self.eye(), self.target, Vec3::Y)
    }

    pub fn orbit(&mut self, degrees: Vec2) {
        self.yaw -= degrees.x;
        self.pitch = (self.pitch + degrees.y).clamp(2.0, 89.0);
    }

    /// Drags the ground by a share of the view's height.
    pub fn pan(&mut self, drag: Vec2) {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        let ground = drag * self.distance * 2.0 * self.half_view();
        self.target -= Vec3::new(cos, 0.0, -sin) * ground.x
            + Vec3::new(sin, 0.0, cos) * ground.y / self.pitch.to_radians().sin().max(0.3);
    }

    /// Moves the target along the line of sight to the ground, so that zooming stops short of it. The view stays the same.
    pub fn aim_at_ground(&mut self, landscape: &Landscape) {
        let eye = self.eye();
        if let Some(point) = self.ray(Vec2::ZERO, 1.0).ground(landscape) {
            self.distance = eye.distance(Relief(landscape).on_surface(point));
            self.target = eye + (self.target - eye).normalize() * self.distance;
        }
    }

    pub fn zoom(&mut self, factor: f32, landscape: &Landscape) {
        self.distance = (self.distance / factor).min(4.0 * Self::map_size(landscape)).max(3.0);
    }

    /// Through a place on the screen, which runs from -1 to 1, rightwards and upwards.
    pub fn ray(&self, screen: Vec2, aspect: f32) -> Ray {
        let ahead = (self.target - self.eye()).normalize();
        let right = ahead.cross(Vec3::Y).normalize();
        let aside = (right * screen.x * aspect + right.cross(ahead) * screen.y) * self.half_view();
        Ray { from: self.eye(), direction: (ahead + aside).normalize() }
    }
}
