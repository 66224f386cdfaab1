//! Files as people bring them: untidy, broken or absurd.

use std::process::Command;
use std::sync::Arc;

use hillwright_engine::map::Map;
use hillwright_engine::map::text::pretty;
use hillwright_render::{Shading, overlay, top_down};
use hillwright_testkit::{random, *};
use serde_json::{Value, json};

use crate::command_line::{Folder, PROGRAM};

#[test]
fn a_file_that_cannot_be_read_gets_its_line_column_and_cause() {
    let many = json!({"spawns": vec![json!({}); 100_001]}).to_string();
    let runs = json!({"hexagrams": [[0, 0, "䷀䷁".repeat(500_000)], [1, 0, "䷀䷁".repeat(3_500_001)]]}).to_string();
    let cases: [(&[u8], &str); _] = [
        (b"{\n  \"grid\": {\"width\": 9 \"height\": 9}}", "line 2, column 22: expected comma"),
        ("\u{feff}{\"name\": \"é\", \"terrain\": [}".as_bytes(), "line 1, column 27: unexpected close brace"),
        (b"{\"level_height\": NaN}", "line 1, column 18: \"NaN\" is not JSON"),
        (b"```json\n{}\n```", "line 1, column 1: \"```json\" is not JSON"),
        (b"{\n\"name\": \"C\xF4te\"}", "line 2, column 11: this is not UTF-8 text"),
        (b"\xFF\xFE{\0", "line 1, column 1: this is not UTF-8 text"),
        (b" \n", "line 2, column 1: the text is empty"),
        (b"[1, 2]", "this is JSON, but not a map"),
        (b"{\"name\": \"a package\", \"version\": \"1.0\"}", "this is JSON, but not a map"),
        (b"{\"grid\": {\"width\": 4097}}", "the grid is 4097 × 50 cells, past the limit of 4096 × 4096"),
        (&[b'['; 100_000], "nest deeper than the limit of 128"),
        (many.as_bytes(), "more than the limit of 100000 elements"),
        (&[&b"["[..], &b"0,".repeat(20_000_000)].concat(), "more than the limit of 20000000 values"),
        (runs.as_bytes(), "the hexagrams make 8000002 runs, past the limit of 8000000"),
        (&vec![b' '; (64 << 20) + 1], "larger than the limit of 64 MB"),
    ];
    for (bytes, expected) in cases {
        let ran = Folder::with(bytes).run("check map.json");
        assert!(
            ran.code == 2 && ran.err.starts_with("hillwright: map.json: ") && ran.err.contains(expected),
            "{}\nlacks\n{expected}",
            ran.err
        );
    }
}

#[test]
fn nesting_is_allowed_right_up_to_the_limit() {
    let nested = |depth: usize| {
        Map::parse(format!("{{\"terrain\": [], \"deep\": {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1)))
    };
    assert!(nested(128).is_ok() && nested(129).is_err());
}

#[test]
fn a_wrong_type_is_reported_where_it_is() {
    for (keys, path) in [
        (json!({"terrain": {"type": "hill"}}), "terrain"),
        (json!({"terrain": [7]}), "terrain[0]"),
        (json!({"terrain": [{"type": "flat", "x": "42"}]}), "terrain[0].x"),
        (json!({"terrain": [{"type": "flat", "raise": "yes"}]}), "terrain[0].raise"),
        (json!({"roads": [{"start": [0, 0], "end": [9, 9], "waypoints": [[1]]}]}), "roads[0].waypoints[0]"),
        (json!({"rivers": [{"start": [0, 0]}]}), "rivers[0]"),
        (json!({"structures": [{"type": "home", "x": 9}]}), "structures[0]"),
        (json!({"hexagrams": [[1, 1, 1, 65]]}), "hexagrams[0]"),
        (json!({"grid": {"width": 20.5, "height": 20}}), "grid.width"),
        (json!({"coord_system": 1}), "coord_system"),
    ] {
        assert_eq!(loose_ends(&square(20, keys)), [format!("error[bad-value] {path}")]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn absurd_numbers_give_a_loose_end_under_a_cap_on_memory_and_processor_time() {
    let hill = |keys| json!({"terrain": [with(json!({"type": "hill", "x": 40, "z": 40}), keys)]});
    for keys in [
        hill(json!({"radius": 1e30})),
        hill(json!({"radius": 999_999, "height": 9999})),
        hill(json!({"shape": "mask", "cells": [[40, 0, 2_000_000_000]]})),
        hill(
            json!({"shape": "mask", "width": 999_999, "depth": 999_999, "cells": [[-999_999, -999_999, 999_999], [999_999, 0, 1]]}),
        ),
        hill(json!({"entrances": [{"x": 30, "z": 40, "radius": 1_000_000}]})),
        with(hill(json!({})), json!({"grid": {"tile_size": 1e-9}})),
        json!({"hexagrams": [[1, -2_000_000_000, 2_000_000_000, 52]]}),
        json!({"rivers": [{"start": [-999_999, 0], "end": [999_999, 9], "width": 999_999}], "bridges": [{"start": [9, -999_999], "end": [9, 999_999], "width": 999_999}]}),
    ] {
        let folder = Folder::with(square(100, keys.clone()).to_string());
        let ran = folder.launch(
            Command::new("sh")
                .args(["-c", "ulimit -d 400000; ulimit -t 20; exec \"$0\" check --json map.json", PROGRAM])
                .env("RAYON_NUM_THREADS", "2"),
        );
        assert_eq!(ran.code, 1, "{keys}: {}", ran.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_is_an_error_and_no_crash() {
    let column = json!({"roads": [{"start": [9, 0], "end": [9, 4095]}]});
    let ran = Folder::with(square(4096, column).to_string()).launch(
        Command::new("sh")
            .args(["-c", "ulimit -d 200000; exec \"$0\" check map.json", PROGRAM])
            .env("RAYON_NUM_THREADS", "2"),
    );
    assert_eq!((ran.code, &*ran.err), (2, "hillwright: there is not enough memory for a map of this size\n"));
}

/// Puts something unexpected in the place of one value.
fn spoil(value: &mut Value, random: &mut hillwright_testkit::Choices) {
    let child = match value {
        Value::Array(items) => random.choice(items.iter_mut()),
        Value::Object(members) => random.choice(members.values_mut()),
        _ => None,
    };
    match child.filter(|_| random.u8(0..8) > 0) {
        Some(child) => spoil(child, random),
        None => {
            let odd = json!([
                0,
                -1,
                0.001,
                1e-300,
                999,
                99_999,
                -1e6,
                1e30,
                null,
                true,
                "",
                "ring",
                "mask",
                "path",
                [],
                [[]],
                [{}],
                {},
                [0, 0],
                [[1, 2, 3]]
            ]);
            *value = random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

#[test]
fn spoilt_maps_are_judged_drawn_mended_and_moved_without_a_panic() {
    let opened = std::cell::Cell::new(0);
    for_cases(300, |random| {
        let mut json: Value = serde_json::from_str(random::map(random, 20..50, 12).text()).unwrap();
        (0..4).for_each(|_| spoil(&mut json, random));
        let Some(map) = Map::parse(pretty(&json)).ok().filter(|map| map.grid.area().area() < 10_000).map(Arc::new)
        else {
            return;
        };
        let checked = checked(map.clone(), random.choice([None, Some("vehicle")]).unwrap());
        top_down(&checked, &Shading::new(overlay::regions::OVERLAY.into(), &checked.analysis), 100);
        checked.advice().findings.iter().take(2).for_each(|finding| _ = checked.fix(finding));
        checked.findings.iter().take(3).for_each(|finding| _ = checked.fix(finding));
        for element in &map.elements {
            for handle in element.data.handles(element, &map, 1.0) {
                handle.drag(element, &map, handle.at + 2.0, 1.0);
            }
        }
        (0..6).for_each(|_| _ = map.edited(&random::edit(random, &map)));
        opened.set(opened.get() + 1);
    });
    assert!(opened.get() > 150, "{opened:?}");
}
