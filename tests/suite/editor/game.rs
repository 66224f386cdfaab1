//! Export to My Maps, playtests, the catalog and the target, in the window.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use hillwright_engine::game::my_maps;
use hillwright_engine::map::Target;
use hillwright_testkit::*;
use serde_json::json;

use super::{CONTROL, Editor};
use crate::game::{create_stand_in_game, read_record};

fn create_new_skirmish() -> Editor {
    let mut editor = Editor::on_square(40, json!({}));
    editor.press(CONTROL, Key::N);
    editor.click("Create");
    editor
}

#[test]
fn a_new_map_is_exported_to_my_maps_and_replaced_only_on_request() {
    let mut editor = create_new_skirmish();
    editor.command("Export to My Maps");
    editor.enter("Name in the game", "First duel");
    let installed = editor.folder.join("my_maps/map-First duel.json");
    assert_eq!((my_maps::find_violations(&open(&installed)), &*open(&installed).name), (vec![], "First duel"));

    fs::write(&installed, "kept").unwrap();
    editor.command("Export to My Maps");
    editor.enter("Name in the game", "First duel");
    assert!(editor.shows("which will be replaced") && fs::read(&installed).unwrap() == b"kept");
    editor.click("Replace");
    assert_eq!(open(&installed).name, "First duel");
}

#[test]
fn the_export_names_the_condition_that_fails() {
    let mut editor = Editor::on_square(40, json!({"name": "Alone", "structures": [barracks(10, 10, 1)]}));
    editor.command("Export to My Maps");
    editor.key(Key::Enter);
    assert!(editor.shows("for 1 player, and needs them for two") && !editor.folder.join("my_maps").exists());
}

#[test]
fn a_playtest_asks_for_the_game_once_and_plays_unsaved_changes_as_the_chosen_player() {
    let mut editor = create_new_skirmish();
    let game = create_stand_in_game(&editor.folder);
    let arguments = game.with_file_name("arguments.txt");
    let wait_for_game = |editor: &mut Editor| {
        editor.wait_until("the game to start", |_| arguments.exists());
        fs::remove_file(&arguments).unwrap();
        parse(&read_record(&game, "played.json"))
    };
    editor.key(Key::F5);
    editor.give_path(game.to_str().unwrap());
    assert_eq!(wait_for_game(&mut editor).text(), editor.map().text());

    editor.type_into("Name", "Still being typed");
    editor.key(Key::F5);
    assert_eq!(wait_for_game(&mut editor).name, "Still being typed");

    editor.command("Playtest as player 2");
    assert_eq!(wait_for_game(&mut editor).bases().next().unwrap().0.player.unwrap().0, 2);
    assert!(editor.shows("with you as player 2"));

    fs::write(game.with_file_name("fail"), "").unwrap();
    editor.key(Key::F5);
    editor.wait_until("the error", |editor| editor.shows("OpenGL 3.3 is required"));
    assert!(!editor.shows("The game has started"));
    editor.click("Close");
    fs::remove_file(&game).unwrap();
    editor.key(Key::F5);
    assert!(editor.shows("there is no such file"));
}

#[test]
fn the_maps_catalog_fills_the_palette_and_is_reloaded_when_it_changes() {
    let mut editor = Editor::on_square(40, json!({}));
    let write_catalog = |editor: &Editor, name: &str| {
        fs::write(editor.folder.join("own.json"), json!({"troops": {name: {"profile": "light"}}}).to_string()).unwrap()
    };
    write_catalog(&editor, "slime");
    editor.enter("Catalog file", "own.json");
    editor.click("Slime");
    editor.tap((20, 20));
    assert_eq!((editor.json("/spawns/0/type"), editor.loose_ends()), (json!("slime"), vec![]));
    write_catalog(&editor, "bat");
    editor.wait_until("the reload", |editor| editor.loose_ends() == ["error[empty-shape] spawns[0].type"]);
}

#[test]
fn a_style_is_chosen_from_the_list_of_its_type() {
    let mut editor = Editor::on_square(40, json!({"structures": [{"type": "marketplace", "x": 20, "z": 20}]}));
    editor.tap((20, 20));
    editor.click("Style");
    assert!(!editor.shows("tenement"));
    editor.click("fountain");
    assert_eq!(editor.json("/structures/0/style"), "fountain");
}

#[test]
fn map_settings_switch_the_target_which_brings_its_tools_forward() {
    let mut editor = Editor::on_square(40, json!({}));
    assert!(editor.shows("Path hill tool") && !editor.shows("Brush tool"));
    editor.press(CONTROL, Key::Comma);
    editor.click("Made for");
    editor.click("custom");
    assert_eq!(editor.map().target, Target::Custom);
    assert!(editor.shows("Brush tool") && !editor.shows("Path hill tool"));
}

#[test]
fn symmetry_is_saved_with_the_map() {
    let mut editor = Editor::on_square(41, json!({}));
    editor.command("Left–right");
    editor.press(CONTROL, Key::S);
    let mut reopened = Editor::on(&editor.on_disk("map.json"));
    reopened.key(Key::S);
    reopened.tap((5, 20));
    assert_eq!(reopened.json("/spawns/1/x"), 35);
}

#[test]
fn keys_work_while_a_line_is_half_placed() {
    let mut editor = Editor::on_square(40, json!({"rivers": [{"start": [20, 0], "end": [20, 39]}]}));
    editor.enter("Name", "Unsaved");
    editor.key(Key::J);
    editor.tap((14, 20));
    editor.press(CONTROL, Key::S);
    assert_eq!(parse(&editor.on_disk("map.json")).name, "Unsaved");
    editor.tap((26, 20));
    assert!(editor.json("/bridges/0").is_object());

    // Undo takes back the first point, and not the finished bridge.
    editor.tap((14, 5));
    editor.press(CONTROL, Key::Z);
    editor.tap((14, 35));
    editor.key(Key::Delete);
    assert!(editor.shows("First finish the line"));
    editor.key(Key::S);
    editor.tap((5, 5));
    assert_eq!((editor.json("/bridges").as_array().unwrap().len(), editor.json("/spawns/0/x")), (1, json!(5)));
}

#[test]
fn a_click_is_not_lost_when_frames_are_slow_and_a_field_has_the_focus() {
    let mut editor = Editor::built(&square(40, json!({})).to_string(), Harness::builder());
    editor.type_into("Name", "Typed");
    let pos = editor.node("Resize…").rect().center();
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    editor.harness.input_mut().events.extend([Event::PointerMoved(pos), button(true), button(false)]);
    (0..4).for_each(|_| editor.step_after(2.0));
    editor.settle();
    assert!(editor.map().name == "Typed" && editor.shows("Resize the map"));
}

#[test]
fn a_big_endian_heightmap_is_imported_with_its_byte_order() {
    let mut editor = Editor::on_square(32, json!({}));
    fs::copy(data("harm/big_endian.raw"), editor.folder.join("heights.raw")).unwrap();
    editor.command("Heightmap…");
    editor.give_path("heights.raw");
    editor.click("Lay it under this map");
    assert_eq!(editor.json("/heightmap/byte_order"), "big");
}
