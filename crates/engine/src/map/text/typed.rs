//! Deserializes a parsed text into Rust types, with errors that name the JSON path.

use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::{JsonPath, Source};

/// serde's wording of an expected type, and the wording for someone who edits the file.
const EXPECTED_TYPES: [(&str, &str); 6] = [
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected i8", "expected a whole number of levels, with no point"),
    ("expected f64", "expected a number"),
    ("expected an array of length 2", "expected a list of two, such as [2, 3]"),
    ("expected an array of length 3", "expected a list of three, such as [120, 90, 60]"),
    ("expected string or map", "expected a word in quotes"),
];

impl Source {
    /// Fails with the path of the first value that does not fit `T`, and the cause.
    pub(crate) fn deserialize<T: DeserializeOwned>(&self) -> Result<T, (JsonPath, String)> {
        serde_path_to_error::deserialize(self.value(&JsonPath::ROOT)).map_err(|error| {
            let path = error.path().iter().fold(JsonPath::ROOT, |path, segment| match segment {
                Segment::Seq { index } => path.index(*index),
                Segment::Map { key } => path.key(key.clone()),
                Segment::Enum { .. } | Segment::Unknown => path,
            });
            (path, EXPECTED_TYPES.iter().fold(error.inner().to_string(), |cause, (from, to)| cause.replace(from, to)))
        })
    }
}
