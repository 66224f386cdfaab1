//! The things on a map, and what every kind of them can be asked.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::fields::{DEPTH, Field, FieldType, RADIUS, WIDTH};
use super::text::JsonPath;
use super::{Handle, HandleDrag, Kind, Map, Outline, Snippet, Symbol};
use crate::grid::{CellSet, MapGrid, Motion, Point};
use crate::map::{Block, Extent};
use crate::terrain::Feature;

/// An entry of one of the file's lists.
#[derive(Clone, Debug)]
pub struct Element {
    pub path: JsonPath,
    /// What the file says it is, which stays true when it is too flawed to be built.
    pub kind: &'static Kind,
    /// A plain marker if the game would skip it or could not build it.
    pub data: Arc<dyn ElementData>,
    /// Its `id`, or else what it is: "ridge", "archer", "tent".
    pub name: String,
    /// Its `name` or `id`, if the file gives it one.
    pub own_name: Option<String>,
    /// In cells.
    pub centre: Point,
    pub player: Option<Player>,
}

impl Element {
    /// Such as "barracks (structures[4])".
    pub fn title(&self) -> String {
        format!("{} ({})", self.name, self.path)
    }

    /// Its values, if it has been read as a `T`.
    pub fn get<T: ElementData>(&self) -> Option<&T> {
        (&*self.data as &dyn Any).downcast_ref()
    }

    pub fn outline(&self, map: &Map) -> Outline {
        self.data.outline(self, map)
    }

    /// The fields worth showing for it, of those that are not edited on the map.
    pub fn settings(&self, map: &Map) -> impl Iterator<Item = Field> {
        let has = |field: Field| map.source.root().find(&self.path.key(field)).is_some();
        let is_sized = self.kind.fields.contains(&WIDTH) && has(WIDTH) && has(DEPTH);
        self.kind.fields.iter().copied().filter(move |&field| match field.field_type {
            FieldType::Pair | FieldType::Spot | FieldType::Cells | FieldType::Object(_) => false,
            FieldType::Type => self.kind.only_type.is_none(),
            _ => self.data.uses(field) && !(is_sized && field.key == RADIUS.key),
        })
    }

    /// What the game goes by when a number is absent.
    pub fn assumed(&self, field: Field, map: &Map) -> f64 {
        let size = || self.outline(map).frame().map_or(Point::ZERO, |frame| frame.half_size * (2.0 * map.grid.tile));
        match field {
            WIDTH => size().x,
            DEPTH => size().y,
            _ => self.data.assumed(field, self, map).unwrap_or(field.default()),
        }
    }
}

/// A player's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Player(pub u32);

impl Player {
    /// From a `player_id`, of which those below 1 mean nobody, as do fractions.
    pub(super) fn of(id: f64) -> Option<Self> {
        (id >= 1.0 && id.fract() == 0.0).then_some(Self(id as u32))
    }
}

/// The values of one element, as the game reads them. Each kind of element implements this in its own module.
///
/// Positions and lengths are in cells. `element` is the one that holds these values, and `map` the one that holds that.
pub trait ElementData: Any + Debug + Send + Sync {
    /// What shows that it is selected, and what a click must hit.
    fn outline(&self, element: &Element, map: &Map) -> Outline;

    /// `reach` is how near counts as on something small.
    fn is_at(&self, element: &Element, map: &Map, point: Point, reach: f64) -> bool {
        self.outline(element, map).contains(point, reach)
    }

    /// For one that has no `x` and `z`.
    fn middle(&self) -> Option<Point> {
        None
    }

    /// If there is a better one than its kind's.
    fn name(&self) -> Option<String> {
        None
    }

    /// For one that is a line with two ends.
    fn course(&self) -> Option<Vec<Point>> {
        None
    }

    /// What it adds to the terrain.
    fn feature(&self) -> Option<Feature<'_>> {
        None
    }

    /// What it blocks as a structure.
    fn blocks(&self, _grid: MapGrid) -> Vec<Block> {
        Vec::new()
    }

    /// The ground that the game keeps clear for it when it puts the troops down, which is before anything is built.
    fn plots(&self, _grid: MapGrid) -> Vec<Extent> {
        Vec::new()
    }

    /// Whether it belongs with the walls, which the game builds only on even cells.
    fn is_fortification(&self) -> bool {
        false
    }

    /// Writes the positions that the game would round as it rounds them, if `motion` would otherwise round one the other way.
    fn settle(&self, _snippet: &mut Snippet, _motion: Motion, _grid: MapGrid) {}

    /// How it is drawn, unless the terrain shows it.
    fn symbols(&self, _grid: MapGrid) -> Vec<Symbol> {
        Vec::new()
    }

    /// The colour that the catalog gives its type, if any.
    fn colour(&self) -> Option<[u8; 3]> {
        None
    }

    /// `gap` is how far a handle keeps from the thing that it would otherwise cover.
    fn handles(&self, _element: &Element, _map: &Map, _gap: f64) -> Vec<Handle> {
        Vec::new()
    }

    /// Writes into `snippet` what dragging the handle of a number does. Positions and rotation are seen to.
    fn drag(&self, _element: &Element, _map: &Map, _drag: &HandleDrag, _snippet: &mut Snippet) {}

    /// The cells that it is painted with, and their field.
    fn cells(&self) -> Option<(Field, &CellSet)> {
        None
    }

    fn turns_by_rotation(&self) -> bool {
        true
    }

    /// Rewrites a one-handed shape so that reflecting only its positions and rotation gives its mirror image.
    fn flip(&self, _snippet: &mut Snippet, _grid: MapGrid) {}

    /// Rewrites what says which way it lies in other terms than a rotation.
    fn reorient(&self, _snippet: &mut Snippet, _motion: Motion) {}

    /// Whether a field of its kind means anything for this one.
    fn uses(&self, _field: Field) -> bool {
        true
    }

    /// What the game goes by when a field that has no fixed default is absent, in the field's own unit.
    fn assumed(&self, _field: Field, _element: &Element, _map: &Map) -> Option<f64> {
        None
    }

    /// In world units, for one whose height the game scales.
    fn built_height(&self, _grid: MapGrid) -> Option<f64> {
        None
    }
}
