use super::{Overlay, Shader, Tint};

pub const OVERLAY: Overlay = Overlay { is_local: true, ..Overlay::new("Walkable", "walkable", 'W', shade) };

const WALKABLE: Tint = Tint::wash([226, 250, 214], 150);

fn shade(shader: &mut Shader) {
    shader.tint_by_footing(WALKABLE, Tint::BLOCKED, Tint::BLOCKED);
    shader.explain(WALKABLE, "walkable");
    shader.explain(Tint::OUT_OF_REACH, "out of reach");
    shader.explain(Tint::BLOCKED, "blocked");
    shader.explain(Tint::TOO_STEEP, "too steep to climb");
}
