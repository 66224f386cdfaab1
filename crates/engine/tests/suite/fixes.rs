use std::sync::Arc;

use hillwright_engine::Finding;
use hillwright_engine::checks::{CheckedMap, FixScope};
use hillwright_engine::grid::OnMap;
use hillwright_engine::map::kinds::building::Building;
use hillwright_engine::map::text::JsonPath;
use hillwright_testkit::{mound, on_map, random, *};
use serde_json::{Value, json};

/// Fixes everything, and holds that nothing is left.
fn mended(json: &Value) -> CheckedMap {
    let before = checked(map(json), None);
    assert!(!before.findings.is_empty(), "there is nothing to fix in {json}");
    let after = before.fix_all(FixScope::new(true, true), || true).checked;
    assert_eq!(listed(&after), [""; 0], "{json}");
    after
}

fn assert_redrawn(before: &str, after: &str) {
    let mended = mended(&drawn(before));
    let expected = map(&drawn(after));
    assert_eq!(
        (&mended.map().painting.hexagrams, &mended.map().painting.flags.no_pass),
        (&expected.painting.hexagrams, &expected.painting.flags.no_pass),
        "{before}"
    );
}

#[test]
fn ramps_are_cleared_trimmed_moved_laid_and_unflagged() {
    assert_redrawn(".^^.", "....");
    assert_redrawn("..^^#", "...^#");
    assert_redrawn("#### .^## .... ....", "#### ^.## .... ....");
    assert_redrawn("..# ..# ..# ..# ..#", "..# .^# .^# .^# ..#");
    assert_redrawn("..~", ".v~");
    assert_redrawn("!.?#", "!.^#");
}

#[test]
fn entrances_are_moved_added_and_written_down() {
    for entrances in [
        json!([]),
        json!([{"x": -9, "z": 30}]),
        json!([{"x": 30, "z": 30}, {"x": -9, "z": 30}]),
        json!([{"x": 16, "z": 30}, {"x": 30, "z": 30, "note": "mine"}]),
    ] {
        let after = mended(&on_map(mound(entrances.clone())));
        let written = after.map().json(&JsonPath::of("terrain").index(0).key("entrances"));
        assert_eq!(written.as_array().unwrap().len(), entrances.as_array().unwrap().len().max(1));
        assert_eq!(written[1]["note"], entrances[1]["note"]);
    }
}

#[test]
fn a_spawn_is_moved_to_the_nearest_cell_of_the_field() {
    let after = mended(&with(drawn("..XXX"), json!({"spawns": [{"type": "archer", "x": 3.2, "z": 0}]})));
    assert_eq!(after.map().json(&JsonPath::of("spawns")), json!([{"type": "archer", "x": 1, "z": 0}]));
}

#[test]
fn the_rotation_of_a_path_goes_into_its_points() {
    let path = json!({"type": "hill", "shape": "path", "x": 30, "z": 30, "thickness": 9, "rotation": 90,
        "points": [{"x": 18, "z": 30}, {"x": 42, "z": 30}], "entrances": [{"x": 30, "z": 37}]});
    let hill = mended(&on_map(path)).map().json(&JsonPath::of("terrain").index(0));
    assert_eq!(
        (&hill["points"], &hill["entrances"], &hill["rotation"]),
        (&json!([{"x": 30, "z": 18}, {"x": 30, "z": 42}]), &json!([{"x": 23, "z": 30}]), &Value::Null)
    );
}

#[test]
fn an_older_map_becomes_one_that_the_game_reads() {
    let old = json!({
        "coordSystem": "grid", "grid": {"width": "60", "height": 60, "tileSize": 1},
        "terrain": [{"type": "plain", "x": 9, "z": 9}, {"type": "village", "x": "42", "z": 9}],
        "spawns": [{"type": "barracks", "x": 20, "z": 20, "playerId": 1}, {"type": "archr", "x": 30, "z": 30}],
        "buildings": [{"type": "home", "x": 40, "z": 40}], "walls": [{"start": [2, 50], "end": [20, 50]}],
        "groves": [{"x": 50, "z": 20, "radius": 4}], "roads": [{"start": {"x": 1, "z": 1}, "end": ["9", 1]}],
    });
    assert_eq!(
        mended(&old).map().json(&JsonPath::ROOT),
        json!({
            "coord_system": "grid", "grid": {"width": 60, "height": 60, "tile_size": 1},
            "terrain": [{"type": "flat", "x": 9, "z": 9}, {"type": "flat", "x": 42, "z": 9}],
            "spawns": [{"type": "archer", "x": 30, "z": 30}],
            "structures": [{"type": "home", "x": 40, "z": 40}, {"start": [2, 50], "end": [20, 50], "type": "wall_segment"}, {"type": "barracks", "x": 20, "z": 20, "player_id": 1}],
            "forests": [{"x": 50, "z": 20, "radius": 4}], "roads": [{"start": [1, 1], "end": [9, 1]}],
        })
    );
}

#[test]
fn comments_and_trailing_commas_go_and_nothing_else_does() {
    let text =
        "{\n  // the grid\n  \"grid\": {\"width\": 9, \"height\": 9,}, // small\n  \"name\": \"a // b, ]\",\n}\n";
    let after = checked(parse(text), None).fix_all(FixScope::new(false, true), || true).checked;
    assert_eq!(after.map().text(), "{\n  \"grid\": {\"width\": 9, \"height\": 9},\n  \"name\": \"a // b, ]\"\n}\n");
}

#[test]
fn a_fix_removes_its_finding_and_makes_no_error_and_fixing_twice_changes_nothing() {
    let offered = std::cell::Cell::new(0);
    for_cases(60, |random| {
        let before = checked(Arc::new(random::map(random, 40..64, 14)), None);
        for (finding, fix) in before.findings.iter().take(6).filter_map(|finding| Some((finding, before.fix(finding)?)))
        {
            let after = checked(before.map().edited(&fix.edit).unwrap().into(), None);
            assert!(!after.findings.contains(finding), "{finding}");
            // Besides what it hid on its own element, no error may be new.
            let element = |path: String| path.split(".entrances").next().unwrap().to_owned();
            let is_old = |error: &Finding| {
                element(error.path()) == element(finding.path())
                    || before
                        .errors()
                        .any(|old| old.rule == error.rule && (old.cell == error.cell || old.path() == error.path()))
            };
            assert!(after.errors().all(is_old), "{finding}");
            offered.set(offered.get() + 1);
        }
        let once = before.fix_all(FixScope::new(true, true), || true).checked;
        assert!(checked(parse(once.map().text()), None).fix_all(FixScope::new(true, true), || true).fixes.is_empty());
    });
    assert!(offered.get() > 20, "{offered:?}");
}

#[test]
fn nothing_is_moved_to_suit_a_grid_that_is_misread() {
    let old = square(100, json!({"coordSystem": "world", "spawns": [{"type": "archer", "x": -30, "z": -30}]}));
    assert!(checked(map(&old), None).fix_all(FixScope::new(false, false), || true).fixes.is_empty());
    assert_eq!(mended(&old).map().json(&JsonPath::of("spawns")), old["spawns"]);
}

#[test]
fn numbers_beyond_64_bits_survive_a_move_to_another_list() {
    let text = r#"{"spawns": [{"type": "home", "x": 9, "z": 9, "id": 123456789012345678901234567890, "far": 1e400}]}"#;
    let after = checked(parse(text), None).fix_all(FixScope::new(false, false), || true).checked;
    assert!(
        after.map().all::<Building>().count() == 1
            && after.map().text().contains(r#""id": 123456789012345678901234567890, "far": 1e400"#)
    );
}

#[test]
fn clearing_a_ramp_leaves_the_lines_of_other_rows_as_they_are() {
    let text = format!("{:#}", square(20, json!({"hexagrams": [[9, 1, 2, 2], [3, 5, 5, 53], [9, 3, 4, 2]]})));
    let after = checked(parse(&text), None).fix_all(FixScope::new(false, false), || true).checked;
    assert_eq!(after.map().text(), format!("{:#}", square(20, json!({"hexagrams": [[9, 1, 2, 2], [9, 3, 4, 2]]}))));
}

#[test]
fn a_hill_that_flags_seal_is_opened_by_clearing_them() {
    let flags: Vec<_> = (22..=38).map(|z| [z, 6, 24]).collect();
    let after = mended(&with(on_map(mound(json!([{"x": 16, "z": 30}]))), json!({"no_pass": flags})));
    assert_eq!(after.map().hills().next().unwrap().1.entrances.len(), 1);
}

#[test]
fn fixes_that_are_tried_together_are_those_that_would_be_found_one_by_one() {
    let compared = std::cell::Cell::new(0);
    for_cases(40, |random| {
        let mut row = |_| {
            (0..24)
                .map(|_| random.choice("........##^^v~XSS".as_bytes()).map_or('.', |&letter| letter.into()))
                .collect()
        };
        let scattered = map(&drawn(&(0..16).map(&mut row).collect::<Vec<String>>().join(" ")));
        for map in [scattered, Arc::new(random::map(random, 30..70, 14))] {
            let checked = checked(map, None);
            for (finding, fix) in checked.findings.iter().zip(checked.fixes(&checked.findings)) {
                assert_eq!(fix, checked.fix(finding), "{finding}");
                compared.set(compared.get() + usize::from(fix.is_some()));
            }
        }
    });
    assert!(compared.get() > 1000, "{compared:?}");
}

#[test]
fn troops_that_are_moved_together_get_a_cell_each() {
    let mut json = drawn("XXX....... XXX....... XXX.......");
    json["spawns"] = (0..9).map(|index| json!({"type": "archer", "x": index % 3, "z": index / 3})).collect();
    let cells: std::collections::BTreeSet<_> =
        mended(&json).map().spawns().map(|(troop, _)| troop.centre.cell()).collect();
    assert_eq!(cells.len(), 9);
}

#[test]
fn no_break_spaces_are_an_error_and_become_plain_ones_outside_text() {
    let before = checked(parse("{\n\u{a0}\u{a0}\"name\": \"a\u{a0}b\",\u{c}\"spawns\": []}\u{a0}"), None);
    let error = before.errors().next().unwrap();
    assert!(error.line == 2 && error.message.ends_with("special spaces, and this one has 4."), "{error}");
    let after = hillwright_testkit::edited(before.map(), &before.fix(error).unwrap().edit);
    assert_eq!(after.text(), "{\n  \"name\": \"a\u{a0}b\", \"spawns\": []} ");
}

#[test]
fn two_slips_for_one_key_are_not_both_given_its_name() {
    let hill = json!({"type": "hill", "x": 30, "z": 30, "Radius": 5, "raduis": 9});
    let after = checked(map(&on_map(hill)), None).fix_all(FixScope::new(true, true), || true).checked;
    let hill = after.map().json(&JsonPath::of("terrain").index(0));
    assert_eq!([&hill["radius"], &hill["raduis"]], [5, 9]);
}

#[test]
fn the_shrine_blocks_as_soon_as_its_list_is_spelt_right() {
    let before = checked(map(&square(60, json!({"undeadZones": [{"id": "crypt", "x": 30, "z": 30}]}))), None);
    assert!(before.movement().can_stand(at(30, 30)));
    assert!(!before.fix_all(FixScope::new(true, true), || true).checked.movement().can_stand(at(30, 30)));
}

#[test]
fn acceptances_among_more_findings_than_are_listed_stop_no_fix_and_are_not_stale() {
    let ramps: Vec<Value> =
        (0..1100).map(|index| json!([index / 40 * 3, index % 40 * 3, index % 40 * 3, 53])).collect();
    let accepted = [[0, 0], [57, 81]].map(|at| json!({"rule": "dead-ramp", "cell": at}));
    let before = checked(map(&square(120, json!({"hexagrams": ramps, "accepted": accepted}))), None);
    assert_eq!((before.accepted.len(), before.findings.len()), (1, 999));
    let after = before.fix_all(FixScope::new(true, true), || true).checked;
    assert!(after.findings.is_empty() && after.map().accepted.len() == 2);
}

#[test]
fn ground_that_flags_seal_is_blamed_on_the_flags() {
    assert_eq!(loose_ends(&drawn_large("...... .!!!.. .!.!.. .!!!..", 3)), ["warning[sealed-ground] no_pass"]);
}

#[test]
fn troops_on_one_cell_off_the_map_are_each_given_a_cell_of_their_own() {
    let spawns = vec![json!({"type": "archer", "x": 500, "z": 27, "player_id": 1}); 40];
    let before = checked(map(&square(60, json!({"spawns": spawns}))), None);
    let outcome = before.fix_all(FixScope::new(true, true), || true);
    let cells: hillwright_engine::grid::CellSet = outcome.checked.landscape.obstacles.starts.iter().copied().collect();
    assert_eq!((outcome.checked.findings.len(), outcome.fixes.len(), cells.count()), (0, 40, 40));
}
