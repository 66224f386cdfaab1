//! The conditions under which the game lists a file in Skirmish > My Maps. It omits any other file without a message.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Violation, find_loader_refusal};
use crate::map::fields::{GRID, GRID_DEPTH, GRID_WIDTH, ID, NAME, STRUCTURES};
use crate::map::settings::PLAYER_MAP_VERSION;
use crate::map::text::{Change, Edit, JsonPath};
use crate::map::{Element, Map};
use crate::words::counted;

/// The value of `player_map_version` that the game lists.
pub const VERSION: u8 = 1;
const MAX_FILE_BYTES: usize = 16 << 20;
/// In cells.
pub const SIDE_RANGE: RangeInclusive<i32> = 10..=1000;
/// The root key that marks a file as a mission.
const MISSION_KEY: &str = "map_path";

/// Returns every condition of My Maps that the text of `map` fails.
pub fn find_violations(map: &Map) -> Vec<Violation> {
    let refusal = find_loader_refusal(map)
        .map(|refusal| Violation { cause: format!("the game cannot load it: {}", refusal.cause), ..refusal });
    refusal.into_iter().chain(find_listing_violations(map)).collect()
}

/// The same, without the condition that the game can load the map.
pub fn find_listing_violations(map: &Map) -> Vec<Violation> {
    let root = map.source.root();
    let mut violations = Vec::new();
    let mut add = |path: JsonPath, cause: String| violations.push(Violation::new(map, path, cause));
    if map.text().len() > MAX_FILE_BYTES {
        add(JsonPath::ROOT, format!("its {} bytes exceed the maximum of 16 MiB", map.text().len()));
    }
    if PLAYER_MAP_VERSION.given(root) != Some(VERSION.into()) {
        add(JsonPath::of(PLAYER_MAP_VERSION), format!("it needs \"{}\": {VERSION}", PLAYER_MAP_VERSION.key));
    }
    for (field, side) in [(GRID_WIDTH, map.grid.width), (GRID_DEPTH, map.grid.depth)] {
        let path = JsonPath::of(GRID).key(field);
        let written = root.find(&path).and_then(|node| node.number());
        if written != Some(side.into()) || !SIDE_RANGE.contains(&side) {
            let written = written.map_or("not given".to_owned(), |side| side.to_string());
            let (min, max) = SIDE_RANGE.into_inner();
            add(path.clone(), format!("{path} is {written}, and must be a whole number from {min} to {max}"));
        }
    }
    if root.get(MISSION_KEY).is_some() {
        add(JsonPath::of(MISSION_KEY), format!("it has the root key \"{MISSION_KEY}\", which marks a mission"));
    }
    if map.name.trim().is_empty() {
        add(JsonPath::of(NAME), format!("its \"{}\" is blank", NAME.key));
    }
    let (player_count, base_count) = (map.seats().len(), count_distinct_bases(map));
    let players = counted(player_count, "player");
    if player_count < 2 {
        add(JsonPath::of(STRUCTURES), format!("it has troops or structures for {players}, and needs them for two"));
    } else if (1..player_count).contains(&base_count) {
        let cause =
            format!("it has {players} and {base_count} distinct barracks, and needs one for each player, or none");
        add(JsonPath::of(STRUCTURES), cause);
    }
    violations
}

/// The game tells bases apart by their trimmed `id`, or without one by their index.
fn count_distinct_bases(map: &Map) -> usize {
    let get_key = |base: &Element| {
        let id = map.source.root().find(&base.path).map_or("", |node| ID.text(node).trim());
        let index = base.path.in_list().map_or(0, |(_, index)| index);
        if id.is_empty() { format!("structure_{index}") } else { id.to_owned() }
    };
    map.bases().map(|(base, _)| get_key(base)).collect::<BTreeSet<_>>().len()
}

/// The change that writes the version which My Maps lists.
pub fn set_version() -> Change {
    Change::Set(JsonPath::of(PLAYER_MAP_VERSION), VERSION.into())
}

/// The edit that prepares a copy of `map` for My Maps: it gets `name`, and the version if it has none.
pub fn prepare_copy(map: &Map, name: &str) -> Edit {
    let version = (!PLAYER_MAP_VERSION.is_given(map.source.root())).then(set_version);
    let renaming = (name != map.name).then(|| Change::Set(JsonPath::of(NAME), name.into()));
    Edit::new("Export to My Maps", renaming.into_iter().chain(version))
}

/// The file name that the game's own editor gives a map called `name`. Characters that it refuses become `_`.
pub fn format_file_name(name: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    /// Leaves room for the temporary name of an atomic write within the usual limit of 255 bytes.
    const MAX_BYTES: usize = 200;
    let sanitize = |character: char| {
        if character.is_alphanumeric() || " _'-".contains(character) { character } else { '_' }
    };
    let stem: String = name.trim().chars().take(MAX_CHARACTERS).map(sanitize).collect();
    format!("map-{}.json", &stem[..stem.floor_char_boundary(MAX_BYTES)])
}
