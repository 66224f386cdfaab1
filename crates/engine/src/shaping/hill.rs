//! Painting a hill's body and its entrances.

use serde_json::Value;

use crate::grid::{Cell, CellSet, MapGrid, OnMap};
use crate::map::fields::{DEPTH, Field, ROTATION, WIDTH};
use crate::map::kinds::hill::{
    CELLS, CROWN, ENTRANCES, EXACT_HEIGHT, POINTS, SHAPE, SWEEP, SWEEP_START, TAPER, THICKNESS, shape_name,
};
use crate::map::text::{Change, Node};
use crate::map::{Element, Map};
use crate::shaping::{Motion, Snippet};
use crate::terrain::hill::{Family, MaskFit, RaisedBody};
use crate::terrain::{Entrance, Hill, RaisedHill, Shape};

/// What only the other shapes use. Size and position stay: the game takes a mask's height and rim from them.
const SHAPE_FIELDS: [Field; 6] = [THICKNESS, SWEEP, SWEEP_START, TAPER, POINTS, ROTATION];

/// Makes the body exactly `cells`. A body that they would not change keeps its shape, and so does one that they would
/// leave empty, which the game would build as a mound.
pub fn paint_body(map: &Map, element: &Element, raised: &RaisedHill, cells: &CellSet) -> Option<Change> {
    set_body(map, element, raised, raised.mask_fit(map.grid), cells)
}

/// Makes a twin's body the mirror image of `cells`, which `original` is being painted to.
pub fn paint_twin_body(
    map: &Map,
    twin: &Element,
    raised: &RaisedHill,
    original: &RaisedHill,
    cells: &CellSet,
    mirror: Motion,
) -> Option<Change> {
    let gates = |hill: &RaisedHill| hill.ramps.iter().map(|ramp| ramp.gate.cell).collect::<CellSet>();
    let has_mirrored_gates = mirror.cells(&gates(original)) == gates(raised);
    let fit = match original.mask_fit(map.grid) {
        _ if raised.body.size.family == Family::Mask => None,
        // The same fit on both sides, or the twins would not be fair.
        Some(fit) if has_mirrored_gates => {
            let entrances = fit.entrances.iter().map(|cell| mirror.point(cell.centre()).cell()).collect();
            Some(MaskFit { entrances, ..fit.clone() })
        }
        _ => Some(MaskFit::new(raised, &mirror.cells(original.body.painted()), map.grid)),
    };
    set_body(map, twin, raised, fit.as_ref(), &mirror.cells(cells))
}

fn set_body(
    map: &Map,
    element: &Element,
    raised: &RaisedHill,
    fit: Option<&MaskFit>,
    cells: &CellSet,
) -> Option<Change> {
    let painted = || Snippet::of(map, element).into_mask(raised, fit, cells, map.grid).json;
    (cells != raised.body.painted() && !cells.is_empty()).then(|| Change::Set(element.path.clone(), painted()))
}

/// Makes a hill the mask of its present outline.
pub fn freeze(map: &Map, element: &Element, raised: &RaisedHill) -> Option<Change> {
    Some(Change::Set(element.path.clone(), Snippet::of(map, element).frozen_as(raised, map.grid)?.json))
}

impl Snippet {
    fn raised(&self, grid: MapGrid) -> Option<RaisedHill> {
        Some(RaisedHill::new(self.read(grid)?.get()?, grid, None))
    }

    /// A hill as the mask of its present outline, which then no longer depends on where it stands.
    pub fn frozen(self, grid: MapGrid) -> Self {
        self.raised(grid).and_then(|raised| self.clone().frozen_as(&raised, grid)).unwrap_or(self)
    }

    /// The same without the further entrances that keep its ramps as wide as they were.
    pub fn frozen_plainly(self, grid: MapGrid) -> Self {
        let own = self.json.get(ENTRANCES.key).cloned();
        let mut frozen = self.frozen(grid);
        match own {
            Some(entrances) => frozen.set(ENTRANCES, entrances),
            None => frozen.remove(ENTRANCES),
        }
        frozen
    }

    fn frozen_as(self, raised: &RaisedHill, grid: MapGrid) -> Option<Self> {
        let fit = raised.mask_fit(grid)?;
        Some(self.into_mask(raised, Some(fit), &raised.body.footprint, grid))
    }

    /// A hill with the entrance that the game would invent for it written down.
    pub fn with_an_entrance(mut self, grid: MapGrid) -> Self {
        if let Some(raised) = self.raised(grid) {
            let cell = grid.area().nearest(raised.body.fallback_entrance().cell());
            self.insert_item(ENTRANCES, 0, cell.centre(), grid);
        }
        self
    }

    /// With each entrance moved to the nearest place just outside its foot, which wanders with where the hill stands.
    pub(super) fn with_entrances_at_foot(mut self, grid: MapGrid) -> Self {
        let Some(hill) = self.read(grid).and_then(|element| element.get::<Hill>().cloned()) else { return self };
        let skirt = RaisedBody::new(&hill.body, grid).footprint.grown();
        let foot = skirt.grown().erased(&skirt).within(grid.area());
        for entrance in &hill.entrances {
            let distance = |cell: &Cell| cell.centre().distance(entrance.centre);
            if let Some(site) = foot.cells().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                self.move_item(ENTRANCES, entrance.index, site.centre(), grid);
            }
        }
        self
    }

    fn into_mask(mut self, raised: &RaisedHill, fit: Option<&MaskFit>, cells: &CellSet, grid: MapGrid) -> Self {
        if raised.body.size.family != Family::Mask {
            for field in SHAPE_FIELDS {
                self.remove(field);
            }
            self.set(SHAPE, shape_name(Shape::Mask));
        }
        if let Some(fit) = fit {
            self.set_number(CROWN, fit.crown_share);
            if let Some(extent) = fit.extent {
                self.set_number(WIDTH, extent);
                self.set_number(DEPTH, extent);
                self.set(EXACT_HEIGHT, true);
            }
            for cell in &fit.entrances {
                self.insert_item(ENTRANCES, usize::MAX, cell.centre(), grid);
            }
        }
        self.set_cells(CELLS, cells, grid);
        self
    }
}

fn cells_of(entrance: &Entrance, grid: MapGrid) -> CellSet {
    let disc = CellSet::disc(entrance.centre, entrance.written_radius.max(0.0) * grid.position_unit());
    disc.painted(&[entrance.centre.cell()].into_iter().collect())
}

pub fn entrance_cells(hill: &Hill, grid: MapGrid) -> CellSet {
    hill.entrances.iter().map(|entrance| cells_of(entrance, grid)).collect()
}

/// Makes the entrances cover exactly `cells`. Those that lose no cell stay as written; every other cell is one point.
pub fn paint_entrances(map: &Map, element: &Element, hill: &Hill, cells: &CellSet) -> Option<Change> {
    let grid = map.grid;
    let path = element.path.key(ENTRANCES);
    if *cells == entrance_cells(hill, grid) {
        return None;
    }
    let is_whole = |entrance: &&Entrance| cells_of(entrance, grid).erased(cells).is_empty();
    let kept = Hill { entrances: hill.entrances.iter().filter(is_whole).copied().collect(), body: hill.body.clone() };
    // By x and then z, because the game groups points into gates in the order that it meets them.
    let order = |cell: &Cell| (cell.x, cell.z);
    let mut new: Vec<Cell> = cells.erased(&entrance_cells(&kept, grid)).cells().collect();
    new.sort_by_key(order);

    let mut new = new.into_iter().peekable();
    let mut entrances: Vec<Value> = Vec::new();
    for entrance in &kept.entrances {
        while let Some(cell) = new.next_if(|cell| order(cell) < order(&entrance.centre.cell())) {
            entrances.push(grid.position(cell.centre()));
        }
        entrances.push(map.json(&path.index(entrance.index)));
    }
    entrances.extend(new.map(|cell| grid.position(cell.centre())));
    // What is not an object was never shown, and is its maker's to mend.
    let is_list = map.source.root().find(&path).is_some_and(Node::is_list);
    entrances.extend(
        Snippet::of(map, element).take_items(ENTRANCES).into_iter().filter(|entry| !is_list || !entry.is_object()),
    );
    Some(Change::Set(path, entrances.into()))
}
