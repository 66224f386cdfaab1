//! Hexagrams, flags, and the loose ends that they raise.

use egui::{Event, Key, Modifiers, PointerButton};
use hillwright_testkit::{at, drawn};
use serde_json::json;

use super::{CONTROL, Editor};

const RAMP: &str = "53 Wind over Stone: ramp up";

#[test]
fn a_dead_ramp_stops_the_save_until_it_is_mended() {
    let mut editor = Editor::on_square(30, json!({}));
    let before = editor.on_disk("map.json");
    editor.click(RAMP);
    editor.tap((10, 10));
    assert!(editor.shows("Loose ends (1 error)") && editor.app().title().starts_with("• map.json"));
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("The map has errors") && editor.on_disk("map.json") == before);

    editor.click("Show");
    editor.click("52 Mountain over Stone: level +1, plateau");
    editor.tap((11, 10));
    editor.press(CONTROL, Key::S);
    assert!(editor.on_disk("map.json").contains("[10, 10, 10, 53], [10, 11, 11, 52]"));
    assert_eq!(editor.app().title(), "map.json – Hillwright");
}

#[test]
fn the_save_prompt_can_fix_or_save_anyway() {
    let mut editor = Editor::on_square(30, json!({"hexagrams": [[3, 3, 3, 53]]}));
    editor.click(RAMP);
    editor.tap((10, 10));
    editor.press(CONTROL, Key::S);
    editor.click("Fix: Clear ramp");
    editor.click("Save anyway");
    assert_eq!(
        hillwright_testkit::parse(&editor.on_disk("map.json")).painting.hexagrams.cells().collect::<Vec<_>>(),
        [at(3, 3)]
    );
}

#[test]
fn every_ground_tool_paints_its_own_way() {
    let mut editor = Editor::on(&drawn("........ ........ ........ ........ ........").to_string());
    editor.click("Rectangle tool");
    editor.drag(&[(0, 0), (5, 4), (2, 1)]);
    editor.click("Line tool");
    editor.click_starting("26 ");
    editor.drag(&[(4, 0), (7, 2), (4, 4)]);
    editor.click("Fill tool");
    editor.click_starting("51 ");
    editor.tap((6, 2));
    editor.click("Eraser tool");
    editor.drag(&[(7, 0), (7, 4)]);
    editor.click("Pick tool");
    editor.tap((0, 0));
    editor.drag(&[(0, 4), (2, 4)]);
    editor.drag_with(&[(1, 4)], PointerButton::Secondary, Modifiers::NONE);
    editor.click("No pass");
    editor.tap((3, 3));
    editor.assert_drawn("###.Xmm. ###.Xmm. ....Xmm. ...!Xmm. #.#.Xmm.");
    assert_eq!(editor.app().history().len(), 7);
}

#[test]
fn the_palette_is_searched_and_a_mix_spares_a_plateau() {
    let mut editor = Editor::on(&drawn("#... .... ....").to_string());
    editor.click("Ground tab");
    editor.enter("Search hexagrams", "wind lake ramp");
    editor.tap((1, 0));
    editor.click("Mix");
    editor.click("Meadow");
    editor.click("Rectangle tool");
    editor.drag(&[(0, 0), (3, 2)]);
    let painted = editor.map().painting.hexagrams.clone();
    assert_eq!((painted.count(), painted.get(at(0, 0)), painted.get(at(1, 0))), (12, Some(52), Some(61)));
    editor.click("Mix");
    editor.click("No mix");
    editor.tap((3, 2));
    assert_eq!(editor.map().painting.hexagrams.get(at(3, 2)), Some(61));
}

#[test]
fn two_clicks_within_one_slow_frame_both_count() {
    let mut editor = Editor::on(&drawn(".....").to_string());
    editor.key(Key::G);
    for (pos, pressed) in
        [(1, true), (1, false), (3, true), (3, false)].map(|(x, pressed)| (editor.screen((x, 0)), pressed))
    {
        editor.harness.input_mut().events.push(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    editor.settle();
    editor.assert_drawn(".#.#.");
}

#[test]
fn a_loose_end_is_gone_to_previewed_and_fixed_and_fix_all_is_one_step() {
    let mut editor =
        Editor::on_square(200, json!({"hexagrams": [[20, 30, 30, 53], [90, 9, 9, 53], [150, 150, 150, 52]]}));
    editor.click_starting("no-ramp");
    assert!(editor.screen((150, 150)).distance(editor.node("Map").rect().center()) < 1.0);

    editor.hover(editor.node("Fix: Clear ramp").rect().center());
    assert_eq!((editor.loose_ends().len(), editor.app().history().len()), (2, 0));
    editor.click("Fix: Clear ramp");
    editor.click("Fix all");
    assert_eq!(
        (editor.loose_ends(), editor.app().history()),
        (vec![], vec!["Clear ramp".to_owned(), "Fix 2 loose ends".to_owned()])
    );

    editor.click("History tab");
    editor.click("Step 0: As opened");
    assert_eq!(editor.map().text(), editor.on_disk("map.json"));
    editor.click("Step 2: Fix 2 loose ends");
    assert_eq!(editor.loose_ends(), [""; 0]);
}
