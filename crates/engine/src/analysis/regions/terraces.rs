//! The open ground, level by level. To the ground of one level, every other level is an obstacle.

use std::collections::BTreeSet;

use super::hub::Hub;
use crate::analysis::Crossing;
use crate::analysis::regions::doorways::Doorway;
use crate::grid::{Cell, CellSet, Direction, Grid, Point, Span, Spans};
use crate::ground::{Grade, Level};
use crate::landscape::Blocker;
use crate::map::BlockKind;
use crate::memory::make_room;
use crate::movement::{Movement, Obstacle};

/// A clump of props and buildings no longer than this, in cells, is a lone obstacle. A farm is 17.
const LARGEST_CLUMP: i32 = 24;
/// One that touches another obstacle is a part of that, if it is longer than a house.
const LARGEST_LEAN_TO: i32 = 10;
/// The same for a rock or a pool, which must also be stout: a sliver is what is left of a wall between two doors.
const LARGEST_ROCK: i32 = 8;
const STOUT: f64 = 0.45;
/// With obstacles this near on two opposite sides, it is a pier between two doors.
const WIDEST_DOOR: i32 = 13;

/// About the most that finding the regions takes for each run of open cells, which may be a region of its own.
const BYTES_FOR_A_RUN: usize = 250;

/// The ground on which a unit can go both ways.
pub(super) struct Terraces<'a> {
    pub movement: &'a Movement,
    pub hub: Hub,
    /// Ramps are not among it.
    pub flats: Spans<Level>,
    pub ramps: Spans<Grade>,
    /// The ground that lone props and buildings keep the unit from.
    furniture: CellSet,
}

impl<'a> Terraces<'a> {
    pub fn of(movement: &'a Movement) -> Self {
        let ground = &movement.landscape.ground;
        let profile = movement.profile();
        let minds_slopes = profile.slope_down.is_some() || profile.slope_up().is_some();
        let mut graded = Vec::new();
        for span in movement.islands.spans(movement.landscape.area()) {
            if minds_slopes || ground.hexagrams.has_any_in(span.bounds().rows()) {
                let gentle = span.bounds().cells().filter(|&cell| !movement.is_too_steep(cell));
                gentle.for_each(|cell| Span::add(&mut graded, cell, ground.cells[cell].grade));
            } else {
                graded.push(span.with(Grade::default()));
            }
        }
        make_room(graded.len() * BYTES_FOR_A_RUN);
        let graded: Spans<Grade> = graded.into_iter().collect();
        Self {
            movement,
            hub: Hub::of(&movement.islands.cells(), movement.landscape.area()),
            flats: graded.filter_map(|grade| grade.edge_level(Direction::East).filter(|_| !grade.is_working_ramp())),
            ramps: graded.filter_map(|grade| grade.is_working_ramp().then_some(grade)),
            furniture: furniture(movement),
        }
    }

    /// Whether a choke may end on it.
    pub fn is_solid(&self, cell: Cell) -> bool {
        !self.is_open(cell) && !self.furniture.contains(cell)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.flats.contains(cell) || self.ramps.contains(cell)
    }

    /// Asks for the lines on each level, given what is solid there: all but its ground and its lone obstacles.
    pub fn each(&self, doorways: &[Doorway], lines_on: impl Fn(&Grid<bool>) -> Vec<Crossing>) -> Vec<Crossing> {
        let shut: CellSet = doorways.iter().flat_map(|(_, line)| line.cells()).collect();
        let levels: BTreeSet<Level> = self.flats.iter().map(|span| span.value).collect();
        let on_level = |level: Level| {
            let open = self.flats.filter_map(|own| (own == level).then_some(()));
            let area = open.bounds().grown(1);
            let open = open.painted(&self.furniture.within(open.bounds())).erased(&shut);
            let mut solid = Grid::filled(area, true);
            open.draw(&mut solid, |is_solid, ()| *is_solid = false);
            let mut rocks: Vec<CellSet> = CellSet::of_rect(area).erased(&open).pieces_across_corners().collect();
            rocks.retain(|piece| {
                area.grown(-1).covers(piece.bounds()) && self.is_rock(piece) && !is_pier(piece, &solid)
            });
            for rock in rocks {
                rock.draw(&mut solid, |is_solid, ()| *is_solid = false);
            }
            lines_on(&solid)
        };
        levels.into_iter().flat_map(on_level).collect()
    }

    fn is_rock(&self, obstacle: &CellSet) -> bool {
        let side = longer_side(obstacle);
        let is_wall = |cell: Cell| {
            self.movement.landscape.obstacles.blocked.get(cell).is_some_and(|blocker| !is_furniture(blocker))
        };
        side - 2 * self.movement.clearance() <= LARGEST_ROCK
            && obstacle.count() as f64 >= STOUT * f64::from(side).powi(2)
            && !obstacle.cells().any(is_wall)
    }
}

fn is_pier(rock: &CellSet, solid: &Grid<bool>) -> bool {
    let middle = rock.bounds().centre();
    let around = rock.bounds().grown(WIDEST_DOOR).intersection(solid.area());
    let others = around.cells().filter(|&cell| solid[cell] && !rock.contains(cell));
    let offsets: Vec<Point> = others.map(|cell| cell.centre() - middle).collect();
    let nearest = |is_wanted: &dyn Fn(Point) -> bool| {
        let wanted = || offsets.iter().copied().filter(|&offset| is_wanted(offset));
        let least = wanted().map(Point::length_squared).fold(f64::MAX, f64::min);
        wanted().filter(|offset| offset.length_squared() == least).collect::<Vec<_>>()
    };
    // The nearest cell of a wall that runs past is never straight behind.
    nearest(&|_| true).into_iter().any(|one| {
        let cosine = |other: Point| one.normalize_or_zero().dot(other.normalize_or_zero());
        nearest(&|other| cosine(other) < -0.5).into_iter().any(|other| cosine(other) < -0.8)
    })
}

fn is_furniture(blocker: Blocker) -> bool {
    !matches!(blocker.kind, BlockKind::Wall | BlockKind::Gate)
}

fn longer_side(cells: &CellSet) -> i32 {
    cells.bounds().width().max(cells.bounds().depth())
}

fn furniture(movement: &Movement) -> CellSet {
    let built = movement.landscape.obstacles.blocked.filter_map(|blocker| is_furniture(blocker).then_some(()));
    let clumps = built.pieces_across_corners();
    let stands_free = |clump: &CellSet| {
        let beside = clump.grown_across_corners().erased(clump).within(movement.landscape.area());
        movement.obstacles(&beside).all(|(_, obstacle)| obstacle.is_none())
    };
    let is_lone = |clump: &CellSet| {
        longer_side(clump) <= LARGEST_LEAN_TO || longer_side(clump) <= LARGEST_CLUMP && stands_free(clump)
    };
    let lone: CellSet = clumps.filter(is_lone).collect();
    let mut around = lone.clone();
    for _ in 0..movement.clearance().min(LARGEST_CLUMP) {
        around = around.grown_across_corners();
    }
    let is_its_doing = |(cell, obstacle): &(Cell, Option<Obstacle>)| match obstacle {
        Some(Obstacle::Building | Obstacle::Prop) => lone.contains(*cell),
        Some(_) => false,
        None => !movement.can_stand(*cell),
    };
    movement.obstacles(&around.within(movement.landscape.area())).filter(is_its_doing).map(|(cell, _)| cell).collect()
}
