use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::{Cell, CellSet};
use crate::map::Element;
use crate::map::fields::{HEIGHTMAP, HEXAGRAMS, TERRAIN};
use crate::map::text::JsonPath;
use crate::words::counted;

pub const RULE: Rule = Rule::new("one-way", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let movement = checked.open_country();
    let traps = movement.islands.traps();
    if traps.is_empty() {
        return Vec::new();
    }
    let trapped =
        movement.islands.spans(checked.landscape.area()).filter(|span| traps.binary_search(&span.value).is_ok());
    let finding = |trap: CellSet| {
        let size = counted(trap.count(), "cell");
        let cell = trap.middle()?;
        let message =
            format!("At {cell}, {} units can get into {size} that they can never leave.", movement.profile().name());
        Some(RULE.finding(Severity::Warning, cell, cause(checked, cell), message).about(trap))
    };
    trapped.map(|span| span.with(())).collect::<CellSet>().pieces().filter_map(finding).collect()
}

/// What makes the slopes: the heightmap, or else the nearest entry of `terrain`.
fn cause(checked: &CheckedMap, cell: Cell) -> JsonPath {
    if checked.map().links.heightmap.is_some() {
        return JsonPath::of(HEIGHTMAP);
    }
    let distance = |element: &&Element| element.centre.distance(cell.centre());
    let shaping = checked.map().elements.iter().filter(|element| element.kind.list == TERRAIN);
    shaping
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .map_or(JsonPath::of(HEXAGRAMS), |element| element.path.clone())
}
