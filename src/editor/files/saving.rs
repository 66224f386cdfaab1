use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use hillwright_engine::map::{Map, Pending};

use super::SAVING;
use crate::disk::links;
use crate::editor::files::{FileHandler, PathBuf};
use crate::editor::state::{Action, FileAction, OutsideChange, Prompt, Purpose, Question, Saving, TypedJson};

fn not_saved(path: &Path, cause: &dyn Error) -> Action {
    Action::Complain(format!("The map is not saved: {} cannot be written: {cause}.", path.display()))
}

fn about_overwriting(saving: Saving, path: &Path) -> Question {
    let body =
        format!("Something else has changed {} since it was read here. Saving would overwrite that.", path.display());
    let saving = Saving { despite_errors: true, ..saving };
    let overwrite = FileAction::Save(Saving { despite_outside_change: true, ..saving.clone() });
    Question::new("The file has changed", body)
        .choice("Save as…", FileAction::Pick(Purpose::SaveMap(saving)))
        .choice("Overwrite", overwrite)
        .or("Cancel")
}

impl FileHandler<'_> {
    /// Saves typed JSON, the map and edited slopes, and says what could not be.
    pub(super) fn save(&mut self, saving: Saving) {
        self.state.apply_typed(TypedJson::is_free_of_conflict);
        let open_map = &self.state.open_map;
        if !saving.despite_errors && !self.state.has_worker_failed() {
            match open_map.checked().filter(|_| !self.state.is_fixing_all()) {
                None => {
                    // One that is waiting already may know better where to.
                    let Saving { to, then, .. } = self.files.waiting.take().unwrap_or_default();
                    self.files.waiting = Some(Saving { to: saving.to.or(to), then: saving.then.or(then), ..saving });
                    return;
                }
                Some(checked) if checked.errors().next().is_some() => return self.state.ask(Prompt::Errors(saving)),
                Some(_) => {}
            }
        }
        let Some(path) = saving.to.clone().or(open_map.file.clone()) else {
            return self.pick(Purpose::SaveMap(saving));
        };
        if let Err(error) = self.start_writing(saving, &path) {
            self.state.act(not_saved(&path, &*error));
        }
    }

    /// Goes on with a save that has waited for the loose ends, if they have come.
    pub fn resume_saving(&mut self) {
        if self.files.waiting.is_some() {
            self.state.resume_building();
        }
        let is_checked = self.state.open_map.checked().is_some() && !self.state.is_fixing_all();
        if let Some(saving) = self.files.waiting.take_if(|_| is_checked || self.state.has_worker_failed()) {
            self.save(saving);
            self.state.context.request_repaint();
        }
    }

    fn start_writing(&mut self, saving: Saving, path: &Path) -> Result<(), Box<dyn Error>> {
        let open_map = &self.state.open_map;
        if open_map.units.files().any(|profiles| crate::disk::is_same(profiles, path)) {
            return Err("it holds the unit profiles in use".into());
        }
        if open_map
            .assets
            .files
            .iter()
            .chain(&open_map.assets.catalog_files)
            .any(|asset| crate::disk::is_same(asset, path))
        {
            return Err("it holds the map's catalog, palette or heightmap".into());
        }
        crate::disk::export::check_map_name(path)?;
        let path = std::path::absolute(path)?;
        let relinking = links::relink(open_map.map(), open_map.home.as_deref(), &path)?;
        let is_own_file = open_map.file.as_ref().is_some_and(|own| crate::disk::is_same(own, &path));
        let (map, saved) = (open_map.map().clone(), open_map.saved.clone());
        self.start_job(Some(SAVING), move |_| {
            let is_as_read = || !path.is_file() || saved.is_some_and(|saved| crate::disk::holds(&path, &saved));
            if is_own_file && !saving.despite_outside_change && !is_as_read() {
                return Some(Prompt::from(about_overwriting(saving, &path)).into());
            }
            let write = || -> Result<_, Box<dyn Error>> {
                let relinked = Pending::of(&map, &relinking, None)?;
                crate::disk::write(&path, relinked.as_ref().map_or(&map, |pending| &pending.result).text().as_bytes())?;
                Ok(relinked)
            };
            Some(match write() {
                Ok(relinked) => FileAction::Written(saving, path, map, relinked).into(),
                Err(error) => not_saved(&path, &*error),
            })
        });
        Ok(())
    }

    pub(super) fn finish_saving(&mut self, saving: Saving, path: PathBuf, map: Arc<Map>, relinked: Option<Pending>) {
        log::info!("saved {path:?}");
        let open_map = &mut self.state.open_map;
        let is_current = Arc::ptr_eq(&map, open_map.map());
        open_map.saved = Some(relinked.as_ref().map_or(map, |pending| pending.result.clone()));
        match relinked {
            None => open_map.home = Some(path.clone()),
            Some(pending) if is_current => {
                let old_home = open_map.home.replace(path.clone());
                open_map.change(|document| document.commit(pending));
                open_map.document.attach(OutsideChange::Home(old_home), OutsideChange::Home(open_map.home.clone()));
            }
            Some(_) => {}
        }
        self.state.settings.remember(&path);
        open_map.file = Some(path);
        open_map.is_file_lost = false;
        self.files.watch.declined = None;
        let (written, mut left) = self.write_edited_slopes();
        if self.state.json.iter().any(TypedJson::has_unapplied_text) {
            left.push("The text in a JSON window is not saved, because it could not be applied.".into());
        }
        let saved = format!("Saved {}.", [vec![self.state.open_map.name()], written].concat().join(" and "));
        match saving.then {
            Some(destination) if !is_current => self.leave(destination),
            Some(destination) if left.is_empty() => self.go(destination),
            Some(destination) => {
                let question = Question::new("Not all is saved", format!("{saved}\n{}", left.join("\n")));
                self.state.ask(question.choice("Discard the rest", FileAction::Go(destination)).or("Cancel"));
            }
            None => self.state.notice = Some([vec![saved], left].concat().join(" ")),
        }
    }

    /// Returns the names of the files written, and a sentence for each that was not.
    fn write_edited_slopes(&mut self) -> (Vec<String>, Vec<String>) {
        let mut written = Vec::new();
        let mut left = Vec::new();
        let files: Vec<_> = self.state.open_map.units.edited_files().map(|(file, _)| file.clone()).collect();
        for file in files {
            let Some(path) = &file else {
                left.push("The edited slopes are not saved: they have no file yet. Use Map > Save slopes as.".into());
                continue;
            };
            match self.write_slopes(&file, path) {
                Ok(()) => written.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
                Err(error) => left.push(format!("The edited slopes are not saved: {error}.")),
            }
        }
        (written, left)
    }
}
