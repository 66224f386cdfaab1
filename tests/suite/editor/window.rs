//! The layout, and finding one's way round a map.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use hillwright_engine::grid::Point;
use hillwright_testkit::*;
use serde_json::json;

use super::{CONTROL, Editor};

fn share_of_window(editor: &Editor) -> f32 {
    editor.node("Map").rect().area() / editor.harness.ctx.content_rect().area()
}

fn wheel(editor: &mut Editor, over: egui::Pos2, points: f32) {
    editor.hover(over);
    let delta = vec2(0.0, points);
    editor.in_one_frame([Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    }]);
}

#[test]
fn the_canvas_has_half_of_a_small_window_and_one_key_gives_it_all() {
    let mut editor = Editor::as_installed(SHOWCASE, Harness::builder(), [1366.0, 768.0]);
    assert!(share_of_window(&editor) >= 0.5, "{}", share_of_window(&editor));
    editor.key(Key::F11);
    assert_eq!(share_of_window(&editor), 1.0);
    editor.key(Key::F11);
    editor.click("History tab");
    assert!(editor.shows("As opened"));
    editor.press(CONTROL, Key::J);
    assert!(!editor.shows("As opened"));
}

#[test]
fn a_chip_takes_up_its_tool_and_a_key_brings_its_tab_forward() {
    let mut editor = Editor::on_square(60, json!({}));
    editor.click("Forces tab");
    editor.click("Horse archer");
    editor.tap((10, 10));
    editor.click("Maharbal");
    editor.tap((14, 10));
    editor.key(Key::U);
    editor.click("Temple");
    editor.tap((30, 30));
    editor.key(Key::K);
    editor.click("Supply cart");
    editor.tap((50, 10));
    let types =
        ["/spawns/0", "/spawns/1", "/structures/0", "/world_props/0"].map(|path| editor.json(path)["type"].clone());
    assert_eq!(types, ["horse_archer", "carthage_maharbal", "temple", "supply_cart"]);
}

#[test]
fn each_tab_of_the_toolbox_keeps_its_own_scroll() {
    let mut editor = Editor::on_square(60, json!({}));
    let top = |editor: &Editor, chip: &str| editor.node(chip).rect().top();
    editor.click("Props tab");
    let pine = top(&editor, "Pine tree");
    editor.click("Forces tab");
    let archer = editor.node("Horse archer").rect();
    wheel(&mut editor, archer.center(), -150.0);
    let scrolled = top(&editor, "Horse archer");
    editor.click("Props tab");
    assert_eq!(top(&editor, "Pine tree"), pine);
    editor.click("Forces tab");
    assert!(scrolled < archer.top() - 100.0 && top(&editor, "Horse archer") == scrolled);
}

#[test]
fn keys_and_the_minimap_move_the_view_and_the_scale_bar_follows() {
    let mut editor = Editor::on_square(200, json!({}));
    assert!(editor.shows("Scale: 20 cells") && !editor.shows("Minimap"));
    (0..4).for_each(|_| editor.key(Key::Plus));
    assert!(editor.shows("Scale: 5 cells"));
    let before = editor.screen((100, 100));
    editor.key(Key::ArrowRight);
    editor.press(CONTROL, Key::ArrowDown);
    let moved = before - editor.screen((100, 100));
    assert!(moved.x > 40.0 && (moved.x - moved.y).abs() < 0.1, "{moved:?}");
    let minimap = editor.node("Minimap").rect();
    editor.key(Key::S);
    editor.drag_on_screen(&[minimap.lerp_inside([0.25, 0.75])], PointerButton::Primary, Modifiers::NONE);
    assert!(editor.app().on_screen(Point::new(49.5, 149.5)).distance(editor.node("Map").rect().center()) < 2.0);
    assert!(editor.app().history().is_empty());
}

#[test]
fn the_interface_can_be_scaled() {
    let mut editor = Editor::on_square(60, json!({}));
    editor.press(CONTROL, Key::Plus);
    assert_eq!(editor.harness.ctx.zoom_factor(), 1.1);
    editor.command("usual interface");
    assert_eq!(editor.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn the_legend_lists_what_is_in_view_and_folds_away() {
    let keys =
        json!({"hexagrams": [[40, 38, 42, 52], [44, 38, 42, 29]], "lakes": [{"x": 8, "z": 8, "width": 8, "depth": 8}]});
    let mut editor = Editor::on_square(81, keys);
    let listed =
        |editor: &Editor| ["plateau", "pit", "water", "wood"].map(|name| editor.shows(&format!("Legend: {name}")));
    assert_eq!(listed(&editor), [true, true, true, false]);
    (0..3).for_each(|_| editor.key(Key::Plus));
    assert_eq!(listed(&editor), [true, true, false, false]);
    editor.click("Fold the legend");
    assert!(!editor.shows("Legend: "));
}

#[test]
fn loose_ends_are_grouped_filtered_and_stepped_through() {
    let plateaus = (0..8).map(|index| [40, 4 + 6 * index, 5 + 6 * index, 52]);
    let hexagrams: Vec<[i32; 4]> = [[10, 10, 10, 53], [20, 30, 30, 53]].into_iter().chain(plateaus).collect();
    let mut editor = Editor::on_square(60, json!({"hexagrams": hexagrams}));
    let is_listed = |editor: &Editor, rule: &str| editor.shows(&format!("{rule}: "));
    assert!(
        editor.shows("2 errors of dead-ramp")
            && editor.shows("8 warnings of no-ramp")
            && !is_listed(&editor, "no-ramp")
    );
    let is_in_middle = |editor: &Editor, cell| editor.screen(cell).distance(editor.node("Map").rect().center()) < 1.0;
    editor.key(Key::F8);
    editor.key(Key::F8);
    assert!(is_in_middle(&editor, (30, 20)) && editor.shows("2 of 10: "));
    editor.press(Modifiers::SHIFT, Key::F8);
    assert!(is_in_middle(&editor, (10, 10)));
    editor.press(Modifiers::SHIFT, Key::F8);
    assert!(editor.shows("10 of 10: ") && is_listed(&editor, "no-ramp"));
    editor.click("Warnings");
    assert!(is_listed(&editor, "dead-ramp") && !editor.shows("of no-ramp"));
    editor.type_into("Search the findings", "(30, 20)");
    assert!(editor.shows("1 error of dead-ramp"));
    editor.key(Key::F8);
    assert!(editor.shows("1 of 1: The ramp at (30, 20)"));
    let before = editor.loose_ends().len();
    editor.click("Fix all");
    assert_eq!(editor.loose_ends().len(), before - 1);
}

#[test]
fn the_outline_is_searched_by_part_of_the_map_and_by_player() {
    let hill = |x: i32| json!({"type": "hill", "x": x, "z": 12, "radius": 6, "height": 2});
    let spawns = [1, 2, 1].map(|player| json!({"type": "archer", "x": 40, "z": 40 + player, "player_id": player}));
    let mut editor = Editor::on_square(81, json!({"terrain": [hill(12), hill(70)], "spawns": spawns}));
    editor.click("History tab");
    editor.click("Outline tab");
    let mut found = |words: &str| {
        editor.type_into("Search the outline", words);
        ["terrain[0])", "terrain[1])", "spawns[0])", "spawns[1])"].map(|path| editor.shows(path))
    };
    assert_eq!(found("hill north-east"), [false, true, false, false]);
    assert_eq!(found("player 2"), [false, false, false, true]);
    assert!(!editor.shows("spawns[2])"));
}

#[test]
fn the_projection_is_shown_once_grows_and_zooms_under_the_pointer() {
    let painted = |is_large: bool, zoom: f32| {
        let mut editor = Editor::on_square(61, json!({"terrain": [mound(json!([{"x": 30, "z": 43}]))]}));
        editor.double_tap((30, 30));
        editor.click("Close");
        let small = editor.node("Projection").rect();
        if is_large {
            editor.click("Large");
        }
        let panel = editor.node("Projection").rect();
        assert_eq!(panel.area() > 2.0 * small.area(), is_large);
        wheel(&mut editor, panel.center(), zoom);
        editor.click("Entrances");
        editor.drag_on_screen(&[panel.center() + vec2(60.0, 0.0)], PointerButton::Primary, Modifiers::NONE);
        let entrances = editor.json("/terrain/0/entrances");
        entrances.as_array().unwrap().iter().map(|entrance| entrance["x"].as_f64().unwrap() - 30.0).fold(0.0, f64::max)
    };
    let reaches = [painted(false, 0.0), painted(true, 0.0), painted(true, 400.0)];
    assert!(reaches[0] > reaches[1] && reaches[1] > reaches[2] && reaches[2] > 0.0, "{reaches:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn things_are_placed_selected_and_hidden_in_the_3d_view() {
    let mut editor = Editor::built(&square(41, json!({})).to_string(), Harness::builder().wgpu());
    editor.key(Key::F4);
    let middle = editor.node("3D view").rect().center();
    let blue = |editor: &mut Editor| {
        let picture = editor.harness.render().unwrap();
        let near =
            image::imageops::crop_imm(&picture, middle.x as u32 - 60, middle.y as u32 - 120, 120, 140).to_image();
        near.pixels().filter(|pixel| pixel[2] > 2 * pixel[0].min(120)).count()
    };
    editor.key(Key::U);
    editor.click("Defense tower");
    editor.drag_on_screen(&[middle], PointerButton::Primary, Modifiers::NONE);
    assert_eq!(editor.json("/structures/0/type"), "defense_tower");
    editor.key(Key::Escape);
    editor.key(Key::Escape);
    assert!(blue(&mut editor) > 100 && !editor.shows("structures[0]"));
    // High on the tower, with the ground far behind it.
    editor.drag_on_screen(&[middle - vec2(0.0, 45.0)], PointerButton::Primary, Modifiers::NONE);
    assert!(editor.shows("structures[0]"));
    editor.key(Key::Escape);
    editor.click("Outline tab");
    editor.click("Hide structures");
    assert_eq!(blue(&mut editor), 0);
}

#[test]
fn escape_leaves_a_field_of_the_settings_and_then_closes_them() {
    let mut editor = Editor::on_square(40, json!({}));
    editor.press(super::CONTROL, Key::Comma);
    editor.type_into("Description", "Two fords");
    editor.key(Key::Escape);
    assert!(editor.shows("Edit as JSON"));
    editor.key(Key::Escape);
    assert!(!editor.shows("Edit as JSON"));
}

#[test]
fn the_history_keeps_its_newest_step_in_view() {
    let mut editor = Editor::on_square(60, json!({"spawns": [{"type": "archer", "x": 9, "z": 9}]}));
    editor.click("History tab");
    editor.tap((9, 9));
    (0..12).for_each(|_| editor.key(Key::ArrowRight));
    let row = editor.node("Step 12: Move archer").rect().center();
    editor.key(Key::ArrowRight);
    assert!(editor.node("Step 13: Move archer").rect().center().distance(row) < 2.0);
    let status_bar = editor.harness.get_by_label_contains("unsaved changes").rect();
    assert!(editor.node("Step 13: Move archer").rect().bottom() < status_bar.top() - 4.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_adapter_is_probed_with_the_limits_that_will_be_requested() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let probe = |max_texture_dimension_2d: u32| {
        let describe_device = |adapter: &wgpu::Adapter| wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits { max_texture_dimension_2d, ..adapter.limits() },
            ..Default::default()
        };
        hillwright_render::view3d::adapter::first_working(adapters.iter(), &describe_device).map(|_| ())
    };
    assert_eq!(probe(2048), Ok(()));
    assert!(probe(u32::MAX).unwrap_err().contains("max_texture_dimension_2d"));
}
