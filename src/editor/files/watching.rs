//! Noticing that the map, or a file that it names, has changed on disk.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hillwright_engine::map::{Map, MapError};
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};

use crate::editor::files::FileHandler;
use crate::editor::state::{Baseline, FileAction, Question};

const CHANGED: &str = "Changed on disk";

/// Time for another program to finish writing.
const SETTLING: std::time::Duration = std::time::Duration::from_millis(60);

/// Listens for changes to a few files.
pub struct Watch {
    context: egui::Context,
    files: BTreeSet<PathBuf>,
    /// If the system will not watch, a change is still caught before it could be overwritten.
    watcher: Option<Debouncer<RecommendedWatcher>>,
    news: Arc<AtomicBool>,
    /// The version on disk that the user has been asked about already.
    pub declined: Option<Arc<Map>>,
}

impl Watch {
    pub fn new(context: egui::Context) -> Self {
        Self { context, files: BTreeSet::new(), watcher: None, news: Arc::default(), declined: None }
    }

    pub fn has_news(&mut self) -> bool {
        let has_news = self.news.swap(false, Ordering::Relaxed);
        if has_news {
            // The news may be that a folder has been made again, and a watch does not outlive its folder.
            self.start();
        }
        has_news
    }

    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) {
        let files: BTreeSet<PathBuf> = files.cloned().collect();
        if files != self.files {
            self.files = files;
            self.start();
        }
    }

    /// It watches every folder on the way to a file: most programs save by putting a new file in the old one's place,
    /// and a checkout can do the same with a folder.
    fn start(&mut self) {
        let spellings = |file: &PathBuf| [std::path::absolute(file), file.canonicalize()].into_iter().flatten();
        let files: Vec<PathBuf> = self.files.iter().flat_map(spellings).collect();
        let on_the_way = || files.iter().flat_map(|file| file.ancestors());
        let folders: BTreeSet<&Path> = on_the_way().filter_map(Path::parent).collect();
        let names: BTreeSet<OsString> = on_the_way().filter_map(Path::file_name).map(OsStr::to_owned).collect();
        let news = self.news.clone();
        let context = self.context.clone();
        let listen = move |batch: DebounceEventResult| {
            let is_ours = |path: &Path| path.file_name().is_some_and(|name| names.contains(name));
            let is_news = match batch {
                Ok(DebouncedEventBatch::Events(events)) => events.iter().any(|event| is_ours(&event.path)),
                // Events have been lost, and any of them may have been ours.
                Ok(_) => true,
                Err(_) => false,
            };
            if is_news {
                news.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        };
        // From the root down, so that a folder made meanwhile is either watched or heard of.
        self.watcher = new_debouncer(SETTLING, listen).ok().map(|mut watcher| {
            for folder in folders {
                _ = watcher.watcher().watch(folder, RecursiveMode::NonRecursive);
            }
            watcher
        });
    }
}

impl FileHandler<'_> {
    pub(super) fn look_at_disk(&mut self) {
        let open_map = &mut self.state.open_map;
        if open_map.units.file.is_some() {
            open_map.units.reload();
        }
        if !open_map.follow_assets(&self.state.context) {
            open_map.assets.reload(&open_map.map().clone(), &self.state.context);
        }
        let Some(file) = open_map.file.clone() else { return };
        let saved = open_map.saved.clone();
        self.start_job(None, move |_| {
            // The news is mostly of our own reading or saving.
            let unchanged = saved.filter(|saved| crate::disk::holds(&file, saved));
            let found =
                unchanged.map_or_else(|| crate::disk::open_map(&file).map(Arc::new), Ok).map_err(|error| match error {
                    MapError::Io(_) if !file.exists() => "is gone from the disk".to_owned(),
                    error => format!("has changed on disk and cannot be read now: {error}"),
                });
            Some(FileAction::Found(file, found).into())
        });
    }

    pub(super) fn compare_with_disk(&mut self, file: &Path, found: Result<Arc<Map>, String>) {
        let open_map = &mut self.state.open_map;
        if open_map.file.as_deref() != Some(file) {
            return;
        }
        if std::mem::replace(&mut open_map.is_file_lost, found.is_err()) {
            self.state.notice = None;
        }
        let found = match found {
            Ok(found) => found,
            Err(fate) => {
                self.state.notice = Some(format!("{} {fate}. Save to write it again.", file.display()));
                return;
            }
        };
        let is_found = |map: &Arc<Map>| map.text() == found.text();
        if self.files.watch.declined.take_if(|declined| !is_found(declined)).is_some() {
            self.state.withdraw(CHANGED);
        }
        let open_map = &self.state.open_map;
        // A save since the file was read makes this old news, and its own change will be along shortly.
        let is_current = || crate::disk::holds(file, &found);
        if open_map.saved.iter().chain(&self.files.watch.declined).any(is_found) || !is_current() {
            return;
        }
        if !open_map.is_changed() || is_found(open_map.map()) {
            return self.reload(found);
        }
        self.files.watch.declined = Some(found.clone());
        let body = format!(
            "Something else has changed {}, and you have unsaved changes. After a reload, Undo brings yours back.",
            file.display()
        );
        self.state.ask_once(Question::new(CHANGED, body).choice("Reload", FileAction::Reload(found)).or("Keep mine"));
    }

    pub(super) fn reload(&mut self, found: Arc<Map>) {
        let open_map = &mut self.state.open_map;
        let before = open_map.map().clone();
        if let Err(error) = open_map.rewrite("Reload from disk", &found) {
            return self.state.complain(format!("The map cannot be reloaded: {error}."));
        }
        open_map.saved = Some(open_map.map().clone());
        open_map.home.clone_from(&open_map.file);
        self.files.watch.declined = None;
        self.state.view.baseline = Baseline::Other("the map before the reload".into(), before);
        self.state.notice =
            Some(format!("Reloaded {}, which changed on disk. The Compare tab shows how.", open_map.name()));
    }
}
