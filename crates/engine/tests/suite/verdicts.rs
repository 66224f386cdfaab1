//! What is said of maps with gates, props, crossings and sealed ground.

use hillwright_engine::checks::{CheckedMap, FixScope};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::json;

fn judged(name: &str) -> CheckedMap {
    checked(open(&data(name).with_extension("json")), None)
}

fn rules(checked: &CheckedMap) -> Vec<String> {
    checked.findings.iter().map(|finding| format!("{} {}", finding.severity, finding.rule)).collect()
}

fn has_route(checked: &CheckedMap, [from, to]: [(i32, i32); 2]) -> bool {
    checked.movement().route(at(from.0, from.1), at(to.0, to.1)).is_ok()
}

#[test]
fn each_map_has_just_its_own_loose_ends() {
    for (name, expected) in [
        ("newer/ford", &[][..]),
        ("newer/wadable_river", &[]),
        ("newer/raft", &["warning bad-footing"]),
        ("newer/lake_shapes", &["error cut-off"]),
        ("newer/slanted_wall", &["warning walled-in"]),
        ("newer/temple_gap", &[]),
        ("newer/newer_types", &[]),
        ("newer/refused", &["error bad-value", "error bad-value", "error empty-shape"]),
        ("verdicts/gate_on_unbroken_wall", &["error dead-gate"]),
        ("verdicts/gate_without_owner", &["warning dead-gate"]),
        ("verdicts/towers_on_bridge", &[]),
        ("verdicts/building_on_ramp", &["warning walled-in"]),
        ("verdicts/sealed_courtyard", &["warning sealed-ground"]),
        ("verdicts/ramp_into_crags", &["warning sealed-ground"]),
        ("verdicts/plateau_shut_to_vehicles", &[]),
        ("verdicts/patrol_unreachable", &["warning bad-patrol"; 3]),
    ] {
        assert_eq!(rules(&judged(name)), expected, "{name}");
    }
    let for_vehicles = checked(open(&data("verdicts/plateau_shut_to_vehicles.json")), Some("vehicle"));
    assert_eq!(rules(&for_vehicles), ["warning sealed-ground"]);
}

#[test]
fn routes_are_those_of_the_game() {
    for (name, ends, expected) in [
        ("newer/ford", [(14, 12), (46, 12)], true),
        ("newer/raft", [(10, 20), (54, 28)], false),
        ("newer/lake_shapes", [(5, 50), (72, 8)], false),
        ("newer/slanted_wall", [(32, 26), (4, 4)], false),
        ("newer/temple_gap", [(20, 3), (20, 27)], true),
        ("verdicts/gate_on_unbroken_wall", [(20, 20), (20, 45)], false),
        ("verdicts/towers_on_bridge", [(10, 30), (50, 30)], true),
    ] {
        assert_eq!(has_route(&judged(name), ends), expected, "{name}");
    }
}

#[test]
fn cells_are_open_and_blocked_as_in_the_game() {
    for (name, blocked, open) in [
        ("newer/lake_shapes", (77, 30), (72, 30)),
        ("newer/slanted_wall", (43, 21), (43, 10)),
        ("newer/newer_types", (8, 28), (56, 28)),
    ] {
        let checked = judged(name);
        assert_eq!([blocked, open].map(|(x, z)| checked.movement().can_stand(at(x, z))), [false, true], "{name}");
    }
    let ford = judged("newer/ford");
    let shallows =
        ford.landscape.area().cells().filter(|&cell| ford.landscape.terrain.class(cell) == Some(Class::Ford));
    let rows: std::collections::BTreeSet<i32> = shallows.map(|cell| cell.z).collect();
    assert_eq!(rows, (8..=16).collect());
}

#[test]
fn each_of_six_sealed_yards_is_told_with_its_cause() {
    let checked = judged("obstacles/gate_mistakes");
    let causes = ["runs on under", "between two rows", "the game turns it", "the home", "no owner", "the ruins"];
    assert_eq!(checked.findings.len(), causes.len());
    for (finding, cause) in checked.findings.iter().zip(causes) {
        assert!(finding.rule == "dead-gate" && finding.message.contains(cause), "{finding}");
    }
}

#[test]
fn fixes_cut_the_wall_under_a_gate_and_keep_a_troop_on_its_side_of_a_raft() {
    let fixed = |name, guesses| judged(name).fix_all(FixScope::new(true, guesses), || true).checked;
    let town = fixed("verdicts/gate_on_unbroken_wall", false);
    assert!(town.findings.is_empty() && has_route(&town, [(20, 20), (20, 45)]));
    let banks = fixed("newer/raft", true);
    assert!(banks.findings.is_empty() && banks.map().spawns().nth(4).unwrap().1.centre.x > 75.0);
}

#[test]
fn a_ford_or_a_raft_on_dry_land_is_a_bad_crossing() {
    let river = json!({"start": [10, 0], "end": [10, 59], "width": 8});
    let dry = json!([{"position": [45, 30]}]);
    let map = square(60, json!({"rivers": [river], "fords": dry, "rafts": dry}));
    assert_eq!(loose_ends(&map), ["error[bad-crossing] fords[0]", "error[bad-crossing] rafts[0]"]);
}

#[test]
fn an_acceptance_holds_for_one_rule_at_one_cell() {
    let accepting = |rule: &str, x: i32| {
        rules(&checked(map(&with(drawn("..^."), json!({"accepted": [{"rule": rule, "cell": [x, 0]}]}))), None))
    };
    assert_eq!(accepting("dead-ramp", 2), [""; 0]);
    assert_eq!(accepting("stale-accepted", 2), ["error dead-ramp", "warning stale-accepted"]);
    assert_eq!(accepting("no-ramp", 2), ["error dead-ramp", "warning stale-accepted"]);
    assert_eq!(accepting("dead-ramp", 40), ["error dead-ramp", "warning stale-accepted"]);
}

#[test]
fn a_file_that_the_game_refuses_says_so_and_cannot_be_accepted() {
    for structures in [json!({}), json!([3]), json!([{"type": "home", "x": "20", "z": 9}]), json!([{"type": "home"}])] {
        let refused = checked(map(&square(40, json!({"structures": structures}))), None);
        let error = refused.errors().next().unwrap();
        assert!(error.message.contains("refuses the file") && !error.can_be_accepted(), "{error}");
    }
    let old = square(40, json!({"buildings": [], "accepted": [{"rule": "bad-value"}]}));
    assert_eq!(rules(&checked(map(&old), None)), ["error bad-value", "warning stale-accepted"]);
}

#[test]
fn a_raft_serves_a_landing_in_a_wood_or_under_a_tree() {
    let troops = [10, 70].map(|x| json!({"type": "spearman", "x": x, "z": 40}));
    let river = json!({"start": [40, -5], "end": [40, 85], "width": 8});
    let banks = square(80, json!({"rivers": [river], "rafts": [{"position": [40, 40]}], "spawns": troops}));
    for cover in [
        json!({"forests": [{"x": 47, "z": 40, "radius": 3}]}),
        json!({"world_props": [{"type": "pine_tree", "x": 46, "z": 40}]}),
    ] {
        assert_eq!(loose_ends(&with(banks.clone(), cover)), [""; 0]);
    }
}

#[test]
fn a_ford_that_ends_in_another_river_does_not_get_across() {
    let rivers = [40, 44].map(|x| json!({"start": [x, -5], "end": [x, 85], "width": 4}));
    let map = square(80, json!({"rivers": rivers, "fords": [{"position": [40, 40]}]}));
    assert_eq!(loose_ends(&map), ["error[bad-crossing] fords[0]"]);
}

#[test]
fn the_troop_inside_a_town_is_walled_in_though_the_town_is_most_of_the_map() {
    let corners = [[6, 6], [74, 6], [74, 74], [6, 74], [6, 6]];
    let walls: Vec<_> =
        corners.windows(2).map(|ends| json!({"type": "wall_segment", "start": ends[0], "end": ends[1]})).collect();
    let troops = [2, 40].map(|x| json!({"type": "archer", "x": x, "z": x}));
    assert_eq!(
        loose_ends(&square(80, json!({"structures": walls, "spawns": troops}))),
        ["warning[walled-in] spawns[1]"]
    );
}
