use hillwright_engine::analysis::Finish;

use super::{Overlay, Shader, Tint};
use crate::colour;

pub const OVERLAY: Overlay =
    Overlay { other_id: Some("first-to-arrive"), ..Overlay::new("Territory", "territory", 'A', shade) };

const DEAD_HEAT: Tint = Tint::wash(colour::PAPER, 220);

fn shade(shader: &mut Shader) {
    let territory = shader.analysis.territory();
    // Strong, since the green of the ground would turn blue to teal and red to brown.
    let owned = |player| Tint::wash(colour::mix(colour::of_player(Some(player)), colour::PAPER, 0.35), 225);
    shader.tint_spans(&territory.finishes, |finish| match finish {
        Finish::First(player) => owned(player),
        Finish::DeadHeat => DEAD_HEAT,
    });
    for (base, _) in &territory.players {
        shader.explain(owned(base.player), format!("player {} first", base.player.0));
    }
    shader.explain(DEAD_HEAT, "dead heat");
}
