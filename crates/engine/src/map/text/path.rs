use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// One part of a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Step {
    Key(Cow<'static, str>),
    Index(usize),
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

/// The way from the root of a map file to one value, shown as `terrain[3].entrances[0]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JsonPath(Vec<Step>);

impl JsonPath {
    pub const ROOT: Self = Self(Vec::new());

    pub fn of(key: impl Into<Cow<'static, str>>) -> Self {
        Self::ROOT.key(key)
    }

    pub fn key(&self, key: impl Into<Cow<'static, str>>) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn joined(&self, steps: &[Step]) -> Self {
        Self([self.steps(), steps].concat())
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn split_last(&self) -> Option<(JsonPath, &Step)> {
        self.0.split_last().map(|(last, parent)| (Self(parent.to_vec()), last))
    }

    /// The list that holds this value, and the value's place in it.
    pub fn in_list(&self) -> Option<(JsonPath, usize)> {
        match self.split_last()? {
            (list, Step::Index(index)) => Some((list, *index)),
            (_, Step::Key(_)) => None,
        }
    }

    pub fn starts_with(&self, ancestor: &JsonPath) -> bool {
        self.0.starts_with(&ancestor.0)
    }
}

impl fmt::Display for JsonPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("$");
        }
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(f, "{}", key.escape_debug()),
            Step::Key(key) => write!(f, ".{}", key.escape_debug()),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
