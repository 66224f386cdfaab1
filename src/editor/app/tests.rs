//! What needs a hand inside the app: panics, a lack of memory, vast edits and slow work.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Weak, mpsc};
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use hillwright_engine::grid::{Rect, Span};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::memory;

use super::*;
use crate::editor::state::{Draft, Saving};

fn start(folder: &Path) -> Harness<'static, App> {
    let host = Host { data: folder.to_owned(), my_maps: None, has_file_dialogs: false };
    Harness::new_eframe(|creation| App::new(creation, host, None, ProfileChoice::default()))
}

fn settle(harness: &mut Harness<App>) {
    for _ in 0..2 {
        harness.step();
        while harness.state().is_busy() {
            std::thread::sleep(Duration::from_millis(20));
            harness.step();
        }
        harness.run_steps(3);
    }
}

fn until_freed<T>(old: &Weak<T>, mut go_on: impl FnMut()) {
    // Only so that a hang fails.
    let deadline = Instant::now() + Duration::from_secs(60);
    while old.strong_count() > 0 {
        assert!(Instant::now() < deadline, "it is still held");
        go_on();
    }
}

/// Returns what the file then holds.
fn save(harness: &mut Harness<App>, folder: &Path) -> String {
    let file = folder.join("saved.json");
    harness.state_mut().state.act(FileAction::Save(Saving { to: Some(file.clone()), ..Saving::default() }));
    settle(harness);
    std::fs::read_to_string(file).unwrap()
}

fn stop(harness: &mut Harness<App>, work: &str) {
    while harness.query_by_label_contains(work).is_none() {
        harness.step();
    }
    harness.get_by_label("Stop").click();
    harness.run_steps(4);
}

#[test]
fn a_panic_in_background_work_is_shown_and_the_map_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    harness.state_mut().state.before_each_build(|| panic!("out of hills"));
    settle(&mut harness);
    harness.get_by_label_contains("Background work failed, which is a fault in Hillwright: out of hills");
    assert_eq!(save(&mut harness, folder.path()), SHOWCASE);
}

#[test]
fn with_no_room_for_two_versions_the_old_one_is_let_go() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    settle(&mut harness);
    let old = Arc::downgrade(&harness.state().shown().unwrap().landscape);
    let is_first = AtomicBool::new(true);
    harness.state_mut().state.before_each_build(move || {
        if is_first.swap(false, Ordering::Relaxed) {
            std::panic::panic_any(memory::NOT_ENOUGH);
        }
        until_freed(&old, std::thread::yield_now);
    });
    harness.state_mut().state.act(Edit::new("Rename", [Change::Set(JsonPath::of("name"), "Vast".into())]));
    settle(&mut harness);
    assert_eq!(harness.state().shown().unwrap().map().name, "Vast");
    assert!(harness.query_by_label_contains("not enough memory").is_none());
}

#[test]
fn an_old_version_is_freed_without_waiting_for_another_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    settle(&mut harness);
    let old = Arc::downgrade(&harness.state().shown().unwrap().landscape);
    harness.state_mut().state.act(Edit::new("Rename", [Change::Set(JsonPath::of("name"), "Next".into())]));
    until_freed(&old, || harness.step());
}

#[test]
fn with_no_room_even_for_one_version_the_map_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    settle(&mut harness);
    harness.state_mut().state.before_each_build(|| std::panic::panic_any(memory::NOT_ENOUGH));
    settle(&mut harness);
    harness.get_by_label_contains("There is not enough memory for that");
    assert_eq!(save(&mut harness, folder.path()), SHOWCASE);
}

#[test]
fn an_edit_that_would_leave_too_many_runs_of_levels_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    let plain = Map::parse(r#"{"grid": {"width": 2002, "height": 1000}}"#).unwrap();
    harness.state_mut().state.open(Arc::new(plain), None, ProfileChoice::default());
    let pillars = Rect::sized(2002, 1000).cells().step_by(2).map(|cell| Span::of(cell, Some(52)));
    harness.state_mut().state.act(Edit::new("Paint", [Change::Lay(pillars.collect())]));
    settle(&mut harness);
    harness.get_by_label_contains("Paint is not possible: the map would have 1001000 runs of levels");
    assert!(harness.state().history().is_empty());
}

#[test]
fn a_slow_build_can_be_stopped_and_a_save_takes_it_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    settle(&mut harness);
    let (hold, held) = mpsc::sync_channel::<()>(0);
    harness.state_mut().state.before_each_build(move || _ = held.recv());
    harness.state_mut().state.act(Edit::new("Rename", [Change::Set(JsonPath::of("name"), "Slow".into())]));
    stop(&mut harness, "Building the map");
    harness.get_by_label_contains("Stopped. The picture and loose ends are out of date");
    drop(hold);
    assert!(save(&mut harness, folder.path()).contains("Slow"));
    assert_eq!(harness.state().shown().unwrap().map().name, "Slow");
    assert!(harness.query_by_label_contains("out of date").is_none());
}

#[test]
fn a_slow_edit_can_be_stopped_with_the_undo_that_waits_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = start(folder.path());
    let rename = |name: String| Edit::new("Rename", [Change::Set(JsonPath::of("name"), name.into())]);
    let large = Edit::new("Note", [Change::Set(JsonPath::of("description"), "long ".repeat(60_000).into())]);
    harness.state_mut().state.act(large);
    settle(&mut harness);
    let (hold, held) = mpsc::sync_channel::<String>(0);
    harness.state_mut().state.act(Draft::new(move || rename(held.recv().unwrap())));
    harness.run_steps(2);
    harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::Z);
    stop(&mut harness, "Working out the edit");
    hold.send("Late".into()).unwrap();
    settle(&mut harness);
    harness.get_by_label_contains("Stopped. That edit was not made.");
    assert_eq!(harness.state().history(), ["Note"]);
}
