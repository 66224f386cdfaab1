//! Words and catalog names that the game does not have.

use super::{LazyPath, Validator};
use crate::map::catalog::is_mod_name;
use crate::map::fields::{Field, TYPE, Words};
use crate::map::names::nearest;
use crate::map::text::{Change, Edit, JsonPath, Node};
use crate::map::{Certainty, Fault, Fix, Target};
use crate::words::some_of;

/// A name that is not in its list.
pub(in crate::map) struct UnknownName<'a> {
    pub fault: Fault,
    /// What the name should be, such as "troop type".
    pub noun: &'a str,
    /// What the game does instead, such as "skips this spawn".
    pub fallback: &'a str,
    pub suggestion: Option<(&'a str, Certainty)>,
    /// Whether a catalog file or a mod could add it.
    pub is_extensible: bool,
}

pub(super) fn create_spelling_fix(path: &JsonPath, (name, certainty): (&str, Certainty)) -> Fix {
    Fix::new(Edit::new(format!("Write \"{name}\""), [Change::Set(path.clone(), name.into())]), certainty)
}

impl Validator<'_> {
    /// Reports the text at `node` unless it is one of `words`.
    pub(super) fn check_word(&mut self, node: &Node, path: LazyPath, field: &Field, words: Words) {
        let catalog = self.catalog;
        let Some(word) = node.text().filter(|word| !words.accepts(word, catalog)) else { return };
        let known = words.list_all(catalog);
        let suggestion = nearest(word, known.iter().copied());
        match words {
            Words::Own(_) => {
                let path = path();
                let message = format!("{path} is {}, and must be one of: {}.", self.quote(node), known.join(", "));
                let fix = suggestion.map(|suggestion| create_spelling_fix(&path, suggestion));
                self.report(Fault::BadValue, path, message, fix);
            }
            Words::Game { fallback, .. } | Words::Catalog { fallback, .. } if self.target == Target::StandardOfIron => {
                let is_extensible = matches!(words, Words::Catalog { .. });
                let fallback = &format!("{fallback}. The choices are {}", some_of(&known));
                let noun = &if field.key == TYPE.key { path().to_string() } else { field.key.to_owned() };
                let name = UnknownName { fault: Fault::IgnoredKey, noun, fallback, suggestion, is_extensible };
                self.report_unknown_name(node, path(), name);
            }
            Words::Game { .. } | Words::Catalog { .. } | Words::Unchecked { .. } => {}
        }
    }

    /// No fix removes the name, since it may be valid in a newer release.
    pub(super) fn report_unknown_name(&mut self, node: &Node, path: JsonPath, name: UnknownName) {
        let UnknownName { fault, noun, fallback, suggestion, is_extensible } = name;
        let quoted = self.quote(node);
        let text = node.text().unwrap_or_default();
        if is_extensible && self.target == Target::StandardOfIron && is_mod_name(text) {
            let consequence = match fault {
                Fault::BadValue => format!(". {} takes no {noun} from a mod, and {fallback}", self.catalog.release),
                _ => ", which must be enabled for this map to load".to_owned(),
            };
            let message = format!("The {noun} {quoted} belongs to a mod{consequence}.");
            return self.report(Fault::NeedsMod, path, message, None);
        }
        let message = if is_extensible && self.target == Target::Custom {
            format!("The catalog has no {noun} {quoted}. Add it to the file that the map's \"catalog\" key names.")
        } else {
            format!("{} has no {noun} {quoted}, and {fallback}.", self.catalog.release)
        };
        // A known name with a suffix, such as "slinger2", may be a new type.
        let has_suffix = |known: &str| text.trim().strip_prefix(known).is_some_and(|suffix| !suffix.is_empty());
        let fix = suggestion.map(|suggestion| {
            create_spelling_fix(&path, suggestion).doubted_if(is_extensible && has_suffix(suggestion.0))
        });
        self.report(fault, path, message, fix);
    }
}
