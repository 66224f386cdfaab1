use std::collections::{BinaryHeap, HashMap};
use std::process::Command;

use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::Folder;

const AWKWARD_NAME: &str = "<b>\"Côte\"</b> & \\ \n 山";

fn awkwardly_named() -> Folder {
    let mut map: Value = serde_json::from_str(SHOWCASE).unwrap();
    map["name"] = AWKWARD_NAME.into();
    map["spawns"][0]["id"] = AWKWARD_NAME.into();
    Folder::with(map.to_string())
}

#[test]
fn the_grey_layers_hold_one_value_a_cell() {
    let folder = Folder::with(with(drawn("~v.^#X"), json!({"level_height": 2})).to_string());
    let layer = |words: &str| {
        assert_eq!(folder.run(&format!("export map.json -o out.png --layer {words}")).code, 0);
        folder.image("out.png")
    };
    assert_eq!(layer("walk").as_bytes(), [255, 255, 255, 255, 255, 0]);
    assert_eq!(layer("walk --profile vehicle").as_bytes(), [0, 0, 255, 255, 0, 0]);
    assert_eq!(layer("slope").as_bytes(), [7, 7, 7, 7, 7, 0]);
    assert_eq!(layer("level").as_bytes(), [126, 127, 128, 129, 130, 128]);
    assert_eq!(layer("hexagram").as_bytes(), [29, 61, 0, 53, 52, 26]);
    assert_eq!(layer("height").as_luma16().unwrap().as_raw(), &[0, 16384, 32768, 49151, 65535, 32768]);
    assert_eq!(layer("height --range=-4,4").as_luma16().unwrap().as_raw()[0], 16384);
    assert_eq!(folder.run("export map.json -o out.png --layer height").out, "height range: -2,2\n");
    assert!(folder.run("export map.json -o out.png --layer height --range=0,1").out.contains("cut off"));
}

#[test]
fn each_flag_has_its_layer() {
    let folder = Folder::with(with(drawn("!.."), json!({"no_pass_human": [[2, 0]]})).to_string());
    for (flag, greys) in [("no_pass", [255, 0, 0]), ("no_pass_human", [0, 0, 255])] {
        folder.run(&format!("export map.json -o out.png --layer {flag}"));
        assert_eq!(folder.image("out.png").as_bytes(), greys);
    }
}

#[test]
fn bare_heights_are_little_endian_and_keep_their_corners_when_resampled() {
    let folder = Folder::with(drawn("~.# ...").to_string());
    let heights = |words: &str| {
        assert_eq!(folder.run(&format!("export map.json --layer height -o {words}")).code, 0);
        folder.read(&words[..7]).as_chunks().0.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>()
    };
    assert_eq!(heights("out.r16"), [0, 32768, 65535, 32768, 32768, 32768]);
    assert_eq!(heights("out.raw"), heights("out.r16"));
    let square = heights("out.raw --resample");
    assert_eq!((square.len(), [0, 8, 16, 32, 33 * 32].map(|i| square[i])), (33 * 33, [0, 16384, 32768, 65535, 32768]));
}

#[test]
fn the_nav_file_has_levels_and_the_way_that_ramps_rise() {
    let folder = Folder::with(drawn("~v.^#").to_string());
    folder.run("export map.json -o out.nav.json");
    let nav: Value = serde_json::from_slice(&folder.read("out.nav.json")).unwrap();
    assert_eq!(nav["levels"], json!([[[2, -1], [2, 0], [1, 1]]]));
    assert_eq!(nav["ramps"], json!([[[1, null], [1, 0], [1, null], [1, 0], [1, null]]]));
}

#[test]
fn the_kind_layer_is_the_games_own() {
    let folder = Folder::with(std::fs::read(data("shapes/tile_size_2.json")).unwrap());
    folder.run("export map.json -o out.png --layer kind");
    assert!(folder.image("out.png") == image::open(data("shapes/tile_size_2.kind.png")).unwrap());
}

#[test]
fn an_export_never_overwrites_its_input() {
    let folder = Folder::with(SHOWCASE);
    std::fs::rename(folder.path().join("map.json"), folder.path().join("map.nav.json")).unwrap();
    for words in [
        "export map.nav.json -o ./map.nav.json",
        "export map.nav.json --layer kind -o map.nav.json",
        "render map.nav.json -o map.nav.json",
    ] {
        assert_eq!((folder.run(words).code, folder.read("map.nav.json")), (2, SHOWCASE.into()), "{words}");
    }
}

/// A router that knows nothing but the file, as a game's would.
fn cheapest(nav: &Value, from: (i64, i64), to: (i64, i64)) -> Option<f64> {
    let unpack = |row: &Value| {
        row.as_array()
            .unwrap()
            .iter()
            .flat_map(|run| vec![run[1].as_u64(); run[0].as_u64().unwrap() as usize])
            .collect::<Vec<_>>()
    };
    let steps: Vec<_> = nav["steps"].as_array().unwrap().iter().map(unpack).collect();
    // The bits of positive floats sort as the floats do.
    let mut settled = HashMap::new();
    let mut pending = BinaryHeap::from([(std::cmp::Reverse(0), from)]);
    while let Some((std::cmp::Reverse(bits), (x, z))) = pending.pop() {
        if *settled.entry((x, z)).or_insert(bits) < bits {
            continue;
        }
        let costs = nav["step_sets"][steps[z as usize][x as usize]? as usize].as_array().unwrap();
        for (cost, way) in costs
            .iter()
            .zip(nav["directions"].as_array().unwrap())
            .filter_map(|(cost, way)| Some((cost.as_f64()?, way)))
        {
            let next = (x + way[0].as_i64().unwrap(), z + way[1].as_i64().unwrap());
            pending.extend(
                (!settled.contains_key(&next))
                    .then(|| (std::cmp::Reverse((f64::from_bits(bits) + cost).to_bits()), next)),
            );
        }
        pending.retain(|(_, cell)| *cell != (x, z));
    }
    settled.get(&to).map(|&bits| f64::from_bits(bits))
}

#[test]
fn routing_over_the_nav_file_alone_costs_what_route_says() {
    let folder = awkwardly_named();
    for profile in ["infantry", "vehicle"] {
        folder.run(&format!("export map.json -o out.nav.json --profile {profile}"));
        let nav: Value = serde_json::from_slice(&folder.read("out.nav.json")).unwrap();
        assert_eq!([&nav["name"], &nav["profile"]], [AWKWARD_NAME, profile]);
        assert!(nav["heights"][29].as_array().unwrap().iter().any(|run| run[1] == 1.4));
        for (x, z) in [(36, 29), (55, 22), (102, 8), (66, 40)] {
            let routed =
                folder.json(&format!("route map.json --from 30,90 --to {x},{z} --json --profile {profile}"))["cost"]
                    .as_f64();
            assert_eq!(
                cheapest(&nav, (30, 90), (x, z)).map(|cost| format!("{cost:.6}")),
                routed.map(|cost| format!("{cost:.6}")),
                "{profile} to {x},{z}"
            );
        }
    }
}

/// The JSON of the map's glb.
fn scene(map: Value) -> Value {
    let folder = Folder::with(map.to_string());
    folder.run("export map.json -o out.glb");
    let bytes = folder.read("out.glb");
    serde_json::from_slice(&bytes[20..20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize]).unwrap()
}

#[test]
fn the_mesh_is_in_world_units_with_y_up_and_its_ground_is_textured() {
    let grid = json!({"width": 4, "height": 2, "tile_size": 3});
    let scene = scene(with(drawn("##.. ##.~"), json!({"name": AWKWARD_NAME, "grid": grid})));
    let ground = &scene["meshes"][0]["primitives"][0];
    let item = |list: &str, index: &Value| &scene[list][index.as_u64().unwrap() as usize];
    let positions = item("accessors", &ground["attributes"]["POSITION"]);
    assert_eq!([&positions["min"], &positions["max"]], [&json!([-6.0, -3.0, -3.0]), &json!([6.0, 3.0, 3.0])]);
    assert_eq!(item("accessors", &ground["attributes"]["TEXCOORD_0"])["count"], positions["count"]);
    assert_eq!(item("materials", &ground["material"])["pbrMetallicRoughness"]["baseColorTexture"]["index"], 0);
    assert_eq!(scene["nodes"][0]["name"], AWKWARD_NAME);
}

#[test]
fn the_mesh_is_in_chunks_with_flat_ground_merged_and_markers_named() {
    let scene = scene(square(200, json!({"spawns": [{"id": "scout", "type": "archer", "x": 0, "z": 199}]})));
    let nodes = scene["nodes"].as_array().unwrap();
    assert_eq!(nodes.iter().filter(|node| node["mesh"].is_number()).count(), 4);
    let numbers: u64 = scene["accessors"].as_array().unwrap().iter().map(|list| list["count"].as_u64().unwrap()).sum();
    assert!(numbers < 200 * 200 / 2, "{numbers}");
    let scout = nodes.iter().find(|node| node["name"] == "scout").unwrap();
    assert_eq!([&scout["translation"], &scout["extras"]["type"]], [&json!([-99.5, 0.0, 99.5]), &json!("archer")]);
}

#[test]
#[ignore = "needs the shipped maps"]
fn the_mesh_of_zama_is_under_five_megabytes() {
    let folder = Folder::with(std::fs::read(shipped().join("map_battle_zama.json")).unwrap());
    folder.run("export map.json -o out.glb");
    assert!(folder.read("out.glb").len() < 5_000_000);
}

#[test]
fn the_tiled_map_has_its_layers_and_spawns() {
    let folder = Folder::with(drawn("#X.S").to_string());
    folder.run("export map.json -o out.tmj");
    let tiled: Value = serde_json::from_slice(&folder.read("out.tmj")).unwrap();
    let layers = tiled["layers"].as_array().unwrap();
    assert_eq!(
        layers[..3].iter().map(|layer| layer["data"].clone()).collect::<Value>(),
        json!([[65, 65, 65, 65], [52, 26, 0, 0], [0, 73, 0, 0]])
    );
    let properties = |king_wen: usize| -> Value {
        let listed = tiled["tilesets"][0]["tiles"][king_wen - 1]["properties"].as_array().unwrap();
        listed.iter().map(|property| (property["name"].as_str().unwrap(), property["value"].clone())).collect()
    };
    assert_eq!(properties(52), json!({"blocked": false, "level": 1, "ramp": false}));
    assert_eq!([&properties(53)["ramp"], &properties(26)["blocked"]], [true, true]);
    assert_eq!(layers[3]["draworder"], "topdown");
    assert_eq!([&layers[3]["objects"][0]["x"], &layers[3]["objects"][0]["type"]], [&json!(56.0), &json!("archer")]);
    assert_eq!(
        folder.image(tiled["tilesets"][0]["image"].as_str().unwrap()).height(),
        tiled["tilesets"][0]["imageheight"]
    );
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn tiled_itself_draws_the_export() {
    let folder = awkwardly_named();
    folder.run("export map.json -o out.tmj");
    let ran = folder.launch(
        Command::new("tmxrasterizer")
            .args(["--hide-layer", "collision", "out.tmj", "drawn.png"])
            .env("QT_QPA_PLATFORM", "offscreen"),
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    let drawn = folder.image("drawn.png").into_rgb8();
    assert_eq!(
        drawn[(16 * 69 + 8, 16 * 45 + 8)].0,
        hillwright_render::colour::of_class(hillwright_engine::terrain::Class::Water)
    );
}

#[test]
#[ignore = "needs node, with gltf-validator on NODE_PATH"]
fn the_khronos_validator_finds_no_fault_in_the_mesh() {
    let script = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync('out.glb'))).then(r => console.log(JSON.stringify(r.issues)))";
    for folder in [
        awkwardly_named(),
        Folder::with(drawn(".").to_string()),
        Folder::with(std::fs::read(data("shapes/scale_128.json")).unwrap()),
    ] {
        folder.run("export map.json -o out.glb");
        let issues: Value =
            serde_json::from_str(&folder.launch(Command::new("node").args(["-e", script])).out).unwrap();
        assert_eq!([&issues["numErrors"], &issues["numWarnings"]], [0, 0], "{issues}");
    }
}
