//! Choosing a file by typing its path.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::Ui;

use crate::editor::state::{EditorContext, FileAction, PathDialog, Purpose};
use crate::editor::support::{icons, widgets};
use crate::game::program;

/// As a shell would read it: without quotes, and with `~` for the home folder.
fn typed_path(form: &PathDialog) -> PathBuf {
    let text = form.text.trim().trim_matches(['"', '\'']);
    let path = text.strip_prefix("~/").zip(std::env::home_dir()).map_or(text.into(), |(rest, home)| home.join(rest));
    std::path::absolute(Path::new(".").join(&path)).unwrap_or(path)
}

/// Returns whether it is done with.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, form: &mut PathDialog) -> bool {
    let input = egui::TextEdit::singleline(&mut form.text).desired_width(f32::INFINITY);
    super::focus_if_free(
        &ui.horizontal(|ui| widgets::labelled(ui, "Path", "Type or paste a path, or click below", input)).inner,
    );
    let path = typed_path(form);
    let is_folder = path.is_dir();
    let folder = if is_folder { &path } else { path.parent().unwrap_or(Path::new(".")) };
    let kept_name = path.file_name().filter(|_| !is_folder && form.purpose.writes()).unwrap_or_default();
    let listing = form
        .listing
        .take()
        .filter(|(listed, _)| listed == folder)
        .unwrap_or_else(|| (folder.to_owned(), list(form, folder)));

    egui::ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show_rows(
        ui,
        ui.spacing().interact_size.y,
        listing.1.len(),
        |ui, in_view| {
            for (is_file, name) in &listing.1[in_view] {
                let icon = if *is_file { icons::FILE } else { icons::FOLDER };
                if ui.add(egui::Button::new(format!("{icon} {name}")).frame_when_inactive(false)).clicked() {
                    let chosen =
                        if name == ".." { folder.parent().unwrap_or(folder).to_owned() } else { folder.join(name) };
                    let path = if *is_file { chosen } else { chosen.join(kept_name) };
                    form.text = path.to_string_lossy().into_owned();
                }
            }
        },
    );
    form.listing = Some(listing);
    // The game can be given by its directory, which on macOS is how its bundle looks.
    let is_game = matches!(form.purpose, Purpose::GameProgram { .. }) && program::find_executable(&path).is_ok();
    let is_possible = is_game || !is_folder && !form.text.trim().is_empty() && !form.text.ends_with(MAIN_SEPARATOR);
    let answer = super::confirm(ui, if form.purpose.writes() { "Write" } else { "Open" }, is_possible);
    if answer == Some(true) {
        editor.act(FileAction::Typed(form.purpose.clone(), typed_path(form)));
    }
    answer.is_some()
}

fn list(form: &PathDialog, folder: &Path) -> Vec<(bool, String)> {
    let fits = |path: &PathBuf| {
        path.is_dir()
            || form.purpose.extensions().is_empty()
            || form
                .purpose
                .extensions()
                .iter()
                .any(|fitting| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(fitting)))
    };
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(fits);
    let entries = paths.filter_map(|path| Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())));
    let mut entries: Vec<_> =
        entries.filter(|(_, name)| !name.starts_with('.')).chain([(false, "..".to_owned())]).collect();
    entries.sort();
    entries
}
