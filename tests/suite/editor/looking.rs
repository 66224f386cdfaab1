//! The view, overlays, routes, slopes and 3D: all that changes no map.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use hillwright_testkit::{SHOWCASE, drawn, with};
use serde_json::json;

use super::Editor;

fn steep_ramp() -> Editor {
    let picture = "......###### .....^###### .....^###### .....^###### ......###### ......######";
    Editor::on(&with(drawn(picture), json!({"level_height": 1.7})).to_string())
}

fn choose_profile(editor: &mut Editor, name: &str) {
    editor.click("Profile");
    editor.click(name);
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_the_middle_button_pans() {
    let mut editor = Editor::on(SHOWCASE);
    let pointer = editor.screen((30, 30));
    let other = editor.screen((40, 30));
    editor.hover(pointer);
    editor.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, 300.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    });
    editor.settle();
    assert!(editor.screen((30, 30)).distance(pointer) < 0.1 && editor.screen((40, 30)).x > other.x + 10.0);
    editor.drag_on_screen(
        &[pointer, pointer + vec2(10.0, 0.0), pointer + vec2(40.0, 20.0)],
        PointerButton::Middle,
        Modifiers::NONE,
    );
    assert!(editor.screen((30, 30)).distance(pointer + vec2(40.0, 20.0)) < 0.1);
    editor.key(Key::Home);
    assert_eq!(editor.screen((40, 30)), other);
}

#[test]
fn the_status_bar_describes_the_cell_for_the_chosen_profile() {
    let mut editor = steep_ramp();
    editor.hover(editor.screen((5, 2)));
    assert!(editor.shows("x 5  z 2  ·  ground  ·  ䷴ Wind over Stone: ramp rising east  ·  height 0.9  ·  slope 40° (band 6)  ·  light: walkable"));
    choose_profile(&mut editor, "vehicle");
    editor.hover(editor.screen((5, 1)));
    assert!(editor.shows("vehicle: too narrow for this unit"));
}

#[test]
fn a_route_is_clicked_out_dragged_and_compared() {
    let mut editor = steep_ramp();
    editor.key(Key::Q);
    editor.tap((1, 2));
    editor.tap((9, 2));
    editor.click("Compare with");
    editor.type_into("Search: Compare with", "veh");
    assert!(!editor.shows("Compare infantry"));
    editor.click("Compare vehicle");
    editor.key(Key::Escape);
    assert!(
        editor.shows("light: length 8.0, cost 8.0")
            && editor.shows(
                "vehicle: no route: it gets as near as (4, 2); the step to (5, 2) is too steep to climb, at 40°"
            )
    );
    editor.drag(&[(1, 2), (10, 2)]);
    editor.drag(&[(9, 2), (2, 2)]);
    assert!(editor.shows("vehicle: length 8.0, cost 8.3") && editor.shows("Elevation profile"));
}

#[test]
fn reach_and_flow_start_from_a_clicked_cell_and_differ_on_a_one_way_slope() {
    let mut editor = steep_ramp();
    choose_profile(&mut editor, "vehicle");
    for (key, has_cost) in [(Key::R, false), (Key::G, true)] {
        editor.press(Modifiers::ALT, key);
        editor.tap((2, 2));
        editor.hover(editor.screen((10, 2)));
        assert_eq!(editor.shows("cost 8.3"), has_cost);
    }
}

#[test]
fn line_of_fire_answers_for_two_points_and_their_heights() {
    let mut editor = Editor::on(&with(drawn("....#.... ........."), json!({"level_height": 3})).to_string());
    editor.press(Modifiers::ALT, Key::L);
    editor.tap((0, 0));
    editor.drag_with(&[(8, 0)], PointerButton::Primary, Modifiers::SHIFT);
    assert!(editor.shows("The ground hides the target.") && editor.shows("Ray over the ground"));
    editor.enter("Eye height", "6");
    assert!(editor.shows("The target is in sight."));
}

#[test]
fn an_edited_slope_table_moves_the_route_at_once_and_is_saved_as_a_pather_set() {
    let mut editor = steep_ramp();
    choose_profile(&mut editor, "vehicle");
    editor.key(Key::Q);
    [(1, 2), (9, 2)].into_iter().for_each(|cell| editor.tap(cell));
    editor.click("Slopes tab");
    editor.enter("Up, 36° to 42°", "2");
    let plot = editor.node("Slope tables").rect();
    editor.drag_on_screen(
        &[plot.lerp_inside(vec2(0.99, 0.5)), plot.lerp_inside(vec2(0.99, 0.0))],
        PointerButton::Primary,
        Modifiers::NONE,
    );
    editor.click("Route tab");
    assert!(editor.shows("vehicle: length 8.0, cost 10.0"));

    editor.click("Slopes tab");
    editor.click("Save slopes");
    editor.give_path("units.set");
    let expected = include_str!("../../../presets/pather.set")
        .replace("1 -1 -1 -1 -1  -1 -1 -1 -1 -1", "1 2 -1 -1 -1  -1 -1 -1 -1 2");
    assert_eq!((editor.on_disk("units.set"), editor.json("/pather")), (expected, json!("units.set")));
}

#[test]
fn a_pather_set_brings_its_profiles_and_the_mp_switch_and_reloads() {
    let mut editor = steep_ramp();
    let file = editor.folder.join("pather.set");
    let text =
        "{Profile \"cart\" {Height 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0} {Terrain \"ground\" 0.5 (mod mp \"ground\" 0.25)}}";
    std::fs::write(&file, text).unwrap();
    editor.command("use a pather.set");
    editor.give_path("pather.set");
    editor.click("Slopes tab");
    assert!(editor.shows("This vehicle has only one table"));
    editor.key(Key::Q);
    [(0, 0), (2, 0)].into_iter().for_each(|cell| editor.tap(cell));
    assert!(editor.shows("cart: length 2.0, cost 4.0"));
    editor.click("mp");
    assert!(editor.shows("cart: length 2.0, cost 8.0"));
    std::fs::write(&file, text.replace("0.25", "0.1")).unwrap();
    editor.wait_until("the reload", |editor| editor.shows("cart: length 2.0, cost 20.0"));
}

#[test]
fn every_overlay_and_theme_is_drawn_and_then_the_window_sleeps() {
    let mut editor = Editor::on(SHOWCASE);
    for (key, name) in [
        (Key::H, "Slope grid"),
        (Key::W, "Walkable"),
        (Key::C, "Step cost"),
        (Key::A, "Territory"),
        (Key::K, "Regions and chokes"),
        (Key::N, "No overlay"),
    ] {
        editor.press(Modifiers::ALT, key);
        assert_eq!(editor.node("Overlay").value().as_deref(), Some(name));
        assert_eq!(editor.harness.run(), 1, "{name} keeps the window awake");
    }
    editor.command("light theme");
    assert_eq!(editor.harness.ctx.theme(), egui::Theme::Light);
    editor.key(Key::F1);
    assert!(editor.shows("Ring river") && editor.shows("Alt+H"));
    editor.key(Key::Escape);
    editor.key(Key::F4);
    assert!(editor.shows("There is no graphics adapter for the 3D view."));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_3d_view_follows_edits_picks_cells_and_tunes_the_level_height() {
    let plateau: Vec<_> = (22..30).map(|z| [z, 10, 30, 52]).collect();
    let mut editor = Editor::built(
        &hillwright_testkit::square(41, json!({"hexagrams": plateau})).to_string(),
        Harness::builder().wgpu(),
    );
    editor.key(Key::F3);
    let view = editor.node("3D view").rect();
    let picture = |editor: &mut Editor| {
        image::imageops::crop_imm(&editor.harness.render().unwrap(), view.left() as u32, view.top() as u32, 300, 380)
            .to_image()
    };
    let before = picture(&mut editor);
    editor.key(Key::L);
    editor.tap((20, 8));
    editor.key(Key::Escape);
    let is_water = |pixel: &&image::Rgba<u8>| pixel[2] > pixel[0].saturating_add(40) && pixel[0] < 130;
    assert!(picture(&mut editor).pixels().filter(is_water).count() > before.pixels().filter(is_water).count() + 300);

    editor.key(Key::F4);
    editor.command("chase");
    editor.key(Key::ArrowDown);
    editor.key(Key::ArrowDown);
    assert!(editor.shows("For light units, the step to (20, 22) is across a cliff"));
    editor.key(Key::ArrowUp);
    let hidden = |editor: &Editor| (0..=100).find(|share| editor.shows(&format!("hides {share}% of"))).unwrap();
    let low = hidden(&editor);
    editor.enter("Level height", "3");
    assert!(low < 50 && hidden(&editor) == 100 && editor.json("/level_height") == 3, "{low}");
    editor.click("Chase camera");
    editor.click("3D view");
    assert!(editor.shows("x 2"));
}
