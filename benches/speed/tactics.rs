//! What is worked out when the hand rests.

use std::path::Path;

use hillwright_engine::analysis::{Analysis, WIDEST_CHOKE};
use hillwright_engine::comparison::Comparison;
use hillwright_engine::planning::{Rerouting, RoadPlanner};
use hillwright_engine::terrain::Road;
use hillwright_testkit::checked;

use crate::measure::time;

pub fn run(path: &Path) {
    let map = &hillwright_testkit::open(path);
    let checked = checked(map.clone(), None);
    // Each run must begin with nothing remembered.
    let afresh = || checked.after(checked.inputs());
    let analysis = || Analysis::new(checked.movement().clone());
    time("regions and chokes", 15, |_| analysis().regions(WIDEST_CHOKE));
    time("regions, territory and pairs", 15, |_| analysis().tactics(WIDEST_CHOKE));
    time("advice, with the regions", 15, |_| afresh().advice());
    time("comparing two versions", 15, |_| Comparison::new(&checked, &checked));
    let roads: Vec<_> = map.all::<Road>().map(|(element, _)| element).collect();
    time(&format!("rerouting all {} roads", roads.len()), 5, |_| {
        RoadPlanner::new(checked.landscape.clone()).reroute("", &roads, Rerouting::Whole)
    });
    let field = checked.movement().islands.field_cells();
    if let Some(Ok(best)) =
        field.cells().next().zip(field.cells().last()).map(|(from, to)| checked.movement().route(from, to))
    {
        time("second-best route, corner to corner", 9, |_| analysis().second_route(&best));
    }
}
