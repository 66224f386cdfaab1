//! What differs between two versions of a map.

use std::sync::Arc;

use hillwright_engine::checks::Finding;
use hillwright_engine::comparison::{Comparison, Difference, Fate};
use hillwright_engine::map::text::{Change, Edit};
use hillwright_engine::shaping;
use hillwright_testkit::*;
use serde_json::{Value, json};

fn compared(old: &Value, new: &Value) -> Comparison {
    Comparison::new(&checked(map(old), None), &checked(map(new), None))
}

fn differences(old: &Value, new: &Value) -> Vec<String> {
    compared(old, new).differences.iter().map(Difference::to_string).collect()
}

fn homes(columns: &[i32]) -> Value {
    square(
        200,
        json!({"structures": columns.iter().map(|x| json!({"type": "home", "x": x, "z": 20})).collect::<Value>()}),
    )
}

#[test]
fn an_insertion_or_a_removal_leaves_later_elements_unchanged() {
    let old = homes(&[20, 80, 140]);
    assert_eq!(differences(&old, &homes(&[180, 20, 80, 140])), ["added home (structures[0])"]);
    assert_eq!(differences(&old, &homes(&[20, 140])), ["removed home (structures[1])"]);
    assert_eq!(
        differences(&old, &homes(&[180, 24, 80, 140])),
        ["added home (structures[0])", "changed home (structures[1]): x 20 → 24"]
    );
    assert_eq!(differences(&old, &homes(&[140, 20, 80])), [""; 0]);
}

#[test]
fn another_spelling_of_the_same_map_is_no_difference() {
    let old = r#"{"grid": {"width": 9, "height": 9}, "spawns": [{"type": "archer", "x": 2, "z": 3}], "no_pass": [[1, 1], [2, 1]]}"#;
    let new = r#"{"no_pass": [[1, 1, 2]], "roads": [], "spawns": [{"z": 3.0, "x": 2e0, "type": "archer"}], "grid": {"height": 9.0, "width": 9}}"#;
    let comparison = Comparison::new(&checked(parse(old), None), &checked(parse(new), None));
    assert_eq!(
        comparison.summary(),
        "nothing added, removed or changed; 0 cells opened, 0 closed; 0 loose ends gained, 0 lost"
    );
}

#[test]
fn settings_and_painted_ground_are_named_and_the_ground_is_counted() {
    let comparison = compared(
        &with(drawn("XX..."), json!({"rain": {"enabled": false}})),
        &with(drawn(".XXX.."), json!({"rain": {"enabled": true}})),
    );
    let named: Vec<String> = comparison.differences.iter().map(Difference::to_string).collect();
    assert_eq!(
        named,
        ["changed \"grid\": width 5 → 6", "changed \"hexagrams\"", "changed \"rain\": enabled false → true"]
    );
    assert_eq!(
        [comparison.opened, comparison.closed].map(|cells| cells.cells().map(|cell| cell.x).collect::<Vec<_>>()),
        [[0, 5], [2, 3]]
    );
}

#[test]
fn a_loose_end_follows_its_element_and_is_neither_gained_nor_lost() {
    let spawns = |names: &[&str]| {
        square(
            20,
            json!({"spawns": names.iter().map(|name| json!({"type": name, "x": name.len(), "z": 5})).collect::<Value>()}),
        )
    };
    let paths = |findings: &[Finding]| findings.iter().map(Finding::path).collect::<Vec<_>>();
    let comparison =
        compared(&spawns(&["dragon", "archer", "orc"]), &spawns(&["spearman", "manticore", "dragon", "archer"]));
    assert_eq!(
        [paths(&comparison.new_findings), paths(&comparison.gone_findings)],
        [["spawns[1].type"], ["spawns[2].type"]]
    );
}

#[test]
fn one_edit_to_one_element_is_one_difference() {
    for_cases(60, |random| {
        let old = Arc::new(random::map(random, 30..50, 15));
        let Some(element) = random.choice(&old.elements) else { return };
        let (edit, fate) = match random.u8(0..3) {
            0 => (shaping::delete(&[element]), Fate::Removed),
            1 => (shaping::place(&old, "", [random::snippet(random, old.grid)]).0, Fate::Added),
            _ => (Edit::new("", [Change::Set(element.path.key("note"), "new".into())]), Fate::Changed),
        };
        let old = checked(old.clone(), None);
        let comparison = Comparison::new(&old, &old.with_map(Arc::new(old.map().edited(&edit).unwrap())));
        assert_eq!(comparison.differences.iter().map(Difference::fate).collect::<Vec<_>>(), [fate]);
    });
}

#[test]
fn another_list_another_owner_and_another_order_of_terrain_are_differences() {
    let line = json!([{"start": [0, 9], "end": [19, 9]}]);
    assert_eq!(
        differences(&square(20, json!({"roads": line})), &square(20, json!({"rivers": line}))),
        ["removed road (roads[0])", "added river (rivers[0])"]
    );
    let archers = |places: [[i32; 2]; 2]| {
        square(
            90,
            json!({"spawns": places.map(|[x, player]| json!({"type": "archer", "x": x, "z": 5, "player_id": player}))}),
        )
    };
    let fates = compared(&archers([[5, 1], [45, 2]]), &archers([[85, 3], [6, 1]]))
        .differences
        .iter()
        .map(Difference::fate)
        .collect::<Vec<_>>();
    assert_eq!(fates, [Fate::Removed, Fate::Added, Fate::Changed]);
    let [hill, flat] = ["hill", "flat"].map(|of_type| json!({"type": of_type, "x": 20, "z": 20}));
    assert_eq!(
        differences(&square(40, json!({"terrain": [hill, flat]})), &square(40, json!({"terrain": [flat, hill]}))),
        ["changed the order of \"terrain\""]
    );
    assert_eq!(differences(&homes(&[20, 30, 40]), &homes(&[27, 37, 47])).len(), 3);
}
