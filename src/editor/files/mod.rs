//! The editor's dealings with the disk: opening, saving, importing, exporting, and noticing changes.

mod assets;
mod exchange;
mod game;
mod leaving;
mod picking;
mod presets;
mod recovery;
mod saving;
mod watching;

use std::path::PathBuf;

use hillwright_engine::shaping::{HillPreset, Stamp};
use presets::SavedList;
use recovery::{Autosave, RecoveryFile};

use crate::editor::state::{Action, EditorState, FileAction, OwnLibrary, Saving, ToolInfo};
use crate::editor::support::{Job, JobHandle, Progress};
use crate::game::playtest::PlaytestError;
use crate::profiles::ProfileChoice;

const EXPORTING: &str = "Exporting";
const SAVING: &str = "Saving";

/// What the editor has under way on the disk, and what it keeps there.
pub struct Files {
    host: Host,
    /// From the command line. Each map starts with these.
    profile_choice: ProfileChoice,
    presets: SavedList<HillPreset>,
    stamps: SavedList<Stamp>,
    autosave: Autosave,
    /// None until they have been looked for.
    recovery_files: Option<Vec<RecoveryFile>>,
    watch: watching::Watch,
    /// Each ends in an action, and has a name if it is worth showing.
    jobs: Vec<(Option<&'static str>, Job<Option<Action>>)>,
    /// Each waits for a running game. The editor does not wait for them.
    playtests: Vec<Job<Result<(), PlaytestError>>>,
    /// A save that waits for the loose ends to be known.
    waiting: Option<Saving>,
    /// Whether the user has let the window close.
    pub may_close: bool,
}

/// Carries out file actions on the editor's state.
pub struct FileHandler<'a> {
    files: &'a mut Files,
    state: &'a mut EditorState,
}

impl Files {
    pub fn new(host: Host, profile_choice: ProfileChoice, context: &egui::Context) -> Self {
        Self {
            presets: SavedList::read(host.data.join("hill-presets.json")),
            stamps: SavedList::read(host.data.join("stamps.json")),
            autosave: Autosave::start(host.data.join("recovery"), context.clone()),
            host,
            profile_choice,
            recovery_files: None,
            watch: watching::Watch::new(context.clone()),
            jobs: Vec::new(),
            playtests: Vec::new(),
            waiting: None,
            may_close: false,
        }
    }

    pub fn on<'a>(&'a mut self, state: &'a mut EditorState) -> FileHandler<'a> {
        FileHandler { files: self, state }
    }

    pub fn library(&self) -> OwnLibrary<'_> {
        OwnLibrary { presets: self.presets.list(), stamps: self.stamps.list() }
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || self.waiting.is_some()
    }

    pub fn is_about_to_save(&self) -> bool {
        self.waiting.is_some() || self.is_writing_map()
    }

    fn is_writing_map(&self) -> bool {
        self.jobs.iter().any(|(name, _)| *name == Some(SAVING))
    }

    pub fn progress(&self) -> Option<Progress> {
        let (name, job) = self.jobs.iter().find_map(|(name, job)| Some(((*name)?, job)))?;
        Some(Progress { name, done: Some(job.progress()).filter(|&done| done > 0.0), can_stop: name != SAVING })
    }
}

impl FileHandler<'_> {
    fn start_job(
        &mut self,
        name: Option<&'static str>,
        work: impl FnOnce(&JobHandle) -> Option<Action> + Send + 'static,
    ) {
        self.files.jobs.push((name, Job::start(&self.state.context, work)));
    }

    /// Takes up what has finished, and what has changed on the disk.
    pub fn poll(&mut self) {
        // Until it is known what has been saved, our own writing would look like someone else's.
        let is_writing_map = self.files.is_writing_map();
        self.files.jobs.retain(|(name, job)| {
            // And another map must not take this one's place before that.
            let result = if is_writing_map && *name != Some(SAVING) { None } else { job.poll() };
            let is_running = result.is_none();
            self.state
                .actions
                .extend(result.and_then(|result| result.unwrap_or_else(|failure| Some(Action::Complain(failure)))));
            is_running
        });
        self.poll_playtests();
        self.state.actions.extend(self.files.autosave.failures.try_iter().map(Action::Complain));
        if !is_writing_map && self.files.watch.has_news() {
            self.look_at_disk();
        }
    }

    fn change_presets(&mut self, name: &str, preset: Option<HillPreset>) {
        // A preset tool goes by its place in the list, which is about to change.
        self.state.settings.tools.tool = ToolInfo::SELECT;
        if let Err(problem) = self.files.presets.change(name, preset) {
            self.state.complain(problem);
        }
    }

    fn change_stamps(&mut self, name: &str, stamp: Option<Stamp>) {
        let is_saved = stamp.is_some();
        match self.files.stamps.change(name, stamp) {
            Ok(()) if is_saved => {
                self.state.settings.tools.stamp = name.to_owned();
                self.state.notice = Some(format!("The Stamp tool now places {name}."));
            }
            Ok(()) => {}
            Err(problem) => self.state.complain(problem),
        }
    }

    /// After each frame's actions.
    pub fn follow_state(&mut self) {
        let open_map = &mut self.state.open_map;
        if open_map.follow_profiles() {
            self.state.context.request_repaint();
        }
        self.files.watch.follow(open_map.own_files());
        let unsaved = self.unsaved();
        self.files.autosave.keep(unsaved);
        if self.files.recovery_files.is_none() && !self.files.is_busy() {
            self.files.recovery_files = Some(RecoveryFile::find(&self.files.host.data.join("recovery")));
            self.offer_recovery();
        }
    }

    pub fn perform(&mut self, action: FileAction) {
        match action {
            FileAction::Leave(destination) => self.leave(destination),
            FileAction::Go(destination) => self.go(destination),
            FileAction::Save(saving) => self.save(saving),
            FileAction::Written(saving, path, map, relinked) => self.finish_saving(saving, path, map, relinked),
            FileAction::Stop if self.files.progress().is_some_and(|progress| progress.can_stop) => {
                self.files.jobs.retain(|(name, _)| name.is_none_or(|name| name == SAVING))
            }
            FileAction::Stop => {
                let is_saving = !self.state.is_fixing_all() && self.files.waiting.take().is_some();
                self.state.stop();
                if is_saving {
                    self.state.notice = Some("Stopped. The map has not been saved.".into());
                }
            }
            FileAction::Pick(purpose) => self.pick(purpose),
            FileAction::Picked(purpose, path) => self.use_path(purpose, path),
            FileAction::Typed(purpose, path) => self.use_typed_path(purpose, path),
            FileAction::AskForPath(purpose) => self.ask_for_path(purpose),
            FileAction::Found(file, map) => self.compare_with_disk(&file, map),
            FileAction::Reload(map) => self.reload(map),
            FileAction::AskToInstall => self.ask_to_install(),
            FileAction::Install(installation) => self.install(installation),
            FileAction::StartPlaytest => self.start_playtest(),
            FileAction::WatchPlaytest(playtest) => self.watch_playtest(playtest),
            FileAction::SavePreset(preset) => self.change_presets(&preset.name.clone(), Some(preset)),
            FileAction::ForgetPreset(name) => self.change_presets(&name, None),
            FileAction::SaveStamp(stamp) => self.change_stamps(&stamp.name.clone(), Some(stamp)),
            FileAction::ForgetStamp(name) => self.change_stamps(&name, None),
            FileAction::SkipRecovery { discard } => {
                let recovery_file = self.files.recovery_files.as_mut().and_then(Vec::pop);
                if discard && let Some(recovery_file) = recovery_file {
                    recovery_file.discard();
                }
                self.offer_recovery();
            }
        }
    }
}

/// What the editor may use of the machine that it runs on.
pub struct Host {
    /// For recovery files and the user's own presets.
    pub data: PathBuf,
    /// The game's My Maps directory, if it is known.
    pub my_maps: Option<PathBuf>,
    pub has_file_dialogs: bool,
}
