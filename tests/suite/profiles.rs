//! Reading a `pather.set` from the disk.

use hillwright::Profiles;
use hillwright_engine::movement::SlopeTable;
use hillwright_testkit::data;
use serde_json::{Value, json};

use crate::command_line::{hillwright, stdout_json};

fn listed(mods: &[&str]) -> Value {
    stdout_json(&hillwright(
        &[&["profiles", "--json", "--pather", data("pather/pather.set").to_str().unwrap()], mods].concat(),
    ))["profiles"]
        .clone()
}

fn table(head: &[f64]) -> SlopeTable {
    SlopeTable(std::array::from_fn(|band| if band < 5 { 0.0 } else { head.get(band - 5).copied().unwrap_or(-1.0) }))
}

#[test]
fn a_file_with_all_the_syntax_is_read() {
    let profile = |name, radius: f64, human, terrain: Value, down: &[f64], up: &[f64]| json!({"name": name, "radius": radius, "human": human, "terrain": terrain, "slope_down": table(down), "slope_up": table(up)});
    assert_eq!(
        listed(&[]),
        json!([
            profile("human", 0.0, true, json!({"swamp": 0.4, "snow": 0.6}), &[1.0; 3], &[2.0; 2]),
            profile(
                "lorry_light",
                1.5,
                false,
                json!({"ground": 1.0, "swamp": 0.5, "water": -1.0}),
                &[0.5, 2.0],
                &[0.5, 2.0]
            ),
            profile("lorry_heavy", 4.0, false, json!({"ground": 1.0, "swamp": 0.63, "water": -1.0}), &[0.5], &[0.5]),
        ])
    );
    assert_eq!(
        listed(&["--mod", "mp"])[0],
        profile("human", 0.0, true, json!({"swamp": 0.8, "snow": 0.9}), &[1.0; 3], &[1.0; 3])
    );
}

#[test]
fn files_that_include_one_another_are_an_error_in_the_second() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.set"), "(include \"b.inc\")").unwrap();
    std::fs::write(folder.path().join("b.inc"), "\n(include \"./a.set\")").unwrap();
    let error = Profiles::open(folder.path().join("a.set"), &[]).unwrap_err();
    assert_eq!((error.file, error.line), (folder.path().join("b.inc"), Some(2)));
    assert!(error.cause.ends_with("calls itself"));
}
