//! Every command acts on the map as the one before it left it.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use hillwright_testkit::{for_cases, harmful};
use serde_json::json;

use super::{CONTROL, Editor};

fn press(modifiers: Modifiers, key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![Event::ModifiersChanged(modifiers), event(true), event(false), Event::ModifiersChanged(Modifiers::NONE)]
}

fn keys(keys: &[Key]) -> Vec<Event> {
    keys.iter().flat_map(|&key| press(Modifiers::NONE, key)).collect()
}

fn click(pos: Pos2) -> Vec<Event> {
    let event =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    vec![Event::PointerMoved(pos), event(true), event(false)]
}

#[test]
fn two_nudges_and_two_deletes_in_one_frame_remove_only_the_selected_hill() {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    editor.tap((20, 20));
    editor.in_one_frame(keys(&[Key::ArrowRight, Key::ArrowRight, Key::Delete, Key::Delete]));
    assert_eq!(editor.app().history(), ["Move A", "Move A", "Delete A"]);
    editor.press(CONTROL, Key::Z);
    assert_eq!(editor.json("/terrain/0/x"), 22);
}

#[test]
fn a_slow_frame_does_not_tear_a_double_click_in_two() {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    let hill = editor.screen((20, 20));
    let now = editor.harness.ctx.input(|input| input.time);
    for later in [5.0, 5.6] {
        editor.harness.input_mut().time = Some(now + later);
        editor.harness.input_mut().events.extend(click(hill));
        editor.harness.step();
    }
    editor.harness.step();
    editor.harness.input_mut().time = None;
    editor.settle();
    assert!(editor.shows("The map follows as you type"));
}

#[test]
fn a_save_holds_what_came_before_it_and_not_what_came_after() {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    editor.tap((20, 20));
    editor.in_one_frame([keys(&[Key::ArrowRight]), press(CONTROL, Key::S), keys(&[Key::ArrowDown])].concat());
    assert!(editor.on_disk("map.json").contains("\"x\": 21, \"z\": 20") && editor.json("/terrain/0/z") == 21);
}

#[test]
fn a_prompt_gets_what_is_typed_just_behind_its_key() {
    let mut editor = Editor::on(&harmful("three_hills.json"));
    editor.in_one_frame(
        [press(CONTROL, Key::K), vec![Event::Text("select all".into())], keys(&[Key::Enter, Key::Delete])].concat(),
    );
    assert_eq!(editor.app().history(), ["Delete 4 elements"]);
}

#[test]
fn commands_give_the_same_text_in_one_frame_as_in_many() {
    let edits = std::cell::Cell::new(0);
    for_cases(10, |random| {
        let [mut at_once, mut one_by_one] = [(); 2].map(|()| Editor::on(&harmful("three_hills.json")));
        // Never twice in one place, which would be a double click only when it is quick.
        let mut places = vec![(20, 20), (50, 50), (80, 80), (5, 90), (22, 24), (52, 46), (70, 20), (30, 70), (84, 80)];
        let plain = [Key::ArrowRight, Key::ArrowUp, Key::Delete, Key::Z, Key::V, Key::V, Key::S, Key::Num5, Key::B];
        let mut command = || match random.u8(0..10) {
            0..4 => keys(&[random.choice(plain).unwrap()]),
            4..7 => press(CONTROL, random.choice([Key::A, Key::A, Key::D, Key::M, Key::Z, Key::Y]).unwrap()),
            7 => random.choice([vec![Event::Cut], press(Modifiers::SHIFT, Key::ArrowLeft)]).unwrap(),
            _ if places.is_empty() => vec![Event::Paste(r#"{"type": "wolf"}"#.into())],
            _ => click(at_once.screen(places.swap_remove(random.usize(0..places.len())))),
        };
        let commands: Vec<Vec<Event>> = (0..24).map(|_| command()).collect();
        at_once.in_one_frame(commands.concat());
        for command in commands {
            one_by_one.in_one_frame(command);
        }
        assert_eq!(at_once.app().history(), one_by_one.app().history());
        assert_eq!(at_once.map().text(), one_by_one.map().text());
        edits.set(edits.get() + at_once.app().history().len());
    });
    assert!(edits.get() > 40, "only {edits:?} edits were made");
}

#[test]
fn nudging_spawns_that_read_the_same_keeps_each_selected() {
    let wolf = |x: i32| json!({"type": "wolf", "x": x, "z": 10});
    let mut editor = Editor::on_square(40, json!({"spawns": [wolf(10), wolf(10), wolf(11), wolf(12)]}));
    editor.press(CONTROL, Key::A);
    editor.in_one_frame(keys(&[Key::ArrowRight; 3]));
    assert_eq!(editor.json("/spawns"), json!([wolf(13), wolf(13), wolf(14), wolf(15)]));
}

#[test]
fn a_json_window_stays_with_its_element_when_another_comes_to_read_as_it_did_and_through_undo() {
    let wolf = |x: i32| json!({"type": "wolf", "x": x, "z": 3});
    let mut editor = Editor::on_square(40, json!({"spawns": [wolf(36), wolf(37)]}));
    editor.double_tap((37, 3));
    editor.type_into("JSON text", r#"{"type": "sheep"}"#);
    editor.tap((30, 1));
    editor.press(CONTROL, Key::A);
    editor.key(Key::ArrowRight);
    editor.key(Key::Delete);
    assert!(editor.shows("The element is gone"));
    editor.press(CONTROL, Key::Z);
    editor.click("Apply");
    assert_eq!(editor.json("/spawns"), json!([wolf(37), {"type": "sheep"}]));
}
