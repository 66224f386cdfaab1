use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::ground::Surfacing;
use crate::landscape::SlopeBand;
use crate::map::Flag;

/// Which of a profile's two slope tables is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SlopeDirection {
    Down,
    Up,
}

impl SlopeDirection {
    pub const ALL: [Self; 2] = [Self::Down, Self::Up];
}

/// The extra cost of a step onto each band. Below zero is too steep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SlopeTable(pub [f64; SlopeBand::COUNT]);

impl Index<SlopeBand> for SlopeTable {
    type Output = f64;

    fn index(&self, band: SlopeBand) -> &f64 {
        &self.0[band.number()]
    }
}

/// In fives, as `pather.set` files have it.
impl fmt::Display for SlopeTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let five = |numbers: &[f64]| numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&self.0.chunks(5).map(five).collect::<Vec<_>>().join("  "))
    }
}

/// One number of a profile that can be edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Slope(SlopeDirection, SlopeBand),
    Radius,
    /// By the name of its row.
    Speed(String),
}

/// One row of a `Terrain` block.
#[derive(Clone, Debug, PartialEq)]
pub struct Speed {
    pub terrain: String,
    /// K: 1 is full speed, and 0 or less is closed.
    pub factor: f64,
    /// What the engine's AI takes K to be. Shown, and not used.
    pub ai_factor: Option<f64>,
}

/// A kind of unit, as a `pather.set` describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    #[doc(hidden)]
    pub name: String,
    /// World units.
    #[doc(hidden)]
    pub radius: f64,
    #[doc(hidden)]
    pub human: bool,
    #[doc(hidden)]
    pub speeds: Vec<Speed>,
    pub(crate) forbidden_flags: Vec<String>,
    #[doc(hidden)]
    pub slope_down: Option<SlopeTable>,
    /// Only if it has one of its own: otherwise `slope_down` serves both ways.
    pub(crate) own_slope_up: Option<SlopeTable>,
    /// As humans do with the `mp` mod on.
    #[doc(hidden)]
    pub ignores_slope_up: bool,
}

impl Profile {
    /// What the `pather.set` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All but its slope tables, in words.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let speed = |Speed { terrain, factor, ai_factor }: &Speed| match ai_factor {
            Some(ai_factor) => format!("{terrain} {factor} (AI {ai_factor})"),
            None => format!("{terrain} {factor}"),
        };
        let parts = [
            self.human.then(|| "human".to_owned()),
            Some(format!("radius {}", self.radius)),
            (!self.speeds.is_empty())
                .then(|| format!("speeds: {}", self.speeds.iter().map(speed).collect::<Vec<_>>().join(", "))),
            (!self.forbidden_flags.is_empty()).then(|| format!("forbidden: {}", self.forbidden_flags.join(", "))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    #[doc(hidden)]
    pub fn slope_up(&self) -> Option<SlopeTable> {
        self.own_slope_up.filter(|_| !self.ignores_slope_up).or(self.slope_down)
    }

    /// As the file has it, whether or not the `mp` mod lets it count. With no table, no slope costs anything.
    #[doc(hidden)]
    pub fn table(&self, direction: SlopeDirection) -> SlopeTable {
        match direction {
            SlopeDirection::Down => self.slope_down.unwrap_or_default(),
            SlopeDirection::Up => self.own_slope_up.or(self.slope_down).unwrap_or_default(),
        }
    }

    /// With both tables spelt out, so that one can change without the other.
    pub(super) fn with_both_tables(&self) -> Self {
        let [down, up] = SlopeDirection::ALL.map(|direction| Some(self.table(direction)));
        Self { slope_down: down, own_slope_up: up, ..self.clone() }
    }

    /// `None` for a speed that is not listed.
    #[doc(hidden)]
    pub fn get(&self, setting: &Setting) -> Option<f64> {
        match setting {
            &Setting::Slope(direction, band) => Some(self.table(direction)[band]),
            Setting::Radius => Some(self.radius),
            Setting::Speed(terrain) => self.listed_speed(terrain),
        }
    }

    pub(super) fn set(&mut self, setting: &Setting, value: f64) {
        match setting {
            &Setting::Slope(direction, band) => {
                *self = self.with_both_tables();
                let table = match direction {
                    SlopeDirection::Down => &mut self.slope_down,
                    SlopeDirection::Up => &mut self.own_slope_up,
                };
                table.get_or_insert_default().0[band.number()] = value;
            }
            Setting::Radius => self.radius = value,
            Setting::Speed(terrain) => {
                match self.speeds.iter_mut().find(|speed| speed.terrain.eq_ignore_ascii_case(terrain)) {
                    Some(speed) => speed.factor = value,
                    None => self.speeds.push(Speed { terrain: terrain.clone(), factor: value, ai_factor: None }),
                }
            }
        }
    }

    /// All that it has a number for.
    pub(super) fn settings(&self) -> impl Iterator<Item = Setting> {
        let slopes = SlopeDirection::ALL
            .into_iter()
            .flat_map(|direction| SlopeBand::all().map(move |band| Setting::Slope(direction, band)));
        slopes.chain([Setting::Radius]).chain(self.speeds.iter().map(|speed| Setting::Speed(speed.terrain.clone())))
    }

    pub(super) fn listed(&self, terrain: &str) -> Option<&Speed> {
        self.speeds.iter().find(|speed| speed.terrain.eq_ignore_ascii_case(terrain))
    }

    fn listed_speed(&self, terrain: &str) -> Option<f64> {
        self.listed(terrain).map(|speed| speed.factor)
    }

    /// The name of the row that gives its speed on a surface, or would.
    #[doc(hidden)]
    pub fn row_for(&self, surfacing: Surfacing) -> &'static str {
        /// The GEM engine's own name.
        const DEEP_SNOW: &str = "deep_snow";
        let says_snow = self.listed(surfacing.name()).is_some() && self.listed(DEEP_SNOW).is_none();
        if surfacing == Surfacing::Snow && !says_snow { DEEP_SNOW } else { surfacing.name() }
    }

    /// K. What is not listed is as ground is, but for water, which is closed.
    #[doc(hidden)]
    pub fn speed(&self, surfacing: Surfacing) -> f64 {
        let usual = || {
            if surfacing == Surfacing::Water { 0.0 } else { self.listed_speed(Surfacing::Ground.name()).unwrap_or(1.0) }
        };
        self.listed_speed(self.row_for(surfacing)).unwrap_or_else(usual)
    }

    /// What a cell of this surface costs; `None` if it is closed.
    pub(crate) fn terrain_cost(&self, surfacing: Surfacing) -> Option<f64> {
        let speed = self.speed(surfacing);
        (speed > 0.0).then(|| 1.0 / speed.clamp(1e-9, 1.0))
    }

    /// Below zero if the band is too steep.
    pub(crate) fn slope_cost(&self, band: SlopeBand, uphill: bool) -> f64 {
        if uphill { self.slope_up() } else { self.slope_down }.map_or(0.0, |table| table[band])
    }

    /// A flag that it does not list stops it, unless that is meant for humans and it is none.
    #[doc(hidden)]
    pub fn is_stopped_by(&self, flag: Flag) -> bool {
        let is_meant = flag != Flag::NoPassHuman || self.human;
        self.listed_speed(flag.field().key).map_or(is_meant, |speed| speed <= 0.0)
            || self.forbidden_flags.iter().any(|name| name.eq_ignore_ascii_case(flag.field().key))
    }

    /// A boat does not.
    pub(crate) fn stands_on_ground(&self) -> bool {
        self.speed(Surfacing::Ground) > 0.0
    }

    /// A wide vehicle does not.
    pub(crate) fn boards_rafts(&self) -> bool {
        self.human || self.radius <= 1.0
    }

    /// A vehicle with one table climbs whatever it can roll down, which is seldom meant.
    #[doc(hidden)]
    pub fn is_vehicle_with_one_table(&self) -> bool {
        !self.human && self.slope_down.is_some() != self.own_slope_up.is_some()
    }
}
