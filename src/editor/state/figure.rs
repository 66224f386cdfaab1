//! The figure that the chase camera follows.

use hillwright_engine::grid::{Cell, Direction, OnMap, Point};
use hillwright_engine::movement::Movement;

/// A figure on the map, and how the 3D view looks at it.
#[derive(Default)]
pub struct Figure {
    pub cell: Option<Cell>,
    pub is_chased: bool,
    /// Where the camera stands, in degrees: 0 is south of the figure, and 90 east.
    pub yaw: f32,
}

impl Figure {
    /// Away from the camera.
    pub fn facing(&self) -> Point {
        Point::towards(-90.0 - f64::from(self.yaw))
    }

    /// As an arrow key asks: up and down walk, and the others turn. Fails with why a step is not taken.
    pub fn steer(&mut self, arrow: Direction, movement: &Movement) -> Result<(), String> {
        /// In degrees.
        const TURN: f32 = 45.0;
        self.yaw = ((self.yaw / TURN).round() - arrow.vector().x as f32) * TURN;
        let way = (self.facing() * -arrow.vector().y).round().cell();
        let Some(from) = self.cell.filter(|_| way != Cell::default()) else { return Ok(()) };
        let to = from.offset(way.x, way.z);
        let unit = movement.profile().name();
        movement.step(from, to).map_err(|refusal| format!("For {unit} units, the step to {to} is {refusal}."))?;
        self.cell = Some(to);
        Ok(())
    }
}
