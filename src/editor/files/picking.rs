//! Choosing a file: with the system's dialog, or by a typed path where there is none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::disk::export::append_missing_suffix;
use crate::editor::files::FileHandler;
use crate::editor::state::{FileAction, PathDialog, Prompt, Purpose, Question, Saving, ViewAction};

/// A missing dialog answers exactly as Cancel does, but sooner than anyone could have pressed that.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

fn complete_path(purpose: &Purpose, path: PathBuf) -> PathBuf {
    match purpose {
        Purpose::Export(format) => append_missing_suffix(path, format.suffix),
        _ if purpose.writes() => append_missing_suffix(path, purpose.extensions()[0]),
        _ => path,
    }
}

/// On Linux the system's dialog adds no extension. It has then asked about overwriting another file than the one we write.
fn accept_dialog_path(purpose: Purpose, chosen: &Path) -> FileAction {
    let path = complete_path(&purpose, chosen.to_owned());
    if path == chosen { FileAction::Picked(purpose, path) } else { FileAction::Typed(purpose, path) }
}

impl FileHandler<'_> {
    /// The folder to start in, and the name to suggest.
    fn suggestion(&self, purpose: &Purpose) -> (PathBuf, String) {
        let open_map = &self.state.open_map;
        let folder = open_map
            .file
            .iter()
            .chain(&self.state.settings.recent)
            .find_map(|file| file.parent().filter(|folder| folder.is_dir()));
        let from_name = || open_map.name().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let stem = open_map
            .file
            .as_deref()
            .and_then(Path::file_stem)
            .map_or_else(from_name, |stem| stem.to_string_lossy().into_owned());
        let name = match purpose {
            Purpose::SaveMap(_) => format!("{stem}.json"),
            Purpose::Export(format) => format!("{stem}.{}", format.usual_suffix()),
            Purpose::SavePalette(_) => format!("{stem}.palette.json"),
            Purpose::SaveSlopes => "pather.set".to_owned(),
            _ => String::new(),
        };
        (folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned), name)
    }

    pub(super) fn pick(&mut self, purpose: Purpose) {
        if !self.files.host.has_file_dialogs {
            return self.ask_for_path(purpose);
        }
        let (folder, name) = self.suggestion(&purpose);
        let mut dialog = rfd::AsyncFileDialog::new().set_title(purpose.title()).set_directory(folder);
        if !purpose.extensions().is_empty() {
            dialog = dialog.add_filter(purpose.title(), &purpose.extensions()).add_filter("All files", &["*"]);
        }
        let asked = Instant::now();
        // Some systems need the dialog made on the UI thread; it is waited for on another.
        let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if purpose.writes() {
            Box::pin(dialog.set_file_name(name).save_file())
        } else {
            Box::pin(dialog.pick_file())
        };
        self.start_job(None, move |_| match pollster::block_on(answer) {
            Some(file) => Some(accept_dialog_path(purpose, file.path()).into()),
            None => (asked.elapsed() < QUICKEST_CANCEL).then(|| FileAction::AskForPath(purpose).into()),
        });
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let (folder, name) = self.suggestion(&purpose);
        // The game is seldom near the map, so its path is typed in full.
        let is_game = matches!(purpose, Purpose::GameProgram { .. });
        let text = if is_game { String::new() } else { folder.join(name).to_string_lossy().into_owned() };
        self.state.ask(Prompt::Path(PathDialog { purpose, text, listing: None }));
    }

    pub(super) fn use_typed_path(&mut self, purpose: Purpose, path: PathBuf) {
        let path = complete_path(&purpose, path);
        // An export that will be refused for its name need not ask first.
        let is_misnamed = matches!(purpose, Purpose::Export(format) if crate::disk::export::check_suffix(&path, format.suffix).is_err());
        if !purpose.writes() || !path.exists() || is_misnamed {
            return self.use_path(purpose, path);
        }
        let question = Question::new("Replace the file?", format!("{} exists already.", path.display()));
        self.state.ask(question.choice("Replace", FileAction::Picked(purpose, path)).or("Cancel"));
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::OpenMap => self.open(path),
            Purpose::Compare => self.compare_with(path),
            Purpose::SaveMap(saving) => self.save(Saving { to: Some(path), ..saving }),
            Purpose::Export(format) => self.export(format, path),
            Purpose::PictureAsHill => self.import(path, ViewAction::TraceHill),
            Purpose::Underlay => self.import(path, |picture| ViewAction::SetUnderlay(Some(picture))),
            Purpose::Tiled => self.import_tiled(path),
            Purpose::Heightmap => self.import_heightmap(path),
            Purpose::UsePalette => self
                .use_palette(&path)
                .unwrap_or_else(|problem| self.state.complain(format!("The palette cannot be used: {problem}."))),
            Purpose::SavePalette(change) => self
                .save_palette(&path, change)
                .unwrap_or_else(|problem| self.state.complain(format!("The palette is not saved: {problem}."))),
            Purpose::GameProgram { starts_playtest } => self.use_game_program(&path, starts_playtest),
            Purpose::UseProfiles => self.use_profiles(&path),
            Purpose::SaveSlopes => self
                .save_slopes(&path)
                .unwrap_or_else(|problem| self.state.complain(format!("The slopes are not saved: {problem}."))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_path_without_its_extension_gets_it_and_is_checked_for_overwriting() {
        let accept = |name: &str| match accept_dialog_path(Purpose::SaveMap(Saving::default()), name.as_ref()) {
            FileAction::Picked(_, path) => (path, "confirmed"),
            FileAction::Typed(_, path) => (path, "unconfirmed"),
            _ => panic!("expected a path for {name}"),
        };
        assert_eq!(accept("ridge"), ("ridge.json".into(), "unconfirmed"));
        assert_eq!(accept("ridge.v2"), ("ridge.v2.json".into(), "unconfirmed"));
        assert_eq!(accept("ridge.JSON"), ("ridge.JSON".into(), "confirmed"));
    }
}
