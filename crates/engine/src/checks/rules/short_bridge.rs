use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::grid::{Cell, OnMap, Segment};
use crate::map::text::{Change, Edit};
use crate::map::{Element, Fix, Snippet};
use crate::terrain::{Bridge, Deck, Feature};

pub const RULE: Rule = Rule { remedies, ..Rule::new("short-bridge", find) };

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let landscape = &checked.landscape;
    let finding = |((element, _), deck): ((&Element, _), &Deck)| {
        let short = short_ends(deck, |cell| landscape.is_open(cell));
        let cell = deck.axis.at(*short.first()?).cell();
        let place = landscape
            .terrain
            .cells
            .get(deck.axis.at(short[0]).cell())
            .map_or("off the map", |_| "with no walkable ground beyond it");
        let problem = match short.len() {
            1 => format!("its deck ends at {cell}, {place}"),
            _ => "neither of its ends touches walkable ground".to_owned(),
        };
        let title = element.title();
        let message = if deck.is_refitted {
            format!("The game refits {title} to the first river that it crosses, whatever its length, so {problem}.")
        } else {
            format!("There is no river for the game to refit {title} to, and {problem}.")
        };
        Some(RULE.finding(Severity::Error, cell, element.path.clone(), message))
    };
    landscape.map.all::<Bridge>().zip(landscape.terrain.decks()).filter_map(finding).collect()
}

/// Those that touch no walkable cell, as 0 for the start and 1 for the end.
fn short_ends(deck: &Deck, is_open: impl Fn(Cell) -> bool) -> Vec<f64> {
    let beside = deck.cells.grown().erased(&deck.cells);
    // Troops can also step off sideways, from the last row of planks.
    let at_end = |cell: Cell, share: f64| (deck.share_at(cell.centre()) - share).abs() * deck.axis.length() <= 1.0;
    let lands = |share: f64| beside.cells().any(|cell| at_end(cell, share) && is_open(cell));
    [0.0, 1.0].into_iter().filter(|&share| !lands(share)).collect()
}

/// Slides it along its river, the nearest places first; with no river, makes it longer.
fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    const STEP: f64 = 3.0;
    let map = checked.map();
    let landscape = &checked.landscape;
    let terrain = &landscape.terrain;
    let mut bridges = map.all::<Bridge>().zip(terrain.decks());
    let Some(((element, bridge), deck)) = bridges.find(|((element, _), _)| element.path == finding.path) else {
        return Vec::new();
    };
    let Segment { start, end } = deck.axis;
    let along = deck.axis.direction();
    let distances = (1..=16).map(|step| STEP * f64::from(step));
    let fix = |name: String, span: Segment| {
        let span = terrain.water.refitted(&Bridge { span, ..*bridge });
        let moved = Bridge { span, ..*bridge };
        let new = terrain.water.deck(&moved, map.grid);
        // A trial builds the whole map, so those that are sure to fail are left out.
        let lands_on = |terrain| short_ends(&new, |cell| landscape.is_open_on(terrain, cell)).is_empty();
        let may_land_on_old = new.cells.grown().overlaps(&deck.cells);
        let without_old = may_land_on_old.then(|| landscape.terrain_if(element, Feature::Bridge(&moved)));
        lands_on(without_old.as_ref().unwrap_or(terrain)).then(|| {
            let mut snippet = Snippet::of(map, element);
            snippet.set_ends(span, map.grid);
            let edit = Edit::new(name, [Change::Set(element.path.clone(), snippet.json)]);
            Fix::guess(edit).at(deck.cells.bounds().union(new.cells.bounds()).grown(1))
        })
    };
    if !deck.is_refitted {
        let longer = |by: f64| {
            fix(
                format!("Lengthen it by {by} cells at each end"),
                Segment { start: start - along * by, end: end + along * by },
            )
        };
        return distances.filter_map(longer).collect();
    }
    let slid = |by: f64| {
        let span = Segment { start: start + along.perp() * by, end: end + along.perp() * by };
        fix(format!("Move it along the river, to {}", span.at(0.5).cell()), span)
    };
    let is_on_map = |by: &f64| map.grid.area().contains((deck.axis.at(0.5) + along.perp() * *by).cell());
    distances.flat_map(|by| [by, -by]).filter(is_on_map).filter_map(slid).collect()
}
