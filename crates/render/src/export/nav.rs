//! Every step that a profile may take and its cost, so that a game needs no copy of the rules.

use std::collections::HashMap;
use std::io;

use hillwright_engine::grid::{Cell, Direction};
use hillwright_engine::ground::Grade;
use hillwright_engine::memory::make_room;
use serde::Serialize;

use super::contents::Contents;
use super::{ExportJob, Exported, Format};

pub const FORMAT: Format = Format { name: "Navigation grid (JSON)", suffix: "nav.json", layer: None, encode };

/// A row as `[count, value]` pairs.
type Runs<T> = Vec<(usize, T)>;

#[derive(Serialize)]
struct Nav<'a> {
    format: &'static str,
    version: u32,
    name: &'a str,
    profile: &'a str,
    width: i32,
    depth: i32,
    tile_size: f64,
    directions: [(i32, i32); 8],
    /// For each kind of cell, the cost of the step in each direction.
    step_sets: Vec<[Option<f64>; 8]>,
    steps: Vec<Runs<Option<usize>>>,
    heights: Vec<Runs<f32>>,
    /// Of a ramp, that of its foot.
    levels: Vec<Runs<i8>>,
    /// The way that a ramp rises, by its place in `directions`.
    ramps: Vec<Runs<Option<u8>>>,
}

fn encode(&ExportJob { movement, progress, .. }: &ExportJob) -> io::Result<Exported> {
    let landscape = &movement.landscape;
    let area = movement.landscape.area();
    let mut step_sets = Vec::new();
    let mut numbers = HashMap::new();
    let mut last = 0;
    let mut step_set = |cell: Cell| {
        let costs = Direction::ALL.map(|way| movement.step(cell, cell.step(way)).ok());
        // Most cells are like the one before, and comparing is quicker than looking up.
        if step_sets.get(last) != Some(&costs) {
            last = *numbers.entry(costs.map(|cost| cost.map(f64::to_bits))).or_insert_with(|| {
                step_sets.push(costs);
                step_sets.len() - 1
            });
        }
        last
    };
    let mut steps = Vec::new();
    let mut heights = Vec::new();
    for z in area.rows() {
        /// Memory is made sure of for so many, in which each cell may be a run with steps of its own.
        const ROWS_AT_A_TIME: i32 = 128;
        if z % ROWS_AT_A_TIME == 0 {
            make_room((ROWS_AT_A_TIME * area.width()) as usize * size_of::<[Option<f64>; 8]>());
        }
        steps.push(runs(area.row(z).cells().map(|cell| movement.can_stand(cell).then(|| step_set(cell)))));
        heights.push(runs(
            landscape.surface.row(z).iter().map(|surface_cell| (surface_cell.height * 1000.0).round() / 1000.0),
        ));
        progress(0.9 * z as f32 / area.depth() as f32)?;
    }
    let grades = |z: i32| landscape.ground.cells.row(z).iter().map(|cell| cell.grade);
    let rise = |grade: Grade| if let Grade::Ramp { up, .. } = grade { Some(up as u8) } else { None };
    Ok(Contents::of_json(&Nav {
        levels: area.rows().map(|z| runs(grades(z).map(|grade| grade.middle_level().floor() as i8))).collect(),
        ramps: area.rows().map(|z| runs(grades(z).map(rise))).collect(),
        format: "hillwright-nav",
        version: 1,
        name: &landscape.map.name,
        profile: movement.profile().name(),
        width: area.width(),
        depth: area.depth(),
        tile_size: landscape.map.grid.tile,
        directions: Direction::ALL.map(Direction::offset),
        step_sets,
        steps,
        heights,
    })?
    .into())
}

fn runs<T: Copy + PartialEq>(values: impl Iterator<Item = T>) -> Runs<T> {
    values.collect::<Vec<T>>().chunk_by(T::eq).map(|run| (run.len(), run[0])).collect()
}
