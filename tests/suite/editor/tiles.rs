//! Selecting painted ground, and painting with it.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton};
use hillwright_testkit::{at, drawn};
use serde_json::json;

use super::{CONTROL, Editor};

fn on(picture: &str) -> Editor {
    Editor::on(&drawn(picture).to_string())
}

#[test]
fn ground_is_selected_dragged_nudged_flipped_turned_and_deleted() {
    let mut editor = on("Xm.... !..b.. ...... ......");
    editor.key(Key::A);
    editor.drag(&[(0, 0), (1, 1)]);
    editor.drag(&[(0, 0), (3, 1)]);
    editor.assert_drawn("...... ...Xm. ...!.. ......");
    editor.key(Key::ArrowRight);
    editor.assert_drawn("...... ...bXm ....!. ......");
    editor.press(Modifiers::SHIFT, Key::H);
    editor.assert_drawn("...... ...bmX .....! ......");
    editor.key(Key::Z);
    editor.assert_drawn("...... ...b.m ....!X ......");
    editor.key(Key::Delete);
    editor.assert_drawn("...... ...b.. ...... ......");
    assert_eq!(editor.app().history(), ["Move ground", "Move ground", "Mirror ground", "Turn ground", "Delete ground"]);
}

#[test]
fn like_cells_are_selected_with_or_without_what_stands_on_them() {
    let mut json = drawn("mm..m. m..... ......");
    json["spawns"] = json!([{"type": "archer", "x": 1, "z": 0}]);
    let mut editor = Editor::on(&json.to_string());
    editor.press(Modifiers::SHIFT, Key::A);
    editor.tap((0, 1));
    assert!(editor.shows("3 cells of ground"));
    editor.key(Key::ArrowDown);
    editor.assert_drawn("....m. mm.... m.....");
    editor.key(Key::ArrowUp);
    editor.click("With elements");
    editor.drag_with(&[(4, 0)], PointerButton::Primary, Modifiers::SHIFT);
    editor.key(Key::ArrowRight);
    editor.assert_drawn(".mm..m .m.... ......");
    assert_eq!(editor.json("/spawns/0"), json!({"type": "archer", "x": 2, "z": 0}));
}

#[test]
fn ground_is_cut_and_pasted_into_another_map() {
    let mut editor = on("Xmb... .!.... ......");
    editor.key(Key::A);
    editor.drag(&[(0, 0), (2, 2)]);
    editor.harness.event(Event::Cut);
    editor.harness.step();
    let [OutputCommand::CopyText(copied)] = &editor.harness.output().platform_output.commands.clone()[..] else {
        panic!("nothing was copied")
    };
    editor.assert_drawn("...... ...... ......");
    let mut other = on("..... ..... ##### .....");
    other.hover(other.app().on_screen([2.0, 1.5].into()));
    other.harness.event(Event::Paste(copied.clone()));
    other.settle();
    other.key(Key::ArrowUp);
    other.assert_drawn(".Xmb. ..!.. ##### .....");
}

#[test]
fn a_selection_becomes_a_brush_that_stamps_and_tiles() {
    let mut editor = on("Xm..... b...... ....... ....... .......");
    editor.key(Key::A);
    editor.drag(&[(0, 0), (1, 1)]);
    editor.press(CONTROL, Key::B);
    editor.tap((4, 0));
    editor.press(Modifiers::SHIFT, Key::V);
    editor.click("Rectangle tool");
    editor.drag(&[(0, 3), (4, 4)]);
    editor.assert_drawn("Xm..Xm. b...b.. ....... b.b.b.. XmXmX..");
}

#[test]
fn chips_are_found_by_the_command_palette_and_kept_on_keys() {
    let mut editor = on("....");
    editor.command("crag snow");
    editor.tap((0, 0));
    editor.command("hexagram 51");
    editor.tap((1, 0));
    editor.key(Key::Num6);
    editor.tap((2, 0));
    editor.assert_drawn("XmX.");
}

#[test]
fn flags_have_every_ground_tool() {
    let mut editor = on("...... ...... ...... ......");
    editor.press(Modifiers::SHIFT, Key::N);
    editor.click("Line tool");
    editor.drag(&[(3, 0), (3, 3)]);
    editor.click("Fill tool");
    editor.tap((5, 1));
    editor.click("Eraser tool");
    editor.tap((5, 3));
    assert_eq!(editor.json("/no_pass_human"), json!([[0, 3, 5], [1, 3, 5], [2, 3, 5], [3, 3, 4]]));
    assert!(!editor.map().painting.hexagrams.contains(at(3, 0)));
}
