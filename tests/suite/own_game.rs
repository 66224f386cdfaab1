//! Palettes, heightmaps and real `pather.set` files, through the program.

use std::fs;

use hillwright_testkit::*;
use image::{ImageBuffer, Luma, Rgb, Rgba};
use serde_json::{Value, json};

use crate::command_line::{Folder, hillwright, stdout_json};

fn gem(words: &str) -> std::process::Output {
    let path = |word: &str| {
        if word.contains('.') { data("gem").join(word).to_str().unwrap().to_owned() } else { word.to_owned() }
    };
    let words: Vec<String> = words.split_whitespace().map(path).collect();
    hillwright(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn includes_take_arguments_and_are_found_from_the_mods_root_in_any_case() {
    for (file, radius) in [
        ("include_args/pather.set", 1.5),
        ("include_root/set/pather.set", 1.5),
        ("include_case/pather.set", 1.5),
        ("omitted_argument.set", 1.0),
    ] {
        let profile = &stdout_json(&gem(&format!("profiles --json --pather {file}")))["profiles"][0];
        assert_eq!((profile["name"].as_str(), profile["radius"].as_f64()), (Some("cart"), Some(radius)), "{file}");
    }
}

#[test]
fn snow_goes_by_either_name_and_a_boat_goes_on_water_and_judges_no_land() {
    assert_eq!(
        stdout_json(&gem("route snowfield.json --from 0,1 --to 10,1 --json --pather deep_snow.set"))["cost"],
        20.0
    );
    assert_eq!(
        movement(&drawn("..."), "light").profile().row_for(hillwright_engine::ground::Surfacing::Snow),
        "deep_snow"
    );
    let route = |words: &str| {
        stdout_json(&gem(&format!("route river.json --json --pather boats.set {words}")))["cost"].as_f64()
    };
    assert_eq!(
        [route("--profile boat --from 30,5 --to 30,55"), route("--profile boat --from 30,5 --to 50,5")],
        [Some(50.0), None]
    );
    assert!(route("--profile amphibian --from 15,5 --to 50,5").is_some());
    for words in ["", "--profile boat"] {
        assert_eq!(String::from_utf8_lossy(&gem(&format!("check river.json --pather boats.set {words}")).stdout), "");
    }
}

#[test]
fn the_default_judge_is_the_first_that_anything_stops_and_each_flag_stops_its_own() {
    let fence = fs::read_to_string(data("gem/no_pass_fence.json")).unwrap();
    let passes = |flag: &str, profile: &str| {
        let folder = Folder::with(fence.replace("no_pass", flag));
        fs::copy(data("gem/no_pass_human.set"), folder.path().join("p.set")).unwrap();
        folder.run(&format!("route map.json --from 5,2 --to 5,17 --pather p.set {profile}")).code == 0
    };
    let profiles = ["", "--profile nothing", "--profile human", "--profile tank"];
    assert_eq!(profiles.map(|profile| passes("no_pass", profile)), [true, true, true, false]);
    assert_eq!(profiles.map(|profile| passes("no_pass_human", profile)), [false, true, false, true]);
}

fn with_palette(change: impl FnOnce(&mut Value)) -> Folder {
    let folder = Folder::with(with(drawn("m.S"), json!({"palette": "tiles.json"})).to_string());
    let mut palette = folder.json("palette");
    change(&mut palette);
    fs::write(folder.path().join("tiles.json"), format!("{palette:#}")).unwrap();
    folder
}

#[test]
fn a_map_goes_by_its_palette_wherever_it_is_written_and_never_by_the_built_in_one_in_silence() {
    let folder = with_palette(|palette| palette["families"][1]["hexagrams"][1]["blocked"] = true.into());
    fs::create_dir(folder.path().join("sub")).unwrap();
    folder.run("fix map.json -o sub/map.json");
    assert!(folder.run("route sub/map.json --from 1,0 --to 0,0").out.contains("a crag"));
    assert_eq!(folder.run("fix map.json -o tiles.json").code, 2);
    fs::write(folder.path().join("tiles.json"), "{\n\"families\": 3}").unwrap();
    let ran = folder.run("check map.json");
    assert!(ran.code == 2 && ran.err.contains("tiles.json:2: families"), "{}", ran.err);
    fs::remove_file(folder.path().join("tiles.json")).unwrap();
    assert!(
        folder.run("check map.json").code == 2
            && hillwright::Battlefield::open(folder.path().join("map.json")).is_err()
    );
}

#[test]
fn tile_art_is_drawn_and_exported_and_a_changed_palette_renews_the_tileset() {
    let folder = with_palette(|palette| palette["image"] = "art.png".into());
    for red in [200, 90] {
        let art = ImageBuffer::from_fn(64, 64, |x, _| Rgba([red, if x % 8 < 4 { 0 } else { 255 }, 0, 255_u8]));
        art.save(folder.path().join("art.png")).unwrap();
        assert_eq!(
            [folder.run("export map.json -o out.tmj").code, folder.run("render map.json -o out.png --size 96").code],
            [0, 0]
        );
        assert_eq!(
            [6, 26].map(|x| folder.image("out.png").into_rgb8()[(x, 16)]),
            [Rgb([red, 0, 0]), Rgb([red, 255, 0])]
        );
        assert_eq!(folder.image("out.tileset.png").into_rgb8()[(5, 0)], Rgb([red, 255, 0]));
    }
}

fn on_heightmap(file: &str) -> Folder {
    Folder::with(json!({"grid": {"width": 3, "height": 2}, "heightmap": {"file": file, "range": [0, 40]}}).to_string())
}

#[test]
fn a_heightmap_in_any_of_its_forms_comes_back_out_of_an_export() {
    let heights: Vec<u16> = vec![0, 257, 51400, 65535, 2570, 25700];
    let grey = image::DynamicImage::from(ImageBuffer::<Luma<u16>, _>::from_raw(3, 2, heights.clone()).unwrap());
    for (file, picture) in [("a.png", Some(grey.clone())), ("b.png", Some(grey.to_rgba8().into())), ("c.R16", None)] {
        let folder = on_heightmap(file);
        match picture {
            Some(picture) => picture.save(folder.path().join(file)).unwrap(),
            None => fs::write(
                folder.path().join(file),
                heights.iter().flat_map(|height| height.to_le_bytes()).collect::<Vec<_>>(),
            )
            .unwrap(),
        }
        folder.run("export map.json --layer height --range 0,40 -o out.png");
        assert_eq!(folder.image("out.png").into_luma16().into_raw(), heights, "{file}");
        assert_eq!(folder.run(&format!("export map.json --layer height -o {file}")).code, 2);
    }
}

#[test]
fn a_heightmap_of_the_wrong_size_in_colour_or_missing_is_told_so() {
    let [short, coloured, missing] = ["a.raw", "a.png", "a.png"].map(on_heightmap);
    fs::write(short.path().join("a.raw"), [0; 10]).unwrap();
    ImageBuffer::from_pixel(2, 2, Rgb([9_u8, 200, 9])).save(coloured.path().join("a.png")).unwrap();
    for (folder, cause) in [
        (short, "a.raw: its size is 10 bytes"),
        (coloured, "a.png: it is a colour image"),
        (missing, "a.png: No such file"),
    ] {
        let ran = folder.run("check map.json");
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn nothing_is_cleared_by_the_built_in_meanings_while_the_palette_is_in_doubt() {
    for keys in [json!({"palette": {"file": "p.json"}}), json!({"pallete": "p.json"}), json!({"palete": "p.json"})] {
        let folder = Folder::with(with(drawn("..^."), keys).to_string());
        assert!(folder.run("check map.json").out.contains("palette"));
        folder.run("fix map.json -o out.json");
        assert_eq!(folder.read("out.json"), folder.read("map.json"));
    }
}

#[test]
fn diff_reads_each_version_with_its_own_files_and_overwrites_none() {
    let folder = with_palette(|palette| palette["families"][1]["hexagrams"][1]["blocked"] = true.into());
    fs::create_dir(folder.path().join("old")).unwrap();
    let old = with(drawn("m.S"), json!({"palette": "tiles.json", "heightmap": {"file": "a.png", "range": [0, 0]}}));
    fs::write(folder.path().join("old/map.json"), old.to_string()).unwrap();
    fs::write(folder.path().join("old/tiles.json"), folder.run("palette").out).unwrap();
    image::GrayImage::new(2, 2).save(folder.path().join("old/a.png")).unwrap();
    assert_eq!(folder.json("diff old/map.json map.json --json")["cells"]["closed"], 1);
    assert_eq!(folder.run("diff old/map.json map.json -o old/a.png").code, 2);
    fs::write(folder.path().join("old/tiles.json"), "[]").unwrap();
    assert!(folder.run("diff old/map.json map.json").err.contains("old/tiles.json:1: this is not a palette"));
}

#[test]
fn bare_heights_of_the_grids_size_still_open_after_a_resize() {
    let before = map(&json!({"grid": {"width": 3, "height": 2}, "heightmap": {"file": "a.r16", "range": [0, 1]}}));
    let folder =
        Folder::with(edited(&before, &hillwright_engine::shaping::resize(&before, 5, 2, Default::default())).text());
    fs::write(folder.path().join("a.r16"), [0; 12]).unwrap();
    assert_eq!(folder.run("check map.json").code, 0);
}
