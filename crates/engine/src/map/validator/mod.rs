//! Finds what the game would misread, skip or refuse in a map's text, so that reading is never silently wrong.

mod element;
mod grid;
mod keys;
mod names;
mod values;

pub use element::ElementValidator;
use strum::EnumCount;

use super::catalog::Catalog;
use super::fields::{END, Field, HEIGHT_FILE, HEIGHTMAP, START, STRUCTURES, X, Z};
use super::text::{Change, Edit, JsonPath, Node, Source, Step};
use super::{Certainty, Fault, Fix, Flaw, HeightmapLink};
use crate::map::{MOST_ELEMENTS, MapGrid, Target, settings};

pub(super) struct Validator<'a> {
    source: &'a Source,
    grid: MapGrid,
    catalog: &'a Catalog,
    target: Target,
    flaws: Vec<Flaw>,
    /// Of each fault.
    counts: [usize; Fault::COUNT],
    /// Whether the element in hand has a number too large to build with.
    unbuildable: bool,
    pub is_basis_in_doubt: bool,
}

/// A path that is built only if something is wrong there.
type LazyPath<'p> = &'p dyn Fn() -> JsonPath;

/// Whether the game refuses the file if this value is missing or of the wrong type.
fn is_vital(path: &JsonPath) -> bool {
    let list = JsonPath::of(STRUCTURES);
    let entries = path
        .steps()
        .iter()
        .filter_map(|step| if let Step::Index(index) = step { Some(list.index(*index)) } else { None });
    let is_own = |entry: JsonPath| *path == entry || [X, Z, START, END].iter().any(|&field| *path == entry.key(field));
    *path == list || entries.take(1).any(is_own)
}

impl<'a> Validator<'a> {
    pub fn new(source: &'a Source, grid: MapGrid, catalog: &'a Catalog, target: Target) -> Self {
        Self {
            source,
            grid,
            catalog,
            target,
            flaws: Vec::new(),
            counts: Default::default(),
            unbuildable: false,
            is_basis_in_doubt: false,
        }
    }

    pub fn root(&mut self, known: &[Field]) {
        let source = self.source;
        for (fault, what, spans, in_their_place, certainty) in [
            (Fault::Comments, "comments", source.comments(), "", Certainty::Guess),
            (Fault::TrailingCommas, "trailing commas", source.trailing_commas(), "", Certainty::Sure),
            (Fault::BadValue, "no-break or other special spaces", source.odd_spaces(), " ", Certainty::Sure),
        ] {
            let Some(first) = spans.first() else { continue };
            let removals = spans.iter().map(|span| Change::Replace(span.clone(), in_their_place.to_owned()));
            let message = format!("The game refuses a file with {what}, and this one has {}.", spans.len());
            let fix = Fix::new(Edit::new(format!("Remove the {what}"), removals), certainty);
            self.report(fault, JsonPath::ROOT, message, Some(fix));
            self.point_at(first.end - 1);
        }
        self.object(source.root(), &JsonPath::default, &[known, settings::ALL].concat(), [].into_iter());
        self.grid();
        self.old_lists();
        self.heightmap();
    }

    fn heightmap(&mut self) {
        let path = JsonPath::of(HEIGHTMAP);
        let Some(object) = self.source.root().find(&path).filter(|node| node.is_object()) else { return };
        let is_whole = !HEIGHT_FILE.text(object).is_empty() && HeightmapLink::range_in(object).is_some();
        if !is_whole && !self.flaws.iter().any(|flaw| flaw.fault.is_bad_value() && flaw.path.starts_with(&path)) {
            let tallest = HeightmapLink::TALLEST;
            let message = format!(
                "{path} needs a \"file\", and a \"range\": the heights of black and white, each within {tallest}."
            );
            self.report(Fault::BadValue, path, message, None);
        }
    }

    pub fn leave_out(&mut self, path: JsonPath, problem: &str) {
        self.report(Fault::BadValue, path.clone(), format!("{path} {problem}."), None);
    }

    pub fn finish(self) -> Vec<Flaw> {
        self.flaws
    }

    /// Of `other_keys` only the spelling is checked.
    fn object(
        &mut self,
        node: &Node,
        place: LazyPath,
        known: &[Field],
        other_keys: impl Iterator<Item = &'static str> + Clone,
    ) {
        for (index, member) in node.members().iter().enumerate() {
            match known.iter().find(|field| field.key == &*member.key) {
                Some(field) if !self.is_overridden(node, index, place) => {
                    self.value(&member.value, &|| place().key(field.key), field)
                }
                Some(_) => {}
                None if other_keys.clone().any(|key| key == &*member.key) => {}
                None => {
                    self.unknown_key(
                        node,
                        member,
                        place,
                        known.iter().map(|field| field.key).chain(other_keys.clone()),
                    );
                    self.slipped_key(node, member, place, known);
                }
            }
        }
    }

    fn report(&mut self, fault: Fault, path: JsonPath, message: String, fix: Option<Fix>) {
        if !self.has_enough(fault) {
            self.counts[fault as usize] += 1;
            self.flaws.push(Flaw { fault, line: self.source.line_of(&path), path, message, fix });
        }
    }

    /// One for each element is far more than a rule lists, and millions would not fit in memory.
    fn has_enough(&self, fault: Fault) -> bool {
        self.counts[fault as usize] >= MOST_ELEMENTS
    }

    /// Gives the last flaw a line that its path does not lead to.
    fn point_at(&mut self, offset: usize) {
        if let Some(flaw) = self.flaws.last_mut() {
            flaw.line = self.source.line_at(offset);
        }
    }

    /// A value as the file spells it, cut short for a message.
    fn quote(&self, node: &Node) -> String {
        const LONGEST: usize = 40;
        let spelling = self.source.spelling(node);
        let short = &spelling[..spelling.floor_char_boundary(4 * LONGEST)];
        let words = short.split_whitespace().collect::<Vec<_>>().join(" ");
        if words.len() > LONGEST { format!("{}…", &words[..words.floor_char_boundary(LONGEST)]) } else { words }
    }
}
