use super::{Origin, Overlay, Shader};

pub const OVERLAY: Overlay =
    Overlay { origin: Some(Origin::WayEnd), ..Overlay::new("Reach from a cell", "reach", 'R', shade) };

fn shade(shader: &mut Shader) {
    let reach = shader.movement.reach(shader.choice.origin);
    shader.tint_by_cost(move |cell| reach.cost(cell));
}
