//! Walls, gates, crossings, props and zones, with the mouse.

use egui::{Key, Modifiers};
use hillwright_engine::grid::OnMap;
use hillwright_engine::map::kinds;
use hillwright_engine::terrain::Class;
use hillwright_testkit::{at, data, drawn};
use serde_json::json;

use super::Editor;

const NONE: [&str; 0] = [];

#[test]
fn a_gate_cuts_its_wall_and_takes_its_owner_and_the_wall_can_be_closed_again() {
    let wall = json!({"type": "wall_segment", "start": [0, 30], "end": [60, 30], "player_id": 3});
    let mut editor = Editor::on_square(60, json!({"structures": [wall]}));
    let crosses = |editor: &Editor| editor.app().shown().unwrap().movement().route(at(5, 5), at(5, 55)).is_ok();
    editor.click("Gate tool");
    editor.tap((21, 31));
    let structures = editor.json("/structures");
    let gate = structures.as_array().unwrap().iter().find(|structure| structure["type"] == "wall_gate").unwrap();
    assert_eq!([&gate["z"], &gate["player_id"]], [30, 3]);
    assert!(crosses(&editor));
    assert_eq!(editor.loose_ends(), NONE);

    editor.key(Key::Escape);
    editor.tap((gate["x"].as_i64().unwrap() as i32, 30));
    editor.press(Modifiers::SHIFT, Key::Backspace);
    assert_eq!(editor.json("/structures"), json!([wall]));
}

#[test]
fn a_wall_slants_and_is_kept_when_another_tool_is_taken_up() {
    let mut editor = Editor::on_square(60, json!({}));
    editor.click("Wall tool");
    editor.tap((10, 10));
    editor.tap((40, 30));
    editor.click("Gate tool");
    assert_eq!(
        [editor.json("/structures/0/start"), editor.json("/structures/0/end")],
        [json!([10, 10]), json!([40, 30])]
    );
}

#[test]
fn a_ford_and_a_raft_snap_to_the_river_and_work() {
    let mut editor = Editor::on_square(80, json!({"rivers": [{"start": [40, 0], "end": [40, 79], "width": 8}]}));
    editor.click("Ford tool");
    editor.tap((42, 20));
    editor.click("Raft tool");
    editor.tap((38, 60));
    let landscape = &editor.app().shown().unwrap().landscape;
    assert_eq!(landscape.terrain.class(at(40, 20)), Some(Class::Ford));
    assert!(matches!(landscape.ferries[..], [Ok(_)]));
    assert_eq!(editor.loose_ends(), NONE);
}

#[test]
fn props_zones_traps_and_patrols_are_placed() {
    let mut editor = Editor::on_square(100, json!({"spawns": [{"type": "archer", "x": 10, "z": 90}]}));
    for (tool, strokes) in [
        ("Prop", &[&[(10, 10)][..]][..]),
        ("Strew", &[&[(30, 10), (50, 10), (70, 10)]]),
        ("Undead", &[&[(20, 50), (30, 50)]]),
        ("Wildlife", &[&[(60, 50)]]),
        ("Rockfall", &[&[(80, 60), (80, 80)]]),
        ("Patrol", &[&[(10, 90)], &[(30, 90)], &[(30, 75)]]),
    ] {
        editor.click(&format!("{tool} tool"));
        strokes.iter().for_each(|stroke| editor.drag(stroke));
        editor.key(Key::Enter);
    }
    let checked = editor.app().shown().unwrap();
    assert!(!checked.movement().can_stand(at(10, 10)) && !checked.movement().can_stand(at(20, 50)));
    assert!(editor.json("/world_props").as_array().unwrap().len() > 3);
    assert_eq!(editor.json("/undead_zones/0/radius"), 10);
    for kind in [kinds::rockfall::KIND, kinds::wildlife::KIND] {
        assert_eq!(checked.map().elements.iter().filter(|element| element.kind == kind).count(), 1);
    }
    assert_eq!(checked.map().spawns().next().unwrap().1.waypoints.len(), 2);
    assert_eq!(editor.loose_ends(), NONE);
}

#[test]
fn a_loose_end_is_accepted_with_a_reason_and_reopened() {
    let mut editor = Editor::on(&drawn("..^.").to_string());
    editor.click("Accept: dead-ramp");
    editor.type_into("Why", "A ruin.");
    editor.click("Accept it");
    assert_eq!(editor.json("/accepted"), json!([{"rule": "dead-ramp", "cell": [2, 0], "why": "A ruin."}]));
    assert_eq!(editor.loose_ends(), NONE);
    editor.click("Reopen: dead-ramp");
    assert_eq!(editor.loose_ends(), ["error[dead-ramp] hexagrams[0]"]);
}

#[test]
fn judged_as_another_player_a_route_stops_at_the_gate() {
    let mut editor = Editor::on(&std::fs::read_to_string(data("obstacles/gates.json")).unwrap());
    editor.click("Route tool");
    editor.tap((14, 10));
    editor.tap((14, 24));
    editor.click("as");
    assert!(!editor.shows("shut gate"));
    editor.click("player 3");
    assert!(editor.shows("shut gate"));
}

#[test]
fn neither_a_strewn_prop_nor_its_twin_lands_in_water() {
    let mut editor = Editor::on_square(80, json!({"lakes": [{"x": 60, "z": 40, "radius": 8}]}));
    editor.click("Symmetry");
    editor.click("Left–right");
    editor.click("Strew tool");
    editor.drag(&[(20, 10), (20, 40), (20, 70)]);
    let landscape = &editor.app().shown().unwrap().landscape;
    let props = landscape.map.all::<kinds::prop::Prop>();
    let grounds: Vec<_> = props.map(|(_, prop)| landscape.terrain.class(prop.centre.cell())).collect();
    assert!(grounds.len() > 4 && grounds.iter().all(|&class| class == Some(Class::Ground)), "{grounds:?}");
}
