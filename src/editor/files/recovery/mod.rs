//! Unsaved work, kept in the user's data folder against a crash.
//!
//! Each editor has a slot of its own and holds a lock on it. The system drops the lock when the process dies, however
//! it dies, so a slot that can be locked has been left behind.

mod format;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

pub use format::{Work, WorkContext};
use hillwright_engine::map::Map;

/// Between two writes, so that a run of quick edits does not wear the disk.
const PAUSE: Duration = Duration::from_secs(1);

struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options().create(true).write(true).truncate(false).open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{}-{:08x}.json", std::process::id(), fastrand::u32(..))))
    }

    /// A file that will not go is offered once more, which is harmless.
    fn clear(self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Work left by an editor that is no longer running. Dropping it leaves it for another time.
pub struct RecoveryFile {
    /// Or why it cannot be read.
    pub work: Result<Work, String>,
    slot: Slot,
}

impl RecoveryFile {
    pub fn find(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let adopt = |path: PathBuf| {
            let slot = Slot::claim(path).ok()?;
            let work = match fs::read(&slot.path) {
                Ok(bytes) => Work::decode(&bytes),
                // Its editor has just saved, and cleared the slot.
                Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
                Err(error) => Err(format!("it cannot be opened: {error}")),
            };
            Some(Self { work, slot })
        };
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).filter_map(adopt).collect()
    }

    pub fn path(&self) -> &Path {
        &self.slot.path
    }

    pub fn discard(self) {
        self.slot.clear();
    }
}

/// A version of the map that is not in its file.
#[derive(Clone)]
pub struct Unsaved {
    pub saved: Option<Arc<Map>>,
    pub map: Arc<Map>,
    pub context: WorkContext,
}

enum Message {
    Keep(Option<Unsaved>),
    /// Carry on in the slot of a recovery file, so that its work is never off the disk.
    Adopt(Slot),
}

/// Writes unsaved work to a recovery file, on a thread of its own.
pub struct Autosave {
    messages: Option<mpsc::Sender<Message>>,
    pub failures: mpsc::Receiver<String>,
    thread: Option<JoinHandle<()>>,
    kept: Option<Unsaved>,
}

impl Autosave {
    pub fn start(folder: PathBuf, context: egui::Context) -> Self {
        let (messages, inbox) = mpsc::channel();
        let (complaints, failures) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut slot: Option<Slot> = None;
            let mut has_complained = false;
            while let Ok(first) = inbox.recv() {
                let mut latest = None;
                for message in [first].into_iter().chain(inbox.try_iter()) {
                    match message {
                        Message::Keep(unsaved) => latest = Some(unsaved),
                        Message::Adopt(recovery_files) => {
                            if let Some(own) = slot.replace(recovery_files) {
                                own.clear();
                            }
                        }
                    }
                }
                match latest {
                    Some(Some(unsaved)) => {
                        if let (Err(error), false) = (write(&mut slot, &folder, unsaved), has_complained) {
                            has_complained = complaints
                                .send(format!(
                                    "Unsaved work cannot be kept in {} against a crash: {error}",
                                    folder.display()
                                ))
                                .is_ok();
                            context.request_repaint();
                        }
                        std::thread::park_timeout(PAUSE);
                    }
                    Some(None) => {
                        if let Some(slot) = slot.take() {
                            slot.clear();
                        }
                    }
                    None => {}
                }
            }
        });
        Self { messages: Some(messages), failures, thread: Some(thread), kept: None }
    }

    fn send(&self, message: Message) {
        if let Some(messages) = &self.messages {
            _ = messages.send(message);
        }
    }

    /// With none, there is nothing to lose and the slot is cleared.
    pub fn keep(&mut self, unsaved: Option<Unsaved>) {
        let identity = |unsaved: &Unsaved| {
            (Arc::as_ptr(&unsaved.map), unsaved.saved.as_ref().map(Arc::as_ptr), unsaved.context.clone())
        };
        if unsaved.as_ref().map(identity) != self.kept.as_ref().map(identity) {
            self.kept.clone_from(&unsaved);
            self.send(Message::Keep(unsaved));
        }
    }

    pub fn adopt(&mut self, recovery_file: RecoveryFile, unsaved: Option<Unsaved>) {
        self.kept.clone_from(&unsaved);
        self.send(Message::Adopt(recovery_file.slot));
        self.send(Message::Keep(unsaved));
    }
}

/// Waits for the last write, so that work is on disk even when the window goes down in a panic.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.messages = None;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

fn write(slot: &mut Option<Slot>, folder: &Path, Unsaved { saved, map, context }: Unsaved) -> io::Result<()> {
    let slot = match slot {
        Some(slot) => slot,
        None => slot.insert(Slot::new(folder)?),
    };
    let work = Work { saved: saved.as_deref().map(Map::text), text: map.text(), context };
    crate::disk::write_with(&slot.path, |file| Ok(work.encode(file)?))
}
