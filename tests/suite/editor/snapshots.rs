//! What is drawn, against the pictures in `tests/snapshots`. `UPDATE_SNAPSHOTS=1` renews them.

use egui::{Key, Modifiers};
use egui_kittest::{Harness, SnapshotOptions, image_snapshot_options};
use hillwright_testkit::*;
use serde_json::json;

use super::Editor;
use crate::command_line::Folder;

const FOUR_FORDS: &str = include_str!("../../../assets/maps/four_fords.json");

/// Drivers differ a little along edges.
fn options() -> SnapshotOptions {
    SnapshotOptions::new().threshold(2.0).max_failed_pixels(60)
}

fn window(map: &str) -> Editor {
    Editor::as_installed(map, Harness::builder().wgpu(), [1366.0, 768.0])
}

fn compare(mut editor: Editor, name: &str) {
    editor.harness.remove_cursor();
    editor.rest();
    image_snapshot_options(&editor.harness.render().unwrap(), name, &options());
}

fn rendered(map: &str, arguments: &str, name: &str) {
    let folder = Folder::with(map);
    assert_eq!(folder.run(&format!("render map.json -o out.png {arguments}")).code, 0);
    image_snapshot_options(&folder.image("out.png").into_rgba8(), name, &options());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_first_window() {
    compare(window(FOUR_FORDS), "window");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_light_theme_with_forces_and_the_outline() {
    let mut editor = window(FOUR_FORDS);
    editor.command("light theme");
    editor.click("Outline tab");
    editor.key(Key::U);
    (0..2).for_each(|_| editor.key(Key::Plus));
    compare(editor, "window-light");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hill_with_its_json_and_projection() {
    let mut editor = window(SHOWCASE);
    editor.double_tap((105, 64));
    compare(editor, "window-hill");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tiles_close_up_with_their_loose_ends() {
    let mut editor =
        window(&drawn(".......... .###...X.. .###^..X.. .###...... ....^..bb. .~~~...bb. ..........").to_string());
    editor.key(Key::G);
    editor.press(Modifiers::COMMAND, Key::J);
    compare(editor, "window-tiles");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_slope_tables_with_numbers_on_their_axis() {
    let mut editor = window(&square(20, json!({})).to_string());
    editor.click("Slopes tab");
    compare(editor, "window-slopes");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_map_beside_the_3d_view() {
    let mut editor = window(SHOWCASE);
    editor.click("Land tab");
    editor.key(Key::F3);
    compare(editor, "window-both");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_3d_view_in_both_colourings() {
    rendered(SHOWCASE, "--3d --size 640", "solid");
    rendered(SHOWCASE, "--3d --size 640 --classes", "solid-classes");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_town_from_close_behind_a_figure() {
    rendered(FOUR_FORDS, "--3d --size 640 --chase 48,52 --yaw 30 --pitch 24 --distance 46", "solid-town");
}

#[test]
fn the_map_from_afar_and_with_an_overlay() {
    rendered(FOUR_FORDS, "--size 300", "map-far");
    rendered(SHOWCASE, "--size 500 --overlay slope", "map-slope");
}

#[test]
fn a_river_and_a_road_are_smooth_until_their_cells_are_large() {
    let keys = json!({
        "rivers": [{"start": [0, 5], "end": [23, 11], "width": 3}],
        "roads": [{"start": [0, 20], "end": [23, 16]}],
        "landmarks": [{"id": "old_mill", "x": 12, "z": 14}],
    });
    let map = square(24, keys).to_string();
    rendered(&map, "--size 240", "map-smooth");
    rendered(&map, "--size 480", "map-cells");
}
