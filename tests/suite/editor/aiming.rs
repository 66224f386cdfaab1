//! A click or a key goes to what it is meant for, and to nothing else.

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use hillwright_testkit::mound;
use serde_json::{Value, json};

use super::{CONTROL, Editor};

fn archers(columns: &[i32]) -> Value {
    json!({"spawns": columns.iter().map(|x| json!({"type": "archer", "x": x, "z": 21})).collect::<Value>()})
}

#[test]
fn a_line_that_is_being_clicked_out_outlasts_a_choice_of_player() {
    let mut editor = Editor::on_square(60, json!({}));
    editor.key(Key::W);
    [(10, 10), (30, 10)].into_iter().for_each(|cell| editor.tap(cell));
    editor.click("Player");
    editor.click_starting("● Player 3");
    editor.key(Key::Enter);
    assert_eq!(editor.json("/structures/0/player_id"), 3);
}

#[test]
fn of_two_troops_under_the_pointer_the_nearer_is_taken() {
    let mut editor = Editor::on_square(200, archers(&[100, 102]));
    assert!(editor.screen((100, 21)).distance(editor.screen((102, 21))) < 7.0);
    editor.tap((100, 21));
    editor.key(Key::Delete);
    assert_eq!(editor.json("/spawns"), archers(&[102])["spawns"]);
}

#[test]
fn a_patrol_goes_to_the_troop_that_was_clicked_whatever_the_snap() {
    let mut editor = Editor::on_square(60, archers(&[21, 24]));
    editor.press(Modifiers::SHIFT, Key::P);
    editor.click("Snap");
    editor.click("8 cells");
    [(21, 21), (40, 40)].into_iter().for_each(|cell| editor.tap(cell));
    editor.key(Key::Enter);
    assert_ne!(editor.json("/spawns/0"), archers(&[21])["spawns"][0]);
    assert_eq!(editor.json("/spawns/1"), archers(&[24])["spawns"][0]);
}

#[test]
fn escape_in_a_field_or_a_window_leaves_the_selection_alone() {
    let mut editor = Editor::on_square(60, json!({"terrain": [mound(json!([]))]}));
    let is_selected = |editor: &Editor| editor.harness.query_all_by_label("Height").next().is_some();
    editor.tap((30, 30));
    editor.type_into("Height", "9");
    editor.key(Key::Escape);
    assert!(is_selected(&editor));
    editor.double_tap((30, 30));
    editor.type_into("Height", "9");
    editor.key(Key::Escape);
    assert!(editor.shows("JSON text"));
    editor.key(Key::Escape);
    assert!(is_selected(&editor) && !editor.shows("JSON text"));
    editor.key(Key::Escape);
    assert!(!is_selected(&editor));
}

#[test]
fn each_escape_closes_one_window_from_the_front() {
    let mut editor = Editor::on_square(60, json!({"terrain": [mound(json!([]))]}));
    editor.double_tap((30, 30));
    editor.press(CONTROL, Key::Comma);
    let open = |editor: &Editor| ["Edit as JSON…", "JSON text", "Height"].map(|label| editor.shows(label));
    for expected in [[false, true, true], [false, false, true], [false; 3]] {
        editor.key(Key::Escape);
        assert_eq!(open(&editor), expected);
    }
}

#[test]
fn a_window_that_asks_about_its_text_leaves_escape_to_the_map() {
    let mut editor = Editor::on_square(60, json!({"terrain": [mound(json!([]))]}));
    editor.double_tap((30, 30));
    editor.type_into("JSON text", "{");
    editor.key(Key::Escape);
    assert!(editor.shows("Discard the text") && editor.shows("Height"));
    editor.key(Key::Escape);
    assert!(editor.shows("Discard the text") && !editor.shows("Height"));
}

#[test]
fn a_file_is_chosen_from_the_list_under_a_typed_folder() {
    let mut editor = Editor::on_square(60, json!({}));
    std::fs::create_dir(editor.folder.join("drafts")).unwrap();
    std::fs::write(editor.folder.join("drafts/ford.json"), r#"{"name": "Ford", "grid": {}}"#).unwrap();
    editor.command("Open by typed path");
    editor.type_into("Path", editor.folder.clone().to_str().unwrap());
    for name in [" drafts", " ford.json"] {
        let entry = editor.reach(|label| label.ends_with(name)).unwrap();
        editor.drag_on_screen(&[entry], PointerButton::Primary, Modifiers::NONE);
    }
    editor.click("Open");
    assert_eq!(editor.map().name, "Ford");
}

#[test]
fn the_hill_brush_paints_the_hill_that_it_starts_on_and_not_a_selected_neighbour() {
    let hill = |x: i32| json!({"type": "hill", "x": x, "z": 30, "radius": 8, "height": 2});
    let mut editor = Editor::on_square(60, json!({"terrain": [hill(20), hill(37)]}));
    editor.tap((20, 30));
    editor.key(Key::B);
    editor.drag(&[(32, 30), (37, 42)]);
    assert_eq!((editor.json("/terrain/0"), editor.json("/terrain/1/shape")), (hill(20), json!("mask")));
}

#[test]
fn a_gate_that_swallows_its_wall_is_selected() {
    let wall = json!({"type": "wall_segment", "start": [28, 30], "end": [32, 30], "player_id": 1});
    let mut editor = Editor::on_square(60, json!({"structures": [wall]}));
    editor.key(Key::Y);
    editor.tap((30, 30));
    assert_eq!(editor.json("/structures").as_array().unwrap().len(), 1);
    editor.key(Key::Delete);
    assert_eq!(editor.json("/structures"), json!([]));
}

#[test]
fn news_is_shown_beside_a_standing_problem() {
    let mut editor = Editor::on_square(60, json!({"heightmap": {"file": "gone.png", "range": [0, 9]}}));
    editor.key(Key::F11);
    assert!(editor.shows("The heightmap cannot be read") && editor.shows("F11 brings the panels back."));
}

#[test]
fn the_legend_follows_the_overlay_while_a_preview_stands() {
    let mut editor = Editor::on_square(60, archers(&[9]));
    editor.key(Key::Num1);
    editor.hover(editor.screen((30, 30)));
    assert!(!editor.shows("Legend: band 1"));
    editor.press(Modifiers::ALT, Key::H);
    assert!(editor.shows("Legend: band 1"));
}

#[test]
fn the_compare_tab_gives_the_overlay_back_when_it_is_folded_away() {
    let mut editor = Editor::on_square(60, archers(&[9]));
    editor.click("Compare tab");
    assert!(editor.shows("Legend: opened"));
    editor.press(CONTROL, Key::J);
    assert!(!editor.shows("Legend: opened"));
}

#[test]
fn a_turn_that_changes_nothing_says_so_and_takes_back_no_step() {
    let mut editor = Editor::on_square(60, json!({"terrain": [{"type": "river", "x": 30, "z": 30, "radius": 9}]}));
    editor.tap((30, 30));
    [Key::ArrowRight, Key::Z, Key::Z].into_iter().for_each(|key| editor.key(key));
    assert!(editor.shows("turning it changes nothing"));
    assert_eq!((editor.app().history().len(), editor.json("/terrain/0/x")), (1, json!(31)));
}

#[test]
fn a_save_does_not_wait_for_a_line_that_is_being_clicked_out() {
    let mut editor = Editor::on_square(60, archers(&[9]));
    editor.tap((9, 21));
    [Key::ArrowRight, Key::W].into_iter().for_each(|key| editor.key(key));
    [(10, 10), (30, 10)].into_iter().for_each(|cell| editor.tap(cell));
    for label in ["Profile", "heavy", "File"] {
        editor.click(label);
    }
    editor.click("Save");
    assert_eq!(editor.on_disk("map.json"), editor.map().text());
}
