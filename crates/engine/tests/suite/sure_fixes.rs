//! A fix keeps what the maker meant, or says that it is a guess.

use hillwright_engine::checks::{CheckedMap, FixScope};
use hillwright_engine::grid::OnMap;
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::text::JsonPath;
use hillwright_testkit::{mound, *};
use serde_json::{Value, json};

/// After the sure fixes, for warnings too.
fn surely_fixed(text: &str) -> CheckedMap {
    checked(parse(text), None).fix_all(FixScope::new(true, false), || true).checked
}

fn json_of(checked: &CheckedMap) -> Value {
    checked.map().json(&JsonPath::ROOT)
}

/// For each finding, its path and whether its fix is sure.
fn certainties(text: &str) -> Vec<(String, Option<bool>)> {
    let checked = checked(parse(text), None);
    checked.findings.iter().map(|finding| (finding.path(), checked.fix(finding).map(|fix| fix.is_sure()))).collect()
}

#[test]
fn only_one_wrong_letter_in_a_long_name_is_sure() {
    let text = harmful("fix_comments.json");
    assert_eq!(surely_fixed(&text).map().text(), text.replace("archr", "archer"));
    for (name, is_sure) in [
        ("Horse Archer", true),
        ("spaerman", true),
        ("dealer", false),
        ("slinger2", false),
        ("wolv", false),
        ("horse", false),
    ] {
        let map = square(9, json!({"spawns": [{"type": name, "x": 1, "z": 1}]}));
        assert_eq!(certainties(&map.to_string()), [("spawns[0].type".into(), Some(is_sure))], "{name}");
    }
}

#[test]
fn a_building_is_moved_only_as_a_guess_and_never_over_the_river() {
    let text = harmful("fix_across_river.json");
    let barracks = |checked: CheckedMap| json_of(&checked)["structures"][1]["x"].as_i64().unwrap();
    assert_eq!(barracks(surely_fixed(&text)), 97);
    assert!(
        (90..97).contains(&barracks(checked(parse(&text), None).fix_all(FixScope::new(true, true), || true).checked))
    );
}

#[test]
fn a_troop_is_surely_moved_only_to_where_the_game_starts_it() {
    let troop = |x: i32, z: i32, player: i32| json!({"type": "archer", "x": x, "z": z, "player_id": player});
    let with_spawns = |more: &[Value]| {
        let spawns = [&[troop(5, 5, 1), troop(5, 7, 1), troop(5, 9, 1), troop(55, 5, 2)], more].concat();
        let rivers = json!([{"start": [30, 0], "end": [30, 59], "width": 8}]);
        let bridges = json!([{"start": [22, 50], "end": [38, 50]}]);
        square(60, json!({"rivers": rivers, "bridges": bridges, "spawns": spawns})).to_string()
    };
    let in_water = with_spawns(&[troop(33, 30, 2), troop(33, 30, 2), troop(27, 30, 2)]);
    let starts = checked(parse(&in_water), None).landscape.obstacles.starts.clone();
    let after = surely_fixed(&in_water);
    assert_eq!(Vec::from_iter(after.map().spawns().map(|(_, spawn)| spawn.centre.cell())), starts);
    assert!(after.findings.iter().all(|finding| finding.rule != "bad-footing"));
    assert!(certainties(&with_spawns(&[troop(500, 30, 2)])).contains(&("spawns[4]".into(), Some(false))));
    let on_rim = json!({"spawns": [troop(30, 20, 1)], "terrain": [mound(json!([{"x": 18, "z": 30}]))]});
    assert_eq!(certainties(&square(60, on_rim).to_string()), [("spawns[0]".into(), Some(false))]);
    // The game starts this one on the tent, from where it walks off.
    let on_tent = json!({"spawns": [troop(30, 30, 1)], "world_props": [{"type": "tent", "x": 30, "z": 30}]});
    assert_eq!(certainties(&square(60, on_tent).to_string()), [("spawns[0]".into(), Some(false))]);
}

#[test]
fn a_slip_in_the_grid_is_a_loose_end_and_nothing_is_moved() {
    let far = |keys: Value| with(keys, json!({"spawns": [{"type": "archer", "x": 55, "z": 55}]})).to_string();
    for (text, finding) in [
        (harmful("fix_grid_typo.json"), "warning[ignored-key] grid.depth"),
        (harmful("fix_coord_typo.json"), "error[bad-value] coord_system"),
        (far(json!({"grid": {"width": 120}})), "warning[missing-key] grid.height"),
        (far(json!({"grid": {"width": null, "height": 120}})), "warning[missing-key] grid.width"),
        (far(json!({})), "warning[missing-key] grid"),
        (far(json!({"gird": {"width": 120, "height": 120}})), "warning[ignored-key] gird"),
        (far(json!({"grid": {"width": 50, "height": 50, "scale": 2}})), "warning[ignored-key] grid.scale"),
        (far(square(50, json!({"coord_system": "metres"}))), "warning[ignored-key] coord_system"),
    ] {
        let after = surely_fixed(&text);
        let about_text: Vec<_> = listed(&after).into_iter().filter(|own| !own.contains("bad-footing")).collect();
        assert_eq!((after.map().text(), about_text), (&*text, vec![finding.to_owned()]));
    }
    let guessed = checked(parse(&harmful("fix_grid_typo.json")), None).fix_all(FixScope::new(true, true), || true);
    assert_eq!(guessed.checked.map().text(), harmful("fix_grid_typo.json").replace("depth", "height"));
}

#[test]
fn an_error_that_a_fix_reveals_does_not_count_against_it() {
    assert_eq!(listed(&surely_fixed(&harmful("fix_old_barracks.json"))), ["error[cut-off] structures[0]"]);
}

#[test]
fn a_sealed_hill_inside_a_wood_is_opened_though_a_warning_takes_the_errors_place() {
    let hill = mound(json!([{"x": 30, "z": 30}]));
    let map = square(120, json!({"terrain": [hill], "forests": [{"x": 30, "z": 30, "radius": 44}]}));
    let after = checked(hillwright_testkit::map(&map), None).fix_all(FixScope::new(false, true), || true).checked;
    assert_eq!(listed(&after), ["warning[sealed-hill] terrain[0]"]);
}

#[test]
fn a_cleared_ramp_becomes_like_the_ground_round_it() {
    for (name, king_wen) in [("ramp_in_plateau.json", 52), ("ramp_in_pit.json", 6)] {
        let after = surely_fixed(&harmful(name));
        assert_eq!((after.map().painting.hexagrams.get(at(9, 8)), listed(&after)), (Some(king_wen), vec![]));
    }
}

#[test]
fn a_ramp_that_is_too_long_is_one_finding_and_is_trimmed_at_the_cliff() {
    for (before, after) in [
        (".^^^# .^^^#", "...^# ...^#"),
        ("..### .^^^# .^^^# ..###", "..### ..^## ..^## ..###"),
        ("~vv. ~vv.", "~v.. ~v.."),
    ] {
        let text = drawn(before).to_string();
        let findings = checked(parse(&text), None).findings;
        let errors: Vec<_> = findings.iter().filter(|finding| finding.is_error()).collect();
        assert!(matches!(errors[..], [only] if only.message.contains("is too long")), "{errors:?}");
        assert_eq!(surely_fixed(&text).map().painting.hexagrams, map(&drawn(after)).painting.hexagrams, "{before}");
    }
}

#[test]
fn every_ramp_error_has_a_sure_fix_that_touches_only_ramps_and_plain_ground() {
    for_cases(300, |random| {
        let letter = |random: &mut hillwright_testkit::Choices| {
            random.choice("...###~^^^X".chars().collect::<Vec<_>>()).unwrap()
        };
        let rows: Vec<String> = (0..5).map(|_| (0..6).map(|_| letter(random)).collect()).collect();
        let before = checked(map(&drawn(&rows.join(" "))), None);
        assert!(before.errors().all(|error| before.fix(error).is_some_and(|fix| fix.is_sure())), "{rows:#?}");
        let after = before.fix_all(FixScope::new(false, false), || true).checked;
        assert_eq!(after.errors().count(), 0, "{rows:#?}");
        for cell in before.map().painting.hexagrams.cells() {
            let [old, new] =
                [&before, &after].map(|checked| checked.map().painting.hexagrams.get(cell).and_then(Hexagram::new));
            assert!(old == new || palette()[old.unwrap()].is_ramp(), "{cell} of {rows:#?}");
        }
    });
}

#[test]
fn old_spellings_are_renamed_wherever_the_game_reads_the_new_one() {
    let new = json!({
        "grid": {"width": 40, "height": 40}, "max_troops_per_player": 90, "myNote": 1,
        "camera": {"fov_y": 45, "tilt_deg": 40}, "biome": {"ground_type": "grass_dry", "grass_primary": [0, 1, 0]},
        "victory": {"key_structures": ["barracks"]}, "wildlife": {"sheep": {"spawn_areas": [{"x": 1, "z": 1}]}},
        "undead_zones": [{"x": 32, "z": 8, "leash_radius": 9}], "starting_resources": {"gold": 1},
        "spawns": [{"type": "archer", "x": 3, "z": 3, "max_population": 9, "team_id": 1}],
        "structures": [{"type": "barracks", "x": 20, "z": 20, "max_population": 9}],
    })
    .to_string();
    let mut parts = new.split('_');
    let mut old = parts.next().unwrap().to_owned();
    old.extend(parts.map(|part| part[..1].to_uppercase() + &part[1..]));
    let old = old.replace("grassDry", "grass_dry");
    assert_eq!(surely_fixed(&old).map().text(), new);
}

#[test]
fn a_fix_that_would_drop_a_value_or_a_comment_is_a_guess() {
    for (members, is_sure) in [
        (r#""name": "a", "name": "a", "name": "a""#, true),
        (r#""spawns": [{"type": "wolf"}], "spawns": []"#, false),
        (r#""maxTroopsPerPlayer": 5, "max_troops_per_player": 5"#, true),
        (r#""maxTroopsPerPlayer": 5, "max_troops_per_player": 6"#, false),
        (r#""spawns": [{"type": "home", /* mine */ "x": 5, "z": 5}]"#, false),
        (r#""groves": [{"x": 1, "z": 1}], "groves": [{"x": 2, "z": 2}]"#, false),
        (r#""forests": [{"x": 1, "z": 1}], "groves": [{"x": 1, "z": 1}]"#, false),
        (r#""spawns": {"first": {"type": "wolf"}}"#, false),
    ] {
        let text = format!(r#"{{"grid": {{"width": 20, "height": 20}}, {members}}}"#);
        assert_eq!(certainties(&text).last().unwrap().1, Some(is_sure), "{members}");
    }
}

#[test]
fn a_building_in_a_river_is_moved_to_the_bank_of_its_owner() {
    let home = |x: i32, z: i32| json!({"type": "home", "x": x, "z": z, "player_id": 2});
    let river = json!([{"start": [30, 0], "end": [30, 59], "width": 8}]);
    let keys = json!({"rivers": river, "bridges": [{"start": [22, 5], "end": [38, 5]}], "structures": [home(42, 50), home(28, 50)]});
    let before = checked(map(&square(60, keys)), None);
    let fix = before.fix(&before.findings[0]).unwrap();
    assert!(!fix.is_sure() && before.map().edited(&fix.edit).unwrap().elements.last().unwrap().centre.x > 30.0);
}

#[test]
fn a_troop_steps_ashore_without_its_patrol() {
    let patrol = json!([{"x": 0, "z": 0}]);
    let map = with(drawn("..XXX"), json!({"spawns": [{"type": "wolf", "x": 3, "z": 0, "patrol_waypoints": patrol}]}));
    let after = checked(parse(&map.to_string()), None).fix_all(FixScope::new(true, true), || true).checked;
    assert_eq!(json_of(&after)["spawns"][0], json!({"type": "wolf", "x": 1, "z": 0, "patrol_waypoints": patrol}));
}

#[test]
fn a_key_that_is_switched_off_stays_so_and_no_decimal_is_lost() {
    let keys = |start: Value| json!({"_victory": {}, "terrain_": [], "_coord_system": "world", "roads": [{"start": start, "end": [5, 5]}]});
    let after = surely_fixed(&square(9, keys(json!({"x": 1.23456789, "z": 2}))).to_string());
    assert_eq!((json_of(&after), listed(&after)), (square(9, keys(json!([1.23456789, 2]))), vec![]));
}

#[test]
fn while_the_grid_is_in_doubt_a_dead_ramp_can_still_be_cleared_as_a_guess() {
    let mut map = drawn("..^.");
    map["grid"]["note"] = "mine".into();
    assert_eq!(certainties(&map.to_string())[0], ("hexagrams[0]".into(), Some(false)));
}

#[test]
fn a_slip_in_a_key_is_reported_and_nothing_is_moved_or_invented_to_suit_it() {
    let troop = json!([{"type": "archer", "x": -5, "z": -6}]);
    let hill = json!([{"type": "hill", "x": 30, "z": 30, "radius": 8, "entrance": [{"x": 30, "z": 38}]}]);
    for (keys, slip) in [
        (json!({"coordinate_system": "world", "spawns": troop}), "coordinate_system"),
        (json!({"terrain": hill}), "terrain[0].entrance"),
    ] {
        let text = square(60, keys).to_string();
        assert!(certainties(&text).contains(&(slip.into(), Some(false))), "{slip}");
        assert_eq!(surely_fixed(&text).map().text(), text);
    }
}

#[test]
fn a_troop_stays_in_a_lake_whose_size_cannot_be_read() {
    let lake = json!([{"x": 30, "z": 30, "radius": "big"}]);
    let text = square(60, json!({"lakes": lake, "spawns": [{"type": "archer", "x": 30, "z": 30}]})).to_string();
    assert_eq!(surely_fixed(&text).map().text(), text);
}

#[test]
fn a_key_of_the_makers_own_is_no_slip_but_two_swapped_letters_are() {
    let notes = json!({"coordinator": "Ann Lee", "coord_systems": ["a"], "river": "Po", "forest": 1});
    assert_eq!(certainties(&square(20, notes).to_string()), []);
    let river = json!({"rivers": [{"start": [9, 0], "end": [9, 19], "widht": 9}]});
    assert_eq!(certainties(&square(20, river).to_string()), [("rivers[0].widht".into(), Some(false))]);
}

#[test]
fn a_fix_to_an_entrance_is_a_guess() {
    for entrances in [json!([]), json!([{"x": 30, "z": 30}]), json!([{"x": 30, "z": 42}, {"x": 300, "z": 30}])] {
        let found = certainties(&on_map(mound(entrances)).to_string());
        assert!(matches!(found[..], [(_, Some(false))]), "{found:?}");
    }
}

#[test]
fn with_symmetry_on_a_fix_applies_to_the_twins() {
    let hill = |x: i32| json!({"type": "hill", "x": x, "z": 30, "radius": 12, "height": 3});
    let before = checked(map(&square(121, json!({"symmetry": "left-right", "terrain": [hill(30), hill(90)]}))), None);
    let after = edited(before.map(), &before.fix(&before.findings[0]).unwrap().edit);
    let [west, east] = [0, 1].map(|index| after.hills().nth(index).unwrap().1.entrances[0].centre);
    assert_eq!((west.x + east.x, west.y), (120.0, east.y));

    let ramps = checked(map(&with(drawn("..... .^.^. ....."), json!({"symmetry": "left-right"}))), None);
    assert!(edited(ramps.map(), &ramps.fix(&ramps.findings[0]).unwrap().edit).painting.is_empty());
}

#[test]
fn many_twins_that_are_fixed_together_stay_symmetric() {
    let cells = Vec::from_iter(
        (0..24).flat_map(|index| [10, 110].map(|x| (x + i32::signum(60 - x) * (index % 4) * 8, 10 + index / 4 * 8))),
    );
    let create = |name: &str| Vec::from_iter(cells.iter().map(|(x, z)| json!({"type": name, "x": x, "z": z})));
    let keys = json!({"symmetry": "left-right", "spawns": create("wolf"), "world_props": create("boulder")});
    let before = checked(map(&square(121, keys)), None);
    let after = before.fix_all(FixScope::new(true, true), || true).checked;
    assert_eq!((before.findings.len(), after.findings.len()), (48, 0));
    for [west, east] in Vec::from_iter(after.map().spawns().map(|(spawn, _)| spawn.centre)).as_chunks().0 {
        assert_eq!((west.x + east.x, west.y), (120.0, east.y));
    }
}

#[test]
fn a_move_that_takes_a_twin_away_from_its_own_start_is_a_guess() {
    let lakes = [15, 45].map(|x| json!({"x": x, "z": 30, "radius": 6, "shape": "round"}));
    let spawns = [(15, 1), (45, 2)].map(|(x, player)| json!({"type": "archer", "x": x, "z": 30, "player_id": player}));
    let asymmetric = square(61, json!({"lakes": lakes, "spawns": spawns}));
    let list_sure =
        |json: &Value| Vec::from_iter(certainties(&json.to_string()).into_iter().map(|(_, is_sure)| is_sure));
    assert_eq!(list_sure(&asymmetric), [Some(true); 2]);
    assert_eq!(list_sure(&with(asymmetric, json!({"symmetry": "left-right"}))), [Some(false); 2]);
}
