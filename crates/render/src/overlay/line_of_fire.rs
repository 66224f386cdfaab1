use hillwright_engine::analysis::Seen;

use super::{Origin, Overlay, Shader, Tint};

pub const OVERLAY: Overlay =
    Overlay { origin: Some(Origin::Eye), ..Overlay::new("Line of fire", "line-of-fire", 'L', shade) };

const VISIBLE: Tint = Tint::wash([255, 244, 170], 90);
const HIDDEN: Tint = Tint::wash([24, 26, 60], 165);

fn shade(shader: &mut Shader) {
    let seen = shader.choice.sight.viewshed(&shader.movement.landscape, shader.choice.origin);
    shader.tint_each(|cell| match seen.get(cell) {
        Some(Seen::Visible) => VISIBLE,
        Some(Seen::Hidden) => HIDDEN,
        Some(Seen::OutOfRange) | None => Tint::CLEAR,
    });
    shader.explain(VISIBLE, "in sight");
    shader.explain(HIDDEN, "hidden by the ground");
}
