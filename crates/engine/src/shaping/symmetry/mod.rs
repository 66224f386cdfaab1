//! Twins: making them, finding them, and keeping them alike.

mod follow;
mod impose;
mod seats;

use std::sync::Arc;

pub use impose::make_symmetric;
use seats::{Seats, UsualHeirs};
use serde_json::Value;

use crate::grid::{CellSet, MapGrid, Mirror, Motion, Point, Segment, Symmetry};
use crate::map::fields::{SYMMETRY, TYPE};
use crate::map::kinds::hill::{CELLS, ENTRANCES};
use crate::map::text::{Change, JsonPath};
use crate::map::{Block, BlockKind, Element, Map, Painting, Player, Snippet};
use crate::terrain::Hill;

/// In cells: how far from the exact image a twin may stand. Walls are rounded to even cells.
const NEARLY: f64 = 2.1;
/// The same for all else.
const SAME_PLACE: f64 = 1.5;

impl Symmetry {
    fn motions(self, grid: MapGrid) -> Vec<(Motion, UsualHeirs)> {
        const PAIRS: UsualHeirs = [2, 1, 4, 3];
        const OPPOSITES: UsualHeirs = [3, 4, 1, 2];
        const CROSSWISE: UsualHeirs = [4, 3, 2, 1];
        let mirror = |mirror: Mirror, players| (mirror.across(grid), players);
        let turn = |degrees: f64, players| (Motion::Turn { degrees, pivot: grid.middle() }, players);
        let half_turn = mirror(Mirror::HalfTurn, OPPOSITES);
        match self {
            Self::LeftRight => vec![mirror(Mirror::LeftRight, PAIRS)],
            Self::TopBottom => vec![mirror(Mirror::TopBottom, PAIRS)],
            Self::HalfTurn => vec![mirror(Mirror::HalfTurn, PAIRS)],
            Self::FallingDiagonal => vec![mirror(Mirror::FallingDiagonal, PAIRS)],
            Self::RisingDiagonal => vec![mirror(Mirror::RisingDiagonal, PAIRS)],
            Self::BothAxes => vec![mirror(Mirror::LeftRight, PAIRS), half_turn, mirror(Mirror::TopBottom, CROSSWISE)],
            Self::BothDiagonals => {
                vec![mirror(Mirror::RisingDiagonal, PAIRS), half_turn, mirror(Mirror::FallingDiagonal, CROSSWISE)]
            }
            Self::QuarterTurns => vec![turn(90.0, [2, 3, 4, 1]), half_turn, turn(270.0, [4, 1, 2, 3])],
        }
    }
}

/// The change that makes a map remember `symmetry`, or that it has none.
pub fn set_symmetry(symmetry: Option<Symmetry>) -> Change {
    let path = JsonPath::of(SYMMETRY);
    match symmetry {
        Some(symmetry) => Change::Set(path, symmetry.key().into()),
        None => Change::Remove(path),
    }
}

/// One of the ways in which a symmetry copies things.
#[derive(Clone)]
pub struct Image {
    pub motion: Motion,
    seats: Arc<Seats>,
    usual: UsualHeirs,
}

impl Image {
    pub fn player(&self, player: Player) -> Player {
        self.seats.heir(player, self.motion, self.usual)
    }

    pub fn of(&self, snippet: Snippet, grid: MapGrid) -> Snippet {
        let owner = snippet.owner();
        let mut twin = snippet.moved(self.motion, grid).handed_on(|player| self.player(player));
        if let Some(heir) = owner.map(|owner| self.player(owner)).filter(|&heir| Some(heir) != owner) {
            self.seats.dress(&mut twin, heir);
        }
        twin
    }
}

/// All that a symmetry makes of each thing on one map. With no symmetry there are none.
#[derive(Clone, Default)]
pub struct Images(Vec<Image>);

impl Images {
    /// The images of the symmetry that `map` names.
    pub fn from_map(map: &Map) -> Self {
        Self::of(map.symmetry, map)
    }

    pub fn of(symmetry: Option<Symmetry>, map: &Map) -> Self {
        let Some(symmetry) = symmetry.filter(|symmetry| symmetry.fits(map.grid)) else { return Self::default() };
        let motions = symmetry.motions(map.grid);
        let seats = Arc::new(Seats::of(map, &motions));
        Self(motions.into_iter().map(|(motion, usual)| Image { motion, seats: seats.clone(), usual }).collect())
    }

    /// Reads `snippet` with the map's catalog.
    fn read_snippet(&self, snippet: &Snippet, grid: MapGrid) -> Option<Element> {
        snippet.read_with_catalog(grid, &self.0.first()?.seats.catalog)
    }

    /// The place on an axis or in the middle, if a point is within `reach` cells of its own images.
    pub fn snapped(&self, point: Point, reach: f64) -> Point {
        let near: Vec<Point> = self.points(point).filter(|image| image.distance(point) <= reach).collect();
        near.iter().sum::<Point>() / near.len() as f64
    }

    /// Without those images that would build a building, or a town, into itself.
    pub fn clear_of(&self, snippets: &[Snippet], grid: MapGrid) -> Self {
        let elements = snippets.iter().filter_map(|snippet| self.read_snippet(snippet, grid));
        let blocks: Vec<Block> = elements.flat_map(|element| element.data.blocks(grid)).collect();
        if blocks.iter().all(|block| block.kind == BlockKind::Wall) {
            return self.clone();
        }
        let built: CellSet = blocks.iter().map(|block| CellSet::of_rect(block.core().covered())).collect();
        Self(self.iter().filter(|image| !image.motion.cells(&built).overlaps(&built)).cloned().collect())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Image> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A point, and then its images.
    pub fn points(&self, point: Point) -> impl Iterator<Item = Point> {
        [point].into_iter().chain(self.iter().map(move |image| image.motion.point(point)))
    }

    /// The cells with their images.
    pub fn cells(&self, cells: &CellSet) -> CellSet {
        self.iter().map(|image| image.motion.cells(cells)).chain([cells.clone()]).collect()
    }

    /// A painting over its images.
    pub fn painting(&self, own: &Painting) -> Painting {
        self.iter().fold(own.clone(), |all, image| own.moved(image.motion).painted(&all))
    }

    /// A hill as a mask, which mirrors exactly. One that is its own twin takes in its images, and so is the same on all sides.
    pub fn frozen(&self, snippet: Snippet, grid: MapGrid) -> Snippet {
        let Some(element) = snippet.read(grid) else { return snippet };
        let stays = |image: &&Image| image.motion.point(element.centre).distance(element.centre) <= SAME_PLACE;
        let own = Self(self.iter().filter(stays).cloned().collect());
        if own.is_empty() { snippet.frozen(grid) } else { own.evened(snippet.frozen_plainly(grid), grid) }
    }

    fn evened(&self, mut mask: Snippet, grid: MapGrid) -> Snippet {
        let hill = |mask: &Snippet| mask.read(grid)?.get::<Hill>().cloned();
        let Some(uneven) = hill(&mask) else { return mask };
        mask.set_cells(CELLS, &self.cells(&uneven.body.cells), grid);
        mask = mask.with_entrances_at_foot(grid);
        let mut entrances: Vec<Point> =
            hill(&mask).into_iter().flat_map(|hill| hill.entrances).map(|entrance| entrance.centre).collect();
        for image in entrances.clone().into_iter().flat_map(|entrance| self.points(entrance)) {
            if entrances.iter().all(|other| other.distance(image) > SAME_PLACE) {
                mask.insert_item(ENTRANCES, usize::MAX, image, grid);
                entrances.push(image);
            }
        }
        mask
    }

    /// The images of new elements, less those that would lie on one of them, on one another, or on one of `standing`.
    pub fn twins(&self, snippets: &[Snippet], standing: &[Element], grid: MapGrid) -> Vec<Snippet> {
        if self.is_empty() {
            return Vec::new();
        }
        let read = |snippet: &Snippet| Some((self.read_snippet(snippet, grid)?, snippet.json[TYPE.key].clone()));
        let mut taken: Vec<(Element, Value)> = snippets.iter().filter_map(read).collect();
        let mut twins = Vec::new();
        for image in self.iter() {
            // Things that stand close together have twins that do too, so those of one image are not held against each other.
            let earlier = taken.len();
            for twin in snippets.iter().map(|snippet| image.of(snippet.clone(), grid)) {
                let Some((element, of_type)) = read(&twin) else { continue };
                let alike = taken[..earlier].iter().filter(|(_, other)| *other == of_type).map(|(other, _)| other);
                if !alike.chain(standing).any(|other| lies_on(&element, other)) {
                    taken.push((element, of_type));
                    twins.push(twin);
                }
            }
        }
        twins
    }

    /// For each image under which an element has a twin on the map, that twin. It may be the element itself.
    pub fn twins_of<'a>(&self, map: &'a Map, element: &Element) -> Vec<(&Image, &'a Element)> {
        let snippet = Snippet::of(map, element);
        let size = |element: &Element| element.outline(map).frame().map_or(0.0, |frame| frame.half_size.length());
        let twin = |image| {
            let written = Image::of(image, snippet.clone(), map.grid);
            let exact = self.read_snippet(&written, map.grid)?;
            let is_twin = |other: &&Element| {
                lies_on(&exact, other)
                    && (size(other) - size(&exact)).abs() <= size(&exact) / 3.0
                    && (other.player == exact.player || other.path == element.path)
                    && map.json(&other.path.key(TYPE)) == written.json[TYPE.key]
            };
            let distance = |other: &&Element| other.centre.distance(exact.centre) + (size(other) - size(&exact)).abs();
            Some((image, map.elements.iter().filter(is_twin).min_by(|a, b| distance(a).total_cmp(&distance(b)))?))
        };
        self.iter().filter_map(twin).collect()
    }
}

/// Whether two elements are of one kind and list, and in nearly one place.
fn lies_on(one: &Element, other: &Element) -> bool {
    /// In cells. A line that is drawn along the axis by hand strays from it.
    const BESIDE: f64 = 3.0;
    let follows = |line: &[Point], other: &[Point]| {
        line.iter().all(|&point| Segment::along(other).any(|stretch| stretch.distance(point) <= BESIDE))
    };
    let [own_list, other_list] = [one, other].map(|element| element.path.steps().split_last().map(|(_, list)| list));
    one.kind == other.kind
        && own_list == other_list
        && match one.data.course().zip(other.data.course()) {
            Some((one, other)) => follows(&one, &other) && follows(&other, &one),
            None => one.centre.distance(other.centre) <= if one.data.is_fortification() { NEARLY } else { SAME_PLACE },
        }
}
