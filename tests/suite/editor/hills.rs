//! Placing hills, and editing them by JSON, projection, handle and field.

use egui::{Key, Modifiers, PointerButton, vec2};
use hillwright_testkit::{at, changed_lines};
use serde_json::{Value, json};

use super::{CONTROL, Editor};

fn ridge() -> Value {
    json!({"type": "hill", "shape": "corridor", "x": 40, "z": 40, "width": 36, "depth": 10, "height": 3, "entrances": [{"x": 40, "z": 47}]})
}

fn with_ridge() -> Editor {
    Editor::on_square(80, json!({"terrain": [ridge()]}))
}

fn shown_height(editor: &Editor) -> f32 {
    editor.app().shown().unwrap().landscape.standing_height(at(30, 40)).unwrap()
}

#[test]
fn each_preset_shows_a_ghost_and_is_placed_with_a_click() {
    let mut editor = Editor::on_square(120, json!({}));
    let presets = [
        ("Ridge", "corridor", (25, 10)),
        ("Boomerang", "arc", (20, 45)),
        ("Elbow", "elbow", (90, 25)),
        ("Ring", "ring", (30, 88)),
        ("Mound", "blob", (90, 85)),
    ];
    for (index, (name, shape, cell)) in presets.into_iter().enumerate() {
        editor.click(&format!("{name} tool"));
        editor.hover(editor.screen(cell));
        assert_eq!(
            (editor.app().shown().unwrap().map().hills().count(), editor.map().hills().count()),
            (index + 1, index)
        );
        editor.tap(cell);
        let hill = editor.json(&format!("/terrain/{index}"));
        assert_eq!([&hill["shape"], &hill["x"], &hill["z"]], [&json!(shape), &json!(cell.0), &json!(cell.1)]);
    }
    editor.key(Key::Escape);
    assert_eq!((editor.loose_ends(), editor.app().history().len()), (vec![], 5));
}

#[test]
fn double_clicking_a_hill_edits_its_json_with_a_live_preview_and_one_undo_step() {
    let mut editor = with_ridge();
    let before = editor.map();
    editor.double_tap((30, 40));
    let text = editor.node("JSON text").value().unwrap();
    editor.type_into("JSON text", &text.replace("\"height\": 3", "\"height\": 2"));
    assert_eq!((shown_height(&editor), editor.map().text()), (2.0, before.text()));

    editor.click("Apply");
    assert_eq!(
        changed_lines(before.text(), editor.map().text()),
        (vec!["      \"height\": 3,\n"], vec!["      \"height\": 2,\n"])
    );
    editor.click("Close");
    editor.press(CONTROL, Key::Z);
    assert_eq!((shown_height(&editor), editor.map().text(), editor.shows("JSON text")), (3.0, before.text(), false));
}

#[test]
fn invalid_json_is_neither_applied_nor_thrown_away() {
    let mut editor = with_ridge();
    editor.double_tap((30, 40));
    editor.type_into("JSON text", "{\n\"type\": \"hill\"\n\"x\": 1}");
    assert!(editor.shows("Line 2: expected comma"));
    editor.click("Apply");
    editor.click("Close");
    assert!(editor.app().history().is_empty() && editor.shows("\"x\": 1}"));
    editor.press(CONTROL, Key::Q);
    assert!(editor.shows("A JSON window holds text that has not been applied."));
    editor.click("Cancel");
    editor.click("Discard the text");
    assert!(!editor.shows("JSON text"));
}

#[test]
fn typed_json_follows_its_element_when_an_earlier_one_is_deleted() {
    let mut editor = Editor::on_square(
        80,
        json!({"spawns": [{"type": "archer", "x": 70, "z": 5}, {"type": "healer", "x": 70, "z": 12}]}),
    );
    editor.double_tap((70, 12));
    editor.type_into("JSON text", r#"{"type": "builder", "x": 70, "z": 12}"#);
    editor.tap((70, 5));
    editor.key(Key::Delete);
    editor.click("Apply");
    assert_eq!(editor.json("/spawns"), json!([{"type": "builder", "x": 70, "z": 12}]));
}

#[test]
fn the_projection_paints_a_mask_and_an_entrance_a_stroke_at_a_time() {
    let mut editor = with_ridge();
    editor.double_tap((30, 40));
    let footprint = editor.app().shown().unwrap().hills().next().unwrap().2.body.footprint.clone();
    let middle = editor.node("Projection").rect().center();
    editor.drag_on_screen(
        &[middle + vec2(-60.0, -10.0), middle + vec2(-60.0, -50.0)],
        PointerButton::Primary,
        Modifiers::NONE,
    );
    let cells = editor.map().hills().next().unwrap().1.body.cells.clone();
    assert!(
        editor.json("/terrain/0/shape") == "mask"
            && footprint.erased(&cells).is_empty()
            && cells.count() > footprint.count() + 20
    );
    assert!(editor.node("JSON text").value().unwrap().contains("\"cells\""));

    let entrances = |editor: &Editor| editor.json("/terrain/0/entrances").as_array().unwrap().len();
    let before = entrances(&editor);
    editor.click("Entrances");
    editor.drag_on_screen(&[middle + vec2(50.0, -38.0)], PointerButton::Primary, Modifiers::NONE);
    assert_eq!(entrances(&editor), before + 1);
    assert_eq!(editor.app().history(), ["Paint body of corridor hill", "Paint entrances of mask hill"]);
    assert_eq!(editor.loose_ends(), [""; 0]);

    editor.press(CONTROL, Key::S);
    assert_eq!(hillwright_testkit::parse(&editor.on_disk("map.json")).hills().next().unwrap().1.body.cells, cells);
    (0..2).for_each(|_| editor.press(CONTROL, Key::Z));
    assert_eq!(editor.json("/terrain/0"), ridge());
}

#[test]
fn a_hill_is_painted_straight_on_the_map() {
    let mut editor = Editor::on_square(80, json!({}));
    editor.key(Key::H);
    editor.drag(&[(30, 30), (50, 30), (50, 35), (30, 35)]);
    editor.drag(&[(50, 35), (50, 50)]);
    editor.drag_with(&[(30, 26)], PointerButton::Secondary, Modifiers::NONE);
    editor.key(Key::E);
    editor.tap((40, 40));
    let map = editor.map();
    let [(_, hill)] = map.hills().collect::<Vec<_>>()[..] else { panic!("one hill, and not one for each stroke") };
    assert_eq!([at(40, 30), at(50, 50), at(30, 28)].map(|cell| hill.body.cells.contains(cell)), [true, true, false]);
    assert_eq!((hill.entrances.len(), editor.loose_ends()), (2, vec![]));
}

#[test]
fn dragging_moves_a_hill_with_its_entrance_and_escape_drops_the_drag() {
    let mut editor = with_ridge();
    editor.hold(&[editor.screen((30, 40)), editor.screen((30, 20))], PointerButton::Primary, Modifiers::NONE);
    editor.settle();
    assert_eq!(shown_height(&editor), 0.0);
    editor.key(Key::Escape);
    editor.button(editor.screen((30, 20)), PointerButton::Primary, false, Modifiers::NONE);
    editor.settle();
    assert_eq!((shown_height(&editor), editor.app().history().len()), (3.0, 0));

    editor.drag(&[(30, 40), (32, 35), (35, 30)]);
    assert_eq!(
        (editor.json("/terrain/0/x"), editor.json("/terrain/0/entrances")),
        (json!(45), json!([{"x": 45, "z": 37}]))
    );
    editor.drag(&[(45, 37), (40, 23)]);
    assert_eq!(
        (editor.json("/terrain/0/x"), editor.json("/terrain/0/entrances")),
        (json!(45), json!([{"x": 40, "z": 23}]))
    );
    editor.key(Key::Delete);
    assert_eq!(
        editor.app().history(),
        ["Move corridor hill", "Drag entrance of corridor hill", "Delete corridor hill"]
    );
}

#[test]
fn the_inspector_sets_fields_and_tells_the_height_that_the_game_builds() {
    let mut editor = Editor::on_square(128, json!({"terrain": [ridge()]}));
    editor.tap((30, 40));
    assert!(editor.shows("built 8.4 high"));
    editor.enter("Height", "2");
    editor.enter("X", "50");
    assert!(editor.shows("built 5.6 high"));
    assert_eq!(editor.json("/terrain/0/entrances/0/x"), 50);

    let field = editor.node("Width").rect().center();
    editor.drag_on_screen(
        &[field, field + vec2(20.0, 0.0), field + vec2(40.0, 0.0)],
        PointerButton::Primary,
        Modifiers::NONE,
    );
    assert!(editor.json("/terrain/0/width").as_f64().unwrap() > 40.0);
    assert_eq!(editor.app().history().len(), 3);
}

#[test]
fn a_hill_saved_as_a_preset_is_there_the_next_time() {
    let mut editor = with_ridge();
    editor.tap((30, 40));
    editor.command("save as a preset");
    editor.enter("Preset name", "Mine");
    let mut next = Editor::in_folder(&editor.folder, Some("map.json"));
    next.click("Mine tool");
    next.tap((40, 15));
    assert_eq!(
        next.json("/terrain/1"),
        hillwright_testkit::with(ridge(), json!({"z": 15, "entrances": [{"x": 40, "z": 22}]}))
    );
}

#[test]
fn a_picture_becomes_a_mask_hill_or_an_underlay() {
    let mut editor = Editor::on_square(80, json!({}));
    let picture = image::GrayImage::from_fn(80, 40, |x, _| image::Luma([if x < 40 { 20 } else { 200 }]));
    picture.save(editor.folder.join("plan.png")).unwrap();
    let shown_cells =
        |editor: &Editor| editor.app().shown().unwrap().map().hills().next().unwrap().1.body.cells.count();
    editor.command("picture as a hill");
    editor.give_path("plan.png");
    assert_eq!((shown_cells(&editor), editor.map().elements.len()), (400, 0));
    editor.enter("Threshold", "220");
    editor.click("Add the hill");
    assert_eq!((shown_cells(&editor), editor.map().elements.len()), (800, 1));

    editor.command("picture to trace");
    editor.give_path("plan.png");
    editor.click("Remove the traced picture");
    assert!(!editor.shows("Tracing"));
}

#[test]
fn a_number_being_typed_goes_to_its_own_hill_whatever_comes_next() {
    let other = hillwright_testkit::with(ridge(), json!({"z": 15, "entrances": [{"x": 40, "z": 22}]}));
    let mut editor = Editor::on_square(80, json!({"terrain": [ridge(), other]}));
    editor.tap((30, 40));
    editor.type_into("Height", "2");
    editor.tap((30, 15));
    assert_eq!([editor.json("/terrain/0/height"), editor.json("/terrain/1/height")], [2, 3]);
    editor.type_into("Height", "2.5");
    editor.press(CONTROL, Key::S);
    assert!(editor.on_disk("map.json").contains("\"height\": 2.5"));
}

#[test]
fn the_map_can_be_edited_and_saved_while_typed_json_is_previewed() {
    let mut editor =
        Editor::on_square(80, json!({"terrain": [ridge()], "spawns": [{"type": "archer", "x": 75, "z": 25}]}));
    editor.double_tap((30, 40));
    editor.type_into("JSON text", &ridge().to_string().replace("\"height\":3", "\"height\":2"));
    editor.drag(&[(75, 25), (70, 25)]);
    assert!(editor.json("/terrain/0/height") == 3 && shown_height(&editor) == 2.0 && editor.shows("unsaved"));
    editor.press(CONTROL, Key::S);
    assert!(editor.json("/spawns/0/x") == 70 && editor.json("/terrain/0/height") == 2);
    assert!(editor.on_disk("map.json") == editor.map().text() && !editor.app().title().starts_with('•'));
}

#[test]
fn with_symmetry_a_stroke_reaches_the_twin_and_no_other_hill() {
    let mound = |x: i32, radius: i32| json!({"type": "hill", "x": x, "z": 30, "radius": radius});
    let mut editor = Editor::on_square(121, json!({"terrain": [mound(90, 20), mound(90, 8), mound(30, 8)]}));
    editor.command("symmetry left");
    editor.key(Key::B);
    editor.drag(&[(30, 30), (30, 45)]);
    let map = editor.map();
    let cells: Vec<_> = map.hills().map(|(_, hill)| &hill.body.cells).collect();
    assert!(cells[0].is_empty() && cells[1].contains(at(90, 45)) && cells[1].count() == cells[2].count());
}

#[test]
fn the_projection_says_what_the_first_stroke_will_change_and_twins_get_the_same_fit() {
    let mound = |x: i32, gate: i32| json!({"type": "hill", "x": x, "z": 80, "width": 50, "depth": 40, "entrances": [{"x": gate, "z": 80}]});
    let mut editor = Editor::on_square(161, json!({"terrain": [mound(35, 62), mound(125, 98)]}));
    editor.command("symmetry left");
    editor.tap((35, 80));
    editor.wait_until("the forecast", |editor| editor.shows("A stroke makes it a mask: crown"));
    editor.key(Key::B);
    editor.drag(&[(35, 80), (35, 104)]);
    assert!(editor.shows("This hill is a mask") && editor.loose_ends().is_empty());
    let cells = &editor.app().shown().unwrap().landscape.terrain.cells;
    assert!(editor.json("/terrain/0/entrances/1").is_object());
    assert!(cells.area().cells().all(|cell| cells[cell].class == cells[at(160 - cell.x, cell.z)].class));
}
