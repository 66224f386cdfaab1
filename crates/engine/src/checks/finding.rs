use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::Rule;
use crate::grid::{Cell, CellSet};
use crate::map::Acceptance;
use crate::map::text::{JsonPath, PathMap};

/// The rule for an acceptance that matches nothing.
pub(super) const STALE: &str = "stale-accepted";

/// How much a loose end matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The map will not play as it was drawn.
    Error,
    /// The map plays, but perhaps not as it was meant to.
    Warning,
    /// Nothing is broken, but the map may play badly. It is listed apart from errors and warnings.
    Advice,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One loose end of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The rule's name, such as `sealed-hill`.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// Where it is; `None` if it is about the file as a whole.
    pub cell: Option<Cell>,
    /// The line of its cause in the file, from 1.
    pub line: usize,
    /// What is wrong, in a map maker's words.
    pub message: String,
    #[doc(hidden)]
    pub path: JsonPath,
    pub(super) subject: Subject,
}

/// What a finding is about. With its rule and severity, this is what makes it the same finding after an edit.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    /// The value at the finding's path.
    Value,
    /// Painted ground, whose entries in the file come and go with every stroke.
    Cells(Arc<CellSet>),
    /// A structure's style, which a newer release of the game may have.
    Style,
    Comments,
    TrailingCommas,
}

impl Finding {
    pub(super) fn about(self, cells: CellSet) -> Self {
        Self { subject: Subject::Cells(Arc::new(cells)), ..self }
    }

    /// Whether it is among the findings of the map that an edit made of its own.
    pub(super) fn is_among<'a>(&self, later: impl IntoIterator<Item = &'a Self>, paths: &PathMap) -> bool {
        let path = paths.follow(&self.path);
        later.into_iter().any(|other| self.has_become(other, path.as_ref()))
    }

    /// Nobody can mean a value that the game cannot read, or an acceptance of nothing.
    #[doc(hidden)]
    pub fn can_be_accepted(&self) -> bool {
        self.subject == Subject::Style || !["bad-value", STALE].contains(&self.rule)
    }

    pub(super) fn is_named_by(&self, acceptance: &Acceptance) -> bool {
        let cell = acceptance.cell.unwrap_or_default();
        let is_within = matches!(&self.subject, Subject::Cells(cells) if cells.contains(cell));
        self.can_be_accepted() && self.rule == acceptance.rule && (self.cell.unwrap_or_default() == cell || is_within)
    }

    /// `path` is where its own has gone.
    pub(crate) fn has_become(&self, other: &Self, path: Option<&JsonPath>) -> bool {
        (self.rule, self.severity) == (other.rule, other.severity)
            && match (&self.subject, &other.subject) {
                (Subject::Cells(own), Subject::Cells(others)) => own.overlaps(others),
                (own, others) => own == others && path == Some(&other.path),
            }
    }
}

impl Finding {
    /// The JSON path of its cause, such as `terrain[3].entrances[0]`.
    pub fn path(&self) -> String {
        self.path.to_string()
    }

    /// Whether its severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}[{}]: {}", self.line, self.severity, self.rule, self.message)
    }
}

impl Rule {
    /// The line is filled in later.
    pub(super) fn finding(self, severity: Severity, cell: Cell, path: JsonPath, message: String) -> Finding {
        Finding { rule: self.name, severity, cell: Some(cell), line: 0, message, path, subject: Subject::Value }
    }
}
