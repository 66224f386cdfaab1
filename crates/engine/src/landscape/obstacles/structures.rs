//! What structures and props make of the ground, whatever its terrain. It is kept while only the terrain is edited.

use std::sync::Arc;

use strum::VariantArray;

use super::{Blocker, BuiltGate, Owned, Site, cells_of, fill, gates};
use crate::grid::{Cell, CellSet, OnMap, Span, Spans};
use crate::map::kinds::prop::Prop;
use crate::map::{BlockKind, Extent, Map};

/// The blocks of the map's own structures, and its gates.
pub(super) type Written = (Vec<Owned>, Vec<BuiltGate>);

#[derive(Default)]
pub(super) struct Structures {
    pub written: Arc<Written>,
    pub sites: Vec<Site>,
    /// With their slots.
    pub gates: Vec<BuiltGate>,
    pub blocked: Spans<Blocker>,
    pub footprints: CellSet,
    /// What buildings block beyond their cores.
    pub margins: CellSet,
    /// The slots of gates, and the gaps in walls.
    pub openings: CellSet,
    /// Where no troop is put down.
    pub plots: CellSet,
    /// What props block where there is no road.
    pub props: CellSet,
    /// The one cell that each of them blocks on a road.
    pub prop_centres: CellSet,
}

impl Structures {
    pub fn of(map: &Map, written: Arc<Written>, sites: Vec<Site>) -> Self {
        let area = map.grid.area();
        let (mut blocks, mut gates) = Written::clone(&written);
        blocks.extend(
            sites.iter().map(|site| (site.barracks.block(map.grid), None)).filter(|(block, _)| block.is_on(area)),
        );
        let mut blocked = Spans::default();
        for &kind in BlockKind::VARIANTS {
            let of_kind = blocks.iter().filter(|(block, _)| block.kind == kind);
            blocked =
                blocked.painted(&fill(of_kind.map(|&(block, owner)| (block.cells(), Blocker { kind, owner })), area));
        }
        let footprints = cells_of(blocks.iter().map(|(block, _)| block.footprint.touched()), area);
        let cores = cells_of(blocks.iter().map(|(block, _)| block.core().touched()), area);
        let margins = blocked.filter_map(|blocker| (blocker.kind == BlockKind::Building).then_some(())).erased(&cores);
        gates::open_slots(&mut gates, &blocks, area);
        let slots: CellSet = gates.iter().flat_map(|gate| gate.slot.iter()).collect();
        let openings = slots.painted(&gates::gaps(&blocks, area).erased(&footprints));
        let plots = map.elements.iter().flat_map(|element| element.data.plots(map.grid));
        let plots = cells_of(plots.map(Extent::covered), area);
        let (mut under_props, mut centres) = (Vec::new(), Vec::<Cell>::new());
        let new_shrines = sites.iter().filter_map(|site| site.new_shrine.as_ref());
        for prop in map.all::<Prop>().map(|(_, prop)| prop).chain(new_shrines) {
            for cell in prop.cells(map.grid) {
                Span::add(&mut under_props, cell, ());
                centres.extend((cell == prop.centre.cell()).then_some(cell));
            }
        }
        let [props, prop_centres] = [under_props.into_iter().collect(), centres.into_iter().collect()];
        Self { written, sites, gates, blocked, footprints, margins, openings, plots, props, prop_centres }
    }
}
