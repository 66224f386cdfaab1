use std::sync::Arc;

use super::{Decoration, Origin, Overlay, Shader};

pub const OVERLAY: Overlay =
    Overlay { origin: Some(Origin::WayEnd), ..Overlay::new("Flow to a goal", "flow", 'G', shade) };

fn shade(shader: &mut Shader) {
    let flow = Arc::new(shader.movement.flow(shader.choice.origin));
    shader.shading.decoration = Some(Decoration::Arrows(flow.clone()));
    shader.tint_by_cost(move |cell| flow.cost(cell));
}
