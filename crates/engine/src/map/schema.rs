//! The JSON Schema of a map file, made from the same field tables that read one.

use serde_json::{Map, Value, json};

use super::catalog::Catalog;
use super::fields::{self, Field, FieldType, LARGEST_NUMBER, Unit, Words};
use super::text::number;
use crate::grid::LONGEST_SIDE;
use crate::map::{Kind, glyph_of, kinds, settings};

pub fn schema(catalog: &Catalog) -> Value {
    let mut schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Hillwright map",
        "description": "A Standard of Iron map, with Hillwright's optional keys. Other keys are allowed and kept.",
    });
    merge(&mut schema, object(&[&fields::root(), settings::ALL].concat(), &[], catalog));
    schema["properties"][fields::HEIGHTMAP.key]["allOf"] =
        json!([requiring(&[fields::HEIGHT_FILE, fields::HEIGHT_RANGE])]);
    for old in kinds::ALL.iter().filter_map(|kind| kind.old_list).filter(|old| old.is_refused) {
        schema["properties"][old.key] = false.into();
    }
    schema
}

/// A pattern for any of these words in any case, with `margin` allowed on both sides.
pub(super) fn any_case<'a>(words: impl IntoIterator<Item = &'a str>, margin: &str) -> String {
    let either = |letter: char| {
        match letter {
            _ if letter.is_alphabetic() => format!("[{letter}{}]", letter.to_uppercase()),
            // A name from a catalog file must stay text in the pattern.
            _ if r"\^$.|?*+()[]{}".contains(letter) => format!("\\{letter}"),
            _ => letter.into(),
        }
    };
    let words: Vec<String> = words.into_iter().map(|word| word.chars().map(either).collect()).collect();
    format!("^{margin}({}){margin}$", words.join("|"))
}

/// For an object whose field is one of these words, which the game trims and takes in any case.
pub(super) fn has_word<'a>(field: Field, words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({"required": [field.key], "properties": {field.key: {"type": "string", "pattern": any_case(words, "\\s*")}}})
}

/// The words, and the two values that count as absent.
fn list_with_absent<'a>(words: impl Iterator<Item = &'a str>) -> Value {
    words.chain([""]).map(Value::from).chain([Value::Null]).collect()
}

/// A schema for a name of a mod.
fn match_mod_name() -> Value {
    json!({"type": "string", "pattern": "\\."})
}

/// For an object whose `type` is one of `names`, or a mod's.
pub(super) fn require_type<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
    let of_mod = json!({"required": [fields::TYPE.key], "properties": {fields::TYPE.key: match_mod_name()}});
    json!({"anyOf": [has_word(fields::TYPE, names), of_mod]})
}

/// For a structure of the type `type_name`, whose `style` is one of that type's, or a mod's.
pub(super) fn restrict_style(type_name: &str, catalog: &Catalog) -> Value {
    let styles = catalog.structures.get(type_name).into_iter().flat_map(|structure| structure.styles.keys());
    let allowed = json!({"enum": list_with_absent(styles.map(String::as_str))});
    json!({"properties": {fields::STYLE.key: {"anyOf": [allowed, match_mod_name()]}}})
}

/// For a road or a river, which needs two points among its start, waypoints and end.
pub(super) fn require_course() -> Value {
    let waypoints = |count: usize| json!({"required": [fields::WAYPOINTS.key], "properties": {fields::WAYPOINTS.key: {"type": "array", "minItems": count}}});
    let with_waypoint = |end: Field| json!({"allOf": [requiring(&[end]), waypoints(1)]});
    json!({"anyOf": [requiring(&[fields::START, fields::END]), waypoints(2), with_waypoint(fields::START), with_waypoint(fields::END)]})
}

pub(super) fn requiring(fields: &[Field]) -> Value {
    let given: Map<String, Value> =
        fields.iter().map(|field| (field.key.to_owned(), json!({"not": {"type": "null"}}))).collect();
    json!({"required": given.keys().collect::<Vec<_>>(), "properties": given})
}

fn merge(into: &mut Value, more: Value) {
    if let (Value::Object(into), Value::Object(more)) = (into, more) {
        into.extend(more);
    }
}

/// `types` are those of the list that the object is in.
fn object(known: &[Field], types: &[&str], catalog: &Catalog) -> Value {
    let properties: Map<String, Value> =
        known.iter().map(|field| (field.key.to_owned(), property(field, types, catalog))).collect();
    json!({"type": "object", "properties": properties})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn numbers(least: usize, most: usize) -> Value {
    let item = json!({"type": "number", "minimum": -LARGEST_NUMBER, "maximum": LARGEST_NUMBER});
    json!({"type": "array", "items": item, "minItems": least, "maxItems": most})
}

/// The game reads the first two, however many there are.
fn pair() -> Value {
    let axis = &numbers(2, 2)["items"];
    json!({"type": "array", "prefixItems": [axis, axis], "minItems": 2})
}

fn property(field: &Field, types: &[&str], catalog: &Catalog) -> Value {
    let mut schema = match field.field_type {
        FieldType::Number(unit, default) => {
            let (least, greatest) = unit.possible();
            let greatest = if unit == Unit::Side { LONGEST_SIDE.into() } else { greatest };
            // The game takes an optional size that is not positive as absent.
            let least =
                if matches!(unit, Unit::Size | Unit::Reach) && default.is_none() { -LARGEST_NUMBER } else { least };
            let of_type = if unit.is_whole() { "integer" } else { "number" };
            let mut schema = json!({"type": of_type, "minimum": number(least), "maximum": number(greatest)});
            merge(&mut schema, default.map_or(Value::Null, |default| json!({"default": number(default)})));
            schema
        }
        FieldType::Switch => json!({"type": "boolean", "default": false}),
        FieldType::SwitchOnByDefault => json!({"type": "boolean", "default": true}),
        FieldType::SwitchOr(known) => {
            json!({"type": ["boolean", "object"], "properties": object(known, &[], catalog)["properties"], "default": false})
        }
        FieldType::Spot => json!({"anyOf": [pair(), object(&[fields::X, fields::Z], &[], catalog), {"type": "null"}]}),
        FieldType::WordList(words, usual) => {
            json!({"type": "array", "items": {"type": "string", "examples": words.list_all(catalog)}, "default": usual})
        }
        FieldType::NumberOr(words, default) => {
            json!({"type": ["number", "string"], "examples": words.list_all(catalog), "default": default})
        }
        FieldType::Numbers(names) => {
            json!({"type": "array", "items": {"type": "number"}, "minItems": names.len(), "maxItems": names.len()})
        }
        FieldType::Any | FieldType::Lengths => json!({}),
        FieldType::Text | FieldType::Style => json!({"type": "string"}),
        FieldType::Word(Words::Own(words)) => json!({"enum": list_with_absent(words.iter().copied())}),
        // Examples and not an enum: the game takes these words in any case.
        FieldType::Word(words) => json!({"type": "string", "examples": words.list_all(catalog)}),
        FieldType::Type => json!({"type": "string", "examples": types}),
        FieldType::Pair => pair(),
        FieldType::Pairs => list(pair()),
        FieldType::Cells => list(numbers(2, 3)),
        FieldType::Hexagrams => {
            let mut span = numbers(4, 4);
            let whole = json!({"type": "integer"});
            span["prefixItems"] = json!([whole, whole, whole, {"type": "integer", "minimum": 1, "maximum": 64}]);
            let glyphs = json!({"type": "string", "pattern": format!("^[{}-{}]+$", glyph_of(1), glyph_of(64))});
            list(
                json!({"anyOf": [span, {"type": "array", "prefixItems": [whole, whole, glyphs], "minItems": 3, "maxItems": 3}]}),
            )
        }
        FieldType::Object(known) => object(known, &[], catalog),
        FieldType::Objects(known) => list(object(known, &[], catalog)),
        FieldType::Elements => list(element(*field, catalog)),
    };
    // Null is how other programs write "not given".
    if field.unit() != Some(Unit::Position)
        && *field != fields::STRUCTURES
        && let Some(of_type) = schema.get_mut("type")
    {
        *of_type = [of_type.as_array().cloned().unwrap_or(vec![of_type.clone()]), vec!["null".into()]].concat().into();
    }
    merge(&mut schema, json!({"title": field.label, "description": field.help}));
    schema
}

/// An entry of one of the root's lists: its keys depend on its `type`.
fn element(list: Field, catalog: &Catalog) -> Value {
    let types: Vec<&str> = kinds::types_in(list, catalog).collect();
    let of_kind = |kind: &Kind| {
        let mut schema = object(kind.fields, &types, catalog);
        schema["allOf"] = json!([(kind.constraints)(catalog), {"properties": requiring(kind.required)["properties"]}]);
        schema["required"] = requiring(kind.required)["required"].take();
        schema
    };
    let mut schema = of_kind(kinds::of_entry(list, ""));
    for kind in kinds::in_list(list).filter(|kind| !kind.is_default) {
        schema = json!({"type": "object", "if": has_word(fields::TYPE, kind.only_type), "then": of_kind(kind), "else": schema});
    }
    schema
}
