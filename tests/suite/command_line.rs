//! The real program, on real files.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use hillwright_testkit::*;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hillwright");

pub fn hillwright(arguments: &[&str]) -> Output {
    Command::new(PROGRAM).args(arguments).output().unwrap()
}

pub fn stdout_json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|error| panic!("{error}: {output:?}"))
}

/// A folder with a `map.json` in it, where commands run with no display.
pub struct Folder(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(text: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path().join("map.json"), text).unwrap();
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> image::DynamicImage {
        image::load_from_memory(&self.read(name)).unwrap()
    }

    pub fn run(&self, words: &str) -> Ran {
        self.launch(Command::new(PROGRAM).args(words.split_whitespace()))
    }

    pub fn launch(&self, command: &mut Command) -> Ran {
        let output =
            command.current_dir(self.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Ran { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(words).out).unwrap()
    }
}

#[test]
fn check_prints_a_line_for_each_finding_and_fails_only_on_errors() {
    let dead = Folder::with(drawn("..^.").to_string());
    let ran = dead.run("check map.json");
    assert!(
        ran.code == 1 && ran.out.starts_with("map.json:1: error[dead-ramp]: The ramp at (2, 0) leads nowhere"),
        "{}",
        ran.out
    );
    let mut report = dead.json("check --json map.json");
    report["maps"][0]["findings"][0]["message"] = Value::Null;
    let finding = json!({"rule": "dead-ramp", "severity": "error", "cell": [2, 0], "path": "hexagrams[0]", "line": 1, "message": null, "fix": "Clear ramp", "sure": true});
    assert_eq!(report, json!({"maps": [{"file": "map.json", "findings": [finding], "accepted": []}]}));

    let warned = Folder::with(drawn("..#").to_string()).run("check map.json");
    assert!(warned.code == 0 && warned.out.contains("warning[no-ramp]"));
    let one_missing = dead.run("check lost.json map.json");
    assert!(one_missing.code == 2 && one_missing.err.contains("lost.json") && one_missing.out.contains("dead-ramp"));
}

#[test]
fn fix_mends_errors_and_otherwise_copies_exactly() {
    let untidy = format!("\u{feff}{}", SHOWCASE.replace('\n', "\r\n").trim_end());
    let clean = Folder::with(&untidy);
    assert_eq!((clean.run("fix map.json -o out.json").code, clean.read("out.json")), (0, untidy.clone().into_bytes()));

    let broken = Folder::with(untidy.replace("\"x\": 24,", "\"x\": \"24\","));
    assert_eq!((broken.run("fix map.json -o map.json").code, broken.read("map.json")), (0, untidy.into_bytes()));
    let stranded = Folder::with(drawn("SS.X.S").to_string()).run("fix map.json -o out.json");
    assert!(stranded.code == 1 && stranded.out.starts_with("out.json:1: error[cut-off]"));
}

#[test]
fn route_reports_the_way_or_the_reason() {
    let folder = Folder::with(drawn("..^#X.").to_string());
    assert_eq!(
        folder.json("route map.json --from 1,0 --to 3,0 --json"),
        json!({"reachable": true, "cost": 2.0, "length": 2.0, "cells": [[1, 0], [2, 0], [3, 0]]})
    );
    let refused = folder.json("route map.json --from 0,0 --to 5,0 --json");
    assert_eq!(
        [&refused["reachable"], &refused["reason"], &refused["cell"]],
        [&json!(false), &json!("blocked"), &json!([3, 0])]
    );
    assert_eq!(
        ["--to 3,0", "--to 5,0", "--to 9,0", "--to 3,0 --profile tank"]
            .map(|rest| folder.run(&format!("route map.json --from 0,0 {rest}")).code),
        [0, 1, 2, 2]
    );
}

#[test]
fn a_map_names_its_profiles_relative_to_itself_and_a_flag_overrides_that() {
    let folder = Folder::with("{}");
    fs::create_dir(folder.path().join("maps")).unwrap();
    for (name, text) in [
        ("maps/map.json", with(drawn(".."), json!({"pather": "slow.set"})).to_string()),
        ("maps/slow.set", "{Terrain \"ground\" 0.5 (mod mp \"ground\" 0.25)}".into()),
        ("slower.set", "{Terrain \"ground\" 0.1}".into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let cost = |flags| folder.json(&format!("route maps/map.json --from 0,0 --to 1,0 --json {flags}"))["cost"].clone();
    assert_eq!(["", "--mod mp", "--pather slower.set"].map(cost), [2.0, 4.0, 10.0]);
}

#[test]
fn render_draws_the_map_with_no_display() {
    let folder = Folder::with(SHOWCASE);
    assert_eq!(folder.run("render map.json -o out.png --size 504").code, 0);
    let picture = folder.image("out.png").into_rgb8();
    let [_, _, water_blue] = picture[(4 * 69, 4 * 45)].0;
    let [ground_red, ground_green, _] = picture[(4 * 3, 4 * 30)].0;
    assert!(picture.dimensions() == (504, 504) && water_blue > 190 && ground_green > ground_red);
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn with_no_display_the_editor_names_check_and_render() {
    let ran = Folder::with(SHOWCASE).run("map.json");
    assert!(
        ran.code == 2
            && ["no display", "hillwright check", "hillwright render"].iter().all(|words| ran.err.contains(words)),
        "{}",
        ran.err
    );
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn with_no_adapter_render_3d_says_so() {
    let folder = Folder::with(SHOWCASE);
    // Linux has no Metal.
    let ran = folder.launch(
        Command::new(PROGRAM).args(["render", "map.json", "--3d", "-o", "out.png"]).env("WGPU_BACKEND", "metal"),
    );
    assert!(ran.code == 2 && ran.err.contains("no graphics adapter"), "{}", ran.err);
}

#[cfg(feature = "gui")]
#[test]
#[ignore = "needs a graphics adapter"]
fn render_3d_draws_the_map_under_a_sky() {
    let folder = Folder::with(SHOWCASE);
    assert_eq!(folder.run("render map.json --3d -o out.png --size 400").code, 0);
    let picture = folder.image("out.png").into_rgb8();
    let green = picture.pixels().filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2]).count();
    assert!(picture[(0, 0)][2] > 220 && green > picture.pixels().len() / 5);
    assert!(folder.run("render map.json --3d --chase 36,23 -o out.png").out.starts_with("the terrain hides "));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::with(SHOWCASE.replace("\"x\": 24,", "\"x\": \"24\","));
    let before = folder.read("map.json");
    let ran = folder.launch(Command::new("sh").args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" fix map.json -o map.json",
        PROGRAM,
    ]));
    assert!(ran.code == 2 && ran.err.contains("cannot write map.json"), "{}", ran.err);
    assert_eq!((folder.read("map.json"), fs::read_dir(folder.path()).unwrap().count()), (before, 1));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_3d_draws_a_map_of_a_great_many_walls() {
    let walls: Vec<_> =
        (0..256).map(|row| json!({"type": "wall_segment", "start": [0, 2 * row], "end": [4094, 2 * row]})).collect();
    let folder = Folder::with(json!({"grid": {"width": 4096, "height": 512}, "structures": walls}).to_string());
    assert_eq!(folder.run("render map.json --3d --size 200 -o out.png").code, 0);
}

#[test]
fn check_says_which_fixes_are_sure_and_fix_guesses_only_when_asked() {
    let folder = Folder::with(harmful("fix_comments.json"));
    let report = folder.json("check --json map.json");
    let sure = |path: &str| {
        report["maps"][0]["findings"].as_array().unwrap().iter().find(|own| own["path"] == path).unwrap()["sure"]
            .clone()
    };
    assert_eq!(["spawns[0].type", "$", "spawns[2].type"].map(sure), [json!(true), json!(false), Value::Null]);
    assert!(folder.run("fix map.json -o out.json").err.contains("--guesses"));
    assert!(folder.run("fix map.json -o out.json --guesses").out.contains("That was a guess."));
    let guessed: Value = serde_json::from_slice(&folder.read("out.json")).unwrap();
    assert_eq!([&guessed["terrain"][4]["type"], &guessed["terrain"][0]["height"]], [&json!("mountain"), &json!(3)]);
}

#[test]
fn a_player_passes_only_the_gates_of_its_own() {
    let folder = Folder::with(fs::read(data("obstacles/gates.json")).unwrap());
    let leaves_yard = |options: &str| folder.run(&format!("route map.json --from 14,10 --to 2,30 {options}")).code == 0;
    assert_eq!(["", "--player 1", "--player 7"].map(leaves_yard), [true, true, false]);
}

#[test]
fn an_accepted_error_is_printed_and_does_not_fail_the_check() {
    let accepted = json!({"accepted": [{"rule": "dead-ramp", "cell": [2, 0], "why": "A ruin."}]});
    let ran = Folder::with(with(drawn("..^."), accepted).to_string()).run("check map.json");
    assert!(ran.code == 0 && ran.out.contains("accepted[dead-ramp]"), "{}", ran.out);
}

#[test]
fn new_writes_a_playable_skirmish_and_never_replaces_a_file() {
    let folder = Folder::with(SHOWCASE);
    assert_eq!(folder.run("new -o four.json --size 161,141 --players 4").code, 0);
    let map = open(&folder.path().join("four.json"));
    assert_eq!((&*map.name, map.grid.width, map.grid.depth, map.seats().len()), ("four", 161, 141, 4));
    assert_eq!(folder.run("check --advice four.json").out, "");
    for (words, cause) in [
        ("-o map.json", "exists already"),
        ("-o a.json --size 20,20", "too small"),
        ("-o a.json --players 5", "2, 3 or 4"),
    ] {
        let ran = folder.run(&format!("new {words}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    assert!(folder.read("map.json") == SHOWCASE.as_bytes() && !folder.path().join("a.json").exists());
}
