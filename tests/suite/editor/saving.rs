//! Saved means saved: slopes, typed text, the files that a map names, and recovery.

use std::fs;

use egui::{Key, Modifiers, PointerButton, vec2};
use hillwright_testkit::{data, drawn, harmful};
use serde_json::{Value, json};

use super::{CONTROL, Editor};

const CART: &str = "save_as/maps/units.set";

/// On a map that names `units.set`, with the Slopes tab open.
fn with_cart() -> Editor {
    let mut editor = Editor::on(&harmful("save_as/maps/a.json"));
    fs::write(editor.folder.join("units.set"), harmful(CART)).unwrap();
    editor.click("Slopes tab");
    editor.wait_until("the profiles", |editor| editor.shows("cart"));
    editor
}

fn is_marked_unsaved(editor: &Editor) -> bool {
    editor.app().title().starts_with('•')
}

fn nudge(editor: &mut Editor) {
    editor.tap((5, 5));
    editor.key(Key::ArrowRight);
}

#[test]
fn slope_edits_are_steps_of_the_one_history_and_are_saved_with_the_map() {
    let mut editor = with_cart();
    nudge(&mut editor);
    editor.enter("Down, 0° to 6°", "3");
    assert_eq!(editor.app().history(), ["Move archer", "Set slopes of cart"]);
    editor.press(CONTROL, Key::Z);
    editor.press(CONTROL, Key::S);
    assert!(editor.on_disk("map.json").contains("\"x\": 6") && editor.on_disk("units.set") == harmful(CART));

    editor.press(CONTROL, Key::Y);
    assert!(is_marked_unsaved(&editor) && editor.shows("unsaved slopes"));
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("Saved map.json and units.set.") && !is_marked_unsaved(&editor));
    assert!(editor.on_disk("units.set").contains("{Height 3 0 0"));
    editor.press(CONTROL, Key::Z);
    editor.press(CONTROL, Key::S);
    assert!(editor.on_disk("units.set").contains("{Height 0 0 0"));
}

#[test]
fn dragging_a_bar_is_one_step_and_escape_drops_it() {
    let mut editor = with_cart();
    let plot = editor.node("Slope tables").rect();
    let way = [0.6, 0.4, 0.2, 0.1].map(|height| plot.lerp_inside(vec2(0.2, height)));
    editor.hold(&way, PointerButton::Primary, Modifiers::NONE);
    editor.key(Key::Escape);
    editor.button(way[3], PointerButton::Primary, false, Modifiers::NONE);
    editor.settle();
    assert!(!is_marked_unsaved(&editor));
    editor.drag_on_screen(&way, PointerButton::Primary, Modifiers::NONE);
    editor.click("Revert slopes");
    assert!(!is_marked_unsaved(&editor));
    editor.press(CONTROL, Key::Z);
    assert!(is_marked_unsaved(&editor) && editor.app().history() == ["Set slopes of cart"]);
}

#[test]
fn slope_edits_stay_with_their_file_when_another_is_used() {
    let mut editor = with_cart();
    editor.enter("Down, 0° to 6°", "3");
    fs::write(editor.folder.join("other.set"), harmful(CART)).unwrap();
    editor.command("use a pather.set");
    editor.give_path("other.set");
    editor.press(CONTROL, Key::S);
    assert!(editor.on_disk("other.set") == harmful(CART) && editor.on_disk("units.set").contains("{Height 3"));
}

#[test]
fn a_save_says_what_it_leaves_and_does_not_let_the_window_close_on_it() {
    let mut editor = Editor::on_square(40, json!({"spawns": [{"type": "wolf", "x": 37, "z": 3}]}));
    editor.click("Slopes tab");
    editor.enter("Down, 0° to 6°", "3");
    editor.double_tap((37, 3));
    editor.type_into("JSON text", "{\"half\": ");
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("The edited slopes are not saved") && editor.shows("JSON window is not saved"));
    assert!(is_marked_unsaved(&editor));
    editor.press(CONTROL, Key::Q);
    editor.click("Save");
    assert!(editor.shows("Not all is saved"));
}

#[test]
fn enter_does_not_save_a_map_with_errors() {
    let mut editor = Editor::on(&drawn("S.^.").to_string());
    editor.press(CONTROL, Key::A);
    editor.key(Key::ArrowRight);
    editor.press(CONTROL, Key::S);
    editor.key(Key::Enter);
    assert!(editor.shows("Save anyway") && is_marked_unsaved(&editor));
}

#[test]
fn save_as_into_another_folder_keeps_the_pather_set_even_after_an_undo() {
    let mut editor = with_cart();
    fs::create_dir(editor.folder.join("copies")).unwrap();
    nudge(&mut editor);
    editor.press(CONTROL | Modifiers::SHIFT, Key::S);
    editor.give_path("copies/b.json");
    let saved = |editor: &Editor| serde_json::from_str::<Value>(&editor.on_disk("copies/b.json")).unwrap();
    assert_eq!(saved(&editor)["pather"], "../units.set");
    editor.press(CONTROL, Key::Z);
    editor.press(CONTROL, Key::Z);
    assert!(editor.shows("cart") && !editor.shows("cannot be read"));
    editor.press(CONTROL, Key::S);
    assert_eq!([&saved(&editor)["pather"], &saved(&editor)["spawns"][0]["x"]], [&json!("../units.set"), &json!(5)]);
}

#[test]
fn watching_outlives_the_folder_being_deleted_and_made_again() {
    let root = tempfile::tempdir().unwrap();
    let check_out = |name: &str| {
        fs::create_dir_all(root.path().join("game/maps")).unwrap();
        fs::write(root.path().join("game/maps/a.json"), json!({"name": name, "terrain": []}).to_string()).unwrap();
    };
    check_out("first");
    let mut editor = Editor::in_folder(root.path(), Some("game/maps/a.json"));
    for name in ["second", "third"] {
        fs::remove_dir_all(root.path().join("game")).unwrap();
        editor.wait_until("the loss", is_marked_unsaved);
        check_out(name);
        editor.wait_until("the reload", |editor| editor.map().name == name && !is_marked_unsaved(editor));
    }
}

#[test]
fn recovery_brings_back_the_pather_set_in_use_and_its_edits() {
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("units.set");
    fs::write(&file, harmful(CART)).unwrap();
    let mut editor = Editor::on_square(20, json!({}));
    editor.command("use a pather.set");
    editor.enter("Path", file.to_str().unwrap());
    editor.click("Slopes tab");
    editor.enter("Down, 0° to 6°", "3");
    let folder = editor.crash();

    let mut next = Editor::in_folder(folder.path(), None);
    next.click("Recover");
    next.click("Slopes tab");
    assert!(next.shows("cart"));
    next.press(CONTROL, Key::S);
    assert!(fs::read_to_string(file).unwrap().contains("{Height 3"));
}

fn with_recovery_file(contents: &str) -> (Editor, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/recovery")).unwrap();
    fs::write(folder.path().join("data/recovery/1.json"), contents).unwrap();
    fs::copy(data("released/0.1.0/data/hill-presets.json"), folder.path().join("data/hill-presets.json")).unwrap();
    (Editor::in_folder(folder.path(), None), folder)
}

#[test]
fn the_work_and_presets_of_the_first_release_come_back() {
    let released = fs::read_to_string(data("released/0.1.0/data/recovery/10996-431a0b46.json")).unwrap();
    let (mut editor, _folder) = with_recovery_file(&released);
    editor.click("Recover");
    assert_eq!(editor.map().text(), serde_json::from_str::<Value>(&released).unwrap()["text"]);
    editor.click("Horseshoe tool");
    editor.tap((80, 90));
    assert_eq!(editor.json("/terrain/1/entrances"), json!([{"x": 88, "z": 90}]));

    let unfinished = r#""typed":[[[{"Key":"terrain"},{"Index":0}],"{\"half\""]],"tables":{"light":[[3,0,0,0,0,0,0,0,0,0,0,0,0,0,0],null]}"#;
    let (mut editor, _folder) = with_recovery_file(&released.replace(r#""typed":[],"tables":{}"#, unfinished));
    editor.click("Recover");
    editor.key(Key::Q);
    [(110, 2), (114, 2)].into_iter().for_each(|cell| editor.tap(cell));
    assert!(editor.shows("{\"half\"") && editor.shows("light: length 4.0, cost 16.0"));
}

#[test]
fn a_recovery_file_that_cannot_be_read_is_reported_and_kept() {
    for (contents, cause) in [("{\"text\": \"{", "it is damaged"), ("{\"version\": 99}", "needs a newer Hillwright")] {
        let (mut editor, _folder) = with_recovery_file(contents);
        assert!(editor.shows(cause) && editor.shows("1.json"));
        editor.click("Ask next time");
        assert_eq!(editor.on_disk("data/recovery/1.json"), contents);
    }
}

#[test]
fn after_saving_slopes_as_another_file_undo_and_redo_spare_the_first() {
    let mut editor = with_cart();
    editor.enter("Down, 0° to 6°", "3");
    editor.click("Save slopes as…");
    editor.give_path("copy.set");
    for key in [Key::Z, Key::Z, Key::Y, Key::Y, Key::S] {
        editor.press(CONTROL, key);
    }
    assert!(editor.on_disk("units.set") == harmful(CART) && editor.on_disk("copy.set").contains("{Height 3"));
}

#[test]
fn a_save_does_not_apply_typed_text_over_what_was_done_on_the_map_since() {
    let mut editor = Editor::on_square(40, json!({"spawns": [{"type": "wolf", "x": 37, "z": 3}]}));
    editor.double_tap((37, 3));
    editor.type_into("JSON text", r#"{"type": "sheep", "x": 37, "z": 3}"#);
    editor.drag(&[(37, 3), (33, 3)]);
    editor.key(Key::Delete);
    editor.press(CONTROL, Key::Z);
    editor.press(CONTROL, Key::S);
    assert!(editor.json("/spawns/0/x") == 33 && editor.shows("JSON window is not saved"));
}

#[test]
fn an_undo_reaches_every_mod_that_its_edit_did_though_a_save_has_parted_them() {
    let mut editor = Editor::on_square(40, json!({}));
    fs::write(editor.folder.join("units.set"), harmful("mod_frozen.set")).unwrap();
    editor.command("use a pather.set");
    editor.give_path("units.set");
    editor.click("Slopes tab");
    editor.enter("Down, 30° to 36°", "1.7");
    for (key, copies) in [(Key::S, 2), (Key::Z, 0), (Key::Y, 2)] {
        editor.press(CONTROL, key);
        editor.press(CONTROL, Key::S);
        assert_eq!(editor.on_disk("units.set").matches("1.7").count(), copies, "{}", editor.on_disk("units.set"));
    }
}
