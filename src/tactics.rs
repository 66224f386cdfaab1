//! Regions, chokes and bases as plain data.

use std::sync::Arc;

use hillwright_engine::analysis::{self, Analysis, Measure, WIDEST_CHOKE};
use hillwright_engine::{Cell, Movement};
use serde::Serialize;

/// How a map plays for one kind of unit. As JSON it is what `hillwright analyse --json` prints.
///
/// ```
/// use hillwright::{Battlefield, Tactics};
///
/// // A line of crags across the map, with a gap of three cells.
/// let field = Battlefield::parse(r#"{"grid": {"width": 41, "height": 41}, "hexagrams": [[20, 0, 18, 26], [20, 22, 40, 26]]}"#)?;
/// let tactics = Tactics::of(&field.movement("light").expect("a built-in profile"), None);
/// assert_eq!((tactics.regions.len(), tactics.chokes[0].width), (2, 3));
/// # Ok::<(), hillwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tactics {
    /// The largest first.
    pub regions: Vec<Region>,
    /// What joins them.
    pub chokes: Vec<Choke>,
    /// One for each player who has any.
    pub bases: Vec<Base>,
    /// One for each two bases.
    pub pairs: Vec<Pair>,
    /// Whether the seats are even, in a sentence.
    pub verdict: String,
}

/// Open ground between chokes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Region {
    /// Its place in the list.
    pub id: usize,
    /// How many it has.
    pub cells: usize,
    /// Its cell that is nearest to its centre of mass.
    pub centre: Cell,
}

/// A narrow way between regions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choke {
    /// Its middle.
    pub cell: Cell,
    /// Its first and last open cells.
    pub ends: [Cell; 2],
    /// In cells.
    pub width: u32,
    /// The ids of those that it joins.
    pub regions: Vec<usize>,
    /// Such as "gate" or "bridge".
    pub kind: &'static str,
}

/// Where a player starts, and how well off that is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Base {
    /// From 1.
    pub player: u32,
    /// Where it stands.
    pub cell: Cell,
    /// The id of its region.
    pub region: Option<usize>,
    /// The share of the field that it reaches first.
    pub territory: Option<f64>,
    /// The cost of the way to the nearest, if there is one.
    pub neutral_base: Option<f64>,
    /// The same.
    pub ore: Option<f64>,
    /// The same.
    pub high_ground: Option<f64>,
}

/// The ground between two bases. Its chokes are `None` if the two share a region.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// Whose they are.
    pub players: [u32; 2],
    /// From the first to the second, if there is a way.
    pub cost: Option<f64>,
    /// The narrowest choke on the widest way.
    pub width: Option<u32>,
    /// The most ways that share no choke.
    pub approaches: Option<usize>,
    /// The least total width of chokes that closes them all.
    pub front: Option<u32>,
}

impl Tactics {
    /// `widest_choke` is in cells, and `None` takes the editor's usual limit.
    pub fn of(movement: &Movement, widest_choke: Option<u32>) -> Self {
        let widest = widest_choke.unwrap_or(WIDEST_CHOKE).clamp(1, Self::WIDEST_LIMIT);
        Self::from_analysis(&Analysis::new(Arc::new(movement.clone())).tactics(widest))
    }

    /// The most that `widest_choke` can be.
    pub const WIDEST_LIMIT: u32 = 200;

    pub(crate) fn from_analysis(tactics: &analysis::Tactics) -> Self {
        let region = |(id, region): (usize, &analysis::Region)| Region {
            id,
            cells: region.cells.count(),
            centre: region.centre,
        };
        let choke = |choke: &analysis::Choke| Choke {
            cell: choke.cell(),
            ends: choke.ends(),
            width: choke.width,
            regions: choke.regions.clone(),
            kind: choke.kind.noun(),
        };
        let base = |(seat, base): (usize, &analysis::Base)| {
            let value = |measure: Measure| tactics.standings.iter().find(|own| own.measure == measure)?.values[seat].1;
            Base {
                player: base.player.0,
                cell: base.cell(),
                region: base.regions(&tactics.regions).first().copied(),
                territory: value(Measure::Territory),
                neutral_base: value(Measure::NeutralBase),
                ore: value(Measure::Ore),
                high_ground: value(Measure::HighGround),
            }
        };
        let pair = |analysis::Pair { players, cost, divide }: &analysis::Pair| Pair {
            players: players.map(|player| player.0),
            cost: *cost,
            width: divide.as_ref().and_then(|divide| divide.width),
            approaches: divide.as_ref().map(|divide| divide.approaches.len()),
            front: divide.as_ref().map(|divide| divide.front.cost),
        };
        Self {
            regions: tactics.regions.regions.iter().enumerate().map(region).collect(),
            chokes: tactics.regions.chokes.iter().map(choke).collect(),
            bases: tactics.bases().enumerate().map(base).collect(),
            pairs: tactics.pairs.iter().map(pair).collect(),
            verdict: tactics.verdict(),
        }
    }
}
