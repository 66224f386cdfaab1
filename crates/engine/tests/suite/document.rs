//! The text is the document: edits change what they must, and no more.

use hillwright_engine::grid::{Motion, Rect, Span};
use hillwright_engine::map::text::{Change, Edit, JsonPath, Node, Source};
use hillwright_engine::map::{Document, Map};
use hillwright_testkit::{random, *};
use serde_json::{Value, json};

const TWO_HILLS: &str = r#"{
  "grid": {"width": 60, "height": 60},
  "seed": 123456789012345678901234567890,
  "terrain": [
    {
      "type": "hill",
      "x": 15.000,
      "z": 2e1,
      "note": "Côte d’Azur"
    },
    {"type": "hill", "x": 45, "z": 40}
  ]
}
"#;

fn edited(text: &str, changes: impl IntoIterator<Item = Change>) -> String {
    parse(text).edited(&Edit::new("", changes)).unwrap().text().to_owned()
}

fn hill(index: usize) -> JsonPath {
    JsonPath::of("terrain").index(index)
}

#[test]
fn setting_a_whole_hill_rewrites_only_the_number_that_differs() {
    let moved = with(parse(TWO_HILLS).json(&hill(0)), json!({"z": 21}));
    assert_eq!(edited(TWO_HILLS, [Change::Set(hill(0), moved)]), TWO_HILLS.replace("2e1", "21"));
}

#[test]
fn new_values_follow_the_style_of_the_file() {
    let styles: [fn(&str) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace("  ", "\t"),
        |text| format!("\u{feff}{}", text.replace("  ", "    ").trim_end()),
        |text| text.split_whitespace().collect(),
    ];
    let changes = || {
        [
            Change::Set(hill(0).key("entrances"), json!([{"x": 1, "z": 2}])),
            Change::Set(JsonPath::of("hexagrams"), json!([[1, 2, 3, 52], [1, 5, 5, 53], [2, 2, 3, 52]])),
        ]
    };
    let plain = edited(TWO_HILLS, changes());
    assert!(
        plain.contains("  \"hexagrams\": [\n    [1, 2, 3, 52], [1, 5, 5, 53],\n    [2, 2, 3, 52]\n  ],\n"),
        "{plain}"
    );
    assert!(plain.contains(",\n      \"entrances\": [\n        {\"x\": 1, \"z\": 2}\n      ]\n    },"), "{plain}");
    for style in styles {
        assert_eq!(edited(&style(TWO_HILLS), changes()), style(&plain));
    }
}

#[test]
fn a_new_root_key_only_adds_lines() {
    let after = edited(TWO_HILLS, [Change::Set(JsonPath::of("level_height"), 2.into())]);
    assert_eq!(changed_lines(TWO_HILLS, &after), (vec![], vec!["  \"level_height\": 2,\n"]));
}

#[test]
fn adding_and_then_removing_gives_back_the_bytes() {
    for list in ["terrain", "spawns"] {
        let before = TWO_HILLS.replace("\"seed\"", "\"spawns\": [],\n  \"seed\"");
        let added = edited(&before, [Change::Append(JsonPath::of(list), json!({"type": "archer"}))]);
        assert_eq!(
            edited(&added, [Change::Remove(JsonPath::of(list).index(parse(&before).list_length(&JsonPath::of(list))))]),
            before
        );
    }
}

#[test]
fn of_duplicate_keys_the_last_is_read_and_edited() {
    let text = r#"{"terrain": [{"type": "hill", "x": 5, "x": 9}]}"#;
    assert_eq!(parse(text).elements[0].centre.x, 9.0);
    assert_eq!(edited(text, [Change::Set(hill(0).key("x"), 7.into())]), text.replace('9', "7"));
}

#[test]
fn comments_outlive_their_neighbours() {
    let text = "{\"terrain\": [\n  {\"x\": 1}, // about the next\n  {\"x\": 2}, /* and, this */\n  {\"x\": 3}\n]}";
    for gone in [vec![0], vec![1], vec![2], vec![0, 1, 2]] {
        let after = edited(text, gone.iter().map(|&index| Change::Remove(hill(index))));
        assert!(after.contains("// about the next") && after.contains("/* and, this */"), "{after}");
        assert_eq!(parse(&after).elements.len(), 3 - gone.len());
    }
}

#[test]
fn any_mix_of_removals_insertions_and_moves_gives_the_right_list() {
    for_cases(300, |random| {
        let mut items: Vec<Option<Value>> = (0..random.u8(0..5)).map(|x| Some(json!({"x": x}))).collect();
        let before = json!({"terrain": items});
        let text = random.choice([before.to_string(), format!("{before:#}")]).unwrap();
        let mut changes = Vec::new();
        let mut moved_first = Vec::new();
        let mut appended = Vec::new();
        for (index, item) in items.iter_mut().enumerate() {
            match random.u8(0..5) {
                0 => changes.extend(item.take().map(|_| Change::Remove(hill(index)))),
                1 => {
                    changes.extend(item.take().map(|item| (moved_first.push(item), Change::Reorder(hill(index), 0)).1))
                }
                2 => changes.push(Change::Set(hill(index), item.insert(json!({"z": [index]})).clone())),
                _ => {}
            }
        }
        for x in 0..random.u8(0..3) {
            appended.push(json!({"new": x}));
            changes.push(Change::Append(JsonPath::of("terrain"), json!({"new": x})));
        }
        let expected: Vec<Value> = moved_first.into_iter().chain(items.into_iter().flatten()).chain(appended).collect();
        assert_eq!(serde_json::from_str::<Value>(&edited(&text, changes)).unwrap(), json!({"terrain": expected}));
    });
}

#[test]
fn every_version_comes_back_from_the_history_byte_for_byte() {
    for_cases(20, |random| {
        let mut document: Document = Document::new(random::map(random, 30..60, 5).into());
        let mut versions = vec![document.map().text().to_owned()];
        for _ in 0..25 {
            if random.u8(0..4) == 0 {
                let position = random.usize(0..versions.len());
                document.go_to(position, None);
                assert_eq!(document.map().text(), versions[position]);
            }
            let before = document.position();
            document.apply(&random::edit(random, document.map())).unwrap();
            if document.position() > before {
                versions.truncate(before + 1);
                versions.push(document.map().text().to_owned());
            }
        }
    });
}

#[test]
fn an_edit_that_fails_or_changes_nothing_leaves_no_step() {
    let mut document: Document = Document::new(parse(r#"{"terrain": {"type": "hill"}}"#));
    let error = document.apply(&Edit::new("Place", [Change::Append(JsonPath::of("terrain"), json!({}))])).unwrap_err();
    assert!(error.to_string().starts_with("terrain is not a list"));
    document.apply(&Edit::new("Set", [Change::Set(JsonPath::of("terrain").key("type"), "hill".into())])).unwrap();
    assert_eq!(document.steps().count(), 0);
}

#[test]
#[ignore = "needs the game's maps"]
fn moving_a_hill_of_a_shipped_map_changes_only_its_own_lines() {
    use hillwright_engine::shaping::transform;
    for map in maps_in(&shipped()).iter().map(|path| open(path)) {
        for (element, _) in map.hills() {
            let after = map.edited(&transform(&map, &[element], Motion::Shift(at(1, 0).centre()))).unwrap();
            let own = map.source.span(map.source.root().find(&element.path).unwrap());
            assert!(
                after.text().starts_with(&map.text()[..own.start]) && after.text().ends_with(&map.text()[own.end..])
            );
            let differing = map.text().lines().zip(after.text().lines()).filter(|(before, after)| before != after);
            assert!(differing.clone().count() > 0 && differing.into_iter().all(|(_, line)| line.contains("\"x\"")));
        }
    }
}

fn followed(before: &str, edit: &Edit) -> Vec<Option<String>> {
    let mut document: Document = Document::new(parse(before));
    let ids = document.ids();
    let ids: Vec<_> = document.map().elements.iter().map(|element| ids[&element.path]).collect();
    let places = |document: &Document| -> Vec<_> {
        ids.iter().map(|id| document.paths().get(id).map(ToString::to_string)).collect()
    };
    let original = places(&document);
    document.apply(edit).unwrap();
    let edited = places(&document);
    document.go_to(0, None);
    assert_eq!(places(&document), original);
    document.go_to(1, None);
    assert_eq!(places(&document), edited);
    edited
}

fn spawns_at(indices: &[Option<usize>]) -> Vec<Option<String>> {
    indices.iter().map(|index| index.map(|index| format!("spawns[{index}]"))).collect()
}

#[test]
fn elements_that_read_the_same_each_keep_their_identity() {
    let wolf = json!({"type": "wolf", "x": 1});
    let spawn = |index| JsonPath::of("spawns").index(index);
    let text = json!({"spawns": [wolf, wolf, wolf, wolf]}).to_string();
    for (changes, expected) in [
        (vec![Change::Set(spawn(1).key("x"), 2.into())], [Some(0), Some(1), Some(2), Some(3)]),
        (vec![Change::Remove(spawn(1))], [Some(0), None, Some(1), Some(2)]),
        (vec![Change::Remove(spawn(1)), Change::Reorder(spawn(0), 3)], [Some(1), None, Some(0), Some(2)]),
        (
            vec![Change::Remove(spawn(0)), Change::Append(JsonPath::of("spawns"), json!({}))],
            [None, Some(0), Some(1), Some(2)],
        ),
    ] {
        assert_eq!(followed(&text, &Edit::new("", changes)), spawns_at(&expected));
    }
}

#[test]
fn elements_are_found_again_in_a_text_from_elsewhere_or_else_count_as_gone() {
    let troop = |name: &str, x: i32| json!({"type": name, "x": x, "z": 1});
    let named = |x: i32| with(troop("wolf", x), json!({"id": "alpha"}));
    let text = json!({"spawns": [troop("archer", 1), named(2), troop("healer", 3)]}).to_string();
    for (spawns, expected) in [
        (json!([troop("healer", 3), named(9), troop("archer", 1)]), [Some(2), Some(1), Some(0)]),
        (json!([troop("archer", 7), named(2), troop("sheep", 8)]), [Some(0), Some(1), None]),
        (json!([named(2), troop("healer", 3), troop("archer", 5)]), [None, Some(0), Some(1)]),
    ] {
        let rewrite = Change::Rewrite(format!("{:#}", json!({"spawns": spawns})));
        assert_eq!(followed(&text, &Edit::new("", [rewrite])), spawns_at(&expected), "{spawns}");
    }
}

#[test]
fn an_edit_that_would_pass_a_limit_is_refused_and_leaves_no_step() {
    let mut document: Document = Document::new(parse(TWO_HILLS));
    for (key, value, limit) in [
        ("grid", json!({"width": 5000, "height": 9}), "4096 × 4096"),
        ("spawns", Value::from(vec![json!({}); 100_001]), "100000 elements"),
        ("description", "a".repeat(64 << 20).into(), "64 MB"),
    ] {
        let refusal = document.apply(&Edit::new("", [Change::Set(JsonPath::of(key), value)])).unwrap_err();
        assert!(refusal.to_string().contains(limit), "{refusal}");
    }
    assert_eq!((document.map().text(), document.position()), (TWO_HILLS, 0));
}

#[test]
fn hexagrams_in_too_many_runs_are_not_laid() {
    let cells = Rect::sized(4000, 2001).cells();
    let stripes = Change::Lay(cells.map(|cell| Span::of(cell, Some(1 + cell.x as u8 % 2))).collect());
    let refusal = parse(TWO_HILLS).edited(&Edit::new("", [stripes])).unwrap_err();
    assert_eq!(refusal.to_string(), "the hexagrams make 8004000 runs, past the limit of 8000000");
}

#[test]
fn values_that_are_not_read_again_count_towards_the_limit() {
    let zeros = format!("[{}0]", "0,".repeat(10_000_000));
    let first = parse(&format!(r#"{{"grid": {{}}, "one": {zeros}}}"#));
    let refusal = first.with_text(format!(r#"{{"grid": {{}}, "one": {zeros}, "two": {zeros}}}"#)).unwrap_err();
    assert!(refusal.to_string().ends_with("more than the limit of 20000000 values"), "{refusal}");
}

#[test]
fn additions_under_one_absent_or_null_key_all_arrive() {
    let ranges = |animals| JsonPath::of("wildlife").key(animals).key("spawn_areas");
    let edit =
        Edit::new("", ["sheep", "wolves"].map(|animals| Change::Append(ranges(animals), json!({"x": 1, "z": 2}))));
    for keys in [json!({}), json!({"wildlife": null}), json!({"wildlife": {"sheep": null}})] {
        let after = map(&square(9, keys)).edited(&edit).unwrap();
        assert_eq!((after.elements.len(), after.text().matches("wildlife").count()), (2, 1), "{}", after.text());
    }
}

#[test]
fn comments_beside_the_brackets_outlive_a_first_item_and_a_last() {
    let spawns = JsonPath::of("spawns");
    for (text, change) in [
        ("{\"spawns\": [ /* one */ // two\n]}", Change::Append(spawns.clone(), json!({"x": 1, "z": 1}))),
        ("{\"spawns\": [ /* one */ {\"x\": 1, \"z\": 1} // two\n]}", Change::Remove(spawns.index(0))),
    ] {
        assert_eq!(parse(text).edited(&Edit::new("", [change])).unwrap().source.comments().len(), 2, "{text}");
    }
}

#[test]
fn a_list_that_a_duplicate_key_overrides_has_no_elements() {
    let map =
        parse(r#"{"spawns": [], "camp": {"huts": [{"x": 1, "z": 1}, {"x": 2, "z": 2}], "huts": [{"x": 3, "z": 3}]}}"#);
    assert_eq!(Vec::from_iter(map.elements.iter().map(|element| element.centre.x)), [3.0]);
}

/// All that has been read of a map, with the place of every key and value.
fn all_read(map: &Map) -> String {
    fn places(source: &Source, node: &Node) -> String {
        let members = node.members().iter();
        let members = members.map(|member| format!("{:?}{}", source.key_span(member), places(source, &member.value)));
        let inside: String = members.chain(node.items().iter().map(|item| places(source, item))).collect();
        format!("{:?}({inside})", source.span(node))
    }
    let root = map.source.root();
    let Map { source, elements, painting, flaws, .. } = map;
    format!("{}\n{}\n{elements:?}\n{painting:?}\n{flaws:?}", places(source, root), source.value_of(root))
}

#[test]
fn a_text_read_after_another_is_read_as_it_would_be_alone() {
    for_cases(60, |choices| {
        let mut map = random::map(choices, 20..40, 6);
        for _ in 0..30 {
            let mut text = map.text().to_owned();
            if choices.bool() {
                text = map.text_after(&random::edit(choices, &map)).unwrap();
            } else {
                let at = text.floor_char_boundary(choices.usize(0..text.len()));
                let typed = choices.choice(["", "1", "\n", "é", "[]", "{},", "]", "/**/", "\"x\": 2,"]).unwrap();
                text.replace_range(at..text.floor_char_boundary(at + choices.usize(0..3)), typed);
            }
            let [after, alone] = [map.with_text(text.clone()), Map::parse(text)];
            let outcome = |read: &Result<Map, _>| read.as_ref().map_or_else(ToString::to_string, all_read);
            assert_eq!(outcome(&after), outcome(&alone));
            map = after.unwrap_or(map);
        }
    });
}

#[test]
fn a_second_edit_in_one_place_reads_no_other_element_again() {
    let moved = |map: &Map, x: i32| map.edited(&Edit::new("", [Change::Set(hill(1).key("x"), x.into())])).unwrap();
    // Long enough to hold too many values.
    let keys = json!({"description": "a".repeat(41_000_000), "terrain": vec![mound(json!([])); 3]});
    let first = moved(&map(&square(60, keys)), 7);
    let second = moved(&first, 1000);
    let is_kept = |index: usize| std::sync::Arc::ptr_eq(&first.elements[index].data, &second.elements[index].data);
    assert_eq!([0, 1, 2].map(is_kept), [true, false, true]);
}

#[test]
fn hills_whose_boxes_would_not_fit_in_memory_are_left_out_and_reported() {
    let corner_to_corner = json!({"type": "hill", "shape": "mask", "x": 9, "z": 9, "cells": [[0, 0], [4095, 4095]]});
    let mut terrain = vec![corner_to_corner; 6];
    terrain[0] = mound(json!([]));
    let map = map(&square(4096, json!({"terrain": terrain})));
    assert_eq!(map.hills().count(), 4);
    let flawed = |map: &Map| map.flaws.iter().map(|flaw| flaw.path.clone()).collect::<Vec<_>>();
    assert_eq!(flawed(&map), [hill(4), hill(5)]);
    assert_eq!(flawed(&map.edited(&Edit::new("", [Change::Remove(hill(0))])).unwrap()), [hill(4)]);
}
