//! The map format of Standard of Iron 0.6.0, and the conditions under which the game lists a map.

use std::sync::Arc;

use hillwright_engine::checks::{FixScope, Severity};
use hillwright_engine::game::playtest::prepare_text;
use hillwright_engine::game::{Listing, find_loader_refusal, my_maps};
use hillwright_engine::grid::{OnMap, Rect};
use hillwright_engine::landscape::{Assets, Landscape};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Document, Map, MapLayer, Player, Target};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::{Value, json};

fn open_case(name: &str) -> Arc<Map> {
    open(&data("format").join(name).with_extension("json"))
}

fn list_findings(name: &str) -> Vec<String> {
    listed(&checked(open_case(name), None))
}

fn list_playability_advice(map: Arc<Map>, listing: Listing) -> Vec<String> {
    let advice = checked_with(map, Assets { listing, ..palette().into() }, None).advice().findings;
    advice.into_iter().filter(|finding| finding.rule == "not-playable").map(|finding| finding.message).collect()
}

/// A map that My Maps lists, with `keys` replaced.
fn create_skirmish(keys: Value) -> Value {
    let structures = [barracks(10, 10, 1), barracks(50, 50, 2)];
    with(square(61, json!({"name": "Duel", "player_map_version": 1, "structures": structures})), keys)
}

#[test]
fn every_style_type_and_course_of_the_release_is_accepted() {
    for name in ["styles", "field_defences", "prop_types", "waypoints_only"] {
        assert_eq!(open_case(name).flaws, [], "{name}");
    }
    assert_eq!(list_findings("styles"), [""; 0]);
    assert_eq!(list_findings("troop_types"), ["error[empty-shape] spawns[3]"]);
}

#[test]
fn a_mausoleum_blocks_and_graves_and_traps_do_not() {
    let blocked = |name: &str| Landscape::new(open_case(name), palette()).obstacles.blocked.clone();
    assert_eq!(
        (blocked("prop_types").bounds(), blocked("prop_types").count()),
        (Rect::between(at(18, 28), at(22, 32)), 25)
    );
    assert_eq!(
        [10, 20, 30, 40, 50].map(|x| blocked("field_defences").contains(at(x, 30))),
        [true, true, false, false, false]
    );
}

#[test]
fn a_river_of_waypoints_alone_is_built() {
    let landscape = Landscape::new(open_case("waypoints_only"), palette());
    assert_eq!(landscape.terrain.cells.values().filter(|cell| cell.class == Class::Water).count(), 443);
    let one_point = square(20, json!({"roads": [{"waypoints": [[1, 1]]}]}));
    assert_eq!(loose_ends(&one_point), ["error[bad-value] roads[0]"]);
}

#[test]
fn a_prop_is_rotated_from_east_towards_north() {
    let log = json!({"type": "dead_tree", "x": 30, "z": 30, "scale": 4, "rotation": 0.8});
    let blocked = &landscape(&square(61, json!({"world_props": [log]}))).obstacles.blocked;
    assert!(blocked.contains(at(34, 26)) && !blocked.contains(at(34, 34)));
}

#[test]
fn a_field_defence_among_spawns_is_moved_to_structures() {
    let before = checked(open_case("barricade_in_spawns"), None);
    assert_eq!(listed(&before), ["error[bad-value] spawns[0]"]);
    let after = before.fix_all(FixScope::new(false, false), || true).checked;
    assert_eq!((listed(&after), after.map().elements[0].path.to_string()), (vec![], "structures[0]".into()));
}

#[test]
fn names_of_mods_are_warnings() {
    assert_eq!(
        list_findings("mod_troop"),
        ["warning[needs-mod] spawns[0].type", "warning[needs-mod] spawns[1].nation"]
    );
    assert_eq!(open_case("mod_troop").spawns().count(), 2);
}

#[test]
fn unknown_words_and_misspelt_keys_are_warnings() {
    let mut paths = Vec::from_iter(checked(open_case("unknown_words"), None).findings.iter().map(|finding| {
        assert!(
            finding.severity == Severity::Warning && finding.message.starts_with("Standard of Iron 0.6.0 has no"),
            "{finding}"
        );
        finding.path()
    }));
    paths.sort();
    let expected = [
        "biome.ground_type",
        "spawns[0].behavior",
        "spawns[0].commander_id",
        "spawns[0].nation",
        "time_of_day",
        "victory.defeat_conditions[0]",
        "victory.type",
    ];
    assert_eq!(paths, expected);
    let other_case =
        json!({"time_of_day": " Night", "spawns": [{"type": "ARCHER", "x": 1, "z": 1, "nation": "Carthage "}]});
    assert_eq!(loose_ends(&square(9, other_case)), [""; 0]);

    let fixed = checked(open_case("misspelt_new_keys"), None).fix_all(FixScope::new(true, false), || true).checked;
    for key in ["player_map_version", "field_defences", "ambience_zones"] {
        assert!(!fixed.map().json(&JsonPath::of(key)).is_null(), "{key}");
    }
}

#[test]
fn ids_that_name_no_zone_are_reported() {
    let expected =
        ["victory.undead_objectives[0].zone_id", "undead_zones[0].waves[0].units.skeleton_archer.source_zone"];
    assert_eq!(list_findings("dangling_zone_ids"), expected.map(|path| format!("warning[dangling-id] {path}")));
    let zones = json!([{"id": "crypt", "x": 15, "z": 15}, {"x": 45, "z": 45}]);
    let victory = json!({"undead_objectives": [{"type": "purify_shrine", "zone_id": "undead_zone_1"}]});
    assert_eq!(loose_ends(&square(61, json!({"undead_zones": zones, "victory": victory}))), [""; 0]);
}

#[test]
fn an_unknown_name_can_be_accepted_and_no_fix_deletes_it() {
    let structures =
        json!([{"type": "home", "style": "villa", "x": 10, "z": 10}, {"type": "aqueduct", "x": 30, "z": 30}]);
    let before = checked(map(&square(61, json!({"structures": structures}))), None);
    assert_eq!(
        before.findings[0].message,
        "Standard of Iron 0.6.0 has no style \"villa\", and refuses a file with it on a home."
    );
    assert!(before.errors().count() == 2 && before.findings.iter().all(|finding| finding.can_be_accepted()));
    assert_eq!(before.fix_all(FixScope::new(true, true), || true).checked.map().text(), before.map().text());
}

#[test]
fn each_condition_of_my_maps_is_named() {
    let list_causes =
        |json: &Value| Vec::from_iter(my_maps::find_violations(&map(json)).into_iter().map(|own| own.cause));
    assert_eq!(list_causes(&create_skirmish(json!({}))), [""; 0]);
    let twin_ids = [1, 2].map(|player| with(barracks(20 * player, 10, player), json!({"id": " camp"})));
    let skipped_troop = json!([{"type": "pikeman", "x": 5, "z": 5, "player_id": 2}]);
    for (keys, expected) in [
        (json!({"description": "x".repeat(16 << 20)}), "exceed the maximum of 16 MiB"),
        (json!({"player_map_version": 2}), "it needs \"player_map_version\": 1"),
        (json!({"grid": {"width": 61}}), "grid.height is not given"),
        (json!({"grid": {"width": 1001, "height": 61}}), "grid.width is 1001"),
        (json!({"grid": {"width": 61, "height": 9}}), "grid.height is 9"),
        (json!({"map_path": ""}), "marks a mission"),
        (json!({"name": " "}), "\"name\" is blank"),
        (json!({"walls": null}), "cannot load it: it has the root key \"walls\""),
        (json!({"structures": [barracks(10, 10, 1)], "spawns": skipped_troop}), "for 1 player"),
        (json!({"structures": twin_ids}), "2 players and 1 distinct barracks"),
    ] {
        let causes = list_causes(&create_skirmish(keys));
        assert!(causes.len() == 1 && causes[0].contains(expected), "{causes:?} lacks {expected}");
    }
}

#[test]
fn each_refusal_of_the_loader_is_found() {
    for (keys, expected_path) in [
        (json!({"buildings": []}), "buildings"),
        (json!({"grid": {"tile_size": 0}}), "grid.tile_size"),
        (json!({"spawns": [{"type": "Village"}]}), "spawns[0]"),
        (json!({"structures": {}}), "structures"),
        (json!({"structures": [{"type": "chest", "x": 1, "z": 1}]}), "structures[0]"),
        (json!({"structures": [{"type": "home", "X": 1, "z": 1}]}), "structures[0]"),
        (json!({"structures": [{"type": "wall_segment", "start": [1, 1], "end": [1]}]}), "structures[0]"),
        (json!({"structures": [{"type": "farm", "x": 1, "z": 1, "style": "dock"}]}), "structures[0]"),
    ] {
        let refusal = find_loader_refusal(&map(&square(20, keys.clone())));
        assert_eq!(refusal.map(|refusal| refusal.path.to_string()).as_deref(), Some(expected_path), "{keys}");
    }
    assert_eq!(find_loader_refusal(&parse("{\"grid\": {},\n// note\n\"name\": \"\"}")).unwrap().line, 2);
    assert_eq!(find_loader_refusal(&open_case("styles")), None);
}

#[test]
fn the_loader_knows_a_catalogs_structures_only_if_that_describes_another_release() {
    let is_refused = |release: Value| {
        let catalog = with(json!({"structures": {"chest": {"size": [1, 1], "aliases": ["Box"]}}}), release);
        let map = map(&square(20, json!({"structures": [{"type": "box", "x": 5, "z": 5}]})));
        find_loader_refusal(&map.with_catalog(&create_catalog(&catalog.to_string()).unwrap())).is_some()
    };
    assert_eq!([json!({}), json!({"release": "Standard of Iron 0.7.0"})].map(is_refused), [true, false]);
}

#[test]
fn a_custom_map_may_spawn_what_the_game_does_not() {
    let list_for = |target: &str| {
        loose_ends(&square(20, json!({"target": target, "spawns": [{"type": "supply_wagon", "x": 5, "z": 5}]})))
    };
    assert_eq!([list_for("custom").len(), list_for("standard-of-iron").len()], [0, 1]);
}

#[test]
fn advice_says_when_my_maps_omits_a_map() {
    for name in ["blank_name", "too_wide_for_my_maps", "one_seat_undead"] {
        let advice = list_playability_advice(open_case(name), Listing::MyMaps);
        assert!(advice.iter().any(|message| message.starts_with("My Maps omits")), "{name}: {advice:?}");
        assert_eq!(list_playability_advice(open_case(name), Listing::Unlisted), [""; 0]);
        assert!(
            list_playability_advice(open_case(name), Listing::BuiltIn)
                .iter()
                .all(|message| !message.contains("My Maps"))
        );
    }
    assert_eq!(list_playability_advice(open_case("troops_only_skirmish"), Listing::MyMaps), [""; 0]);
    assert_eq!(list_playability_advice(open_case("named_second_commander"), Listing::Unlisted), [""; 0]);
    assert_eq!(
        list_playability_advice(map(&create_skirmish(json!({"target": "custom", "name": ""}))), Listing::MyMaps),
        [""; 0]
    );
}

#[test]
fn a_playtest_exchanges_the_chosen_player_with_the_lowest() {
    let spawns = [3, 2, 7].map(|player| json!({"type": "archer", "x": 5, "z": 5, "player_id": player}));
    let original = map(&square(61, json!({"spawns": spawns, "structures": [barracks(30, 30, 7)]})));
    assert_eq!(prepare_text(&original, None).unwrap(), original.text());
    let exchanged = parse(&prepare_text(&original, Some(Player(7))).unwrap());
    assert_eq!(Vec::from_iter(exchanged.elements.iter().map(|element| element.player.unwrap().0)), [3, 7, 2, 2]);
    assert_eq!(
        prepare_text(&original, Some(Player(1))).unwrap_err().to_string(),
        "it has no player 1; its players are 2, 3 and 7"
    );
}

#[test]
fn the_target_is_inferred_from_the_keys_and_no_edit_changes_it() {
    for (keys, expected) in [
        (json!({}), Target::StandardOfIron),
        (json!({"no_pass": []}), Target::Custom),
        (json!({"hexagrams": [], "biome": {}}), Target::StandardOfIron),
        (json!({"hexagrams": [], "player_map_version": 1}), Target::StandardOfIron),
        (json!({"biome": {}, "target": "custom"}), Target::Custom),
    ] {
        assert_eq!(map(&square(9, keys.clone())).target, expected, "{keys}");
    }
    assert_eq!(loose_ends(&square(9, json!({"target": "costum"}))), ["error[bad-value] target"]);

    for (keys, change) in [
        (json!({}), Change::Set(JsonPath::of("no_pass"), json!([[1, 1]]))),
        (json!({"no_pass": []}), Change::Remove(JsonPath::of("no_pass"))),
        (json!({"no_pass": []}), Change::Set(JsonPath::of("biome").key("seed"), json!(1))),
    ] {
        let original = map(&square(9, keys));
        let mut document = Document::<()>::new(original.clone());
        document.apply(&Edit::new("", [change])).unwrap();
        assert_eq!(document.map().json(&JsonPath::of("target")), original.target.name());
        document.go_to(0, None);
        assert_eq!(document.map().text(), original.text());
    }
}

#[test]
#[ignore = "needs the game's maps"]
fn the_games_maps_have_no_finding_about_their_text() {
    for path in list_game_maps() {
        let checked = checked(open(&path), None);
        let rules = ["bad-value", "empty-shape", "ignored-key", "missing-key", "needs-mod", "dangling-id"];
        assert_eq!(checked.findings.iter().find(|finding| rules.contains(&finding.rule)), None, "{path:?}");
        assert_eq!(find_loader_refusal(checked.map()), None, "{path:?}");
    }
}

#[test]
#[ignore = "needs the game's maps"]
fn sure_fixes_change_neither_the_terrain_nor_a_start_on_the_games_maps() {
    for path in list_game_maps() {
        let before = checked(open(&path), None);
        let after = before.fix_all(FixScope::new(true, false), || true).checked;
        for layer in [MapLayer::Terrain, MapLayer::Water, MapLayer::Roads, MapLayer::Woods] {
            assert!(!layer.differs(before.map(), after.map()), "{path:?}: {layer:?}");
        }
        let name = path.with_extension("starts.txt");
        let recorded = path.parent().unwrap().join("../../grids").join(name.file_name().unwrap());
        let recorded = std::fs::read_to_string(recorded).unwrap_or_default();
        let spawns = before.map().spawns().zip(after.map().spawns());
        for (((old, _), (new, _)), start) in spawns.zip(recorded.lines()) {
            let cell = new.centre.cell();
            assert!(old.centre == new.centre || format!("{} {}", cell.x, cell.z) == start, "{path:?}: {}", new.path);
        }
        assert_eq!(after.landscape.obstacles.starts, before.landscape.obstacles.starts, "{path:?}");
    }
}
