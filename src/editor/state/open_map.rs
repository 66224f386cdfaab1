//! One open map: its document, its file, what is selected, and what has been worked out about it.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use hillwright_engine::checks::{Certainty, CheckedMap, Inputs};
use hillwright_engine::grid::CellSet;
use hillwright_engine::ground::{Hexagram, Palette, TileEntry};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Document, Element, Map, MapError, Pending};
use hillwright_engine::memory::unless_short;
use hillwright_engine::movement::{PatherError, ProfileEdit, Setting};
use hillwright_engine::shaping::GroundSelection;
use hillwright_engine::terrain::{Hill, RaisedHill};
use hillwright_engine::words::counted;

use super::assets::OpenAssets;
use super::request::Shown;
use super::studies::Studies;
use super::units::{SlopeChange, UnitProfiles};

/// What a step of the history changes outside the map.
#[derive(Clone)]
pub enum OutsideChange {
    Slopes {
        file: Option<PathBuf>,
        change: SlopeChange,
    },
    Home(Option<PathBuf>),
    /// A hexagram of a palette file, which is written at once.
    Tile(PathBuf, TileEntry),
}

/// The map that is being edited, with its history.
pub struct OpenMap {
    pub document: Document<OutsideChange>,
    pub file: Option<PathBuf>,
    /// The file to which the paths in the map are relative. It is `file`, until a Save as is undone.
    pub home: Option<PathBuf>,
    /// Whether a JSON window holds text that is not in the map.
    pub has_typed_text: bool,
    /// The version that is in the file, or that an untitled map began as. None if that is not known.
    pub saved: Option<Arc<Map>>,
    /// The file is gone or cannot be read, so the only good copy is here.
    pub is_file_lost: bool,
    pub selection: Vec<JsonPath>,
    /// With the version of the map that it belongs to.
    pub(super) ground: Option<(Arc<Map>, GroundSelection)>,
    pub units: UnitProfiles,
    pub assets: OpenAssets,
    pub shown: Option<Shown>,
    /// The latest result that is not of a draft.
    settled: Option<Arc<CheckedMap>>,
    pub studies: Studies,
}

impl OpenMap {
    pub fn new(map: Arc<Map>, file: Option<PathBuf>, units: UnitProfiles) -> Self {
        let document = Document::new(map);
        let saved = Some(document.map().clone());
        Self {
            document,
            home: file.clone(),
            file,
            has_typed_text: false,
            saved,
            is_file_lost: false,
            selection: Vec::new(),
            ground: None,
            units,
            assets: OpenAssets::default(),
            shown: None,
            settled: None,
            studies: Studies::default(),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        self.document.map()
    }

    pub fn inputs(&self) -> Inputs {
        Inputs {
            map: self.map().clone(),
            assets: self.assets.current.clone(),
            check_profiles: self.units.check_profiles.clone(),
        }
    }

    pub fn palette(&self) -> &Arc<Palette> {
        &self.assets.current.palette
    }

    /// Its file, those that it names, and those that they name.
    pub fn own_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.file.iter().chain(self.units.files()).chain(self.assets.files.iter()).chain(&self.assets.catalog_files)
    }

    pub fn selected_cells(&self) -> Option<&CellSet> {
        self.ground.as_ref().map(|(_, ground)| &ground.cells)
    }

    /// After any other edit it is picked up anew from what lies there.
    pub fn selected_ground(&self) -> Option<GroundSelection> {
        let (basis, ground) = self.ground.as_ref()?;
        Some(if Arc::ptr_eq(basis, self.map()) {
            ground.clone()
        } else {
            GroundSelection::of(self.map(), ground.cells.clone())
        })
    }

    pub fn name(&self) -> String {
        let untitled = || {
            if self.map().name.is_empty() {
                "Untitled".to_owned()
            } else {
                self.map().name.replace(char::is_control, " ")
            }
        };
        self.file
            .as_deref()
            .and_then(|file| file.file_name())
            .map_or_else(untitled, |name| name.to_string_lossy().into_owned())
    }

    pub fn is_changed(&self) -> bool {
        self.is_file_lost
            || self
                .saved
                .as_ref()
                .is_none_or(|saved| !Arc::ptr_eq(saved, self.map()) && saved.text() != self.map().text())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_changed() || self.has_typed_text || self.units.edited_files().next().is_some()
    }

    /// For what comes from the disk, which locks do not keep out.
    pub fn rewrite(&mut self, name: &str, other: &Arc<Map>) -> Result<(), MapError> {
        let edit = Edit::new(name, [Change::Rewrite(other.text().to_owned())]);
        if let Some(pending) = Pending::of(self.map(), &edit, Some(other))? {
            self.change(|document| document.commit(pending));
        }
        Ok(())
    }

    /// The selection stays with its elements, wherever the change puts them.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document<OutsideChange>) -> T) -> T {
        if self.selection.is_empty() {
            return change(&mut self.document);
        }
        let ids = self.document.ids();
        let selected: Vec<_> = self.selection.iter().filter_map(|path| ids.get(path).copied()).collect();
        let result = change(&mut self.document);
        let paths = self.document.paths();
        self.selection = selected.iter().filter_map(|id| paths.get(id).copied().cloned()).collect();
        result
    }

    pub fn go_to(&mut self, position: usize, known: Option<&Arc<Map>>) -> Result<(), Box<dyn Error>> {
        let mut outcome = Ok(());
        self.ground = None;
        for setting in self.change(|document| document.go_to(position, known)) {
            match setting {
                OutsideChange::Slopes { file, change } => {
                    outcome = outcome.and(self.units.change_slopes(file, change).map_err(Into::into))
                }
                OutsideChange::Tile(file, entry) => outcome = outcome.and(self.assets.write_tile(&file, &entry)),
                OutsideChange::Home(home) => self.home = home,
            }
        }
        outcome
    }

    /// Makes edits to the slopes of the profiles in use one step of the history.
    pub fn set_slopes(&mut self, edits: Vec<ProfileEdit>) -> Result<(), PatherError> {
        let Some(first) = edits.first() else { return Ok(()) };
        let what = match first.setting {
            Setting::Slope(..) => "slopes",
            Setting::Radius => "radius",
            Setting::Speed(_) => "speed",
        };
        let profiles: BTreeSet<&String> = edits.iter().map(|edit| &edit.profile).collect();
        let name = format!(
            "Set {what} of {}",
            if profiles.len() == 1 { first.profile.clone() } else { counted(profiles.len(), "profile") }
        );
        let [before, after] = self.units.both_ways(&edits)?;
        self.slope_step(name, before, after)
    }

    pub fn revert_slopes(&mut self) {
        let before = SlopeChange::Set(self.units.slope_edits(&self.units.file).to_vec());
        // Dropping edits writes nothing, so it cannot fail.
        _ = self.slope_step("Revert slopes".into(), before, SlopeChange::Revert);
    }

    fn slope_step(&mut self, name: String, before: SlopeChange, after: SlopeChange) -> Result<(), PatherError> {
        let file = self.units.file.clone();
        self.units.change_slopes(file.clone(), after.clone())?;
        let setting = |change| OutsideChange::Slopes { file: file.clone(), change };
        self.document.add_step(name);
        self.document.attach(setting(before), setting(after));
        Ok(())
    }

    /// Changes a hexagram in the map's palette file, as one step of the history.
    pub fn set_tile(&mut self, file: PathBuf, hexagram: Hexagram, entry: TileEntry) -> Result<(), Box<dyn Error>> {
        let before = self.assets.palette_file()?.entry(hexagram);
        if before != entry {
            self.assets.write_tile(&file, &entry)?;
            self.document.add_step(format!("Change hexagram {}", hexagram.king_wen()));
            self.document.attach(OutsideChange::Tile(file.clone(), before), OutsideChange::Tile(file, entry));
        }
        Ok(())
    }

    /// Reads another catalog, palette or heightmap if the map has come to name one. Returns whether it read one of the last two.
    pub fn follow_assets(&mut self, context: &egui::Context) -> bool {
        self.assets.follow_catalog(self.units.choice.list_catalog_files(self.map(), self.home.as_deref()));
        if !Arc::ptr_eq(&self.assets.catalog, &self.map().catalog) {
            self.document.set_catalog(&self.assets.catalog);
            context.request_repaint();
        }
        self.assets.follow(self.document.map(), self.home.as_deref(), context)
    }

    /// The same for its `pather.set`.
    pub fn follow_profiles(&mut self) -> bool {
        self.units.follow(self.document.map(), self.home.as_deref())
    }

    pub fn selected(&self) -> Vec<&Element> {
        self.selection.iter().filter_map(|path| self.map().element(path)).collect()
    }

    pub fn only_selected(&self) -> Option<&Element> {
        self.selection.first().filter(|_| self.selection.len() == 1).and_then(|path| self.map().element(path))
    }

    /// The map as it is being drawn: with a draft, while one is shown.
    pub fn shown_map(&self) -> &Arc<Map> {
        self.shown.as_ref().filter(|shown| shown.is_draft).map_or(self.map(), |shown| shown.checked.map())
    }

    /// Exactly the document, checked, once that has come.
    pub fn checked(&self) -> Option<&Arc<CheckedMap>> {
        self.settled.as_ref().filter(|checked| {
            Arc::ptr_eq(checked.map(), self.map())
                && checked.check_profiles == self.units.check_profiles
                && checked.landscape.assets == self.assets.current
                && !self.assets.is_loading()
        })
    }

    /// Of exactly the document. It is built on the spot in the moment before the worker has, if there is the memory.
    pub fn landscape(&self) -> Option<Arc<Landscape>> {
        unless_short(self.landscape_later())
    }

    /// The same, for work on another thread.
    pub fn landscape_later(&self) -> impl Fn() -> Arc<Landscape> + Send + Sync + use<> {
        let (map, assets) = (self.map().clone(), self.assets.current.clone());
        let last = self.last_landscape().filter(|last| last.assets == assets).cloned();
        move || match &last {
            Some(last) if Arc::ptr_eq(&last.map, &map) => last.clone(),
            Some(last) => Arc::new(last.after(map.clone())),
            None => Arc::new(Landscape::new(map.clone(), assets.clone())),
        }
    }

    /// It may be an edit behind, which will do for what only follows the pointer.
    pub fn last_landscape(&self) -> Option<&Arc<Landscape>> {
        self.settled.as_ref().map(|settled| &settled.landscape).filter(|last| last.map.grid == self.map().grid)
    }

    /// A hill as built, if the worker has built it.
    pub fn built_hill(&self, hill: &Hill) -> Option<&Arc<RaisedHill>> {
        let checked_maps = self.shown.iter().map(|shown| &shown.checked).chain(&self.settled);
        checked_maps
            .filter(|checked| checked.map().grid == self.map().grid)
            .flat_map(|checked| checked.landscape.terrain.hills())
            .find(|raised| raised.is_of(hill))
    }

    /// Builds the hill on the spot in the moment before the worker has, so that no stroke is lost.
    pub fn raised(&self, element: &Element) -> Option<Arc<RaisedHill>> {
        let hill = element.get::<Hill>()?;
        self.built_hill(hill)
            .cloned()
            .or_else(|| unless_short(|| Arc::new(RaisedHill::new(hill, self.map().grid, None))))
    }

    /// False only once every finding has been tried.
    pub fn may_have_sure_fix(&self) -> bool {
        self.checked().is_none_or(|checked| {
            let fixes = self.studies.fixes(checked);
            fixes.len() < checked.findings.len() || fixes.iter().flatten().any(|fix| fix.certainty == Certainty::Sure)
        })
    }

    /// Frees all that has been worked out. The pictures stay.
    pub(super) fn forget_results(&mut self) {
        (self.shown, self.settled, self.studies) = Default::default();
    }

    pub fn show(&mut self, shown: Shown) {
        if !shown.is_draft
            && self.settled.as_ref().is_none_or(|settled| {
                !Arc::ptr_eq(settled.map(), shown.checked.map())
                    || settled.check_profiles != shown.checked.check_profiles
                    || settled.landscape.assets != shown.checked.landscape.assets
            })
        {
            self.settled = Some(shown.checked.clone());
        }
        self.shown = Some(shown);
    }
}
