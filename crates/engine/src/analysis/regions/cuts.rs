//! Questions about the graph of regions and chokes.
use std::cmp::Reverse;
use std::collections::BTreeSet;

use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, EdgeRef, Walker};

use crate::analysis::{Choke, Regions};

/// The cheapest set of chokes that parts some regions from others.
pub struct Cut {
    /// By their places in the list of chokes.
    pub chokes: Vec<usize>,
    /// The sum of what they cost.
    pub cost: u32,
    /// The regions that are left with the first of the two sides.
    pub behind: Vec<usize>,
    /// As many ways from one side to the other as the costs allow, each as its chokes.
    pub ways: Vec<Vec<usize>>,
}

/// More than any sum of widths.
const UNLIMITED: u32 = u32::MAX / 2;

impl Regions {
    /// The narrowest choke on the widest way; `None` if there is no way, or it passes no choke.
    pub fn widest_way(&self, from: &[usize], to: &[usize]) -> Option<u32> {
        let mut joined = UnionFind::new(self.regions.len());
        let mut join = |regions: &[usize]| {
            for pair in regions.windows(2) {
                joined.union(pair[0], pair[1]);
            }
            from.first().zip(to.first()).is_some_and(|(&from, &to)| joined.equiv(from, to))
        };
        if join(from) | join(to) {
            return None;
        }
        let mut chokes: Vec<&Choke> = self.chokes.iter().collect();
        chokes.sort_by_key(|choke| Reverse(choke.width));
        chokes.into_iter().find(|choke| join(&choke.regions)).map(|choke| choke.width)
    }

    /// A choke that costs nothing counts as shut. `None` if the two sides share a region.
    pub fn cut(&self, from: &[usize], to: &[usize], cost: impl Fn(&Choke) -> u32) -> Option<Cut> {
        if from.iter().any(|region| to.contains(region)) {
            return None;
        }
        // The nodes are the regions, the two sides, and a way in and a way out for each choke. Edge n is choke n.
        let source = self.regions.len() as u32;
        let sink = source + 1;
        let way_in = |choke: usize| sink + 1 + 2 * choke as u32;
        let mut edges: Vec<(u32, u32, u32)> = Vec::new();
        edges.extend(
            self.chokes.iter().enumerate().map(|(index, choke)| (way_in(index), way_in(index) + 1, cost(choke))),
        );
        for (index, choke) in self.chokes.iter().enumerate() {
            for region in choke.regions.iter().map(|&region| region as u32) {
                edges.extend([(region, way_in(index), UNLIMITED), (way_in(index) + 1, region, UNLIMITED)]);
            }
        }
        edges.extend(from.iter().map(|&region| (source, region as u32, UNLIMITED)));
        edges.extend(to.iter().map(|&region| (region as u32, sink, UNLIMITED)));
        edges.push((source, sink, 0));
        let network = DiGraph::<(), u32>::from_edges(&edges);
        let (total, flows) = dinics(&network, source.into(), sink.into());

        let with_room = edges.iter().zip(&flows).flat_map(|(&(from, to, capacity), &flow)| {
            [(flow < capacity).then_some((from, to)), (flow > 0).then_some((to, from))]
        });
        let residual = DiGraph::<(), ()>::from_edges(with_room.flatten().chain([(source, source)]));
        let reached: BTreeSet<u32> =
            Dfs::new(&residual, source.into()).iter(&residual).map(|node| node.index() as u32).collect();
        let is_cut = |&index: &usize| {
            let (way_in, way_out, cost) = edges[index];
            cost > 0 && reached.contains(&way_in) && !reached.contains(&way_out)
        };
        Some(Cut {
            chokes: (0..self.chokes.len()).filter(is_cut).collect(),
            cost: total,
            behind: reached.range(..source).map(|&region| region as usize).collect(),
            ways: self.ways_of(&network, flows, source.into(), sink.into()),
        })
    }

    /// Takes a flow apart into ways from its source to its sink.
    fn ways_of(
        &self,
        network: &DiGraph<(), u32>,
        mut flows: Vec<u32>,
        source: NodeIndex,
        sink: NodeIndex,
    ) -> Vec<Vec<usize>> {
        let mut take_way = || {
            let mut chokes = Vec::new();
            let mut node = source;
            while node != sink {
                let edge = network.edges(node).find(|edge| flows[edge.id().index()] > 0)?;
                flows[edge.id().index()] -= 1;
                chokes.extend(Some(edge.id().index()).filter(|&index| index < self.chokes.len()));
                node = edge.target();
            }
            Some(chokes)
        };
        std::iter::from_fn(&mut take_way).collect()
    }
}
