//! Heightmaps and Tiled maps that could be misread.

use std::fs;

use hillwright_testkit::*;
use image::{ImageBuffer, Luma, LumaA};
use serde_json::{Value, json};

use crate::command_line::Folder;

fn copy_case(map_name: &str, other_name: &str) -> Folder {
    let folder = Folder::with(harmful(map_name));
    fs::copy(data("harm").join(other_name), folder.path().join(other_name)).unwrap();
    folder
}

fn set_value(folder: &Folder, file: &str, edit: impl FnOnce(&mut Value)) {
    let mut json = serde_json::from_slice(&folder.read(file)).unwrap();
    edit(&mut json);
    fs::write(folder.path().join(file), json.to_string()).unwrap();
}

fn create_with_heightmap(file: &str) -> Folder {
    Folder::with(square(32, json!({"heightmap": {"file": file, "range": [0, 40]}})).to_string())
}

#[test]
fn a_big_endian_heightmap_is_refused_until_its_byte_order_is_given() {
    let folder = copy_case("big_endian.json", "big_endian.raw");
    let route = "route map.json --from 2,12 --to 28,12 --profile vehicle --json";
    let ran = folder.run(route);
    assert!(ran.code == 2 && ran.err.contains("big_endian.raw: its byte order seems to be big-endian"), "{}", ran.err);
    set_value(&folder, "map.json", |map| map["heightmap"]["byte_order"] = json!("big"));
    assert_eq!(folder.json(route)["cost"].as_f64().unwrap().round(), 26.0);
    set_value(&folder, "map.json", |map| map["heightmap"]["byte_order"] = json!("little"));
    assert_eq!(folder.json(route)["cost"].as_f64().unwrap().round(), 73.0);
    set_value(&folder, "map.json", |map| map["heightmap"]["byte_order"] = json!("Big-endian"));
    assert!(folder.run("check map.json").err.contains("byte_order"));
}

#[test]
fn little_endian_heightmaps_are_not_taken_for_big_endian() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..1024).map(|_| random.u16(..)));
    let samplers: [&dyn Fn(u16) -> u16; 6] = [
        &|_| 500,
        &|index| index * 61,
        &|index| index % 32 / 8 * 0x4000,
        &|index| if index % 32 < 16 { 0x0001 } else { 0xff00 },
        &|index| if index % 32 < 16 { 0x7fff } else { 0xffff },
        &|index| noise[usize::from(index)],
    ];
    let folder = create_with_heightmap("heights.raw");
    for (index, sample) in samplers.into_iter().enumerate() {
        fs::write(
            folder.path().join("heights.raw"),
            Vec::from_iter((0..1024).flat_map(|index| sample(index).to_le_bytes())),
        )
        .unwrap();
        let ran = folder.run("export map.json -o out.r16 --layer height");
        assert_eq!(ran.code, 0, "sampler {index}: {}", ran.err);
    }
}

#[test]
fn heights_in_the_alpha_channel_are_refused() {
    let ran = copy_case("alpha_only.json", "alpha_only.png").run("check map.json");
    assert!(ran.code == 2 && ran.err.contains("alpha channel"), "{}", ran.err);
    let folder = create_with_heightmap("heights.png");
    let grey_heights = ImageBuffer::from_fn(32, 32, |x, y| LumaA([x as u8, 255 - y as u8]));
    grey_heights.save(folder.path().join("heights.png")).unwrap();
    assert_eq!(folder.run("export map.json -o out.r16 --layer height").code, 0);
}

#[test]
fn a_height_export_keeps_the_imported_range_and_pixels() {
    let folder = create_with_heightmap("heights.png");
    let heights = ImageBuffer::from_fn(32, 32, |x, y| Luma([(4000 + 700 * x + 13 * y) as u16]));
    heights.save(folder.path().join("heights.png")).unwrap();
    assert_eq!(folder.run("export map.json -o out.png --layer height").out.trim(), "height range: 0,40");
    assert_eq!(folder.image("out.png").into_luma16(), heights);
    set_value(&folder, "map.json", |map| map["heightmap"]["range"] = json!([40, 0]));
    assert_eq!(folder.run("export map.json -o out.png --layer height").out.trim(), "height range: 40,0");
    assert_eq!(folder.image("out.png").into_luma16(), heights);
    set_value(&folder, "map.json", |map| map["heightmap"]["range"] = json!([0, 40]));
    set_value(&folder, "map.json", |map| map["terrain"] = json!([{"type": "flat", "x": 16, "z": 16, "height": 50}]));
    let remark = folder.run("export map.json -o out.png --layer height").out;
    assert!(remark.starts_with("height range: 0,50 (widened from the heightmap's 0,40"), "{remark}");
}

#[test]
fn only_our_tileset_is_read_as_hexagrams() {
    let tiled = "foreign_tileset_only.tmj";
    let folder = copy_case("tiled_target.json", tiled);
    let import = format!("import {tiled} -o map.json");
    let ran = folder.run(&import);
    assert!(ran.code == 2 && ran.err.contains("its tiles are not hexagrams: it has \"props\""), "{}", ran.err);
    assert_eq!(folder.read("map.json"), harmful("tiled_target.json").as_bytes());

    for (file, contents, expected_code) in [
        ("tiles.tsx", "<?xml version=\"1.0\"?>\n<tileset name=\"props\"/>", 2),
        ("tiles.tsj", "{\"name\": \"hillwright_props\"}", 2),
        ("tiles.tsx", "<?xml version=\"1.0\"?>\n<tileset name=\"hillwright\"/>", 0),
        ("tiles.tsj", "{\"name\": \"hillwright\"}", 0),
    ] {
        fs::write(folder.path().join(file), contents).unwrap();
        set_value(&folder, tiled, |map| map["tilesets"] = json!([{"firstgid": 1, "source": file}]));
        assert_eq!(folder.run(&import).code, expected_code, "{contents}");
    }
}
