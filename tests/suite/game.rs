//! `install`, `play` and `catalog`, with a stand-in for the game.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::{Folder, PROGRAM, Ran};

/// Links the stand-in into a new directory in `parent`, whose name a shell would misread. Returns its path.
pub fn create_stand_in_game(parent: &Path) -> PathBuf {
    let directory = parent.join("Standard of Iron; $(exit) 'x'");
    fs::create_dir_all(&directory).unwrap();
    symlink(data("game/stand_in.sh"), directory.join("standard_of_iron")).unwrap();
    directory.join("standard_of_iron")
}

/// Reads one of the files in which the stand-in records its start.
pub fn read_record(game: &Path, name: &str) -> String {
    fs::read_to_string(game.with_file_name(name)).unwrap()
}

fn create_duel(keys: Value) -> Folder {
    let structures = [barracks(10, 10, 1), barracks(50, 50, 2)];
    Folder::with(with(square(61, json!({"name": "Duel", "structures": structures})), keys).to_string())
}

/// Runs a command with the user's data directory inside `folder`.
fn run(folder: &Folder, arguments: &[&str]) -> Ran {
    folder.launch(Command::new(PROGRAM).args(arguments).env("HOME", folder.path()).env_remove("XDG_DATA_HOME"))
}

fn get_data_directory(folder: &Folder) -> PathBuf {
    folder.path().join(if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" })
}

fn get_my_maps(folder: &Folder) -> PathBuf {
    get_data_directory(folder).join("standard_of_iron/maps")
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn install_writes_a_listed_copy_and_replaces_one_only_with_force() {
    let folder = create_duel(json!({}));
    let original = folder.read("map.json");
    let installed = get_my_maps(&folder).join("map-Duel.json");
    let ran = run(&folder, &["install", "map.json"]);
    assert_eq!((ran.code, ran.out.trim()), (0, installed.to_str().unwrap()));
    assert_eq!((&read_json(&installed)["player_map_version"], folder.read("map.json")), (&json!(1), original));

    fs::write(&installed, "kept").unwrap();
    let ran = run(&folder, &["install", "map.json"]);
    assert!(
        ran.code == 1 && ran.err.contains("--force replaces it") && fs::read(&installed).unwrap() == b"kept",
        "{}",
        ran.err
    );
    assert_eq!(run(&folder, &["install", "map.json", "--force"]).code, 0);
    assert_eq!(read_json(&installed)["name"], "Duel");
}

#[test]
fn an_installed_name_stays_text_and_cannot_leave_the_directory() {
    let folder = create_duel(json!({}));
    assert_eq!(run(&folder, &["install", "map.json", "--name", "../Río \"2\""]).code, 0);
    assert_eq!(read_json(&get_my_maps(&folder).join("map-___Río _2_.json"))["name"], "../Río \"2\"");
}

#[test]
fn install_writes_nothing_that_the_game_would_omit() {
    for (name, cause) in [
        ("blank_name", "is blank"),
        ("too_wide_for_my_maps", "grid.width is 1001"),
        ("one_seat_undead", "for 1 player"),
    ] {
        let folder = Folder::with(fs::read(data("format").join(name).with_extension("json")).unwrap());
        let ran = run(&folder, &["install", "map.json", "--force"]);
        assert!(ran.code == 1 && ran.err.contains(cause) && !get_my_maps(&folder).exists(), "{name}: {}", ran.err);
    }
    let folder = create_duel(json!({}));
    fs::create_dir_all(get_my_maps(&folder).parent().unwrap()).unwrap();
    symlink(folder.path(), get_my_maps(&folder)).unwrap();
    let ran = run(&folder, &["install", "map.json"]);
    assert!(ran.code == 1 && ran.err.contains("is a symbolic link"), "{}", ran.err);
}

#[test]
fn install_needs_force_for_a_map_with_errors() {
    let folder = create_duel(json!({"terrain": [mound(json!([{"x": 30, "z": 30}]))]}));
    let ran = run(&folder, &["install", "map.json"]);
    assert!(ran.code == 1 && ran.err.contains("error[sealed-hill]") && !get_my_maps(&folder).exists(), "{}", ran.err);
    assert_eq!(run(&folder, &["install", "map.json", "--force"]).code, 0);
}

#[test]
fn play_starts_the_game_on_a_temporary_copy_and_remembers_the_program() {
    let folder = create_duel(json!({}));
    let game = create_stand_in_game(folder.path());
    let ran = run(&folder, &["play", "map.json"]);
    assert!(ran.code == 2 && ran.err.contains("--game PROGRAM"), "{}", ran.err);

    assert_eq!(run(&folder, &["play", "map.json", "--game", game.to_str().unwrap()]).code, 0);
    assert_eq!(read_record(&game, "played.json").as_bytes(), folder.read("map.json"));
    let arguments = read_record(&game, "arguments.txt");
    let ["--play-skirmish", copy] = arguments.lines().collect::<Vec<_>>()[..] else { panic!("{arguments}") };
    assert!(Path::new(copy).is_absolute() && !Path::new(copy).parent().unwrap().exists());
    assert_eq!(
        Path::new(read_record(&game, "working_directory.txt").trim()),
        game.parent().unwrap().canonicalize().unwrap()
    );

    assert_eq!(run(&folder, &["play", "map.json", "--player", "2"]).code, 0);
    assert_eq!(
        read_json(&game.with_file_name("played.json"))["structures"],
        json!([barracks(10, 10, 2), barracks(50, 50, 1)])
    );
}

#[test]
fn a_game_in_its_source_checkout_runs_from_the_root_of_that() {
    let folder = create_duel(json!({}));
    let game = create_stand_in_game(&folder.path().join("build"));
    fs::write(folder.path().join("CMakeLists.txt"), "").unwrap();
    fs::create_dir(folder.path().join("assets")).unwrap();
    assert_eq!(run(&folder, &["play", "map.json", "--game", game.parent().unwrap().to_str().unwrap()]).code, 0);
    assert_eq!(Path::new(read_record(&game, "working_directory.txt").trim()), folder.path().canonicalize().unwrap());
}

#[test]
fn play_reports_a_missing_or_failing_game_and_an_unplayable_map() {
    let folder = create_duel(json!({}));
    let game = create_stand_in_game(folder.path());
    fs::write(game.with_file_name("fail"), "").unwrap();
    for (program, player, code, expected) in [
        ("no/such/game", "1", 2, "cannot start the game no/such/game: there is no such file"),
        ("map.json", "1", 2, "the file is not executable"),
        (
            game.to_str().unwrap(),
            "1",
            2,
            "(exit status: 3). Its output ends:\nhillwright:   Loading the map\nhillwright:   OpenGL 3.3 is required",
        ),
        (game.to_str().unwrap(), "5", 1, "it has no player 5; its players are 1 and 2"),
    ] {
        let ran = run(&folder, &["play", "map.json", "--game", program, "--player", player]);
        assert!(ran.code == code && ran.err.contains(expected), "{}: {}", ran.code, ran.err);
    }
}

#[test]
fn catalogs_apply_in_order_from_the_map_and_the_command_line() {
    let spawns = ["slime", "bat"].map(|name| json!({"type": name, "x": 5, "z": 5}));
    let folder = Folder::with(square(20, json!({"catalog": "types/own.json", "spawns": spawns})).to_string());
    let ran = folder.run("check map.json");
    assert!(ran.code == 2 && ran.err.contains("own.json"), "{}", ran.err);
    fs::create_dir(folder.path().join("types")).unwrap();
    for (file, troop) in [("types/own.json", "slime"), ("more.json", "bat")] {
        fs::write(folder.path().join(file), json!({"troops": {troop: {"profile": "light"}}}).to_string()).unwrap();
    }
    let ran = folder.run("check map.json");
    assert!(ran.out.lines().count() == 1 && ran.out.contains("has no troop type \"bat\""), "{}", ran.out);
    assert_eq!(folder.run("check map.json --catalog more.json").code, 0);
    assert!(folder.run("schema --catalog more.json").out.contains("\"bat\""));

    fs::write(folder.path().join("all.json"), folder.run("catalog").out).unwrap();
    assert_eq!(folder.json("catalog")["release"], "Standard of Iron 0.6.0");
    assert_eq!(folder.run("check map.json --catalog all.json").out, ran.out);
    folder.run("fix map.json -o types/moved.json");
    assert_eq!(read_json(&folder.path().join("types/moved.json"))["catalog"], "own.json");
}

#[test]
fn a_map_that_the_games_list_leaves_out_gets_no_skirmish_advice() {
    let unlisted = data("format/unlisted_map/assets/maps/map_raid.json");
    let folder = Folder::with(fs::read(&unlisted).unwrap());
    assert!(folder.run("check --advice map.json").out.contains("not-playable"));
    for path in [unlisted.with_file_name("map_duel.json"), unlisted] {
        assert_eq!(run(&folder, &["check", "--advice", path.to_str().unwrap()]).out, "");
    }
}
