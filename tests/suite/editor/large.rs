//! Maps and texts so large that they are dealt with off the UI thread, or a page at a time.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use hillwright_testkit::{at, square};
use serde_json::{Value, json};

use super::{CONTROL, Editor};

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn click(pos: Pos2, button: PointerButton) -> Vec<Event> {
    let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    vec![Event::PointerMoved(pos), event(true), event(false)]
}

#[test]
fn strokes_undo_and_save_that_come_in_one_rush_are_done_in_order_on_a_large_map() {
    let text = large(json!({}));
    let mut editor = Editor::on(&text);
    editor.key(Key::G);
    let clicks = [8, 16, 24].into_iter().flat_map(|x| click(editor.screen((x, 20)), PointerButton::Primary));
    let rush: Vec<Event> = clicks.chain([Key::Z, Key::Z, Key::Y, Key::S].map(|own| key(CONTROL, own))).collect();
    editor.in_one_frame(rush);
    editor.settle();
    let saved = hillwright_testkit::parse(&editor.on_disk("map.json"));
    assert_eq!([8, 16, 24].map(|x| saved.painting.hexagrams.contains(at(x, 20))), [true, true, false]);
    (0..2).for_each(|_| editor.press(CONTROL, Key::Z));
    assert_eq!(editor.map().text(), text);
}

/// With the JSON of a mask of many pages open.
fn on_long_json() -> (Editor, Value) {
    let cells: Vec<[i32; 2]> = (0..70 * 70).map(|index| [10 + index % 70, 10 + index / 70]).collect();
    let hill = json!({"type": "hill", "shape": "mask", "x": 45, "z": 45, "cells": cells, "height": 3});
    let mut editor = Editor::on(&square(90, json!({"terrain": [hill]})).to_string());
    editor.double_tap((45, 45));
    (editor, hill)
}

fn page(editor: &Editor) -> String {
    editor.node("JSON text").value().unwrap()
}

#[test]
fn a_long_json_text_is_typed_in_a_page_at_a_time_and_applied_whole() {
    let (mut editor, hill) = on_long_json();
    assert!(page(&editor).starts_with("{\"type\"") && !page(&editor).contains("height"));
    editor.click("Last");
    let last = page(&editor);
    editor.type_into("JSON text", &last.replace("\"height\":3", "\"height\":"));
    assert!(editor.shows("Line 1: unexpected close brace"));
    editor.click("First");
    editor.click("To the error");
    assert!(page(&editor).contains("height"));
    editor.type_into("JSON text", &last.replace("\"height\":3", "\"height\":5"));
    editor.press(CONTROL, Key::Enter);
    assert_eq!(editor.json("/terrain/0"), hillwright_testkit::with(hill, json!({"height": 5})));
}

#[test]
fn a_page_keeps_its_own_words_and_the_keyboard_whatever_is_typed_in_it() {
    let (mut editor, hill) = on_long_json();
    editor.click("Next");
    let second = page(&editor);
    editor.type_into("JSON text", " ");
    editor.click("Next");
    editor.click("Back");
    assert_eq!(page(&editor), " ");
    editor.type_into("JSON text", &(second + &" ".repeat(20_000)));
    assert!(editor.node("JSON text").is_focused() && page(&editor).len() < 20_000);
    editor.press(CONTROL, Key::Enter);
    assert_eq!((editor.json("/terrain/0"), editor.app().history().len()), (hill, 1));
}

fn large(keys: Value) -> String {
    square(40, hillwright_testkit::with(keys, json!({"description": "long ".repeat(60_000)}))).to_string()
}

#[test]
fn a_save_just_behind_fix_all_holds_the_fixes() {
    let mut editor = Editor::on(&large(json!({"hexagrams": [[5, 5, 5, 53]]})));
    editor.in_one_frame([key(CONTROL | Modifiers::SHIFT, Key::F), key(CONTROL, Key::S)]);
    assert!(hillwright_testkit::parse(&editor.on_disk("map.json")).painting.is_empty());
}

#[test]
fn two_clicks_on_one_spot_in_one_frame_both_count() {
    let mut editor = Editor::on(&large(json!({})));
    editor.key(Key::G);
    let clicks =
        [PointerButton::Primary, PointerButton::Secondary].map(|button| click(editor.screen((20, 20)), button));
    editor.in_one_frame(clicks.concat());
    assert!(editor.app().history().len() == 2 && editor.map().painting.is_empty());
}

#[test]
fn turns_and_copies_are_made_on_a_large_map_as_on_a_small_one() {
    let mut editor = Editor::on(&large(json!({"world_props": [{"type": "tent", "x": 20, "z": 20}]})));
    editor.tap((20, 20));
    editor.in_one_frame(
        [[key(Modifiers::NONE, Key::Z), key(Modifiers::NONE, Key::Z)], [Key::D; 2].map(|own| key(CONTROL, own))]
            .concat(),
    );
    assert_eq!(editor.app().history(), ["Turn tent", "Duplicate tent", "Duplicate tent"]);
    let last = editor.json("/world_props/2");
    assert_eq!((&last["x"], last["rotation"].as_f64().unwrap().abs().to_degrees().round()), (&json!(28), 30.0));
}
