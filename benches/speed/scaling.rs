//! How time and memory grow with the map and with the history.

use std::path::Path;

use hillwright_engine::grid::{Motion, Point};
use hillwright_engine::map::{Document, Map};
use hillwright_engine::shaping::transform;

use crate::{commands, generated, measure};

pub fn run(folder: &Path) {
    let [small, tenfold, _] = [800, 2530, 4096].map(|side| {
        println!(" generated, {side}²");
        commands::costs(&generated::write(folder, side), if side == 800 { 3 } else { 1 })
    });
    println!(" ten times the cells and features");
    for ((words, small), (_, tenfold)) in small.into_iter().zip(tenfold) {
        let memory = small.megabytes.zip(tenfold.megabytes).map_or(f64::NAN, |(small, tenfold)| tenfold / small);
        println!(
            "  {words:46} {:4.1} times the time, {memory:4.1} times the memory",
            tenfold.milliseconds / small.milliseconds
        );
    }
}

pub fn history(_: &Path) {
    let mut document: Document =
        Document::new(Map::parse(generated::text(3900, &mut fastrand::Rng::with_seed(2))).unwrap().into());
    println!(" a {:.1} MB map", document.map().text().len() as f64 / 1e6);
    let mut step = |run: usize| {
        let map = document.map().clone();
        document.apply(&transform(&map, &[&map.elements[run]], Motion::Shift(Point::new(1.0, 0.0)))).unwrap();
    };
    // The first steps only warm up the allocator.
    (0..20).for_each(&mut step);
    let before = measure::own_memory("VmRSS:");
    measure::time("one of 1,000 steps", 1000, step);
    let growth = before.zip(measure::own_memory("VmRSS:")).map(|(before, after)| after - before);
    println!("  {:46} {}", "memory grown over them", measure::in_megabytes(growth));
}
