//! Leaving one map for another, or for good, without losing work.

use std::path::PathBuf;
use std::sync::Arc;

use hillwright_engine::map::{Map, MapError};

use crate::editor::files::recovery::{Unsaved, Work, WorkContext};
use crate::editor::files::{EXPORTING, FileHandler, RecoveryFile};
use crate::editor::state::{Action, Destination, FileAction, Question, Saving, SlopeChange, TypedJson, UnitProfiles};
use crate::profiles::ProfileChoice;

impl FileHandler<'_> {
    pub(super) fn open(&mut self, path: PathBuf) {
        self.start_job(Some("Opening"), move |_| {
            Some(match crate::disk::open_map(&path) {
                Ok(map) => Destination::Map(Arc::new(map), Some(path)).into(),
                Err(error) => Action::Complain(format!("{} cannot be opened: {error}.", path.display())),
            })
        });
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        let open_map = &self.state.open_map;
        let is_typing = self.state.json.iter().any(TypedJson::has_unapplied_text);
        let is_working = matches!(destination, Destination::Quit) && self.files.progress().is_some();
        let at_stake = [
            (open_map.is_changed(), &*format!("{} has changes that are not saved.", open_map.name())),
            (is_typing, "A JSON window holds text that has not been applied."),
            (open_map.units.edited_files().next().is_some(), "The slope tables have changes that are not saved."),
            (is_working, "A file is still being read or written."),
        ]
        .map(|(applies, words)| applies.then(|| words.to_owned()));
        let at_stake: Vec<String> = at_stake.into_iter().flatten().collect();
        if at_stake.is_empty() {
            return self.go(destination);
        }
        let mut question = Question::new("Unsaved changes", at_stake.join("\n"));
        if !is_working {
            let saving = Saving { then: Some(destination.clone()), ..Saving::default() };
            question = question.choice("Save", FileAction::Save(saving));
        }
        self.state.ask_once(question.choice("Discard changes", FileAction::Go(destination)).or("Cancel"));
    }

    pub(super) fn go(&mut self, destination: Destination) {
        match destination {
            Destination::Map(map, file) => self.replace_map(map, file),
            Destination::Recovered => {
                if let Some(recovery_file) = self.files.recovery_files.as_mut().and_then(Vec::pop) {
                    self.recover(recovery_file).unwrap_or_else(|error| {
                        self.state.complain(format!("The recovered map cannot be read: {error}."))
                    });
                }
            }
            Destination::Quit => {
                self.files.may_close = true;
                self.state.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn replace_map(&mut self, map: Arc<Map>, file: Option<PathBuf>) {
        let file = file.map(|file| std::path::absolute(&file).unwrap_or(file));
        log::info!("opening {file:?}");
        self.state.open(map, file, self.files.profile_choice.clone());
        // An export has all that it needs, and may finish.
        self.files.jobs.retain(|(name, _)| *name == Some(EXPORTING));
        self.files.waiting = None;
        self.files.watch.declined = None;
        self.enter_map();
    }

    /// Reads the profiles of a map that has just been opened.
    pub fn enter_map(&mut self) {
        let open_map = &mut self.state.open_map;
        if let Some(file) = &open_map.file {
            self.state.settings.remember(file);
        }
        if !open_map.follow_profiles() {
            open_map.units.update_check_profiles();
        }
        if self.files.profile_choice.profile.is_some() && open_map.units.choice.profile.is_none() {
            self.state.notice = self.files.profile_choice.check_profiles(&open_map.units.profiles).err();
        }
        self.look_at_disk();
    }

    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        let open_map = &self.state.open_map;
        let typed = self.state.json.iter().filter_map(TypedJson::unapplied_text).collect();
        let is_at_stake = open_map.has_unsaved_work() && !self.files.may_close;
        let edited = |(file, edits): (&Option<PathBuf>, &Vec<_>)| (file.clone(), edits.clone());
        is_at_stake.then(|| Unsaved {
            saved: open_map.saved.clone(),
            map: open_map.map().clone(),
            context: WorkContext {
                name: open_map.name(),
                file: open_map.file.clone(),
                home: open_map.home.clone(),
                pather: open_map.units.choice.pather.as_deref().and_then(|file| std::path::absolute(file).ok()),
                mods: open_map.units.choice.mods.clone(),
                profile: open_map.units.choice.profile.clone(),
                typed,
                slopes: open_map.units.edited_files().map(edited).collect(),
            },
        })
    }

    pub(super) fn offer_recovery(&mut self) {
        let Some(recovery_file) = self.files.recovery_files.as_ref().and_then(|recovery_files| recovery_files.last())
        else {
            return;
        };
        let question = match &recovery_file.work {
            Ok(Work { context, .. }) => {
                let name = context.file.as_ref().map_or(context.name.clone(), |file| file.display().to_string());
                let body = format!("Hillwright stopped before these changes were saved:\n{name}");
                Question::new("Recover unsaved work", body).choice("Recover", Destination::Recovered)
            }
            Err(cause) => {
                let body = format!("{} holds unsaved work, but {cause}.", recovery_file.path().display());
                Question::new("Unsaved work cannot be read", body)
            }
        };
        let question = question
            .choice("Discard", FileAction::SkipRecovery { discard: true })
            .choice("Ask next time", FileAction::SkipRecovery { discard: false });
        self.state.ask(Question { outlives_the_map: true, ..question });
        self.state.context.request_repaint();
    }

    /// The work comes back as an edit of what was saved, so it can be undone, and a change to the file since is noticed.
    fn recover(&mut self, recovery_file: RecoveryFile) -> Result<(), MapError> {
        let Ok(Work { saved, text, context }) = &recovery_file.work else { return Ok(()) };
        let recovered = Arc::new(Map::parse(text)?);
        let saved = saved.as_deref().and_then(|saved| Map::parse(saved).ok()).map(Arc::new);
        self.replace_map(saved.clone().unwrap_or(recovered.clone()), context.file.clone());
        let open_map = &mut self.state.open_map;
        open_map.saved = saved;
        open_map.rewrite("Recover unsaved work", &recovered)?;
        open_map.home.clone_from(&context.home);
        if context.pather.is_some() || !context.mods.is_empty() || context.profile.is_some() {
            let WorkContext { pather, mods, profile, .. } = context.clone();
            let catalog = open_map.units.choice.catalog.take();
            open_map.units = UnitProfiles::new(ProfileChoice { profile, pather, mods, player: None, catalog });
        }
        open_map.follow_profiles();
        for (file, edits) in context.slopes.clone() {
            // Edits that no longer fit their file are kept all the same, and the editor says what is wrong.
            if open_map.units.change_slopes(file.clone(), SlopeChange::Set(edits.clone())).is_err() {
                open_map.units.put_slope_edits(&file, edits);
            }
        }
        open_map.units.reload();
        open_map.has_typed_text = !context.typed.is_empty();
        let windows = context.typed.iter().map(|typed| TypedJson::recovered(&open_map.document, typed.clone()));
        self.state.json.extend(windows);
        let edited_file = open_map.units.edited_files().find_map(|(file, _)| file.as_ref());
        self.state.notice =
            edited_file.map(|file| format!("Slope edits came back too. Save puts them in {}.", file.display()));
        let unsaved = self.unsaved();
        self.files.autosave.adopt(recovery_file, unsaved);
        if self.files.recovery_files.as_ref().is_some_and(|recovery_files| !recovery_files.is_empty()) {
            self.state.notice =
                Some("More unsaved work is waiting. It is offered the next time that Hillwright starts.".into());
        }
        self.files.recovery_files = Some(Vec::new());
        Ok(())
    }
}
