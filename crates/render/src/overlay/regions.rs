use hillwright_engine::analysis::Regions;

use crate::colour::Rgb;
use crate::overlay::{Decoration, Shader};
use crate::{Overlay, Tint, colour};

pub const OVERLAY: Overlay =
    Overlay { reads_chokes: true, ..Overlay::new("Regions and chokes", "regions", 'K', shade) };

fn shade(shader: &mut Shader) {
    let regions = shader.analysis.regions(shader.choice.chokes.widest);
    let tints = tints(&regions);
    shader.tint_spans(regions.ids(), |id| tints[id]);
    shader.explain(tints.first().copied().unwrap_or(Tint::CLEAR), "a region");
    shader.explain(Tint::wash(colour::INK, 255), "a choke, and its width");
    shader.shading.decoration = Some(Decoration::Chokes { regions, has_graph: shader.choice.chokes.has_graph });
}

/// Taken in turn, but never one that a neighbour has.
fn tints(regions: &Regions) -> Vec<Tint> {
    let mut neighbours = vec![Vec::new(); regions.regions.len()];
    for choke in &regions.chokes {
        for &id in &choke.regions {
            neighbours[id].extend(choke.regions.iter().copied().filter(|&other| other < id));
        }
    }
    let mut colours: Vec<Rgb> = Vec::new();
    for (id, earlier) in neighbours.iter().enumerate() {
        let mut in_turn = (id..id + colour::REGIONS.len()).map(|index| colour::REGIONS[index % colour::REGIONS.len()]);
        colours.push(in_turn.find(|&own| earlier.iter().all(|&other| colours[other] != own)).unwrap_or(colour::PAPER));
    }
    colours.into_iter().map(|colour| Tint::wash(colour, 200)).collect()
}
