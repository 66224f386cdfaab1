//! `fix` and `check --json` on a map with many loose ends of one kind, beside a plain `check`.

use std::path::Path;

use serde_json::{Value, json};

use crate::measure;

pub fn run(path: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let map = hillwright_testkit::open(path);
    let checked = hillwright_testkit::checked(map.clone(), None);
    let is_clear = |cell: &hillwright::Cell| cell.x % 4 == 0 && cell.z % 4 == 0 && checked.movement().in_field(*cell);
    let mut cells: Vec<_> = map.grid.area().cells().filter(is_clear).collect();
    fastrand::shuffle(&mut cells);
    for count in [200, 800] {
        let mut cells = cells[..count.min(cells.len())].to_vec();
        cells.sort_by_key(|cell| (cell.z, cell.x));
        let laid = |king_wen: u8| cells.iter().map(|cell| json!([cell.z, cell.x, cell.x, king_wen])).collect::<Value>();
        let troops = |key: &str| -> Value {
            let places = cells.iter().map(|cell| map.grid.written(cell.centre()));
            places.map(|at| json!({"type": "archer", "x": at.x, "z": at.y, key: 1})).collect()
        };
        for (name, keys) in [
            ("dead ramps", json!({"hexagrams": laid(53)})),
            ("plateaus with no ramp", json!({"hexagrams": laid(52)})),
            ("troops on crags", json!({"hexagrams": laid(26), "spawns": troops("player_id")})),
            (
                "troops on one crag",
                json!({"hexagrams": laid(26), "spawns": vec![&troops("player_id")[0]; cells.len()]}),
            ),
            ("misspelt keys", json!({"spawns": troops("playerId")})),
        ] {
            let spoilt = folder.path().join("spoilt.json");
            let text = hillwright_testkit::with(serde_json::from_str(map.text()).unwrap(), keys);
            std::fs::write(&spoilt, format!("{text:#}")).unwrap();
            let commands = ["check MAP", "check MAP --json", "fix MAP -o out.json --warnings"];
            let [check, json, fix] = commands.map(|words| measure::process(words, &spoilt, 3).milliseconds);
            let name = format!("{} {name}", cells.len());
            println!(
                "  {name:46} check {check:6.0} ms   --json {:5.1} times   fix {:5.1} times",
                json / check,
                fix / check
            );
        }
    }
}
