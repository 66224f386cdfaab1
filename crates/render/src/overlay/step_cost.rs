use super::{Overlay, Shader, Tint};
use crate::colour;

pub const OVERLAY: Overlay = Overlay { is_local: true, ..Overlay::new("Step cost", "step-cost", 'C', shade) };

fn shade(shader: &mut Shader) {
    let movement = shader.movement;
    let tint = |price: f64| Tint::wash(colour::of_cost((price - 1.0) / 3.0), if price > 1.0 { 210 } else { 0 });
    shader.tint_each(|cell| {
        if !movement.can_stand(cell) {
            Tint::BLOCKED
        } else if movement.is_too_steep_to_climb(cell) {
            Tint::TOO_STEEP
        } else {
            tint(movement.price(cell, true))
        }
    });
    shader.explain(tint(1.2), "× 1.2 to climb onto");
    shader.explain(tint(2.0), "× 2");
    shader.explain(tint(3.0), "× 3");
    shader.explain(tint(4.0), "× 4 or more");
    shader.explain(Tint::TOO_STEEP, "too steep to climb");
    shader.explain(Tint::BLOCKED, "blocked");
}
