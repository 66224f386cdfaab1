//! What the command line writes, to files and to the terminal, is only what was asked for.

use std::fs;

use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::Folder;

#[test]
fn the_files_that_a_map_names_are_still_found_after_fix_into_another_folder() {
    let named = json!({"pather": "units.set", "$schema": "map.schema.json", "thumbnail": ":/thumbs/a.png"});
    let folder = Folder::with(square(9, named).to_string());
    fs::write(folder.path().join("units.set"), harmful("save_as/maps/units.set")).unwrap();
    fs::write(folder.path().join("map.schema.json"), "{}").unwrap();
    fs::create_dir_all(folder.path().join("far/away")).unwrap();

    assert_eq!(folder.run("fix map.json -o far/away/b.json").code, 0);
    let moved: Value = serde_json::from_slice(&folder.read("far/away/b.json")).unwrap();
    assert_eq!(
        [&moved["pather"], &moved["$schema"], &moved["thumbnail"]],
        ["../../units.set", "../../map.schema.json", ":/thumbs/a.png"]
    );
    assert!(folder.run("route far/away/b.json --from 1,1 --to 2,2").out.starts_with("cart:"));
    folder.run("fix far/away/b.json -o ./back.json");
    assert_eq!(folder.read("back.json"), folder.read("map.json"));
}

#[test]
fn an_export_whose_name_does_not_fit_its_format_is_refused() {
    let folder = Folder::with(SHOWCASE);
    fs::write(folder.path().join("b.json"), SHOWCASE).unwrap();
    for command in ["render map.json", "render map.json --3d", "export map.json --layer kind", "export map.json"] {
        let ran = folder.run(&format!("{command} -o b.json"));
        assert!(ran.code == 2 && ran.err.contains(" in ."), "{command}: {}", ran.err);
    }
    assert_eq!(folder.read("b.json"), SHOWCASE.as_bytes());
    assert_eq!(folder.run("export map.json --layer kind -o B.PNG").code, 0);
}

#[test]
fn a_tiled_export_replaces_its_own_tileset_and_no_other_picture() {
    let folder = Folder::with(SHOWCASE);
    assert_eq!([0, 1].map(|_| folder.run("export map.json -o a.tmj").code), [0, 0]);
    std::fs::copy(data("unsigned.tileset.png"), folder.path().join("released.tileset.png")).unwrap();
    assert_eq!(folder.run("export map.json -o released.tmj").code, 0);
    let mut repainted = folder.image("a.tileset.png").into_rgba8();
    repainted.put_pixel(0, 0, image::Rgba([1, 2, 3, 255]));
    repainted.save(folder.path().join("b.tileset.png")).unwrap();
    let ran = folder.run("export map.json -o b.tmj");
    assert!(ran.code == 2 && ran.err.contains("b.tileset.png") && !folder.path().join("b.tmj").exists());
    assert_eq!(folder.image("b.tileset.png").into_rgba8(), repainted);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    const NASTY: &str = "a\u{1b}[2J\u{9b}1m\u{7f}\u{202e}b";
    let spawns = json!([{"type": NASTY}, {"type": "wolf", "id": NASTY, "x": -30}, {"type": "wolf", "x": NASTY}]);
    let folder = Folder::with(square(9, json!({"coord_system": NASTY, "spawns": spawns})).to_string());
    fs::write(folder.path().join("lost.json"), square(9, json!({"pather": format!("{NASTY}\nforged")})).to_string())
        .unwrap();
    fs::write(folder.path().join("p.set"), format!("{{Profile \"{NASTY}\" {{Terrain \"{NASTY}\" 1}}}}")).unwrap();
    for command in [
        "check map.json lost.json",
        "check --json map.json lost.json",
        "fix map.json -o out.json --guesses",
        "route map.json --from 1,1 --to 2,2 --pather p.set",
        "profiles --pather p.set",
    ] {
        let ran = folder.run(command);
        let printed = ran.out + &ran.err;
        let is_raw = |letter: char| letter.is_control() && letter != '\n' || letter == '\u{202e}';
        assert!(printed.contains("\\u009b") && !printed.contains(is_raw) && !printed.contains("\nforged"), "{printed}");
    }
    assert_eq!(folder.json("profiles --json --pather p.set")["profiles"][0]["name"], NASTY);
}

#[test]
#[cfg(unix)]
fn writing_parts_a_file_from_its_other_hard_links() {
    let folder = Folder::with(drawn("..^.").to_string());
    fs::hard_link(folder.path().join("map.json"), folder.path().join("link.json")).unwrap();
    folder.run("fix map.json -o map.json");
    assert!(
        folder.read("link.json") == drawn("..^.").to_string().as_bytes()
            && folder.read("map.json") != folder.read("link.json")
    );
}

#[cfg(unix)]
#[test]
fn writing_keeps_a_link_and_the_permissions_of_its_target() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("real.json");
    let link = folder.path().join("link.json");
    std::fs::write(&target, "old").unwrap();
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    hillwright::disk::write(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (std::fs::read_to_string(&target).unwrap(), target.metadata().unwrap().permissions().mode() & 0o777),
        ("new".into(), 0o640)
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn neither_a_name_nor_a_link_turns_a_picture_into_a_map_or_a_map_into_a_picture() {
    let folder = Folder::with(SHOWCASE);
    fs::write(folder.path().join("b.json"), SHOWCASE).unwrap();
    fs::write(folder.path().join("b.png"), "a picture").unwrap();
    std::os::unix::fs::symlink("b.json", folder.path().join("link.png")).unwrap();
    assert_eq!(["fix map.json -o b.png", "render map.json -o link.png"].map(|line| folder.run(line).code), [2, 2]);
    assert!(folder.read("b.json") == SHOWCASE.as_bytes() && folder.read("b.png") == b"a picture");
}

#[test]
fn fix_says_when_it_has_brought_an_error_to_light() {
    let troop = |x: i32, player: i32| json!({"type": "archer", "x": x, "z": 30, "player_id": player});
    let river = json!([{"start": [30, 0], "end": [30, 59], "width": 6}]);
    let folder = Folder::with(square(60, json!({"rivers": river, "spawns": [troop(5, 1), troop(32, 2)]})).to_string());
    let ran = folder.run("fix map.json -o b.json --warnings --guesses");
    assert!(ran.out.contains("error[cut-off]") && ran.out.contains("What was fixed had hidden this."), "{}", ran.out);
}
