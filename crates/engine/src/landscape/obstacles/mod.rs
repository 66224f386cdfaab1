//! What stands on the terrain, worked out in the order in which the game starts a match.
//!
//! Troops are put down, then structures, then shrines. Props and structures block their cells, and some of those are
//! reopened. The reference grids pin every step.

mod gates;
mod sites;
mod starts;
mod structures;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use gates::BuiltGate;
pub use sites::Site;
use structures::Structures;

use crate::grid::{Cell, CellSet, Direction, DirtyRegion, Rect, Span, Spans};
use crate::map::fields::TEAM;
use crate::map::{Block, BlockKind, Element, Map, MapLayer, Player};
use crate::terrain::{Class, Dressing, Terrain};

/// What stands on a blocked cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocker {
    pub kind: BlockKind,
    pub owner: Option<Player>,
}

/// A block, and whose it is.
type Owned = (Block, Option<Player>);

/// The obstacles of one version of a map.
#[derive(Default)]
pub struct Obstacles {
    /// With every gate open.
    pub blocked: Spans<Blocker>,
    /// Cells that are plain ground, whatever the terrain has there.
    pub reopened: CellSet,
    /// In the order of the map's gates.
    pub gates: Vec<BuiltGate>,
    /// The cells that a gate blocks while it is shut, with its owner.
    pub leaves: Spans<Option<Player>>,
    /// In the order of the map's spawns: where the game puts each down.
    pub starts: Vec<Cell>,
    teams: BTreeMap<Player, i64>,
    structures: Arc<Structures>,
}

impl Obstacles {
    /// `earlier` are those of a version that differs only in its terrain, if there is one.
    pub(super) fn of(map: &Map, terrain: &Terrain, earlier: Option<&Self>) -> Self {
        let kept = earlier.map(|earlier| &earlier.structures);
        let written = kept.map_or_else(|| Arc::new(gates::with_gates_turned(map)), |kept| kept.written.clone());
        let sites = sites::choose(map, terrain, &written.0);
        let structures = kept.filter(|kept| kept.sites == sites).cloned();
        let structures = structures.unwrap_or_else(|| Arc::new(Structures::of(map, written, sites)));

        let mut gates = structures.gates.clone();
        let on_roads = structures.props.keeping(|cell| terrain.cells[cell].dressing == Dressing::Road);
        let of_props = structures.props.erased(&on_roads.erased(&structures.prop_centres));
        let is_kept_open = |cell: Cell| matches!(terrain.cells[cell].class, Class::Ramp | Class::Bridge);
        let blocked =
            of_props.filter_map(|()| Some(Blocker { kind: BlockKind::Prop, owner: None })).painted(&structures.blocked);
        let reopened = beside_rims(&structures.margins, terrain).painted(&structures.openings);
        let kept_open = blocked.keeping(is_kept_open).erased(&structures.footprints);
        let blocked = blocked.erased(&reopened.painted(&kept_open));

        for gate in &mut gates {
            gate.hang_leaf(|cell| !blocked.contains(cell) && (reopened.contains(cell) || terrain.is_walkable(cell)));
        }
        let leaves = gates.iter().flat_map(|gate| gate.leaf.iter().map(|span| span.with(gate.owner))).collect();
        Self {
            blocked,
            reopened,
            gates,
            leaves,
            starts: starts::of(map, terrain, &structures.plots),
            teams: earlier.map_or_else(|| teams(map), |earlier| earlier.teams.clone()),
            structures,
        }
    }

    pub fn sites(&self) -> &[Site] {
        &self.structures.sites
    }

    /// The cells that a structure's footprint touches.
    pub fn footprints(&self) -> &CellSet {
        &self.structures.footprints
    }

    /// Whether a gate of `owner` opens for the troops of `player`.
    pub fn opens_for(&self, owner: Option<Player>, player: Option<Player>) -> bool {
        let Some((owner, player)) = owner.zip(player) else { return false };
        owner == player || self.teams.get(&owner).is_some_and(|team| self.teams.get(&player) == Some(team))
    }

    pub(super) fn differences(&self, other: &Self) -> DirtyRegion {
        if std::ptr::eq(self, other) {
            return DirtyRegion::default();
        }
        let mut region = self.blocked.differences(&other.blocked);
        region.extend(self.reopened.differences(&other.reopened).rects());
        region.extend(self.leaves.differences(&other.leaves).rects());
        if self.teams != other.teams {
            region.extend(self.leaves.iter().map(|span| span.bounds()));
        }
        region
    }
}

/// Later rectangles lie over earlier ones.
fn fill<T: Copy + PartialEq>(rects: impl Iterator<Item = (Rect, T)>, area: Rect) -> Spans<T> {
    /// Merged now and then, since a great many long walls over the same cells would not fit in memory.
    const MOST_UNMERGED: usize = 1 << 22;
    let mut merged = Spans::default();
    let mut rows: Vec<Span<T>> = Vec::new();
    for (cells, value) in rects {
        let cells = cells.intersection(area);
        if !cells.is_empty() {
            rows.extend(cells.rows().map(|z| cells.row(z).as_span().with(value)));
        }
        if rows.len() > MOST_UNMERGED {
            merged = merged.iter().chain(rows.drain(..)).collect();
        }
    }
    merged.iter().chain(rows).collect()
}

fn cells_of(rects: impl Iterator<Item = Rect>, area: Rect) -> CellSet {
    fill(rects.map(|cells| (cells, ())), area)
}

/// A building's margin gives way beside a hill's rim, so that it does not shut the way along it.
fn beside_rims(margins: &CellSet, terrain: &Terrain) -> CellSet {
    let is_by_rim =
        |cell: Cell| Direction::ALL.into_iter().any(|way| terrain.class(cell.step(way)) == Some(Class::Rim));
    margins.keeping(|cell| terrain.is_walkable(cell) && is_by_rim(cell))
}

/// A player's team is the last one that its spawns, and then its structures, name.
fn teams(map: &Map) -> BTreeMap<Player, i64> {
    let team =
        |element: &Element| Some((element.player?, TEAM.positive(map.source.root().find(&element.path)?)? as i64));
    let has_team = |element: &&Element| matches!(element.kind.layer, MapLayer::Spawns | MapLayer::Structures);
    map.elements.iter().filter(has_team).filter_map(team).collect()
}
