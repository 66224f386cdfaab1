//! The recovery file, in every version that has been released.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use hillwright_engine::landscape::SlopeBand;
use hillwright_engine::map::Map;
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::movement::{ProfileEdit, Setting, SlopeDirection, SlopeTable};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::editor::state::TypedText;
use crate::profiles::ProfileChoice;

/// Version 1 did not say which it was.
const VERSION: u64 = 2;

/// What a recovery file holds.
#[derive(Serialize, Deserialize)]
pub struct Work<Text = String> {
    /// What the file held, by which a later change to it is noticed.
    pub saved: Option<Text>,
    pub text: Text,
    #[serde(flatten)]
    pub context: WorkContext,
}

/// All of the work but the map's text.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WorkContext {
    pub name: String,
    pub file: Option<PathBuf>,
    /// The file to which the paths in the map are relative.
    pub home: Option<PathBuf>,
    /// The `pather.set` in use, if the map does not name it.
    pub pather: Option<PathBuf>,
    pub mods: Vec<String>,
    pub profile: Option<String>,
    pub typed: Vec<TypedText>,
    /// By the file that they were made to; `None` is the built-in set.
    pub slopes: Vec<(Option<PathBuf>, Vec<ProfileEdit>)>,
}

#[derive(Serialize)]
struct Versioned<'a> {
    #[serde(flatten)]
    work: Work<&'a str>,
    version: u64,
}

impl Work<&str> {
    pub fn encode(mut self, file: impl Write) -> serde_json::Result<()> {
        // A name that is not text cannot go into JSON; the work then comes back without it.
        let context = &mut self.context;
        let slope_files = context.slopes.iter_mut().map(|(file, _)| file);
        for path in [&mut context.file, &mut context.home, &mut context.pather].into_iter().chain(slope_files) {
            path.take_if(|path| path.to_str().is_none());
        }
        self.saved.take_if(|_| context.file.is_none());
        serde_json::to_writer(file, &Versioned { work: self, version: VERSION })
    }
}

impl Work {
    /// Fails with the end of a sentence that begins "It holds unsaved work, but".
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: serde_json::Error| format!("it is damaged: {error}");
        let json: Value = serde_json::from_slice(bytes).map_err(damaged)?;
        match json["version"].as_u64() {
            None => serde_json::from_value(json).map(FirstVersion::migrate).map_err(damaged),
            Some(VERSION) => serde_json::from_value(json).map_err(damaged),
            Some(version) => Err(format!("it is of version {version}, which needs a newer Hillwright")),
        }
    }
}

#[derive(Deserialize)]
struct FirstVersion {
    name: String,
    file: Option<PathBuf>,
    saved: Option<String>,
    text: String,
    unfinished: FirstUnfinished,
}

#[derive(Deserialize)]
struct FirstUnfinished {
    typed: Vec<(JsonPath, String)>,
    /// By profile: the table for down, and that for up if it was in force.
    tables: BTreeMap<String, (SlopeTable, Option<SlopeTable>)>,
}

impl FirstVersion {
    fn migrate(self) -> Work {
        let Self { name, file, saved, text, unfinished } = self;
        let mut edits = Vec::new();
        for (profile, (down, up)) in unfinished.tables {
            for (direction, table) in SlopeDirection::ALL.into_iter().zip([Some(down), up]) {
                let edit = |(band, value)| ProfileEdit {
                    profile: profile.clone(),
                    setting: Setting::Slope(direction, band),
                    value,
                    mods: Vec::new(),
                };
                edits.extend(table.into_iter().flat_map(|table| SlopeBand::all().zip(table.0)).map(edit));
            }
        }
        // It did not say whose tables they were. The map's own profiles are the likeliest.
        let named = Map::parse(&text).ok().and_then(|map| ProfileChoice::default().file(&map, file.as_deref()));
        let slopes = vec![(named, edits)];
        let typed = unfinished
            .typed
            .into_iter()
            .map(|(path, text)| TypedText { path, is_gone: false, has_conflict: false, text })
            .collect();
        let home = file.clone();
        let context = WorkContext { name, file, home, pather: None, mods: Vec::new(), profile: None, typed, slopes };
        Work { saved, text, context }
    }
}
