//! The way back from Tiled.

use std::fs;
use std::process::Command;

use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::Folder;

/// A map, and its export as `change` leaves it.
fn exported(change: impl Fn(&mut Value)) -> Folder {
    let folder = Folder::with(with(drawn("#^.S ##.."), json!({"name": "Kept"})).to_string());
    folder.run("export map.json -o out.tmj");
    let mut tiled: Value = serde_json::from_slice(&folder.read("out.tmj")).unwrap();
    change(&mut tiled);
    fs::write(folder.path().join("out.tmj"), tiled.to_string()).unwrap();
    folder
}

fn hexagrams(folder: &Folder, map: &str) -> Vec<u8> {
    folder.run(&format!("export {map} -o laid.png --layer hexagram"));
    folder.image("laid.png").into_bytes()
}

#[test]
fn only_the_hexagrams_of_the_map_are_replaced() {
    const FLIPPED: u32 = 1 << 31;
    let folder = exported(|tiled| tiled["layers"][1]["data"] = json!([52, 53, 0, 0, 0, 52, FLIPPED | 26, 0]));
    assert_eq!(folder.run("import out.tmj -o map.json").out, "2 cells changed\n");
    assert_eq!(hexagrams(&folder, "map.json"), [52, 53, 0, 0, 0, 52, 26, 0]);
    let map: Value = serde_json::from_slice(&folder.read("map.json")).unwrap();
    assert_eq!([&map["name"], &map["spawns"][0]["type"]], ["Kept", "archer"]);

    folder.run("import out.tmj -o new.json");
    assert_eq!(hexagrams(&folder, "new.json"), hexagrams(&folder, "map.json"));
}

#[test]
fn a_layer_is_found_however_tiled_has_stored_it() {
    let changes: [fn(&mut Value); 4] = [
        |tiled| tiled["layers"][1]["data"] = "NAAAADUAAAAAAAAAAAAAADQAAAA0AAAAAAAAAAAAAAA=".into(),
        |tiled| tiled["layers"] = json!([{"name": "group", "layers": tiled["layers"]}]),
        |tiled| {
            let chunk = json!({"x": -1, "y": 0, "width": 3, "height": 2, "data": [0, 52, 53, 0, 52, 52]});
            tiled["layers"][1] = json!({"name": "hexagram", "chunks": [chunk]});
        },
        |tiled| {
            tiled["tilesets"] =
                json!([{"firstgid": 1, "name": "trees"}, {"firstgid": 101, "source": "hillwright.tsx"}]);
            tiled["layers"][1]["data"] = json!([152, 153, 0, 0, 152, 152, 0, 0]);
        },
    ];
    for change in changes {
        let folder = exported(change);
        let before = folder.read("map.json");
        assert_eq!(folder.run("import out.tmj -o map.json").out, "0 cells changed\n");
        assert_eq!(folder.read("map.json"), before);
    }
}

#[test]
fn what_cannot_be_imported_is_named_and_the_map_is_left() {
    let refuses = |change: fn(&mut Value), cause: &str| {
        let folder = exported(change);
        let before = folder.read("map.json");
        let ran = folder.run("import out.tmj -o map.json");
        assert!(ran.code == 2 && ran.err.contains("out.tmj") && ran.err.contains(cause), "{}", ran.err);
        assert_eq!(folder.read("map.json"), before);
    };
    refuses(|tiled| tiled["layers"][1]["data"][5] = 73.into(), "the tile at (1, 1)");
    refuses(|tiled| tiled["layers"][1]["name"] = "levels".into(), "one tile layer called \"hexagram\"");
    refuses(|tiled| tiled["layers"][1]["data"] = json!([1]), "there must be 8");
    refuses(|tiled| tiled["width"] = 5.into(), "5 × 2 tiles and the map 4 × 2");
    refuses(|tiled| *tiled = json!([]), "not a Tiled map");
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_itself_saves_comes_back_whole() {
    for packing in
        [json!({}), json!({"encoding": "base64", "compression": "zlib", "data": "eJwzYWBgMGVAABMohgEAEhwA0g=="})]
    {
        let folder = exported(|tiled| tiled["layers"][1] = with(tiled["layers"][1].take(), packing.clone()));
        let save = ["--export-map", "json", "out.tmj", "saved.tmj"];
        let ran = folder.launch(Command::new("tiled").args(save).env("QT_QPA_PLATFORM", "offscreen"));
        assert_eq!(folder.run("import saved.tmj -o new.json").code, 0, "{}", ran.err);
        assert_eq!(hexagrams(&folder, "new.json"), [52, 53, 0, 0, 52, 52, 0, 0]);
    }
}
