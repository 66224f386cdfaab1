use hillwright_engine::landscape::SlopeBand;

use super::{Decoration, Overlay, Shader, Tint};
use crate::colour;

pub const OVERLAY: Overlay = Overlay { is_local: true, ..Overlay::new("Slope grid", "slope", 'H', shade) };

fn shade(shader: &mut Shader) {
    let tint = |band: SlopeBand| Tint::wash(colour::of_band(band), if band.number() == 0 { 0 } else { 215 });
    let tints: Vec<Tint> = SlopeBand::all().map(tint).collect();
    let surface = &shader.movement.landscape.surface;
    shader.tint_each(|cell| tints[surface[cell].band().number()]);
    for band in SlopeBand::all().skip(1).step_by(2) {
        shader.explain(tint(band), format!("band {}, from {}°", band.number(), band.degrees()));
    }
    shader.shading.decoration = Some(Decoration::SlopeBands);
}
