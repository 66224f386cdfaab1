//! What plays badly and is not broken.

use hillwright_engine::checks::{Finding, FixScope};
use hillwright_engine::map::text::JsonPath;
use hillwright_testkit::*;
use serde_json::{Value, json};

/// Each piece of advice as "rule path".
fn advice(json: &Value) -> Vec<String> {
    checked(map(json), None)
        .advice()
        .findings
        .iter()
        .map(|finding| format!("{} {}", finding.rule, finding.path()))
        .collect()
}

fn said(json: &Value, rule: &str) -> Vec<Finding> {
    checked(map(json), None).advice().findings.into_iter().filter(|finding| finding.rule == rule).collect()
}

fn fixed(json: &Value, guesses: bool) -> Value {
    let outcome = checked(map(json), None).fix_all(FixScope { advice: true, ..FixScope::new(false, guesses) }, || true);
    outcome.checked.map().json(&JsonPath::ROOT)
}

fn case(name: &str) -> Value {
    open(&data("verdicts").join(name)).json(&JsonPath::ROOT)
}

/// Two seats, with nothing to advise on until `keys` are added.
fn skirmish(keys: Value) -> Value {
    let sound = json!({
        "name": "Two seats",
        "player_map_version": 1,
        "structures": [barracks(20, 60, 1), barracks(100, 60, 2)],
        "roads": [{"start": [26, 60], "end": [94, 60]}],
        "starting_resources": {"gold": 200},
    });
    with(square(121, sound), keys)
}

#[test]
fn a_sound_skirmish_and_a_bare_map_get_none() {
    assert_eq!([advice(&skirmish(json!({}))), advice(&square(40, json!({})))], [[""; 0]; 2]);
}

#[test]
fn the_cases_get_their_advice_and_no_loose_end() {
    for (name, wanted) in [
        ("entrance_far_away.json", &["far-entrance"][..]),
        ("road_through_wall.json", &["not-playable", "road-blocked"]),
        ("terrain_contract.json", &["not-playable", "one-approach", "road-blocked", "loose-road", "loose-river"]),
        ("two_commanders.json", &["not-playable"]),
    ] {
        let checked = checked(map(&case(name)), None);
        let mut rules: Vec<&str> = checked.advice().findings.iter().map(|finding| finding.rule).collect();
        rules.dedup();
        assert_eq!((&rules[..], checked.findings.len()), (wanted, 0), "{name}");
    }
    assert_eq!(advice(&case("two_commanders.json"))[0], "not-playable spawns[1]");
}

#[test]
fn moving_a_far_entrance_and_adding_a_second_one_are_guesses() {
    let original = case("entrance_far_away.json");
    assert_eq!(fixed(&original, false), original);
    let repaired = fixed(&original, true);
    assert_eq!((advice(&repaired).len(), repaired["terrain"][0]["entrances"].as_array().unwrap().len()), (0, 2));
    let one_way = on_map(mound(json!([{"x": 18, "z": 30}])));
    assert_eq!(
        (advice(&one_way), fixed(&one_way, false)),
        (vec!["one-approach terrain[0]".to_owned()], one_way.clone())
    );
    assert_eq!(advice(&fixed(&one_way, true)), [""; 0]);
}

/// A ring from (20, 20) to (60, 60) with a gate in the south, whose north wall runs between these columns.
fn town(north: &[[i32; 2]]) -> Value {
    let wall =
        |start: [i32; 2], end: [i32; 2]| json!({"type": "wall_segment", "start": start, "end": end, "player_id": 1});
    let mut structures =
        vec![json!({"type": "wall_gate", "x": 40, "z": 60, "player_id": 1}), json!({"type": "home", "x": 30, "z": 40})];
    structures.extend([
        wall([20, 20], [20, 60]),
        wall([60, 20], [60, 60]),
        wall([20, 60], [36, 60]),
        wall([44, 60], [60, 60]),
    ]);
    structures.extend(north.iter().map(|&[from, to]| wall([from, 20], [to, 20])));
    square(100, json!({"structures": structures, "skirmish_hidden": true}))
}

#[test]
fn a_leak_is_marked_at_its_hole_and_a_whole_ring_has_one_approach() {
    assert_eq!(advice(&town(&[[20, 60]])), ["one-approach structures[0]"]);
    for to in [48, 50, 56] {
        let leaking = town(&[[20, 44], [to, 60]]);
        assert_eq!(advice(&leaking), ["wall-leak structures[0]"]);
        let hole = said(&leaking, "wall-leak")[0].cell.unwrap();
        assert!(hole.x == (44 + to) / 2 && hole.z.abs_diff(20) <= 1, "{hole}");
        assert_eq!(advice(&fixed(&leaking, true)), ["one-approach structures[0]"]);
    }
}

#[test]
fn terrain_may_close_a_ring_but_a_gatehouse_at_one_bridge_is_no_ring() {
    let by_a_lake = |width: i32| {
        with(town(&[]), json!({"lakes": [{"shape": "basin", "x": 30, "z": 16, "width": width, "depth": 16}]}))
    };
    assert_eq!([said(&by_a_lake(70), "wall-leak").len(), said(&by_a_lake(48), "wall-leak").len()], [0, 1]);
    let wall =
        |start: [i32; 2], end: [i32; 2]| json!({"type": "wall_segment", "start": start, "end": end, "player_id": 1});
    let gate = json!({"type": "wall_gate", "x": 50, "z": 20, "rotation": 90, "player_id": 1});
    let keys = json!({
        "rivers": [{"start": [50, 0], "end": [50, 12], "width": 6}, {"start": [50, 28], "end": [50, 99], "width": 6}],
        "bridges": [{"start": [44, 70], "end": [56, 70]}],
        "structures": [gate, wall([50, 10], [50, 16]), wall([50, 24], [50, 30])],
    });
    assert_eq!(said(&square(100, keys), "wall-leak"), []);
}

#[test]
fn a_single_bridge_between_two_bases_is_told_once() {
    let bridged = |rows: &[i32]| {
        let bridges: Vec<Value> = rows.iter().map(|z| json!({"start": [54, z], "end": [66, z]})).collect();
        advice(&skirmish(json!({"rivers": [{"start": [60, 0], "end": [60, 120], "width": 4}], "bridges": bridges})))
    };
    assert!(
        matches!(&bridged(&[60])[..], [only] if only.starts_with("one-approach structures")),
        "{:?}",
        bridged(&[60])
    );
    assert_eq!(bridged(&[60, 20]), [""; 0]);
}

#[test]
fn a_road_is_blocked_only_where_nobody_can_keep_to_it() {
    let blocked = |keys: Value| {
        said(&with(square(61, json!({"roads": [{"start": [0, 30], "end": [60, 30]}]})), keys), "road-blocked").len()
    };
    let home = |z: i32| json!({"structures": [{"type": "home", "x": 30, "z": z}]});
    let river = json!([{"start": [20, 0], "end": [40, 60], "width": 3}]);
    assert_eq!([blocked(home(30)), blocked(home(32))], [1, 0]);
    assert_eq!(blocked(json!({"rivers": river})), 1);
    assert_eq!(blocked(json!({"rivers": river, "bridges": [{"start": [24, 30], "end": [36, 30]}]})), 0);
    assert_eq!(blocked(json!({"structures": [barracks(59, 30, 1)]})), 0);
}

#[test]
fn a_break_in_a_road_is_one_piece_of_advice_and_a_guess_joins_it() {
    let broken =
        square(81, json!({"roads": [{"start": [0, 40], "end": [36, 40]}, {"start": [44, 40], "end": [80, 40]}]}));
    assert_eq!(advice(&broken), ["loose-road roads[0].end"]);
    assert_eq!(advice(&fixed(&broken, true)), [""; 0]);
    let apart =
        square(81, json!({"roads": [{"start": [0, 20], "end": [80, 20]}, {"start": [0, 60], "end": [80, 60]}]}));
    assert_eq!(advice(&apart).len(), 1);
}

#[test]
fn a_river_may_end_at_the_edge_in_a_lake_or_in_another_river() {
    let ending = |keys: Value| {
        let mut map = square(81, keys);
        let others = map["rivers"].as_array().cloned().unwrap_or_default();
        map["rivers"] = [vec![json!({"start": [40, 0], "end": [40, 66], "width": 3})], others].concat().into();
        map
    };
    assert_eq!(said(&ending(json!({})), "loose-river")[0].path(), "rivers[0].end");
    assert_eq!(said(&ending(json!({"lakes": [{"x": 40, "z": 72, "radius": 5}]})), "loose-river"), []);
    assert_eq!(said(&ending(json!({"rivers": [{"start": [0, 68], "end": [80, 68]}]})), "loose-river"), []);
    assert_eq!(fixed(&ending(json!({})), true)["rivers"][0]["end"], json!([40, 80]));
}

#[test]
fn idle_ground_is_much_or_has_a_prize_on_it_and_a_raft_reaches_it() {
    let beyond = |x: i32, keys: Value| {
        let river = json!({"rivers": [{"start": [x, -5], "end": [x, 125], "width": 6}], "spawns": [{"type": "archer", "x": 5, "z": 5}]});
        advice(&with(square(121, river), keys))
    };
    assert_eq!(beyond(100, json!({})), ["idle-ground terrain"]);
    assert_eq!(beyond(100, json!({"rafts": [{"position": [100, 60]}]})), [""; 0]);
    assert_eq!(beyond(113, json!({})), [""; 0]);
    assert_eq!(
        beyond(113, json!({"world_props": [{"type": "iron_ore", "x": 119, "z": 60}]})),
        ["idle-ground world_props[0]"]
    );
}

#[test]
fn uneven_seats_are_told_of_unless_the_map_is_a_mission() {
    let uneven = json!({"structures": [barracks(20, 60, 1), barracks(100, 60, 2), barracks(45, 72, 0)]});
    assert_eq!(advice(&skirmish(uneven.clone())), ["unfair structures[1]"]);
    assert_eq!(advice(&skirmish(with(uneven, json!({"skirmish_hidden": true})))), [""; 0]);
}

#[test]
fn each_demand_on_a_skirmish_is_made() {
    let wood = |z: i32| json!({"x": 60, "z": z, "radius": 26});
    let lake = |x: i32, z: i32| json!({"shape": "basin", "x": x, "z": z, "width": 90, "depth": 52});
    for (keys, words) in [
        (json!({"starting_resources": {"gold": 0}}), "nothing to spend"),
        (json!({"structures": [barracks(20, 60, 1)]}), "for 1 player"),
        (json!({"spawns": [{"type": "archer", "x": 5, "z": 5, "player_id": 3}]}), "3 players and 2 distinct barracks"),
        (
            json!({"structures": [with(barracks(20, 60, 1), json!({"id": "a"})), with(barracks(100, 60, 2), json!({"id": "a "}))]}),
            "id of an earlier",
        ),
        (json!({"roads": []}), "reach a road"),
        (
            json!({"roads": [], "forests": [wood(0), wood(30), wood(60), wood(90), wood(120)]}),
            "No route for heavy units",
        ),
        (json!({"rivers": [{"start": [40, -5], "end": [40, 125]}]}), "Player 1 can reach only 3"),
        (json!({"lakes": [lake(30, 27), lake(30, 93)]}), "room for 2 farms"),
    ] {
        let said = said(&skirmish(keys), "not-playable");
        assert!(said.iter().any(|finding| finding.message.contains(words)), "{words}: {said:?}");
    }
}

#[test]
fn advice_can_be_accepted_and_a_stale_acceptance_of_it_is_advice() {
    let one_way = on_map(mound(json!([{"x": 18, "z": 30}])));
    let cell = said(&one_way, "one-approach")[0].cell;
    let accepting = |cell| with(one_way.clone(), json!({"accepted": [{"rule": "one-approach", "cell": cell}]}));
    assert_eq!((advice(&accepting(cell)).len(), loose_ends(&accepting(cell)).len()), (0, 0));
    let stale = accepting(Some(at(1, 1)));
    assert_eq!(
        (advice(&stale), loose_ends(&stale).len()),
        (vec!["one-approach terrain[0]".into(), "stale-accepted accepted[0]".into()], 0)
    );
}

#[test]
fn a_whole_side_that_is_missing_is_still_a_leak() {
    let mut open_to_the_east = with(town(&[[20, 60]]), json!({"grid": {"width": 140, "height": 140}}));
    open_to_the_east["structures"].as_array_mut().unwrap().remove(3);
    let leaks = said(&open_to_the_east, "wall-leak");
    assert!(
        matches!(&leaks[..], [leak] if leak.cell.unwrap().z == 40 && leak.message.ends_with("37 wide.")),
        "{leaks:?}"
    );
}

#[test]
fn a_yard_that_fills_most_of_the_map_is_still_the_inside() {
    let snug = with(town(&[[20, 60]]), json!({"grid": {"width": 66, "height": 66}}));
    let mut moved = snug.clone();
    moved["no_pass"] = (0..16).map(|z| json!([z, 0, 65])).chain((16..66).map(|z| json!([z, 0, 15]))).collect();
    for map in [snug, moved] {
        assert!(said(&map, "one-approach")[0].message.contains("round (40, 40)"), "{:?}", said(&map, "one-approach"));
    }
}
