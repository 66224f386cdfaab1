//! The Advice, Tactics and Compare tabs, the ruler and the second-best route.

use egui::Key;
use egui_kittest::kittest::Queryable;
use hillwright_testkit::*;
use serde_json::json;

use super::{CONTROL, Editor};
use crate::tactics::two_rooms;

#[test]
fn the_tactics_tab_follows_the_map_and_the_widest_choke() {
    let mut editor = Editor::on(&two_rooms().to_string());
    editor.click("Tactics tab");
    editor.rest();
    assert!(editor.shows("Fair: ") && editor.shows("Player 2, territory: 50%"));
    assert!(editor.shows(", 6, 1, 6"));
    editor.click_starting("Between 1 and 2");
    editor.drag(&[(70, 20), (50, 20)]);
    editor.rest();
    assert!(editor.shows("Uneven: player 2 is first to"));
    editor.node("Widest choke").focus();
    editor.harness.run();
    editor
        .harness
        .query_all_by(|node| node.role() == egui::accesskit::Role::SpinButton && node.numeric_value() == Some(30.0))
        .next()
        .unwrap()
        .focus();
    editor.settle();
    editor.in_one_frame([egui::Event::Text("5".into())]);
    editor.key(Key::Enter);
    assert!(editor.shows("open ground"));
    assert_eq!(editor.node("Overlay").value().as_deref(), Some("Regions and chokes"));
}

#[test]
fn advice_waits_for_the_hand_to_rest_and_is_fixed_or_accepted_apart_from_the_loose_ends() {
    let mut editor = Editor::on(&std::fs::read_to_string(data("verdicts/entrance_far_away.json")).unwrap());
    editor.rest();
    editor.click("Advice (1) tab");
    editor.click_starting("Guess: Move entrance to");
    editor.rest();
    assert!(editor.shows("No advice."));

    editor.press(CONTROL, Key::Z);
    editor.rest();
    editor.click("Accept: far-entrance");
    editor.enter("Why", "An old causeway.");
    editor.rest();
    assert!(editor.shows("accepted: An old causeway.") && editor.loose_ends().is_empty());
    editor.click("Reopen: far-entrance");
    editor.rest();
    editor.press(CONTROL, Key::S);
    assert_eq!(editor.on_disk("map.json"), editor.map().text());

    editor.command("river");
    editor.tap((60, 10));
    editor.hover(editor.screen((60, 40)));
    editor.harness.run_steps(60);
    assert!(editor.app().is_waiting_for_rest() && editor.shows("Advice (1) tab"));
    editor.tap((60, 40));
    editor.key(Key::Enter);
    editor.rest();
    assert!(editor.shows("Advice (3) tab"));
}

#[test]
fn the_compare_tab_holds_the_map_against_the_saved_one_a_file_and_itself_before_a_reload() {
    let mut editor = Editor::on(&two_rooms().to_string());
    editor.click("Compare tab");
    assert!(editor.shows("Nothing added, removed or changed"));
    editor.drag(&[(70, 20), (60, 20)]);
    assert!(
        editor.shows("changed barracks (structures[1]): x") && editor.shows("1 changed; 90 cells opened, 90 closed")
    );
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("Nothing added, removed or changed"));

    let one_base = with(two_rooms(), json!({"structures": [barracks(10, 20, 1)]})).to_string();
    std::fs::write(editor.folder.join("other.json"), &one_base).unwrap();
    editor.click("a file…");
    editor.give_path("other.json");
    assert!(editor.shows("added barracks (structures[1])"));

    std::fs::write(editor.folder.join("map.json"), &one_base).unwrap();
    editor.wait_until("the reload", |editor| editor.shows("removed barracks (structures[1])"));
    assert!(editor.shows("the map before the reload"));
}

#[test]
fn the_ruler_measures_by_a_drag_or_two_clicks_and_changes_nothing() {
    let mut editor = Editor::on(&json!({"grid": {"width": 40, "height": 40, "tile_size": 2}}).to_string());
    editor.press(egui::Modifiers::SHIFT, Key::Q);
    editor.drag(&[(5, 5), (8, 9)]);
    assert!(editor.shows("5.0 cells · 10.0 units · 3 east, 4 south"));
    editor.tap((30, 30));
    editor.tap((30, 20));
    assert!(editor.shows("10.0 cells · 20.0 units · 10 north") && editor.app().history().is_empty());
}

#[test]
fn the_route_tool_shows_a_second_best_route_or_says_that_there_is_none() {
    let mut editor = Editor::on(&two_rooms().to_string());
    editor.key(Key::Q);
    editor.tap((25, 12));
    editor.tap((55, 12));
    editor.click("Second-best route");
    assert!(editor.shows("There is no second way"));
    editor.command("no pass");
    editor.drag_with(&[(37, 30), (43, 30)], egui::PointerButton::Secondary, egui::Modifiers::NONE);
    assert!(editor.shows("light, second best: length"));
}
