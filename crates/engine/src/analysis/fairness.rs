//! What each seat has within reach, and whether that is fair.

use crate::grid::{CellSet, Rect};
use crate::ground::Level;
use crate::landscape::Landscape;
use crate::map::Player;
use crate::map::kinds::prop::Prop;
use crate::movement::Movement;
use crate::words::listed;

/// One seat is favoured if it is this many times as well off as another.
const UNFAIR: f64 = 1.2;

/// What the seats are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Measure {
    /// The share of the field that it reaches first. The others are costs, of the way to the nearest.
    #[strum(serialize = "territory")]
    Territory,
    #[strum(serialize = "neutral base")]
    NeutralBase,
    #[strum(serialize = "ore")]
    Ore,
    #[strum(serialize = "high ground")]
    HighGround,
}

impl Measure {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Such as "48%" or "112".
    pub fn spelt(self, value: Option<f64>) -> String {
        match (self, value) {
            (Self::Territory, Some(share)) => format!("{:.0}%", 100.0 * share),
            (_, Some(cost)) => format!("{cost:.0}"),
            (_, None) => "no way".to_owned(),
        }
    }

    /// The cells that count as having got there; `None` if the map has nothing of the kind, or it is no way's cost.
    pub(super) fn places(self, movement: &Movement) -> Option<CellSet> {
        let Landscape { map, terrain, ground, .. } = &*movement.landscape;
        let beside = |cells: Rect| movement.doorstep(cells).into_iter().collect::<CellSet>();
        let places: Vec<CellSet> = match self {
            Self::Territory => Vec::new(),
            Self::NeutralBase => {
                map.neutral_bases().map(|(_, barracks)| beside(barracks.block(map.grid).cells())).collect()
            }
            Self::Ore => {
                let ore = map.all::<Prop>().filter(|(_, prop)| prop.is_ore());
                ore.map(|(_, ore)| beside(movement.landscape.round_ore(ore))).collect()
            }
            Self::HighGround => {
                let plateaus =
                    ground.shaping.filter_map(|hexagram| (ground.palette[hexagram].level > Level(0)).then_some(()));
                terrain
                    .hills()
                    .map(|hill| hill.body.crown.clone())
                    .chain([plateaus])
                    .filter(|cells| !cells.is_empty())
                    .collect()
            }
        };
        (!places.is_empty()).then(|| places.into_iter().collect())
    }
}

/// How the seats fare by one measure.
#[derive(Clone)]
pub struct Standing {
    pub measure: Measure,
    /// `None` where there is no way.
    pub values: Vec<(Player, Option<f64>)>,
}

impl Standing {
    /// If the best seat is a fifth better off than the worst: the worst, and the two compared in words.
    pub fn imbalance(&self) -> Option<(Player, String)> {
        /// In world units. Between two short ways a fifth is no advantage.
        const LEAST_LEAD: f64 = 5.0;
        let merit = |value: Option<f64>| match self.measure {
            Measure::Territory => value.unwrap_or(0.0),
            _ => -value.unwrap_or(f64::INFINITY),
        };
        let by_merit = |a: &&(Player, Option<f64>), b: &&(Player, Option<f64>)| merit(a.1).total_cmp(&merit(b.1));
        let &(Player(favoured), best) = self.values.iter().rev().max_by(by_merit)?;
        let &(slighted, worst) = self.values.iter().min_by(by_merit)?;
        let [of_best, of_worst] = [best, worst].map(|value| self.measure.spelt(value));
        let (name, other) = (self.measure.name(), slighted.0);
        let words = match (self.measure, best?, worst) {
            (Measure::Territory, best, Some(worst)) => (best >= UNFAIR * worst && best > 0.0).then(|| {
                format!("player {favoured} is first to {of_best} of the field, and player {other} to {of_worst}")
            })?,
            (_, best, Some(worst)) => (worst >= UNFAIR * best && worst >= best + LEAST_LEAD).then(|| {
                format!("the nearest {name} costs player {favoured} {of_best}, and player {other} {of_worst}")
            })?,
            (_, _, None) => {
                format!("the nearest {name} costs player {favoured} {of_best}, and player {other} has no way to any")
            }
        };
        Some((slighted, words))
    }
}

/// One sentence on all the standings.
pub fn verdict(standings: &[Standing]) -> String {
    let uneven: Vec<(Measure, String)> =
        standings.iter().filter_map(|standing| Some((standing.measure, standing.imbalance()?.1))).collect();
    let names = |measures: Vec<Measure>| listed(measures.into_iter().map(Measure::name));
    match &uneven[..] {
        _ if standings.first().is_none_or(|standing| standing.values.len() < 2) => {
            "There are no two seats to compare.".to_owned()
        }
        [] => format!(
            "Fair: no seat is a fifth better off in {}.",
            names(standings.iter().map(|own| own.measure).collect())
        ),
        [(_, words)] => format!("Uneven: {words}."),
        [(_, words), others @ ..] => {
            format!(
                "Uneven: {words}; it is also uneven in {}.",
                names(others.iter().map(|(measure, _)| *measure).collect())
            )
        }
    }
}
