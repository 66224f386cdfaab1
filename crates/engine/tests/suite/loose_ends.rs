//! Each rule: what raises it, and what must not.

use hillwright_testkit::*;
use serde_json::{Value, json};

const NONE: [&str; 0] = [];

#[test]
fn the_maps_that_we_ship_have_no_loose_ends_for_any_built_in_profile() {
    for path in maps_in(&data("../../assets/maps")) {
        // The built-in slope tables are for tile areas: the game makes a large map's ramps too steep for them.
        let landscape = landscape_of(&path);
        let infantry = (!landscape.map.grid.is_large()).then_some("infantry");
        // The way through a gate is too narrow for a vehicle.
        let vehicle = infantry.and(landscape.obstacles.gates.is_empty().then_some("vehicle"));
        for profile in [None, Some("heavy"), infantry, vehicle] {
            assert_eq!(listed(&checked(open(&path), profile)), NONE, "{path:?} {profile:?}");
        }
    }
}

#[test]
fn ramps_that_do_not_work() {
    assert_eq!(loose_ends(&drawn(".^#")), NONE);
    assert_eq!(loose_ends(&drawn("..^.")), ["error[dead-ramp] hexagrams[0]"]);
    assert_eq!(loose_ends(&drawn(".^## ..^# ....")), ["error[ambiguous-ramp] hexagrams[3]"]);
    assert_eq!(loose_ends(&drawn("#.~ ... .^#")), ["warning[no-ramp] hexagrams[0]", "warning[no-ramp] hexagrams[1]"]);
}

#[test]
fn a_finding_has_the_cell_and_the_line_of_its_cause() {
    let text = "{\n\"grid\": {\"width\": 9, \"height\": 9},\n\"hexagrams\": [\n[1, 1, 2, 2],\n[3, 5, 5, 53]\n]}";
    let finding = &checked(parse(text), None).findings[0];
    assert_eq!((finding.cell, finding.line, finding.path()), (Some(at(5, 3)), 5, "hexagrams[1]".into()));
}

#[test]
fn a_flood_of_one_kind_is_cut_short_and_says_so() {
    let chequers: Vec<_> = (0..60).flat_map(|z| (z % 2..60).step_by(2).map(move |x| [z, x, x, 53])).collect();
    let findings = checked(map(&square(60, json!({"hexagrams": chequers}))), None).findings;
    assert_eq!(findings.len(), 1000);
    assert!(findings[999].message.ends_with("only the first 1000 are listed."));
}

#[test]
fn hills_and_their_entrances() {
    let good = json!({"x": 16, "z": 30});
    let on_crown = json!({"x": 30, "z": 30});
    let off_map = json!({"x": -9, "z": 30});
    assert_eq!(loose_ends(&on_map(mound(json!([good])))), NONE);
    assert_eq!(loose_ends(&on_map(mound(json!([])))), ["warning[no-entrance] terrain[0]"]);
    for bad in [on_crown, off_map] {
        assert_eq!(loose_ends(&on_map(mound(json!([bad])))), ["error[sealed-hill] terrain[0]"]);
        assert_eq!(loose_ends(&on_map(mound(json!([good, bad])))), ["error[bad-entrance] terrain[0].entrances[1]"]);
    }
}

#[test]
fn an_entrance_into_a_lake_leads_nowhere() {
    let map = with(
        on_map(mound(json!([{"x": 16, "z": 30}, {"x": 44, "z": 30}]))),
        json!({"lakes": [{"x": 52, "z": 30, "width": 28, "depth": 40}]}),
    );
    assert_eq!(loose_ends(&map), ["error[bad-entrance] terrain[0].entrances[1]"]);
}

#[test]
fn what_only_heavy_troops_cannot_reach_is_a_warning() {
    let map = with(on_map(mound(json!([{"x": 16, "z": 30}]))), json!({"forests": [{"x": 22, "z": 30, "radius": 24}]}));
    assert_eq!(loose_ends(&map), ["warning[sealed-hill] terrain[0]"]);
    assert_eq!(listed(&checked(hillwright_testkit::map(&map), Some("heavy"))), ["error[sealed-hill] terrain[0]"]);
}

#[test]
fn spawns_that_are_stranded_or_badly_placed() {
    assert_eq!(loose_ends(&drawn("SS.X.S")), ["error[cut-off] spawns[2]", "warning[sealed-ground] hexagrams"]);
    let spawn_at = |x: i32| {
        square(
            60,
            json!({"lakes": [{"x": 30, "z": 30, "radius": 20}], "spawns": [{"type": "archer", "x": x, "z": 30}]}),
        )
    };
    assert_eq!(
        [13, 30, -3, -30].map(|x| loose_ends(&spawn_at(x)).join("")),
        ["warning", "warning", "warning", "warning"].map(|severity| format!("{severity}[bad-footing] spawns[0]"))
    );
    assert_eq!(loose_ends(&spawn_at(-60)), ["error[bad-footing] spawns[0]"]);
}

#[test]
fn a_spawn_is_judged_by_its_own_type() {
    let in_wood = |name| {
        square(30, json!({"forests": [{"x": 15, "z": 15, "radius": 5}], "spawns": [{"type": name, "x": 15, "z": 15}]}))
    };
    assert_eq!(loose_ends(&in_wood("archer")), NONE);
    assert_eq!(loose_ends(&in_wood("elephant")), ["warning[bad-footing] spawns[0]"]);
}

#[test]
fn walls_without_a_gate_shut_a_spawn_in() {
    let corners = [[10, 10], [30, 10], [30, 30], [10, 30], [10, 10]];
    let mut structures: Vec<Value> =
        corners.windows(2).map(|ends| json!({"type": "wall_segment", "start": ends[0], "end": ends[1]})).collect();
    let town = |structures: &[Value]| {
        square(60, json!({"structures": structures, "spawns": [{"type": "archer", "x": 20, "z": 20}]}))
    };
    assert_eq!(loose_ends(&town(&structures)), ["warning[walled-in] spawns[0]"]);
    let crowded =
        with(town(&structures), json!({"spawns": ([20, 22, 50].map(|x| json!({"type": "archer", "x": x, "z": x})))}));
    assert_eq!(loose_ends(&crowded), ["warning[walled-in] spawns[0]", "warning[walled-in] spawns[1]"]);
    structures.push(json!({"type": "wall_gate", "x": 20, "z": 30}));
    assert_eq!(loose_ends(&town(&structures)), ["error[dead-gate] structures[4]"]);
}

#[test]
fn a_bridge_must_land_at_both_ends() {
    let crossing = square(
        60,
        json!({"rivers": [{"start": [30, 0], "end": [30, 59], "width": 6}], "bridges": [{"start": [24, 30], "end": [36, 30]}]}),
    );
    assert_eq!(loose_ends(&crossing), NONE);
    assert_eq!(
        loose_ends(&with(crossing, json!({"lakes": [{"x": 40, "z": 30, "radius": 12}]}))),
        ["error[short-bridge] bridges[0]"]
    );
}

#[test]
fn a_hollow_that_a_vehicle_cannot_leave_is_one_way() {
    let hollow = map(&square(
        50,
        json!({"terrain": [{"type": "flat", "x": 25, "z": 25, "radius": 12, "height": -5, "taper": 0.5}]}),
    ));
    assert_eq!(listed(&checked(hollow.clone(), Some("vehicle"))), ["warning[one-way] terrain[0]"]);
    assert_eq!(listed(&checked(hollow, None)), NONE);
}

#[test]
fn a_flag_is_reported_only_when_it_closes_a_way_up() {
    assert_eq!(loose_ends(&drawn(".?#")), ["warning[flagged-ramp] no_pass[0]"]);
    assert_eq!(loose_ends(&drawn(".!^#")), ["warning[flagged-ramp] no_pass[0]"]);
    assert_eq!(loose_ends(&drawn(".?# .^#")), NONE);
    let flagged = |from: i32, to: i32| {
        let rows: Vec<_> = (from..=to).map(|z| [z, 6, 24]).collect();
        with(on_map(mound(json!([{"x": 16, "z": 30}, {"x": 44, "z": 30}]))), json!({"no_pass": rows}))
    };
    assert_eq!(loose_ends(&flagged(30, 30)), NONE);
    assert!(matches!(&loose_ends(&flagged(22, 38))[..], [only] if only.starts_with("warning[flagged-ramp]")));
}

#[test]
fn shapes_and_types_that_the_game_does_not_know() {
    let hill = |keys| loose_ends(&on_map(with(mound(json!([{"x": 16, "z": 30}])), keys)));
    assert_eq!(hill(json!({"shape": "mask"})), ["error[empty-shape] terrain[0]"]);
    assert_eq!(hill(json!({"shape": "path", "points": [{"x": 1, "z": 1}]})), ["error[empty-shape] terrain[0]"]);
    assert_eq!(hill(json!({"shape": "rigde"})), ["error[empty-shape] terrain[0].shape"]);
    assert_eq!(hill(json!({"type": "hil"})), ["error[empty-shape] terrain[0].type"]);
    assert_eq!(
        hill(
            json!({"type": " Hill ", "shape": "ROUND", "width": -1, "taper": 7, "crown": 3, "arc": 900, "id": 5, "mine": {}})
        ),
        NONE
    );
    assert_eq!(hill(json!({"height": "3"})), ["error[bad-value] terrain[0].height"]);
    assert_eq!(hill(json!({"Crown": 0.5})), ["warning[ignored-key] terrain[0].Crown"]);
}
