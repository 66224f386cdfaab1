//! The JSON Schema, held against `check` by a validator that is not ours.

use std::process::Command;

use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Fault, Map};
use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::Folder;

const VALIDATE: &str = "
import json, jsonschema
validator = jsonschema.Draft202012Validator(json.load(open('schema.json')))
print(json.dumps([validator.is_valid(map) for map in json.load(open('map.json'))]))";

fn assert_agreement(maps: &[Value]) {
    let folder = Folder::with(json!(maps).to_string());
    std::fs::write(folder.path().join("schema.json"), folder.run("schema").out).unwrap();
    let ran = folder.launch(Command::new("/usr/bin/python3").args(["-c", VALIDATE]));
    let verdicts: Vec<bool> = serde_json::from_str(&ran.out).expect(&ran.err);
    let is_misread = |map: &Value| {
        let is_error = |fault: Fault| fault.is_bad_value() || fault == Fault::EmptyShape;
        Map::parse(map.to_string()).map_or(true, |map| map.flaws.iter().any(|flaw| is_error(flaw.fault)))
    };
    let disputed = maps.iter().zip(verdicts).filter(|&(map, is_valid)| is_valid == is_misread(map));
    let disputed: Vec<String> =
        disputed.map(|(map, is_valid)| format!("{is_valid}: {:.400}", map.to_string())).collect();
    assert!(disputed.is_empty(), "the schema alone says of {} maps:\n{}", disputed.len(), disputed.join("\n"));
}

/// The value, with one part of it at a time taken out or replaced.
fn spoilt(value: &Value) -> Vec<Value> {
    let mut all = vec![json!("x"), json!(-3), json!(1.5), json!(true), json!([]), json!({}), Value::Null];
    for (key, member) in value.as_object().into_iter().flatten() {
        let mut without = value.clone();
        without.as_object_mut().unwrap().remove(key);
        all.extend(spoilt(member).into_iter().map(|member| with(value.clone(), json!({key: member}))).chain([without]));
    }
    if let Some([first, rest @ ..]) = value.as_array().map(Vec::as_slice) {
        all.extend(spoilt(first).into_iter().map(|first| json!([&[first], rest].concat())));
    }
    all
}

fn real_maps() -> Vec<std::sync::Arc<Map>> {
    [shipped(), data("shapes"), data("../../assets/maps")]
        .iter()
        .flat_map(|folder| maps_in(folder))
        .map(|path| open(&path))
        .collect()
}

#[test]
#[ignore = "needs the game's maps, and Debian's python3-jsonschema"]
fn the_schema_agrees_with_check_on_real_maps() {
    assert_agreement(&real_maps().iter().map(|map| map.json(&JsonPath::ROOT)).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the game's maps, and Debian's python3-jsonschema"]
fn the_schema_agrees_with_check_on_each_value_spoilt() {
    let mut seen = std::collections::HashSet::new();
    let mut maps = Vec::new();
    for (key, value) in real_maps().iter().flat_map(|map| map.json(&JsonPath::ROOT).as_object().cloned().unwrap()) {
        let parts =
            value.as_array().map_or(vec![value.clone()], |items| items.iter().map(|item| json!([item])).collect());
        for part in parts {
            let object = part[0].as_object().or(part.as_object());
            let keys: Vec<String> = object.into_iter().flat_map(|object| object.keys().cloned()).collect();
            // One of each make is enough.
            if keys.into_iter().chain([String::new()]).filter(|inner| seen.insert((key.clone(), inner.clone()))).count()
                > 0
            {
                maps.extend(spoilt(&part).into_iter().map(|part| square(700, json!({&key: part}))));
            }
        }
    }
    assert!(maps.len() > 2000, "{}", maps.len());
    assert_agreement(&maps);
}
