//! Maps drawn in ASCII, and short ways to build and judge them.

// A helper that fails should fail the test that called it.
#![allow(clippy::unwrap_used)]

mod choices;
pub mod random;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub use choices::{Choices, for_cases};
use hillwright_engine::checks::{CheckProfiles, CheckedMap, Inputs};
use hillwright_engine::files::{FileError, FileSource, NoFiles};
use hillwright_engine::grid::{Coordinates, MapGrid};
use hillwright_engine::ground::{Palette, PaletteFile};
use hillwright_engine::landscape::{Assets, Landscape};
use hillwright_engine::map::catalog::Catalog;
use hillwright_engine::map::text::{Edit, JsonPath, pretty};
use hillwright_engine::map::{Map, Snippet};
use hillwright_engine::movement::Buildings;
use hillwright_engine::shaping::{self, HillPreset, Stamp};
use hillwright_engine::{Cell, Movement, ProfileSet};
use serde_json::{Value, json};

pub const SHOWCASE: &str = include_str!("../../../assets/maps/showcase.json");

pub fn palette() -> Arc<Palette> {
    static BUILT_IN: LazyLock<Arc<Palette>> = LazyLock::new(|| palette_of(PALETTE).unwrap());
    BUILT_IN.clone()
}

pub const PALETTE: &str = include_str!("../../../presets/hexagrams.json");

pub fn palette_of(text: &str) -> Result<Arc<Palette>, FileError> {
    PaletteFile::parse(text.into(), Path::new("tiles.json"))?.palette(&NoFiles).map(Arc::new)
}

pub fn hill_presets() -> Vec<HillPreset> {
    serde_json::from_str(include_str!("../../../presets/hills.json")).unwrap()
}

pub fn stamps() -> Vec<Stamp> {
    serde_json::from_str(include_str!("../../../presets/stamps.json")).unwrap()
}

pub fn built_in_profiles() -> ProfileSet {
    ProfileSet::built_in(include_bytes!("../../../presets/pather.set"), &[]).unwrap()
}

/// Reads the fixtures that a `pather.set` includes.
pub struct Fixtures;

impl FileSource for Fixtures {
    fn read(&self, path: &Path, _: usize) -> Result<Vec<u8>, String> {
        std::fs::read(path).map_err(|error| error.to_string())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.components().collect()
    }
}

pub fn open(path: &Path) -> Arc<Map> {
    Arc::new(Map::from_bytes(std::fs::read(path).unwrap()).unwrap())
}

pub fn mound(entrances: Value) -> Value {
    json!({"type": "hill", "x": 30, "z": 30, "radius": 12, "height": 3, "entrances": entrances})
}

pub fn on_map(hill: Value) -> Value {
    square(64, json!({"terrain": [hill]}))
}

pub fn at(x: i32, z: i32) -> Cell {
    Cell::new(x, z)
}

/// One letter a cell: `.` ground, `#` plateau, `~` pit, `^` and `v` the two ramps, `X` crag, `b` bank, `m` mud,
/// `!` no-pass, `?` a ramp with no-pass on it, `S` an archer and `H` a spearman.
pub fn drawn(picture: &str) -> Value {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut hexagrams = Vec::new();
    let mut no_pass = Vec::new();
    let mut spawns = Vec::new();
    for (z, x, letter) in
        rows.iter().enumerate().flat_map(|(z, row)| row.chars().enumerate().map(move |(x, letter)| (z, x, letter)))
    {
        let king_wen = [('#', 52), ('~', 29), ('^', 53), ('?', 53), ('v', 61), ('X', 26), ('b', 58), ('m', 51)]
            .into_iter()
            .find(|(own, _)| *own == letter);
        hexagrams.extend(king_wen.map(|(_, king_wen)| json!([z, x, x, king_wen])));
        no_pass.extend("!?".contains(letter).then(|| json!([x, z])));
        spawns.extend(
            "SH".contains(letter)
                .then(|| json!({"type": if letter == 'S' { "archer" } else { "spearman" }, "x": x, "z": z})),
        );
    }
    json!({"grid": {"width": rows[0].len(), "height": rows.len()}, "hexagrams": hexagrams, "no_pass": no_pass, "spawns": spawns})
}

/// `drawn`, with each letter a square of so many cells a side.
pub fn drawn_large(picture: &str, side: usize) -> Value {
    let widened =
        |row: &str| row.chars().flat_map(|letter| std::iter::repeat_n(letter, side)).collect::<String>() + "\n";
    drawn(&picture.split_whitespace().map(|row| widened(row).repeat(side)).collect::<String>())
}

pub fn barracks(x: i32, z: i32, player: i32) -> Value {
    json!({"type": "barracks", "x": x, "z": z, "player_id": player})
}

/// A square map with these root keys.
pub fn square(side: i32, keys: Value) -> Value {
    with(json!({"grid": {"width": side, "height": side}}), keys)
}

pub fn with(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

pub fn map(json: &Value) -> Arc<Map> {
    parse(&pretty(json))
}

pub fn parse(text: &str) -> Arc<Map> {
    Arc::new(Map::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}")))
}

pub fn landscape(json: &Value) -> Arc<Landscape> {
    Arc::new(Landscape::new(map(json), palette()))
}

pub fn landscape_of(path: &Path) -> Arc<Landscape> {
    Arc::new(Landscape::new(open(path), palette()))
}

pub fn movement(json: &Value, profile: &str) -> Movement {
    Movement::new(landscape(json), built_in_profiles().get(profile).unwrap().clone(), Buildings::Block)
}

pub fn profiles(text: &str) -> ProfileSet {
    ProfileSet::parse(text.into(), Path::new("pather.set"), &[], &NoFiles).unwrap()
}

pub fn checked(map: Arc<Map>, profile: Option<&str>) -> CheckedMap {
    checked_with(map, palette().into(), profile)
}

pub fn checked_with(map: Arc<Map>, assets: Assets, profile: Option<&str>) -> CheckedMap {
    let profiles = built_in_profiles();
    let check_profiles = match profile {
        Some(name) => CheckProfiles::named(&profiles, name).unwrap(),
        None => CheckProfiles::by_troop_type(&profiles, &profiles),
    };
    CheckedMap::new(Inputs { map, assets, check_profiles: Arc::new(check_profiles) })
}

/// Each finding as "error[rule] path".
pub fn listed(checked: &CheckedMap) -> Vec<String> {
    checked
        .findings
        .iter()
        .map(|finding| format!("{}[{}] {}", finding.severity, finding.rule, finding.path()))
        .collect()
}

pub fn loose_ends(json: &Value) -> Vec<String> {
    listed(&checked(map(json), None))
}

/// Each loose end and piece of advice as "rule: message".
pub fn all_remarks(map: impl Into<Arc<Map>>) -> Vec<String> {
    let checked = checked(map.into(), None);
    let advice = checked.advice();
    checked
        .findings
        .iter()
        .chain(&advice.findings)
        .map(|finding| format!("{}: {}", finding.rule, finding.message))
        .collect()
}

/// In cells of size 1.
pub fn square_grid(side: i32) -> MapGrid {
    MapGrid { width: side, depth: side, tile: 1.0, coordinates: Coordinates::Cells }
}

/// The map with these elements built on it, as a tool would.
pub fn built_on(map: &Map, snippets: impl IntoIterator<Item = Snippet>) -> Arc<Map> {
    edited(map, &shaping::build(map, "", snippets.into_iter().collect()))
}

pub fn edited(map: &Map, edit: &Edit) -> Arc<Map> {
    Arc::new(map.edited(edit).unwrap())
}

/// The lines that are left of each text when the lines that both begin and end with are set aside.
pub fn changed_lines<'a>(before: &'a str, after: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let mut before: Vec<&str> = before.split_inclusive('\n').collect();
    let mut after: Vec<&str> = after.split_inclusive('\n').collect();
    while !before.is_empty() && before.last() == after.last() {
        before.pop();
        after.pop();
    }
    let same = before.iter().zip(&after).take_while(|(before, after)| before == after).count();
    (before.split_off(same), after.split_off(same))
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(name)
}

/// One of the inputs that once did harm.
pub fn harmful(name: &str) -> String {
    std::fs::read_to_string(data("harm").join(name)).unwrap()
}

/// The game's own maps are not ours to ship.
pub fn shipped() -> PathBuf {
    std::env::var_os("HILLWRIGHT_SHIPPED_MAPS")
        .expect("HILLWRIGHT_SHIPPED_MAPS names the folder of the game's maps")
        .into()
}

/// The paths of the 25 maps of Standard of Iron 0.6.0.
pub fn list_game_maps() -> Vec<PathBuf> {
    let assets =
        std::env::var_os("HILLWRIGHT_GAME_ASSETS").expect("HILLWRIGHT_GAME_ASSETS names the game's assets directory");
    let maps = maps_in(&Path::new(&assets).join("maps"));
    assert_eq!(maps.len(), 25);
    maps
}

/// Returns the built-in catalog with the entries of `json` over it.
pub fn create_catalog(json: &str) -> Result<Arc<Catalog>, FileError> {
    Catalog::built_in().with_text(json.into(), Path::new("catalog.json")).map(Arc::new)
}

/// Opens a map as the older revision of the game that made our obstacle grids read it: with smaller buildings, and with
/// props rotated from east towards south.
pub fn open_as_older_revision(path: &Path) -> Arc<Map> {
    let mut json = open(path).json(&JsonPath::ROOT);
    let props = json.get_mut("world_props").and_then(Value::as_array_mut).into_iter().flatten();
    for rotation in props.filter_map(|prop| prop.get_mut("rotation")) {
        *rotation = json!(-rotation.as_f64().unwrap());
    }
    map(&json).with_catalog(&create_catalog(include_str!("../../../tests/data/older_revision.catalog.json")).unwrap())
}

pub fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut maps: Vec<PathBuf> = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap_or_default() == "json")
        .collect();
    maps.sort();
    assert!(!maps.is_empty(), "no maps in {}", folder.display());
    maps
}
