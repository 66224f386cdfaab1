//! Values of the wrong type, and impossible ones.

use serde_json::{Value, json};

use super::{LazyPath, Validator};
use crate::map::fields::{self, Field, FieldType, LARGEST_NUMBER, Unit};
use crate::map::text::{Change, Edit, Json, JsonPath, Node, number};
use crate::map::{CellList, Fault, Fix, HexagramEntry};

const PAIR: &str = "a position, [x, z]";

impl Validator<'_> {
    pub(super) fn value(&mut self, node: &Node, place: LazyPath, field: &Field) {
        match (field.field_type, &node.json) {
            (_, Json::Null) if *field == fields::STRUCTURES => {
                self.wrong_type(node, place(), "a list, in [ and ]", Some(json!([])))
            }
            // Null is how other programs write "not given". Only a position cannot do without a value.
            (holds, Json::Null) if !matches!(holds, FieldType::Number(Unit::Position, _)) => {}
            // The game takes an optional size that is not positive as absent.
            (FieldType::Number(Unit::Size | Unit::Reach, None), Json::Number(-1e6..=0.0)) => {}
            (FieldType::Number(unit, _), &Json::Number(value)) => self.number(node, value, place, unit),
            (FieldType::Any | FieldType::Lengths, _) | (FieldType::NumberOr(..), Json::Number(_)) => {}
            (FieldType::Word(words) | FieldType::NumberOr(words, _), Json::Text(_)) => {
                self.check_word(node, place, field, words)
            }
            (FieldType::NumberOr(..), _) => self.wrong_type(node, place(), "a number, or a word in quotes", None),
            (FieldType::Numbers(names), Json::List(items))
                if items.len() == names.len() && items.iter().all(|item| item.number().is_some()) => {}
            (FieldType::Numbers(names), _) => {
                self.wrong_type(node, place(), &format!("[{}]", names.join(", ")), evident_numbers(node))
            }
            (FieldType::WordList(..), Json::Text(word)) => {
                self.wrong_type(node, place(), "a list, in [ and ]", Some(json!([word])))
            }
            (FieldType::Number(..), _) => self.wrong_type(node, place(), "a number", evident_number(node)),
            (FieldType::SwitchOr(known), Json::Object(_)) => self.object(node, place, known, [].into_iter()),
            (FieldType::Switch | FieldType::SwitchOnByDefault | FieldType::SwitchOr(_), Json::Bool(_))
            | (FieldType::Text | FieldType::Type | FieldType::Style, Json::Text(_)) => {}
            (FieldType::Switch | FieldType::SwitchOnByDefault | FieldType::SwitchOr(_), _) => {
                self.wrong_type(node, place(), "true or false", self.evident_switch(node))
            }
            (FieldType::Text | FieldType::Word(_) | FieldType::Type | FieldType::Style, _) => {
                let evident =
                    node.number().filter(|_| *field == fields::NAME).map(|_| self.source.spelling(node).into());
                self.wrong_type(node, place(), "text in quotes", evident);
            }
            (FieldType::Spot, Json::Object(_)) => self.object(node, place, &[fields::X, fields::Z], [].into_iter()),
            (FieldType::Spot, Json::List(axes)) if axes.len() == 3 => {
                for index in [0, 2] {
                    self.value(&axes[index], &|| place().index(index), &fields::X);
                }
            }
            (FieldType::Pair | FieldType::Spot, _) => self.pair(node, place),
            (FieldType::Object(known), Json::Object(_)) => self.object(node, place, known, [].into_iter()),
            (FieldType::Object(_), _) => self.wrong_type(node, place(), "an object, in { and }", None),
            (_, Json::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.item(item, &|| place().index(index), field);
                }
            }
            _ => self.wrong_type(node, place(), "a list, in [ and ]", self.evident_list(node)),
        }
    }

    fn item(&mut self, item: &Node, place: LazyPath, list: &Field) {
        let wanted = match list.field_type {
            FieldType::Pairs => return self.pair(item, place),
            FieldType::Objects(known) if item.is_object() => return self.object(item, place, known, [].into_iter()),
            FieldType::WordList(..) if item.text().is_none() => "a word in quotes",
            FieldType::WordList(words, _) => return self.check_word(item, place, list, words),
            FieldType::Objects(known) if !known.contains(&fields::X) => "an object, in { and }",
            FieldType::Objects(_) => {
                let evident = item.numbers().map(|[x, z]| json!({fields::X.key: exact(x), fields::Z.key: exact(z)}));
                return self.wrong_type(item, place(), "an object with \"x\" and \"z\"", evident);
            }
            FieldType::Elements if !item.is_object() => "an object, in { and }",
            FieldType::Cells if !CellList::is_entry(item) => "[x, z] or [z, x_from, x_to], each within a million",
            FieldType::Hexagrams if HexagramEntry::read(item).is_none() => {
                "[z, x_from, x_to, kw] in whole numbers within a million, with kw from 1 to 64, or [z, x_from, \"glyphs\"]"
            }
            _ => return,
        };
        self.wrong_type(item, place(), wanted, evident_numbers(item));
    }

    fn pair(&mut self, node: &Node, place: LazyPath) {
        match node.items() {
            [x, z, ..] if x.number().and(z.number()).is_some() => {
                for (index, axis) in [x, z].into_iter().enumerate() {
                    self.value(axis, &|| place().index(index), &fields::X);
                }
            }
            _ => {
                let position =
                    fields::X.given(node).zip(fields::Z.given(node)).map(|(x, z)| json!([exact(x), exact(z)]));
                self.wrong_type(node, place(), PAIR, position.or_else(|| evident_numbers(node)));
            }
        }
    }

    fn number(&mut self, node: &Node, value: f64, place: LazyPath, unit: Unit) {
        if unit.allows(value) {
            return;
        }
        let (least, greatest) = unit.possible();
        let path = place();
        let given = self.quote(node);
        let (problem, evident) = if value.abs() > greatest.min(LARGEST_NUMBER) && !unit.is_whole() {
            self.unbuildable = true;
            (format!("is beyond the limit of {greatest}, so it is left out"), None)
        } else if (least..=greatest).contains(&value) {
            ("must be a whole number".to_owned(), Some(value.round()))
        } else if value > greatest {
            (format!("must be at most {greatest}"), None)
        } else {
            let is_refused = value <= 0.0 && matches!(unit, Unit::Side | Unit::TileSize);
            let outcome = if is_refused { ", or the game refuses the file" } else { "" };
            (format!("must be at least {least}{outcome}"), Some(-value).filter(|&opposite| unit.allows(opposite)))
        };
        let fix = evident.map(|evident| Fix::guess(set(&path, number(evident))));
        self.report(Fault::BadValue, path.clone(), format!("{path} is {given}, which {problem}."), fix);
    }

    fn wrong_type(&mut self, node: &Node, path: JsonPath, wanted: &str, evident: Option<Value>) {
        if self.has_enough(Fault::BadValue) {
            return;
        }
        let outcome = if super::is_vital(&path) { "over which the game refuses the file" } else { "which is not read" };
        let message = format!("{path} is {}, {outcome}: it must be {wanted}.", self.quote(node));
        // Entries under names, or a position with more in it, say something that the new spelling cannot.
        let loses_keys = |value: &Value| {
            let is_wrapped = value[0] == self.source.value_of(node);
            !is_wrapped && node.members().iter().any(|member| ![fields::X.key, fields::Z.key].contains(&&*member.key))
        };
        let fix = evident.map(|value| Fix::sure(set(&path, value.clone())).doubted_if(loses_keys(&value)));
        self.report(Fault::BadValue, path, message, fix);
    }

    fn evident_switch(&self, node: &Node) -> Option<Value> {
        match &*self.source.spelling(node).trim_matches(['"', ' ']).to_lowercase() {
            "true" | "yes" | "1" => Some(true.into()),
            "false" | "no" | "0" => Some(false.into()),
            _ => None,
        }
    }

    /// One entry without its list, or entries under keys.
    fn evident_list(&self, node: &Node) -> Option<Value> {
        let members = node.is_object().then(|| node.members())?;
        Some(if members.iter().all(|member| member.value.is_object()) {
            members.iter().map(|member| self.source.value_of(&member.value)).collect()
        } else {
            json!([self.source.value_of(node)])
        })
    }
}

fn set(path: &JsonPath, value: Value) -> Edit {
    let name = match &value {
        Value::Array(_) | Value::Object(_) => "Write it as the game reads it".to_owned(),
        scalar => format!("Write {scalar}"),
    };
    Edit::new(name, [Change::Set(path.clone(), value)])
}

fn evident_number(node: &Node) -> Option<Value> {
    let value = node
        .number()
        .or_else(|| node.text()?.trim().parse().ok())
        .filter(|value: &f64| value.abs() <= LARGEST_NUMBER)?;
    Some(exact(value))
}

/// With all its decimals.
fn exact(value: f64) -> Value {
    if value.fract() == 0.0 { number(value) } else { value.into() }
}

/// A list of numbers, some of which were put in quotes.
fn evident_numbers(node: &Node) -> Option<Value> {
    node.items().iter().find(|item| item.text().is_some())?;
    node.items().iter().map(evident_number).collect()
}
