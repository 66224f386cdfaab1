//! From New to a map that the game will play.

use egui::{Key, Modifiers, PointerButton};
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::terrain::{Bridge, Road};
use hillwright_testkit::{SHOWCASE, barracks};
use serde_json::{Value, json};

use super::{CONTROL, Editor};
use crate::command_line::hillwright;

fn column(editor: &Editor, list: &str, key: &str) -> Value {
    editor.json(list).as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn a_four_player_map_is_built_from_new_and_draws_no_remark() {
    let mut editor = Editor::on(SHOWCASE);
    editor.press(CONTROL, Key::N);
    editor.click("4 seats");
    editor.click("Create");
    editor.click("Symmetry");
    editor.click("Quarter turns");
    let mut build = |key: (Modifiers, Key), strokes: &[&[(i32, i32)]]| {
        editor.press(key.0, key.1);
        strokes.iter().for_each(|stroke| editor.drag(stroke));
        editor.key(Key::Enter);
    };
    let plain = |key| (Modifiers::NONE, key);
    build((Modifiers::SHIFT, Key::Y), &[&[(10, 10), (54, 54)]]);
    build(plain(Key::O), &[&[(100, 100), (128, 100)]]);
    build(plain(Key::Num1), &[&[(100, 50)]]);
    build(plain(Key::D), &[&[(66, 34)], &[(100, 100)]]);
    build(plain(Key::T), &[&[(100, 12)]]);
    editor.key(Key::Escape);
    editor.press(CONTROL, Key::Comma);
    editor.enter("Description", "Four towns round an island.");
    editor.press(CONTROL, Key::S);
    editor.give_path("four");

    let checked = hillwright(&["check", "--advice", editor.folder.join("four.json").to_str().unwrap()]);
    assert_eq!((checked.status.code(), String::from_utf8_lossy(&checked.stdout)), (Some(0), "".into()));
    let map = editor.map();
    let counts = [map.seats().len(), map.hills().count(), map.all::<WallGate>().count(), map.all::<Bridge>().count()];
    assert_eq!(counts, [4, 4, 8, 4]);
    assert!(map.all::<WallGate>().all(|(gate, _)| {
        map.bases().any(|(base, _)| base.player == gate.player && base.centre.distance(gate.centre) < 40.0)
    }));
}

#[test]
fn a_road_and_its_bridge_are_one_step_and_shift_draws_straight() {
    let keys = json!({"rivers": [{"start": [50, 0], "end": [50, 80], "width": 6}], "lakes": [{"x": 25, "z": 40, "width": 16, "depth": 16}]});
    let mut editor = Editor::on_square(81, keys);
    editor.key(Key::D);
    editor.tap((8, 40));
    editor.hover(editor.screen((72, 40)));
    let shown = editor.app().shown().unwrap().map().clone();
    assert!(shown.all::<Road>().next().unwrap().1.course.len() > 4 && shown.all::<Bridge>().count() == 1);
    editor.double_tap((72, 40));
    assert_eq!((editor.map().text(), editor.app().history()), (shown.text(), vec!["Place road".to_owned()]));
    editor.press(CONTROL, Key::Z);
    editor.tap((8, 40));
    editor.drag_with(&[(40, 40)], PointerButton::Primary, Modifiers::SHIFT);
    editor.key(Key::Enter);
    assert_eq!(editor.json("/roads/0/waypoints"), json!([[8, 40], [40, 40]]));
    editor.command("reroute all");
    assert!(editor.map().all::<Road>().next().unwrap().1.course.len() > 2);
}

#[test]
fn the_settings_form_writes_each_kind_of_value_and_has_the_json_a_click_away() {
    let mut editor = Editor::on_square(60, json!({}));
    editor.click("Map settings…");
    editor.click("Mission only");
    editor.click("Starting resources");
    editor.enter("Gold", "300");
    editor.click("Victory");
    editor.click("Won by");
    editor.click("survive_time");
    editor.click("temple");
    assert!(editor.node("spikes").rect().bottom() <= editor.node("Structures to hold").rect().top());
    let written = ["/skirmish_hidden", "/starting_resources", "/victory"].map(|pointer| editor.json(pointer));
    assert_eq!(
        written,
        [json!(true), json!({"gold": 300}), json!({"type": "survive_time", "key_structures": ["barracks", "temple"]})]
    );
    editor.click("General");
    editor.click("Fog zones");
    editor.click("Add to the fog zones");
    editor.enter("Density", "0.2");
    assert_eq!(editor.json("/fog_zones"), json!([{"x": 30, "z": 30, "density": 0.2}]));
    editor.click("Edit as JSON…");
    assert!(editor.node("JSON text").value().unwrap().contains("survive_time"));
}

#[test]
fn the_inspector_sets_a_shared_field_of_all_that_is_selected_in_one_step() {
    let archer = json!({"type": "archer", "x": 40, "z": 40, "player_id": 2});
    let mut editor = Editor::on_square(60, json!({"structures": [barracks(15, 15, 1)], "spawns": [archer, archer]}));
    editor.press(CONTROL, Key::A);
    assert!(editor.shows("mixed"));
    editor.enter("Player", "2");
    editor.click("Nation");
    editor.click("carthage");
    assert_eq!(
        [column(&editor, "/structures", "player_id"), column(&editor, "/spawns", "nation")],
        [json!([2]), json!(["carthage", "carthage"])]
    );
    assert_eq!(editor.app().history(), ["Set player of 3 elements", "Set nation of 3 elements"]);
}

#[test]
fn twins_follow_a_drag_and_a_handle_only_while_symmetry_is_on() {
    let mut editor = Editor::on_square(101, json!({"lakes": [{"x": 20, "z": 20, "width": 16, "depth": 10}]}));
    editor.command("make symmetric");
    editor.click("By");
    editor.click("Both axes");
    assert_eq!((editor.app().shown().unwrap().map().elements.len(), editor.map().elements.len()), (4, 1));
    editor.click("Make symmetric");
    editor.drag(&[(20, 20), (30, 20)]);
    assert_eq!(column(&editor, "/lakes", "x"), json!([30, 70, 70, 30]));
    let handle = editor.screen((22, 20)) - egui::vec2(12.0, 0.0);
    editor.drag_on_screen(
        &[handle, handle - (editor.screen((2, 0)) - editor.screen((0, 0)))],
        PointerButton::Primary,
        Modifiers::NONE,
    );
    assert_eq!(column(&editor, "/lakes", "width"), json!([20, 20, 20, 20]));
    editor.command("no symmetry");
    editor.key(Key::ArrowLeft);
    assert_eq!(column(&editor, "/lakes", "x"), json!([29, 70, 70, 30]));
}

#[test]
fn a_selection_is_saved_as_a_stamp_that_another_editor_places() {
    let archer = |x| json!({"type": "archer", "x": x, "z": 10, "player_id": 4});
    let mut first = Editor::on_square(60, json!({"spawns": [archer(10), archer(20)]}));
    first.press(CONTROL, Key::A);
    first.command("save as a stamp");
    first.enter("Stamp name", "Picket");
    let mut second = Editor::in_folder(&first.folder, Some("map.json"));
    second.press(Modifiers::SHIFT, Key::S);
    second.click("Picket");
    second.drag(&[(40, 40), (40, 50)]);
    assert_eq!(
        [column(&second, "/spawns", "z"), column(&second, "/spawns", "player_id")],
        [json!([10, 10, 35, 45]), json!([4, 4, 1, 1])]
    );
}
