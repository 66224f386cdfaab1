//! The built-in catalog, and catalog files over it.

use hillwright_engine::grid::Rect;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::catalog::{Catalog, NameList};
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_testkit::*;
use serde_json::{Value, json};

const OWN_TYPES: &str = r#"{
  "troops": {"Slime": {"profile": "heavy", "colour": [90, 200, 90], "properties": {"health": 10}}},
  "structures": {"chest": {"size": [1, 1]}, "home": {"size": [7, 3], "styles": {"villa": {}}}},
  "props": {"portal": {"size": [2, 2], "blocks": false}, "crate": {"size": [5, 3]}}
}"#;

fn find_blocked_bounds(keys: Value) -> Rect {
    let map = map(&square(61, keys)).with_catalog(&create_catalog(OWN_TYPES).unwrap());
    assert_eq!(map.flaws, []);
    Landscape::new(map, palette()).obstacles.blocked.bounds()
}

#[test]
fn the_built_in_catalog_has_every_name_of_the_release() {
    use NameList::*;
    let lists =
        [Troops, NamedCommanders, Structures, Buildings, Props, Nations, GroundTypes, RoadStyles, LightingProfiles];
    assert_eq!(lists.map(|list| Catalog::built_in().list_names(list).len()), [40, 10, 18, 16, 19, 5, 6, 5, 10]);
}

#[test]
fn a_file_adds_types_and_replaces_them_by_name() {
    let structure = |keys: Value| find_blocked_bounds(json!({"structures": [with(json!({"x": 30, "z": 30}), keys)]}));
    assert_eq!(structure(json!({"type": "chest"})), Rect::of(at(30, 30)).grown(1));
    assert_eq!(structure(json!({"type": "home", "style": "villa"})), Rect::between(at(26, 28), at(34, 32)));
    let prop = |name: &str| find_blocked_bounds(json!({"world_props": [{"type": name, "x": 30, "z": 30}]}));
    assert_eq!(prop("crate"), Rect::between(at(28, 29), at(32, 31)));
    assert!(prop("portal").is_empty());
}

#[test]
fn a_style_has_its_size_only_in_its_model_set() {
    let measure = |nation: &str| {
        let pantheon = json!({"type": "marketplace", "style": "pantheon", "nation": nation, "x": 30, "z": 30});
        let bounds = find_blocked_bounds(json!({"structures": [pantheon]}));
        (bounds.width(), bounds.depth())
    };
    assert_eq!([measure(""), measure("roman_republic"), measure("gauls")], [(17, 21), (17, 21), (9, 9)]);
}

#[test]
fn an_own_troop_is_judged_by_its_profile_and_edits_keep_the_catalog() {
    let keys = json!({"forests": [{"x": 30, "z": 30, "radius": 9}], "spawns": [{"type": "slime", "x": 5, "z": 5}]});
    let unknown = checked(map(&square(61, keys)), None);
    assert_eq!(listed(&unknown), ["error[empty-shape] spawns[0].type"]);
    let known = unknown.with_map(unknown.map().with_catalog(&create_catalog(OWN_TYPES).unwrap()));
    assert_eq!(listed(&known), [""; 0]);
    let into_forest = ["x", "z"].map(|axis| Change::Set(JsonPath::of("spawns").index(0).key(axis), json!(30)));
    assert_eq!(
        listed(&known.with_map(edited(known.map(), &Edit::new("", into_forest)))),
        ["warning[bad-footing] spawns[0]"]
    );
}

#[test]
fn a_faulty_file_is_refused_with_the_line_the_path_and_the_cause() {
    for (text, expected) in [
        ("{\n\"troop\": {}}", "catalog.json:2: troop: unknown field `troop`"),
        (
            "{\"troops\": {\n\"slime\": {\"profile\": \"tank\"}}}",
            "catalog.json:2: troops.slime.profile: unknown variant `tank`",
        ),
        ("{\"structures\": {\n\"chest\": {}}}", "catalog.json:2: structures.chest: missing field `size`"),
        (
            "{\"props\": {\n\"orb\": {\"size\": [-1, 1]}}}",
            "catalog.json:2: props.orb: \"size\" has -1, outside the range 0.01 to 1000",
        ),
        ("{\"props\": \n", "catalog.json:"),
    ] {
        let error = create_catalog(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    assert_eq!(create_catalog("\u{feff}{\r\n// none\r\n}").unwrap(), *Catalog::built_in());
}
