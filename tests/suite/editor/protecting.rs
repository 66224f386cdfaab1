//! Locks, and fixes that are only guesses.

use egui::{Key, Modifiers, PointerButton};
use hillwright_testkit::harmful;
use serde_json::json;

use super::{CONTROL, Editor};

fn with_locked_terrain() -> Editor {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    editor.tap((80, 80));
    editor.click("Outline tab");
    editor.click("Lock terrain");
    editor
}

#[test]
fn a_locked_layer_takes_nothing_from_the_context_menu_the_outline_or_resize() {
    let mut editor = with_locked_terrain();
    editor.drag_with(&[(70, 70)], PointerButton::Secondary, Modifiers::NONE);
    editor.click("Add an entrance here");
    assert!(editor.shows("The Terrain layer is hidden or locked"));

    editor.command("resize");
    editor.enter("Cells across", "120");
    assert!(editor.shows("The Terrain layer is hidden or locked"));

    let row = editor.node("A (terrain[0])").rect().center();
    editor.hold(&[row], PointerButton::Primary, Modifiers::NONE);
    for pressed in [false, true, false] {
        editor.button(row, PointerButton::Primary, pressed, Modifiers::NONE);
    }
    editor.settle();
    editor.type_into("JSON text", r#"{"type": "mountain"}"#);
    editor.click("Apply");
    assert!(editor.shows("Not applied. The Terrain layer") && editor.shows(r#"{"type": "mountain"}"#));
    assert_eq!(editor.map().text(), harmful("three_hills.json"));
}

#[test]
fn a_second_turn_does_not_take_back_the_first_from_what_has_been_locked_since() {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    editor.press(CONTROL, Key::A);
    editor.key(Key::Z);
    let turned = editor.json("/terrain");
    editor.click("Outline tab");
    editor.click("Lock terrain");
    editor.key(Key::Z);
    assert_eq!(editor.json("/terrain"), turned);
}

#[test]
fn a_change_on_disk_gets_past_a_lock() {
    let mut editor = with_locked_terrain();
    std::fs::write(editor.folder.join("map.json"), harmful("three_hills.json").replace("\"B\"", "\"D\"")).unwrap();
    editor.wait_until("the reload", |editor| editor.json("/terrain/1/id") == "D");
}

#[test]
fn fix_all_makes_the_sure_fixes_on_open_layers_and_leaves_each_guess_its_own_button() {
    let terrain = json!([{"type": "montain", "x": 30, "z": 30}]);
    let spawns = json!([{"type": "archr", "x": 3, "z": 3}, {"type": "wolv", "x": 5, "z": 3}]);
    let mut editor = Editor::on_square(60, json!({"terrain": terrain, "spawns": spawns}));
    editor.click("Outline tab");
    editor.click("Lock terrain");
    editor.press(CONTROL | Modifiers::SHIFT, Key::F);
    assert!(editor.shows("Fixed 1 loose end. The list offers a guess for 1."));
    assert_eq!(
        ["/terrain/0/type", "/spawns/0/type", "/spawns/1/type"].map(|at| editor.json(at)),
        ["montain", "archer", "wolv"]
    );
    editor.click("Guess: Write \"wolf\"");
    assert_eq!(editor.json("/spawns/1/type"), "wolf");
}
