//! A hill that becomes a mask stays as like itself as the game's rules allow.

use std::sync::Arc;

use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid::{Coordinates, MapGrid, Point};
use hillwright_engine::map::text::Edit;
use hillwright_engine::shaping::{self, hill};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::json;

fn frozen(before: &CheckedMap, index: usize) -> CheckedMap {
    let (element, _, raised) = before.hills().nth(index).unwrap();
    let map = before.map().edited(&Edit::new("Freeze", hill::freeze(before.map(), element, raised))).unwrap();
    before.with_map(Arc::new(map))
}

/// Holds that the hill keeps its outline and height and gains no loose end that was not foretold, and that the forecast was true.
fn assert_kept(before: &CheckedMap, index: usize) -> CheckedMap {
    let after = frozen(before, index);
    let [(element, _, old), (_, _, new)] = [before, &after].map(|checked| checked.hills().nth(index).unwrap());
    let fit = old.mask_fit(before.map().grid).unwrap();
    assert!(old.body.footprint == new.body.footprint && old.body.size.height == new.body.size.height);
    assert_eq!(new.body.crown.count() as f64, fit.crown_cells.after);
    assert_eq!(new.ramps.len(), old.ramps.len() + fit.entrances.len(), "{}", element.title());
    for finding in after.findings.iter().filter(|own| before.findings.iter().all(|old| old.path() != own.path())) {
        let cell = finding.cell.unwrap();
        // A prop blocks nothing on a ramp, but does once the ramp has narrowed.
        let has_left_ramp = before.landscape.terrain.class(cell) == Some(hillwright_engine::terrain::Class::Ramp)
            && after.landscape.obstacles.blocked.contains(cell);
        assert!(finding.rule == "bad-footing" && (fit.closed.contains(cell) || has_left_ramp), "{finding}");
    }
    after
}

#[test]
fn a_large_mound_keeps_its_crown_and_the_width_of_its_ramps() {
    let mound = json!({"type": "hill", "x": 80, "z": 80, "width": 61, "depth": 48, "height": 1.9, "rotation": 7,
        "entrances": [{"x": 54, "z": 80}, {"x": 106, "z": 77}]});
    let before = checked(map(&square(160, json!({"terrain": [mound]}))), None);
    let after = assert_kept(&before, 0);
    let measures = |checked: &CheckedMap| {
        let cells = &checked.landscape.terrain.cells;
        let ramp_across = |x: i32| (0..160).filter(|&z| cells[at(x, z)].class == Class::Ramp).count();
        [checked.hills().next().unwrap().2.body.crown.count(), ramp_across(58), ramp_across(102)]
    };
    for (old, new) in measures(&before).into_iter().zip(measures(&after)) {
        assert!(old >= 12 && old.abs_diff(new) * 4 <= old, "{:?} became {:?}", measures(&before), measures(&after));
    }
}

#[test]
fn every_preset_keeps_its_crown_on_small_and_large_maps() {
    for (side, tile, coordinates) in
        [(121, 1.0, Coordinates::Cells), (161, 1.0, Coordinates::World), (121, 2.0, Coordinates::World)]
    {
        let grid = MapGrid { width: side, depth: side, tile, coordinates };
        for preset in hill_presets() {
            let empty = shaping::new_map("", grid).unwrap();
            let placed = empty.edited(&shaping::place(&empty, "", [preset.at(Point::new(60.0, 60.0), grid)]).0);
            let before = checked(placed.unwrap().into(), None);
            assert_kept(&before, 0);
            let fit = before.hills().next().unwrap().2.mask_fit(grid).unwrap().clone();
            // At the greatest `crown` that the game takes, a thin band's rim is still a tenth of its half-extent.
            assert!(
                fit.crown_cells.change().abs() <= 0.2 || fit.crown_share == 0.9,
                "{} on {side}: {fit:?}",
                preset.name
            );
        }
    }
}

#[test]
fn the_entrance_that_the_game_invented_is_written_down() {
    let before =
        checked(map(&square(64, json!({"terrain": [{"type": "hill", "x": 30, "z": 30, "radius": 12}]}))), None);
    let gate = |checked: &CheckedMap| checked.hills().next().unwrap().2.ramps[0].gate.cell;
    let after = frozen(&before, 0);
    assert_eq!((gate(&after), listed(&after)), (gate(&before), vec![]));
}

#[test]
#[ignore = "needs the game's maps"]
fn the_shipped_hills_keep_their_crowns_and_ramps() {
    let mut crowns = Vec::new();
    let mut ramps = Vec::new();
    for path in maps_in(&shipped()) {
        let before = checked(open(&path), None);
        for (index, (element, _, raised)) in before.hills().enumerate() {
            assert_kept(&before, index);
            let fit = raised.mask_fit(before.map().grid).unwrap();
            let widths: Vec<_> =
                fit.ramp_widths.iter().map(|own| format!("{:.1} to {:.1}", own.before, own.after)).collect();
            let name = path.file_stem().unwrap().display();
            let crown = fit.crown_cells.change();
            let added = fit.entrances.len();
            println!(
                "{name} {}: crown {:+.0}%, {added} more entrances, ramps {}",
                element.path,
                100.0 * crown,
                widths.join(", ")
            );
            crowns.push(crown.abs());
            ramps.extend(fit.ramp_widths.iter().map(|widths| widths.change().abs()));
        }
    }
    for (what, changes, least_share) in [("crowns", crowns, 0.86), ("ramps", ramps, 0.95)] {
        let near = changes.iter().filter(|&&change| change <= 0.2).count();
        let worst = changes.iter().copied().fold(0.0, f64::max);
        println!("{near} of {} {what} within a fifth; the worst is {:.0}% off", changes.len(), 100.0 * worst);
        assert!(near as f64 >= least_share * changes.len() as f64);
    }
}
