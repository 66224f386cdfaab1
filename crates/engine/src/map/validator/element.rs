//! What a kind of element can say of an entry whose values are well typed and still make no sense to the game.

use super::Validator;
use super::names::{UnknownName, create_spelling_fix};
use crate::map::fields::{END, Field, FieldType, START, STYLE, TYPE, WAYPOINTS};
use crate::map::names::nearest;
use crate::map::text::{Change, Edit, JsonPath, Step};
use crate::map::{Certainty, Entry, Fault, Fix, Kind, Target, same_letters};

/// One element, being checked by its kind.
pub struct ElementValidator<'v, 'a> {
    pub entry: Entry<'a>,
    pub path: &'v JsonPath,
    kind: &'static Kind,
    validator: &'v mut Validator<'a>,
    /// Where its flaws begin among the map's.
    first_flaw: usize,
}

impl<'a> Validator<'a> {
    /// Returns whether the element can be built.
    pub(in crate::map) fn element(&mut self, entry: Entry<'a>, path: &JsonPath, kind: &'static Kind) -> bool {
        self.unbuildable = false;
        let first_flaw = self.flaws.len();
        let other_keys = kind.other_keys.iter().copied().chain(kind.carried.iter().map(|field| field.key));
        self.object(entry.node, &|| path.clone(), kind.fields, other_keys);
        let mut validator = ElementValidator { entry, path, kind, validator: self, first_flaw };
        if !kind.required.is_empty() && (kind.type_list.is_none() || kind.has_type(&entry.type_name(), entry.catalog)) {
            validator.require(kind.required);
        }
        (kind.validate)(&mut validator);
        !self.unbuildable
    }
}

impl ElementValidator<'_, '_> {
    /// Whether the field has been reported as misspelt or mistyped.
    fn is_reported(&self, field: Field) -> bool {
        let depth = self.path.steps().len();
        let mut keys = self.validator.flaws[self.first_flaw..].iter().filter_map(|flaw| flaw.path.steps().get(depth));
        keys.any(|step| matches!(step, Step::Key(key) if same_letters(key, field.key)))
    }

    /// Reports the first of these that is not given.
    pub fn require(&mut self, fields: &[Field]) {
        let node = self.entry.node;
        let is_missing = |field: &&Field| match field.field_type {
            FieldType::Pair => field.items(node).is_empty(),
            FieldType::Spot => self.entry.spot(**field).is_none(),
            _ => field.given(node).is_none(),
        };
        if let Some(&missing) = fields.iter().find(is_missing) {
            self.report_missing(missing);
        }
    }

    pub fn report_missing(&mut self, field: Field) {
        if !self.is_reported(field) {
            let outcome = if super::is_vital(&self.path.key(field)) {
                "refuses the file".to_owned()
            } else {
                format!("cannot build this {}", self.kind.noun)
            };
            let message = format!("{} has no \"{}\", so the game {outcome}.", self.path, field.key);
            self.validator.report(Fault::BadValue, self.path.clone(), message, None);
        }
    }

    /// `problem` goes on from the element's path, as in "is a mask with no cells".
    pub fn report_empty(&mut self, problem: &str) {
        self.validator.report(Fault::EmptyShape, self.path.clone(), format!("{} {problem}.", self.path), None);
    }

    /// For a value that would take too long to build.
    pub fn leave_out(&mut self, path: JsonPath, problem: &str) {
        if !std::mem::replace(&mut self.validator.unbuildable, true) {
            self.validator.leave_out(path, problem);
        }
    }

    pub fn is_for_game(&self) -> bool {
        self.validator.target == Target::StandardOfIron
    }

    /// Reports a road or a river with fewer than two points.
    pub fn require_course(&mut self) {
        if self.entry.course().is_none() && !self.is_reported(WAYPOINTS) {
            self.require(&[START, END]);
        }
    }

    /// `fallback` is what the game does instead, as in "builds a mound".
    pub fn report_unbuildable_name(&mut self, field: Field, fallback: &str, suggestion: Option<(&str, Certainty)>) {
        let name =
            UnknownName { fault: Fault::EmptyShape, noun: field.key, fallback, suggestion, is_extensible: false };
        self.report_name(field, name);
    }

    /// Likewise, where the map still plays as it is drawn.
    pub fn report_ignored_name(&mut self, field: Field, fallback: &str, suggestion: Option<(&str, Certainty)>) {
        let name =
            UnknownName { fault: Fault::IgnoredKey, noun: field.key, fallback, suggestion, is_extensible: false };
        self.report_name(field, name);
    }

    /// Reports a `type` that the catalog lacks. `noun` is such as "troop type".
    pub fn report_unknown_type(&mut self, fault: Fault, noun: &str, fallback: &str) {
        let known = crate::map::kinds::types_in(self.kind.list, self.entry.catalog);
        let suggestion = nearest(TYPE.text(self.entry.node), known);
        self.report_name(TYPE, UnknownName { fault, noun, fallback, suggestion, is_extensible: true });
    }

    /// Reports a `style` that the catalog does not list for the structure's type.
    pub fn check_style(&mut self) {
        let style = STYLE.text(self.entry.node);
        if style.is_empty() {
            return;
        }
        let structure = self.entry.catalog.find_structure(&self.entry.type_name());
        let Some(structure) = structure.filter(|structure| !structure.styles.contains_key(style)) else { return };
        let name = UnknownName {
            fault: Fault::UnknownStyle,
            noun: STYLE.key,
            fallback: &format!("refuses a file with it on a {}", structure.name),
            suggestion: nearest(style, structure.styles.keys().map(String::as_str)),
            is_extensible: true,
        };
        self.report_name(STYLE, name);
    }

    /// Reports a problem with the value at `path`, which the game then skips.
    pub fn report_ignored(&mut self, path: JsonPath, message: String, fix: Option<Fix>) {
        self.validator.report(Fault::IgnoredKey, path, message, fix);
    }

    fn report_name(&mut self, field: Field, name: UnknownName) {
        if self.is_reported(field) {
            return;
        }
        let path = self.path.key(field);
        match self.entry.node.get(field.key) {
            Some(node) => self.validator.report_unknown_name(node, path, name),
            None => {
                let message = format!("With no \"{}\", the game {}.", field.key, name.fallback);
                let fix = name.suggestion.map(|suggestion| create_spelling_fix(&path, suggestion));
                self.validator.report(name.fault, path, message, fix);
            }
        }
    }

    /// For an entry whose type is one of another list.
    pub fn belongs_in(&mut self, list: Field) {
        let moved = [
            Change::Append(JsonPath::of(list), self.validator.source.value_of(self.entry.node)),
            Change::Remove(self.path.clone()),
        ];
        let fix = Fix::sure(Edit::new(format!("Move entry to \"{}\"", list.key), moved));
        let name = self.entry.type_name();
        let message = format!(
            "The game refuses a file with a {name} among \"{}\": it belongs in \"{}\".",
            self.kind.list.key, list.key
        );
        self.validator.report(Fault::BadValue, self.path.clone(), message, Some(fix));
    }
}
