//! Whether a gate can be used, and what is in the way if not.

use crate::grid::{Cell, Grid, OnMap};
use crate::landscape::{BuiltGate, Landscape};
use crate::map::kinds::prop::Prop;
use crate::map::text::JsonPath;
use crate::map::{Element, Outline};

/// Whether a way leads from the gate's middle out of what it blocks, on both sides.
pub fn is_passable(landscape: &Landscape, gate: &BuiltGate) -> bool {
    let own = gate.block().cells();
    let mut seen = Grid::filled(own.grown(1), false);
    let mut leads_before = false;
    let mut leads_behind = false;
    seen.flood([gate.built.centre.cell()], |cell, is_seen| {
        if std::mem::replace(is_seen, true) || !landscape.is_clear(cell) {
            return false;
        }
        if !own.contains(cell) {
            let across = gate.built.offset(cell.centre()).y;
            leads_before |= across < 0.0;
            leads_behind |= across > 0.0;
        }
        own.contains(cell)
    });
    leads_before && leads_behind
}

/// Whether nobody can use it.
pub fn is_dead(landscape: &Landscape, gate: &BuiltGate) -> bool {
    gate.owner.is_none() || !is_passable(landscape, gate)
}

/// What blocks a cell, as in "the home (structures[3])". The element at `apart_from` is left out.
pub fn obstacle_at(landscape: &Landscape, cell: Cell, apart_from: Option<&JsonPath>) -> Option<String> {
    let map = &landscape.map;
    let blocks_it = |element: &&Element| match element.get::<Prop>() {
        Some(prop) => {
            Outline::Box(prop.frame(map.grid)).contains(cell.centre(), 3.0)
                && prop.cells(map.grid).any(|own| own == cell)
        }
        None => element.data.blocks(map.grid).iter().any(|block| block.cells().contains(cell)),
    };
    if !landscape.obstacles.blocked.contains(cell) {
        return None;
    }
    let mut others = map.elements.iter().filter(|element| Some(&element.path) != apart_from);
    let added = || landscape.obstacles.sites().iter().map(|site| &site.barracks);
    let site = || added().find(|site| site.block(map.grid).cells().contains(cell));
    let by_site = || site().map(|site| format!("the barracks that the game builds at {}", site.centre.cell()));
    others.find(blocks_it).map(|element| format!("the {}", element.title())).or_else(by_site)
}
