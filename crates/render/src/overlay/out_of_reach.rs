//! Only what the map's own colours do not tell: open ground that the unit cannot use.

use super::{Overlay, Shader, Tint};
use crate::Pattern;
use crate::colour::INK;

pub const OVERLAY: Overlay =
    Overlay { is_local: true, covers_map: false, ..Overlay::new("Out of reach", "out-of-reach", 'O', shade) };

const CLOSED: Tint = Tint::patterned(Pattern::Dots, INK, 150);

fn shade(shader: &mut Shader) {
    shader.tint_by_footing(Tint::CLEAR, CLOSED, Tint::CLEAR);
    shader.explain(Tint::OUT_OF_REACH, "out of reach");
    shader.explain(CLOSED, "closed to this unit");
    shader.explain(Tint::TOO_STEEP, "too steep to climb");
}
