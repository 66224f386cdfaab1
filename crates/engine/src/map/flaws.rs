use super::text::{Edit, JsonPath};
use crate::grid::Rect;

/// Something wrong with a map's text, found while reading it.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub fault: Fault,
    pub path: JsonPath,
    pub line: usize,
    pub message: String,
    pub fix: Option<Fix>,
}

/// The kind of a flaw in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub enum Fault {
    EmptyShape,
    BadValue,
    /// A structure's style that the catalog lacks.
    UnknownStyle,
    /// A name with a dot that the catalog lacks.
    NeedsMod,
    Comments,
    TrailingCommas,
    IgnoredKey,
    MissingKey,
}

impl Fault {
    /// Whether the game cannot read the text, or a value in it.
    pub fn is_bad_value(self) -> bool {
        matches!(self, Self::BadValue | Self::Comments | Self::TrailingCommas)
    }
}

/// An edit that mends a loose end.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub edit: Edit,
    pub certainty: Certainty,
    /// The cells on which it acts, if it neither helps nor hinders a fix of its kind that keeps clear of them.
    pub(crate) site: Option<Rect>,
    /// Whether it still works if another such fix has the same site, as with two troops on one cell.
    pub(crate) can_share_site: bool,
}

/// Whether a fix keeps what the maker meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It keeps what the maker meant, so it can be made unseen.
    Sure,
    Guess,
}

impl Certainty {
    pub fn sure_if(condition: bool) -> Self {
        if condition { Self::Sure } else { Self::Guess }
    }
}

impl Fix {
    pub fn new(edit: Edit, certainty: Certainty) -> Self {
        Self { edit, certainty, site: None, can_share_site: false }
    }

    pub fn sure(edit: Edit) -> Self {
        Self::new(edit, Certainty::Sure)
    }

    pub fn guess(edit: Edit) -> Self {
        Self::new(edit, Certainty::Guess)
    }

    pub(crate) fn at(self, site: Rect) -> Self {
        Self { site: Some(site), ..self }
    }

    pub fn is_sure(&self) -> bool {
        self.certainty == Certainty::Sure
    }

    pub fn doubted_if(self, condition: bool) -> Self {
        if condition { Self { certainty: Certainty::Guess, ..self } } else { self }
    }
}
