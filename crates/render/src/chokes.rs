//! How chokes, and the graph that they make of the regions, are drawn.

use std::collections::BTreeSet;

use hillwright_engine::analysis::{Choke, Regions};
use hillwright_engine::grid::{Rect, Segment};

use crate::colour::{INK, PAPER, Rgb};
use crate::labels;
use crate::labels::{Figures, Label};
use crate::marks::{Mark, View, with_alpha};

impl View {
    /// A bar from obstacle to obstacle.
    pub fn choke(&self, choke: &Choke, colour: Rgb) -> [Mark; 2] {
        let line = choke.line.segment();
        let inset = line.direction() * 0.4;
        let line = Segment { start: line.start + inset, end: line.end - inset };
        let thickness = (0.5 * self.scale).clamp(3.0, 6.0);
        [(thickness + 3.0, PAPER), (thickness, colour)]
            .map(|(width, fill)| Mark::wash(self.strip(line, width), with_alpha(fill, 255)))
    }

    /// Its width, beside it so as not to hide it.
    pub fn choke_label(&self, choke: &Choke, plate: Rgb) -> Label {
        /// In pixels.
        const ASIDE: f64 = 14.0;
        let line = choke.line.segment();
        let across = line.direction().perp();
        let aside = if across.x - 2.0 * across.y > 0.0 { across } else { -across };
        Label::on_plate(self.pixel(line.at(0.5) + aside * (ASIDE / self.scale)), choke.width.to_string(), plate)
    }

    /// The chokes in `area` with their widths, and if it `has_graph` a line from each to the regions that it joins.
    pub fn regions(&self, regions: &Regions, has_graph: bool, area: Rect) -> Figures {
        /// More could not be told apart.
        const MOST_DRAWN: usize = 2000;
        let mut marks = Vec::new();
        let mut labels = Vec::new();
        if has_graph {
            for choke in regions.chokes.iter().take(MOST_DRAWN) {
                let link = |&id: &usize| Segment {
                    start: choke.line.segment().at(0.5),
                    end: regions.regions[id].centre.centre(),
                };
                marks
                    .extend(choke.regions.iter().map(|id| Mark::wash(self.strip(link(id), 1.5), with_alpha(INK, 190))));
            }
            let joined: BTreeSet<usize> =
                regions.chokes.iter().take(MOST_DRAWN).flat_map(|choke| choke.regions.clone()).collect();
            let node =
                |id: usize| Label::on_plate(self.pixel(regions.regions[id].centre.centre()), format!("R{id}"), PAPER);
            labels.extend(joined.into_iter().map(node));
        }
        for choke in regions.chokes.iter().filter(|choke| choke.cells.bounds().overlaps(area)).take(MOST_DRAWN) {
            marks.extend(self.choke(choke, INK));
            labels.push(self.choke_label(choke, INK));
        }
        Figures { marks, labels: labels::apart(labels) }
    }
}
