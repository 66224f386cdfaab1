//! What each cell is to a unit that would step onto it.

use std::fmt;

use strum::VariantArray;

use super::{Buildings, Profile};
use crate::grid::{Cell, Grid, LONGEST_SIDE, Rect, distances};
use crate::ground::{GroundCell, Surfacing};
use crate::landscape::{SlopeBand, surfacing};
use crate::map::{BlockKind, ByFlag, Flag, Player};
use crate::movement::Landscape;
use crate::terrain::{Class, TerrainCell};

/// What blocks a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A hill's slope, or a crown that no ramp reaches.
    Rim,
    /// A mountain.
    Mountain,
    /// A lake, or a river and its margin.
    Water,
    /// A hexagram that is blocked.
    Crag,
    /// A building or a wall.
    Building,
    /// A tent, a tree or another prop.
    Prop,
    /// A gate that does not open for the unit.
    ShutGate,
    /// The `no_pass` or `no_pass_human` flag.
    NoPass,
    /// A terrain, by its name in `pather.set`, that the profile cannot enter.
    Closed(&'static str),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rim => "a hill's rim",
            Self::Mountain => "a mountain",
            Self::Water => "water",
            Self::Crag => "a crag",
            Self::Building => "a building or wall",
            Self::Prop => "a prop",
            Self::ShutGate => "a shut gate",
            Self::NoPass => "a no-pass flag",
            Self::Closed(terrain) => return write!(f, "{}, which is closed to this unit", terrain.replace('_', " ")),
        })
    }
}

bitflags::bitflags! {
    /// The reasons that a unit has not to step onto a cell.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Footing: u8 {
        const OFF_MAP = 1;
        const BLOCKED = 1 << 1;
        const NARROW = 1 << 2;
        const STEEP_UP = 1 << 3;
        const STEEP_DOWN = 1 << 4;
    }
}

impl Footing {
    #[inline]
    pub fn can_stand(self) -> bool {
        !self.intersects(Self::OFF_MAP | Self::BLOCKED | Self::NARROW)
    }
}

/// What a profile cannot do, looked up once.
#[derive(Clone, Copy, PartialEq)]
pub struct Limits {
    /// In the order of [`Surfacing`].
    closed: [bool; Surfacing::VARIANTS.len()],
    stopped_by: ByFlag<bool>,
    steepness: [Footing; SlopeBand::COUNT],
    /// The clearance that the unit needs, in cells.
    radius: f64,
    /// How many cells away an obstacle can still make a cell too narrow.
    pub clearance: i32,
}

/// A profile's limits on one landscape.
pub struct FootingRules<'a> {
    pub landscape: &'a Landscape,
    pub buildings: Buildings,
    pub limits: Limits,
}

impl Limits {
    pub fn new(profile: &Profile, tile: f64) -> Self {
        let radius = (profile.radius / tile).min(2.0 * f64::from(LONGEST_SIDE));
        let mut steepness = [Footing::empty(); SlopeBand::COUNT];
        for (band, footing) in SlopeBand::all().zip(&mut steepness) {
            footing.set(Footing::STEEP_UP, profile.slope_cost(band, true) < 0.0);
            footing.set(Footing::STEEP_DOWN, profile.slope_cost(band, false) < 0.0);
        }
        Self {
            closed: std::array::from_fn(|index| profile.terrain_cost(Surfacing::VARIANTS[index]).is_none()),
            stopped_by: ByFlag::from_fn(|flag| profile.is_stopped_by(flag)),
            steepness,
            clearance: (radius.ceil() as i32 - 1).max(0),
            radius,
        }
    }
}

impl Profile {
    /// Whether it goes on land, and anything of its own stops it there.
    pub(crate) fn judges_land(&self) -> bool {
        let Limits { closed, stopped_by, steepness, radius, .. } = Limits::new(self, 1.0);
        let avoids_land = Surfacing::VARIANTS.iter().any(|&land| land != Surfacing::Water && closed[land as usize]);
        let minds_flags = Flag::ALL.into_iter().any(|flag| stopped_by[flag]);
        let minds_slopes = steepness.iter().any(|footing| !footing.is_empty());
        self.stands_on_ground() && (radius > 0.0 || avoids_land || minds_flags || minds_slopes)
    }

    /// Whether the two can take just the same steps, whatever those cost.
    pub(crate) fn goes_like(&self, other: &Self) -> bool {
        self.boards_rafts() == other.boards_rafts() && Limits::new(self, 1.0) == Limits::new(other, 1.0)
    }
}

impl FootingRules<'_> {
    #[inline]
    fn natural_obstacle(&self, terrain: TerrainCell, ground: GroundCell) -> Option<Obstacle> {
        let surfacing = surfacing(terrain, ground);
        match terrain.class {
            Class::Rim => Some(Obstacle::Rim),
            Class::Mountain => Some(Obstacle::Mountain),
            Class::Water if self.limits.closed[Surfacing::Water as usize] => Some(Obstacle::Water),
            _ if ground.is_crag => Some(Obstacle::Crag),
            _ if ground.flags.overlaps(self.limits.stopped_by) => Some(Obstacle::NoPass),
            _ => self.limits.closed[surfacing as usize].then(|| Obstacle::Closed(surfacing.name())),
        }
    }

    fn is_shut(&self, owner: Option<Player>) -> bool {
        match self.buildings {
            Buildings::Ignored => false,
            Buildings::Block => owner.is_none(),
            Buildings::BlockFor(player) => !self.landscape.obstacles.opens_for(owner, Some(player)),
            Buildings::BlockAll => true,
        }
    }

    pub fn obstacle_at(&self, cell: Cell) -> Option<Obstacle> {
        let Landscape { ground, obstacles, .. } = self.landscape;
        let natural = self.natural_obstacle(self.landscape.underfoot(cell)?, ground.cells[cell]);
        let blocker = obstacles.blocked.get(cell).filter(|_| self.buildings != Buildings::Ignored);
        let built =
            blocker.map(|blocker| if blocker.kind == BlockKind::Prop { Obstacle::Prop } else { Obstacle::Building });
        let leaf = obstacles.leaves.get(cell).filter(|&owner| self.is_shut(owner));
        natural.or(built).or(leaf.map(|_| Obstacle::ShutGate))
    }

    fn blocked(&self, area: Rect) -> Grid<Footing> {
        let Landscape { terrain, ground, obstacles, .. } = self.landscape;
        let mut footing = Grid::filled(area, Footing::empty());
        for z in area.rows() {
            let cells = terrain.cells.row(z).iter().zip(ground.cells.row(z)).skip(area.west as usize);
            for (footing, (&terrain, &ground)) in footing.stretch_mut(z, area.columns()).iter_mut().zip(cells) {
                footing.set(Footing::BLOCKED, self.natural_obstacle(terrain, ground).is_some());
            }
        }
        for cell in obstacles.reopened.within(area).cells() {
            footing[cell].set(Footing::BLOCKED, self.obstacle_at(cell).is_some());
        }
        if self.buildings != Buildings::Ignored {
            obstacles.blocked.draw(&mut footing, |footing, _| *footing = Footing::BLOCKED);
        }
        obstacles.leaves.draw(&mut footing, |footing, owner| {
            if self.is_shut(owner) {
                *footing = Footing::BLOCKED;
            }
        });
        footing
    }

    pub fn footing(&self, area: Rect) -> Grid<Footing> {
        let mut footing = self.blocked(area);
        let surface = &self.landscape.surface;
        if self.limits.steepness != [Footing::empty(); SlopeBand::COUNT] {
            surface.read_into(&mut footing, |footing, surface_cell| {
                *footing |= self.limits.steepness[surface_cell.band().number()]
            });
        }
        if self.limits.radius > 1.0 {
            let near = area.grown(self.limits.clearance).intersection(surface.area());
            let mut keep_clear = |distances: Grid<f32>, clearance: f64| {
                footing.combine(&distances, |_, footing, &distance| {
                    if f64::from(distance) < clearance {
                        footing.insert(Footing::NARROW);
                    }
                });
            };
            keep_clear(
                distances(&self.blocked(near), |footing| footing.contains(Footing::BLOCKED)),
                self.limits.radius,
            );
            if !self.landscape.ground.hexagrams.is_empty() {
                keep_clear(
                    distances(
                        &surface.cut(near, false, |surface_cell| !surface_cell.cliffs().is_empty()),
                        |&is_cliff| is_cliff,
                    ),
                    self.limits.radius - 1.0,
                );
            }
        }
        footing
    }
}
