//! Building a whole map with the mouse.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton};
use hillwright_engine::map::kinds::wall::Wall;
use hillwright_engine::terrain::{Bridge, Class, River};
use hillwright_testkit::{SHOWCASE, at};
use serde_json::{Value, json};

use super::{CONTROL, Editor};
use crate::command_line::hillwright;

fn three_spawns() -> Editor {
    let spawn = |x| json!({"type": "archer", "x": x, "z": 20});
    Editor::on_square(
        60,
        json!({"spawns": [spawn(10), spawn(20), spawn(30)], "world_props": [{"type": "tent", "x": 40, "z": 40}]}),
    )
}

fn columns(editor: &Editor) -> Value {
    editor.json("/spawns").as_array().unwrap().iter().map(|spawn| spawn["x"].clone()).collect()
}

#[test]
fn a_mirrored_two_player_map_is_built_from_new_and_passes_check() {
    let mut editor = Editor::on(SHOWCASE);
    editor.press(CONTROL, Key::N);
    editor.click("Empty");
    editor.type_into("Cells across", "121");
    editor.type_into("Cells down", "91");
    editor.click("Create");
    editor.click("Symmetry");
    editor.click("Left–right");
    let mut build = |tool: &str, strokes: &[&[(i32, i32)]]| {
        editor.click(&format!("{tool} tool"));
        strokes.iter().for_each(|stroke| editor.drag(stroke));
        editor.key(Key::Enter);
    };
    build("River", &[&[(60, 0)], &[(60, 40)], &[(60, 90)]]);
    build("Bridge", &[&[(54, 45), (66, 45)]]);
    build("Ridge", &[&[(28, 10)]]);
    build("Path hill", &[&[(30, 80)], &[(44, 78)], &[(48, 68)]]);
    build("Road", &[&[(22, 45)], &[(53, 45)]]);
    build("Wall", &[&[(22, 34)], &[(23, 56)]]);
    build("Gate", &[&[(23, 45)]]);
    build("Building", &[&[(10, 45)]]);
    build("Spawn", &[&[(16, 37)], &[(16, 53)]]);
    editor.key(Key::Escape);
    editor.press(CONTROL, Key::S);
    editor.give_path("duel");

    let checked = hillwright(&["check", editor.folder.join("duel.json").to_str().unwrap()]);
    assert_eq!((checked.status.code(), String::from_utf8_lossy(&checked.stdout)), (Some(0), "".into()));
    let map = editor.map();
    assert_eq!(
        [
            map.all::<River>().count(),
            map.all::<Bridge>().count(),
            map.hills().count(),
            map.all::<Wall>().count(),
            map.spawns().count()
        ],
        [1, 1, 4, 4, 4]
    );
    assert_eq!(editor.json("/spawns/1"), json!({"type": "spearman", "x": 104, "z": 37, "player_id": 2}));
    assert_eq!([editor.json("/structures/2/x"), editor.json("/structures/2/rotation")], [22, 90]);

    editor.press(Modifiers::ALT, Key::A);
    editor.rest();
    assert!(editor.shows("Fair: ") && editor.shows("Player 1, territory: 50%"));
}

#[test]
fn the_land_and_water_tools_place_with_a_click_and_size_with_a_drag() {
    let mut editor = Editor::on_square(100, json!({}));
    for (key, way) in [
        (Key::M, &[(20, 15), (34, 15)][..]),
        (Key::F, &[(70, 15)]),
        (Key::L, &[(20, 50), (28, 55)]),
        (Key::T, &[(50, 45)]),
        (Key::O, &[(70, 75), (82, 75)]),
    ] {
        editor.key(key);
        editor.drag(way);
    }
    editor.key(Key::Escape);
    let terrain = &editor.app().shown().unwrap().landscape.terrain.cells;
    assert_eq!(
        [at(20, 15), at(20, 50), at(50, 45), at(82, 75), at(70, 75)].map(|cell| terrain[cell].class),
        [Class::Mountain, Class::Water, Class::Wood, Class::Water, Class::Ground]
    );
    assert_eq!(
        (terrain[at(70, 15)].height, editor.json("/lakes/0")),
        (2.0, json!({"x": 20, "z": 50, "width": 16, "depth": 10}))
    );
}

#[test]
fn waypoints_are_added_moved_and_removed_by_their_handles() {
    let mut editor = Editor::on_square(60, json!({"roads": [{"start": [10, 30], "end": [50, 30]}]}));
    editor.tap((15, 30));
    editor.drag(&[(30, 30), (30, 20)]);
    editor.drag(&[(30, 20), (34, 14)]);
    editor.drag(&[(50, 30), (50, 40)]);
    assert_eq!(
        editor.json("/roads/0"),
        json!({"start": [10, 30], "end": [50, 40], "waypoints": [[10, 30], [34, 14], [50, 40]]})
    );
    editor.drag_with(&[(34, 14)], PointerButton::Secondary, Modifiers::NONE);
    editor.click("Remove this point");
    assert_eq!(editor.json("/roads/0/waypoints"), json!([[10, 30], [50, 40]]));
}

#[test]
fn a_box_and_shift_select_and_arrows_nudge_all_as_one_step() {
    let mut editor = three_spawns();
    editor.drag(&[(5, 15), (25, 25)]);
    editor.key(Key::ArrowRight);
    assert_eq!(columns(&editor), json!([11, 21, 30]));
    [(11, 20), (30, 20)]
        .into_iter()
        .for_each(|cell| editor.drag_with(&[cell], PointerButton::Primary, Modifiers::SHIFT));
    editor.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(columns(&editor), json!([11, 31, 40]));
    editor.press(CONTROL, Key::A);
    editor.key(Key::ArrowLeft);
    assert_eq!(
        (editor.json("/world_props/0/x"), editor.app().history().pop()),
        (json!(39), Some("Move 4 elements".into()))
    );
}

#[test]
fn snap_sets_the_step_of_a_drag() {
    let mut editor = three_spawns();
    editor.click("Snap");
    editor.click("4 cells");
    editor.drag(&[(30, 20), (37, 20)]);
    assert_eq!(columns(&editor), json!([10, 20, 38]));
}

#[test]
fn things_are_duplicated_and_copied_to_another_map_as_json() {
    let mut editor = three_spawns();
    editor.tap((40, 40));
    editor.press(CONTROL, Key::D);
    editor.harness.event(Event::Copy);
    editor.harness.step();
    let [OutputCommand::CopyText(copied)] = &editor.harness.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };

    let mut other = Editor::on_square(41, json!({"coord_system": "world"}));
    other.hover(other.screen((25, 15)));
    other.harness.event(Event::Paste(copied.clone()));
    other.settle();
    assert_eq!(
        (editor.json("/world_props/1/x"), other.json("/world_props")),
        (json!(44), json!([{"type": "tent", "x": 5, "z": -5}]))
    );
}

#[test]
fn the_outline_reorders_terrain_and_hides_and_locks_layers() {
    let hill = json!({"type": "hill", "x": 30, "z": 30, "radius": 12});
    let flat = json!({"type": "flat", "x": 30, "z": 30, "radius": 20});
    let mut editor = Editor::on_square(60, json!({"terrain": [hill, flat]}));
    let class = |editor: &Editor| editor.app().shown().unwrap().landscape.terrain.cells[at(33, 30)].class;
    editor.click("Outline tab");
    editor.click("Build terrain[0] later");
    assert_eq!((editor.json("/terrain"), class(&editor)), (json!([flat, hill]), Class::Crown));
    let [from, to] = ["hill (terrain[1])", "flat (terrain[0])"].map(|name| editor.node(name).rect());
    editor.drag_on_screen(
        &[from.center(), from.center_top(), to.center(), to.center_top() + egui::vec2(0.0, 2.0)],
        PointerButton::Primary,
        Modifiers::NONE,
    );
    assert_eq!((editor.json("/terrain"), class(&editor)), (json!([hill, flat]), Class::Ground));

    for [off, on] in [["Lock terrain", "Unlock terrain"], ["Hide terrain", "Show terrain"]] {
        editor.click(off);
        editor.drag(&[(30, 30), (40, 40)]);
        editor.click(on);
    }
    assert_eq!(editor.app().history().len(), 2);
}

#[test]
fn resize_keeps_the_anchor_and_warns_of_crossing_128_cells() {
    let mut editor = three_spawns();
    editor.click("Resize…");
    editor.type_into("Cells across", "130");
    editor.click("Anchor east");
    assert!(editor.shows("This crosses 128 cells"));
    editor.click("Resize");
    assert_eq!((columns(&editor), editor.json("/grid")), (json!([80, 90, 100]), json!({"width": 130, "height": 60})));
}

#[test]
fn the_maps_other_settings_have_a_json_window() {
    let mut editor = three_spawns();
    editor.command("map settings as json");
    assert_eq!(
        serde_json::from_str::<Value>(&editor.node("JSON text").value().unwrap()).unwrap(),
        json!({"grid": {"width": 60, "height": 60}})
    );
    editor.type_into("JSON text", r#"{"grid": {"width": 60, "height": 60}, "rain": {"enabled": true}}"#);
    editor.press(CONTROL, Key::Enter);
    assert_eq!((editor.json("/rain/enabled"), columns(&editor)), (json!(true), json!([10, 20, 30])));
}

#[test]
fn closing_a_list_neither_drops_the_tool_nor_places_anything() {
    let mut editor = three_spawns();
    editor.key(Key::U);
    editor.click("Kind");
    editor.key(Key::Escape);
    editor.click("Kind");
    editor.tap((50, 50));
    assert!(editor.app().history().is_empty());
    editor.tap((50, 50));
    assert_eq!(editor.app().history(), ["Place building"]);
}

#[test]
fn escape_closes_a_json_window_but_asks_about_typed_text() {
    let mut editor = three_spawns();
    editor.command("map settings as json");
    editor.key(Key::Escape);
    assert!(!editor.shows("The map follows as you type"));
    editor.command("map settings as json");
    editor.type_into("JSON text", "{");
    editor.key(Key::Escape);
    assert!(editor.shows("Discard the text"));
}

#[test]
fn turning_a_mask_key_by_key_does_not_wear_it_away() {
    let rows: Vec<_> = (26..=34).map(|z| [z, 18, 42]).collect();
    let mut editor =
        Editor::on_square(61, json!({"terrain": [{"type": "hill", "shape": "mask", "x": 30, "z": 30, "cells": rows}]}));
    let original = editor.map();
    editor.tap((30, 30));
    (0..6).for_each(|_| editor.key(Key::Z));
    assert_eq!(editor.json("/terrain/0/cells"), json!((18..=42).map(|z| [z, 26, 34]).collect::<Vec<_>>()));
    assert_eq!(editor.app().history().len(), 1);
    (6..24).for_each(|_| editor.key(Key::Z));
    assert_eq!(editor.map().text(), original.text());
}

#[test]
fn nothing_is_pasted_onto_a_locked_layer() {
    let mut editor = three_spawns();
    editor.click("Outline tab");
    editor.click("Lock terrain");
    editor.harness.event(Event::Paste(json!({"type": "hill", "x": 30, "z": 30, "radius": 8}).to_string()));
    editor.settle();
    assert!(editor.app().history().is_empty() && editor.shows("hidden or locked"));
    editor.key(Key::F4);
    assert!(editor.shows("hidden or locked"), "the notice shows over the 3D view too");
}

#[test]
fn the_history_opens_on_the_present_step() {
    let mut editor = three_spawns();
    editor.tap((40, 40));
    (0..15).for_each(|_| editor.key(Key::ArrowLeft));
    editor.click("History tab");
    assert!(editor.shows("Step 15:") && !editor.shows("Step 0:"));
}
