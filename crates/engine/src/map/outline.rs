//! How elements look from above, in a form that knows nothing of their kinds. Everything is in cells.

use crate::grid::{MapGrid, OnMap, Point, Rect, Segment};
use crate::map::{BuildingLook, Extent, PropLook};
use crate::terrain::{Footprint, flat_half_axes};

/// The ground that an element covers.
pub enum Outline {
    Ellipse(Frame),
    Box(Frame),
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Cells(Rect),
    Dot(Point),
    /// Known only once the terrain is built. The ellipse in this frame comes close.
    Raised(Frame),
}

impl Outline {
    /// `reach` is how near counts as on something small.
    pub fn contains(&self, point: Point, reach: f64) -> bool {
        let shares =
            |frame: &Frame| frame.local(point).map(f64::abs) / frame.half_size.map(|half| half.max(reach / 2.0));
        match self {
            Self::Ellipse(frame) | Self::Raised(frame) => shares(frame).length() <= 1.0,
            Self::Box(frame) => shares(frame).max_element() <= 1.0,
            Self::Line { points, width } => {
                Segment::along(points).any(|line| line.distance(point) <= width.max(reach) / 2.0)
            }
            Self::Cells(cells) => cells.contains(point.cell()),
            Self::Dot(centre) => centre.distance(point) <= reach.max(0.7),
        }
    }

    pub fn frame(&self) -> Option<Frame> {
        match *self {
            Self::Ellipse(frame) | Self::Box(frame) | Self::Raised(frame) => Some(frame),
            Self::Line { .. } | Self::Cells(_) | Self::Dot(_) => None,
        }
    }
}

/// The turned box that an element fills.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Point,
    pub half_size: Point,
    /// The unit vector of its own x axis.
    pub turn: Point,
}

impl From<Extent> for Frame {
    fn from(Extent { centre, half_size }: Extent) -> Self {
        Self { centre, half_size, turn: Point::X }
    }
}

impl Frame {
    pub(super) fn circle(centre: Point, radius: f64) -> Self {
        Extent::square(centre, radius).into()
    }

    pub(super) fn of_footprint(footprint: &Footprint, grid: MapGrid) -> Self {
        let half_size = flat_half_axes(footprint, grid);
        Self { centre: footprint.centre, half_size, turn: Point::towards(footprint.rotation) }
    }

    /// How a round zone is picked, so that it does not get in the way of picking what is in it.
    pub(super) fn is_at_centre_or_edge(&self, point: Point, reach: f64) -> bool {
        let distance = self.centre.distance(point);
        distance <= reach.max(1.0) || (distance - self.half_size.x).abs() <= reach / 2.0
    }

    /// From shares of the half-size to the map.
    pub fn at(&self, east: f64, south: f64) -> Point {
        self.centre + (self.half_size * Point::new(east, south)).rotate(self.turn)
    }

    pub fn local(&self, point: Point) -> Point {
        (point - self.centre).rotate_back(self.turn)
    }

    /// Clockwise on the map, from the north-west.
    pub fn corners(&self) -> [Point; 4] {
        [self.at(-1.0, -1.0), self.at(1.0, -1.0), self.at(1.0, 1.0), self.at(-1.0, 1.0)]
    }
}

/// What stands for an element that the terrain does not show.
#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Zone {
        centre: Point,
        radius: f64,
        look: ZoneLook,
    },
    /// From where rocks are let go to where they land.
    Rockfall(Segment),
    /// One leg of a patrol.
    Patrol(Segment),
    Marker,
    Prop {
        frame: Frame,
        look: PropLook,
    },
    Wall(Frame),
    Building {
        frame: Frame,
        yard: Rect,
        look: BuildingLook,
    },
    /// Its frame's own x axis runs along the wall.
    Gate(Frame),
    Ford,
    Raft,
    Troop {
        is_heavy: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneLook {
    Plain,
    Undead,
    Wildlife,
    Rockfall,
}

/// The middle vertex of a line, or the middle of its middle stretch.
pub fn middle_of(line: &[Point]) -> Point {
    line[line.len() / 2].midpoint(line[(line.len() - 1) / 2])
}
