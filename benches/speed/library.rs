//! The documented Rust library. `packaging/npm/bench` times the same calls in JavaScript.

use std::path::Path;

use hillwright::{Battlefield, Cell, Tactics};

use crate::measure::time;

pub fn run(path: &Path) {
    time("open", 9, |_| Battlefield::open(path).unwrap());
    let mut field = Battlefield::open(path).unwrap();
    time("findings", 9, |_| field.findings());
    time("movement", 9, |_| field.movement("vehicle"));
    let mut vehicle = field.movement("vehicle").unwrap();
    let (width, depth) = field.size();
    let mut random = fastrand::Rng::new();
    let cells = std::iter::repeat_with(|| Cell::new(random.i32(0..width), random.i32(0..depth)));
    let cells: Vec<Cell> = cells.filter(|&cell| vehicle.in_field(cell)).take(1000).collect();
    time("a million of can_step", 9, |_| {
        (0..1000).flat_map(|_| &cells).filter(|&&cell| vehicle.can_step(cell, cell.offset(1, 0))).count()
    });
    time("route", 40, |run| vehicle.route(cells[run], cells[run + 1]));
    time("route that fails", 9, |run| vehicle.route(cells[run], Cell::new(-1, run as i32)));
    time("reach", 9, |run| vehicle.reach(cells[run]));
    time("flow", 9, |run| vehicle.flow(cells[run]));
    time("tactics", 5, |_| Tactics::of(&vehicle, None));
    time("set_ground and update", 1000, |run| {
        field.set_ground(cells[run], Some(52)).unwrap();
        field.update(&mut vehicle);
    });
    time("text", 9, |_| field.text());
}
