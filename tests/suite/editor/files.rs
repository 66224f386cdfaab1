//! Opening, saving, and never losing work.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use hillwright_testkit::{SHOWCASE, parse};
use serde_json::json;

use super::{CONTROL, Editor};

const ONE_SPAWN: &str = "{\"name\": \"One\", \"spawns\": [{\"type\": \"archer\", \"x\": 10, \"z\": 10}]}";

impl Editor {
    fn nudge_all(&mut self, key: Key) {
        self.harness.key_press_modifiers(CONTROL, Key::A);
        self.key(key);
    }

    fn changed(text: &str) -> Self {
        let mut editor = Self::on(text);
        editor.nudge_all(Key::ArrowRight);
        editor
    }

    fn viewport_commands(&self) -> &[ViewportCommand] {
        &self.harness.output().viewport_output[&ViewportId::ROOT].commands
    }
}

#[test]
fn opening_and_saving_changes_no_byte_and_an_edit_only_its_own() {
    let untidy = "\u{feff}{\r\n\t\"name\":\"Côte\",\"name\" : \"\\u00e9\",\r\n\t\"id\": 123456789012345678901234567890,\r\n\t\"spawns\": [{\"type\":\"archer\",\"x\":10,\"z\":1.0E1}]}";
    let mut editor = Editor::on(untidy);
    editor.press(CONTROL | Modifiers::SHIFT, Key::S);
    editor.give_path("copy.json");
    assert_eq!(editor.on_disk("copy.json"), untidy);
    editor.nudge_all(Key::ArrowRight);
    editor.press(CONTROL, Key::S);
    assert_eq!(
        [editor.on_disk("copy.json"), editor.on_disk("map.json")],
        [untidy.replace("\"x\":10", "\"x\":11"), untidy.into()]
    );
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_open_map_as_it_was() {
    let mut editor = Editor::changed(ONE_SPAWN);
    fs::write(editor.folder.join("broken.json"), "{\n  \"grid\": ,\n}").unwrap();
    editor.press(CONTROL, Key::O);
    editor.give_path("broken.json");
    assert!(editor.shows("broken.json cannot be opened: line 2, column 11: unexpected comma"));
    assert_eq!((editor.json("/spawns/0/x"), editor.app().history().len()), (json!(11), 1));
}

#[test]
fn a_dropped_map_asks_about_changes_and_nothing_of_the_old_one_is_left() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut editor = Editor::changed(ONE_SPAWN);
    editor.click("Edit JSON…");
    editor.key(Key::Q);
    [(40, 2), (45, 2)].into_iter().for_each(|cell| editor.tap(cell));
    assert!(editor.shows("light: length"));
    fs::write(editor.folder.join("other.json"), SHOWCASE).unwrap();
    let dropped = Dropped(editor.folder.join("other.json"));
    editor.harness.input_mut().dropped_files.push(std::sync::Arc::new(dropped));
    editor.settle();
    editor.click("Save");
    assert!(editor.on_disk("map.json").contains("\"x\": 11"));
    editor.key(Key::Delete);
    editor.press(CONTROL, Key::Z);
    assert!(editor.map().text() == SHOWCASE && !editor.shows("JSON text") && !editor.shows("light: length"));

    editor.click("File");
    editor.click_starting("Open recent");
    editor.click("map.json");
    assert_eq!(editor.map().name, "One");
}

#[test]
fn closing_the_window_asks_about_unsaved_changes() {
    let mut editor = Editor::changed(ONE_SPAWN);
    editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    editor.harness.step();
    assert!(editor.viewport_commands().contains(&ViewportCommand::CancelClose));
    editor.settle();
    editor.click("Discard changes");
    assert_eq!(editor.on_disk("map.json"), ONE_SPAWN);
    let folder = editor.folder.clone();
    editor.wait_until("the recovery file to go", |_| recovery_files(&folder).is_empty());
}

#[test]
fn closing_the_window_asks_about_a_value_that_is_still_being_typed() {
    let mut editor = Editor::on(&hillwright_testkit::harmful("three_hills.json"));
    editor.tap((20, 20));
    editor.type_into("Height", "7");
    editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    editor.settle();
    assert!(editor.shows("has changes that are not saved") && editor.json("/terrain/0/height") == 7);
}

#[test]
fn the_question_about_a_change_on_disk_goes_when_the_change_does() {
    let mut editor = Editor::changed(ONE_SPAWN);
    for (text, is_asked) in [(&*ONE_SPAWN.replace("One", "Theirs"), true), (ONE_SPAWN, false)] {
        fs::write(editor.folder.join("map.json"), text).unwrap();
        editor.wait_until("the question to follow the file", |editor| editor.shows("Keep mine") == is_asked);
    }
    assert!(editor.app().title().starts_with('•'));
}

#[test]
fn making_symmetric_goes_by_the_map_as_it_was_reloaded_meanwhile() {
    let mut editor = Editor::on_square(41, json!({"spawns": [{"type": "archer", "x": 5, "z": 5}]}));
    editor.command("make symmetric");
    fs::write(editor.folder.join("map.json"), editor.map().text().replace("archer", "spearman")).unwrap();
    editor.wait_until("the reload", |editor| editor.json("/spawns/0/type") == "spearman");
    editor.settle();
    editor.click("Make symmetric");
    assert_eq!([editor.json("/spawns/0/type"), editor.json("/spawns/1/type")], ["spearman"; 2]);
}

#[test]
fn a_clean_map_reloads_undoably_when_its_file_changes() {
    let mut editor = Editor::on(ONE_SPAWN);
    fs::write(editor.folder.join("map.json"), ONE_SPAWN.replace("One", "Two")).unwrap();
    editor.wait_until("the reload", |editor| editor.map().name == "Two");
    editor.settle();
    assert_eq!(editor.app().title(), "map.json – Hillwright");
    editor.press(CONTROL, Key::Z);
    assert!(editor.map().name == "One" && editor.app().title().starts_with('•'));
}

#[test]
fn a_changed_map_asks_and_a_save_never_silently_overwrites_the_other_change() {
    let mut editor = Editor::changed(ONE_SPAWN);
    let theirs = ONE_SPAWN.replace("One", "Theirs");
    fs::write(editor.folder.join("map.json"), &theirs).unwrap();
    editor.wait_until("the question", |editor| editor.shows("Keep mine"));
    editor.settle();
    editor.click("Keep mine");
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("Saving would overwrite that") && editor.on_disk("map.json") == theirs);
    editor.click("Overwrite");
    assert_eq!(editor.on_disk("map.json"), editor.map().text());
}

#[test]
fn a_failed_save_says_why_and_leaves_the_map_unsaved() {
    let mut editor = Editor::changed(ONE_SPAWN);
    let file = editor.folder.join("map.json");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    editor.press(CONTROL, Key::S);
    assert!(editor.shows("cannot be written: the file is read-only"));
    editor.click("OK");
    editor.press(CONTROL | Modifiers::SHIFT, Key::S);
    editor.give_path("gone/map.json");
    assert!(
        editor.shows("The map is not saved")
            && editor.app().title().starts_with('•')
            && editor.on_disk("map.json") == ONE_SPAWN
    );
}

#[test]
fn the_file_menu_exports_but_never_over_the_map() {
    let mut editor = Editor::on(SHOWCASE);
    editor.click("File");
    editor.click_starting("Export");
    editor.click("Mesh (glTF)…");
    editor.give_path("map.glb");
    assert!(fs::read(editor.folder.join("map.glb")).unwrap().starts_with(b"glTF"));
    editor.command("navigation grid");
    editor.give_path("map.json");
    assert!(editor.shows("Nothing was exported") && editor.on_disk("map.json") == SHOWCASE);
}

fn recovery_files(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("data/recovery")).into_iter().flatten().map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect()
}

/// Runs the test of this name again as another process, which plays the editor that gets killed.
fn victim(test: &str, folder: &Path) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child =
        command.args([test, "--nocapture"]).env("VICTIM_FOLDER", folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("ready")), "the other process did not start");
    child
}

fn kill(mut victim: Child) {
    victim.kill().unwrap();
    victim.wait().unwrap();
}

#[test]
fn work_on_an_untitled_map_is_offered_back_after_a_kill_but_not_while_its_editor_lives() {
    if let Some(folder) = std::env::var_os("VICTIM_FOLDER") {
        let mut editor = Editor::in_folder(folder.as_ref(), None);
        editor.nudge_all(Key::ArrowRight);
        editor.wait_until("the autosave", |editor| !recovery_files(&editor.folder).is_empty());
        println!("ready");
        return editor.wait_until("the kill", |_| false);
    }
    let folder = tempfile::tempdir().unwrap();
    let victim = victim("work_on_an_untitled_map", folder.path());
    let mut neighbour = Editor::in_folder(folder.path(), None);
    assert!(!neighbour.shows("Recover"));
    neighbour.nudge_all(Key::ArrowDown);
    neighbour.wait_until("both autosaves", |editor| recovery_files(&editor.folder).len() == 2);
    kill(victim);

    let mut next = Editor::in_folder(folder.path(), None);
    next.click("Recover");
    assert_eq!([next.json("/terrain/0/x"), next.json("/terrain/0/z")], [18, 50]);
    assert!(next.app().title().starts_with('•') && recovery_files(folder.path()).len() == 2);
}

#[test]
fn a_file_that_changed_since_the_crash_is_noticed_on_recovery() {
    let mut crashed = Editor::changed(ONE_SPAWN);
    let folder = crashed.folder.clone();
    let _kept = crashed._temporary.take();
    drop(crashed);
    fs::write(folder.join("map.json"), ONE_SPAWN.replace("One", "Theirs")).unwrap();
    let mut next = Editor::in_folder(&folder, Some("map.json"));
    next.click("Recover");
    assert!(next.json("/spawns/0/x") == 11 && next.shows("Something else has changed"));
}

#[test]
fn killing_the_editor_at_any_moment_of_a_save_leaves_a_whole_file() {
    if let Some(folder) = std::env::var_os("VICTIM_FOLDER") {
        let mut editor = Editor::in_folder(folder.as_ref(), Some("map.json"));
        editor.nudge_all(Key::ArrowRight);
        editor.press(CONTROL, Key::S);
        println!("ready");
        for _ in 0..100_000 {
            editor.harness.key_press_modifiers(CONTROL, Key::S);
            editor.harness.step();
        }
        return;
    }
    // Large, so that writing takes up much of the victim's time.
    let text = ONE_SPAWN.replace("One", &"long ".repeat(800_000)).replace("\"name\"", "\"description\"");
    hillwright_testkit::for_cases(8, |random| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("map.json"), &text).unwrap();
        let victim = victim("killing_the_editor_at_any_moment", folder.path());
        std::thread::sleep(std::time::Duration::from_micros(random.u64(0..120_000)));
        kill(victim);
        let left = fs::read_to_string(folder.path().join("map.json")).unwrap();
        assert_eq!((left.len(), parse(&left).elements[0].centre.x), (text.len(), 11.0));
    });
}

#[test]
fn typed_json_and_slope_tables_come_back_after_a_crash_too() {
    let mut crashed = Editor::on(ONE_SPAWN);
    crashed.click("Slopes tab");
    crashed.enter("Down, 0° to 6°", "3");
    crashed.double_tap((10, 10));
    crashed.type_into("JSON text", "{\"half\": ");
    let folder = crashed.folder.clone();
    let _kept = crashed._temporary.take();
    drop(crashed);
    let mut next = Editor::in_folder(&folder, None);
    next.click("Recover");
    next.key(Key::Q);
    [(47, 2), (49, 2)].into_iter().for_each(|cell| next.tap(cell));
    assert!(next.shows("{\"half\": ") && next.shows("light: length 2.0, cost 8.0"));
}

#[test]
fn a_map_whose_file_is_damaged_or_deleted_counts_as_unsaved() {
    let harms: [fn(&std::path::Path) -> std::io::Result<()>; 2] =
        [|file| fs::write(file, &ONE_SPAWN[..20]), |file| fs::remove_file(file)];
    for harm in harms {
        let mut editor = Editor::on(ONE_SPAWN);
        harm(&editor.folder.join("map.json")).unwrap();
        editor.wait_until("the mark in the title", |editor| editor.app().title().starts_with('•'));
        assert_eq!(editor.map().text(), ONE_SPAWN);
    }
}
