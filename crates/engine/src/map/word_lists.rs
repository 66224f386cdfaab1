//! The words that a text field may hold.

use super::catalog::{Catalog, NameList};

/// The words of one field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Words {
    /// The game's fixed words, each with its other spellings. The first is the default.
    Game { groups: &'static [&'static [&'static str]], fallback: Fallback },
    /// A list of the catalog. `default` is empty if an absent value stands for no name.
    Catalog { list: NameList, default: &'static str, fallback: Fallback },
    /// The words of one of Hillwright's own keys, which must match exactly.
    Own(&'static [&'static str]),
    /// Words that the code which reads the field validates. Only `offered` can be chosen from a list.
    Unchecked { groups: &'static [&'static [&'static str]], offered: &'static [&'static str] },
}

/// What the game does with an unknown word, as the end of a message: "takes it as day".
pub type Fallback = &'static str;

impl Words {
    /// Every accepted spelling.
    pub fn list_all(self, catalog: &Catalog) -> Vec<&str> {
        match self {
            Self::Game { groups, .. } | Self::Unchecked { groups, .. } => groups.concat(),
            Self::Catalog { list, .. } => catalog.list_names(list),
            Self::Own(words) => words.to_vec(),
        }
    }

    /// The words to choose from, the default first.
    pub fn list_offered(self, catalog: &Catalog) -> Vec<&str> {
        match self {
            Self::Game { groups, .. } => groups.iter().map(|spellings| spellings[0]).collect(),
            Self::Catalog { list, default, .. } => [default]
                .into_iter()
                .chain(catalog.list_names(list).into_iter().filter(|&name| name != default))
                .collect(),
            Self::Own(offered) | Self::Unchecked { offered, .. } => offered.to_vec(),
        }
    }

    /// Whether `word` needs no report. An empty one counts as absent.
    pub(super) fn accepts(self, word: &str, catalog: &Catalog) -> bool {
        let trimmed = word.trim();
        match self {
            Self::Unchecked { .. } => true,
            _ if word.is_empty() => true,
            Self::Own(words) => words.contains(&word),
            Self::Game { groups, .. } => {
                groups.iter().copied().flatten().any(|known| known.eq_ignore_ascii_case(trimmed))
            }
            // The game compares prop types exactly.
            Self::Catalog { list: list @ NameList::Props, .. } => catalog.has_name(list, word),
            Self::Catalog { list, .. } => {
                catalog.has_name(list, word) || catalog.has_name(list, &trimmed.to_lowercase())
            }
        }
    }
}
