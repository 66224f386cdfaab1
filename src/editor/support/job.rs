//! Work off the UI thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use hillwright_engine::grid::MapGrid;
use hillwright_engine::interruption::{StopSwitch, checkpoint, unless_stopped};
use hillwright_engine::memory;
use parking_lot::FairMutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// What background work fails with if it would not fit in memory.
pub const NO_ROOM: &str = "There is not enough memory for that. Your map is unharmed and can be saved.";

/// Runs `work`, turning a panic into its message, so that a fault in background work cannot take the map with it.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        if memory::has_run_out(&*panic) {
            return NO_ROOM.into();
        }
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!(
            "Background work failed, which is a fault in Hillwright: {}. Your map is unharmed and can be saved.",
            message.unwrap_or("no cause given")
        )
    })
}

/// For work that needs memory for every cell. On a vast map there is room for only one such at a time, so the next waits.
/// It must not be called from within parallel work.
pub fn in_turn<T>(grid: MapGrid, work: impl FnOnce() -> T) -> T {
    static TURN: FairMutex<()> = FairMutex::new(());
    let wait = || {
        checkpoint();
        TURN.try_lock_for(Duration::from_millis(50))
    };
    let _turn = grid.is_vast().then(|| std::iter::repeat_with(wait).flatten().next());
    work()
}

/// Threads on which the engine's work can be called off.
pub struct StoppableThreads(ThreadPool);

impl StoppableThreads {
    pub fn new(switch: StopSwitch) -> Self {
        Self(ThreadPoolBuilder::new().start_handler(move |_| switch.obey()).build().expect("threads can be started"))
    }

    /// `None` if it was called off.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Option<T> {
        unless_stopped(|| self.0.install(work))
    }
}

/// One piece of work on a thread of its own. Dropping it calls the work off.
pub struct Job<T> {
    result: mpsc::Receiver<Result<T, String>>,
    handle: JobHandle,
    began: Instant,
}

/// The worker's side of a job.
#[derive(Clone)]
pub struct JobHandle {
    context: egui::Context,
    switch: StopSwitch,
    percent: Arc<AtomicU32>,
}

impl JobHandle {
    pub fn is_wanted(&self) -> bool {
        !self.switch.is_on()
    }

    /// For work that ends as soon as the job is called off.
    pub fn threads(&self) -> StoppableThreads {
        StoppableThreads::new(self.switch.clone())
    }

    pub fn report(&self, done: f32) {
        let percent = (100.0 * done) as u32;
        if self.percent.swap(percent, Ordering::Relaxed) != percent {
            self.context.request_repaint();
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &egui::Context, work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let handle = JobHandle { context: context.clone(), switch: StopSwitch::default(), percent: Arc::default() };
        let own = handle.clone();
        std::thread::spawn(move || {
            if sender.send(guarded(|| work(&own))).is_ok() {
                own.context.request_repaint();
            }
        });
        Self { result, handle, began: Instant::now() }
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    /// Asks the work to stop. It still ends in a result.
    pub fn call_off(&self) {
        self.handle.switch.set(true);
    }

    pub fn poll(&self) -> Option<Result<T, String>> {
        self.result.try_recv().ok()
    }

    /// Takes the result out of `slot` if it has come.
    pub fn finished(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.handle.percent.load(Ordering::Relaxed) as f32 / 100.0
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.handle.switch.set(true);
    }
}

/// Work that the status bar shows.
#[derive(Clone, Copy)]
pub struct Progress {
    pub name: &'static str,
    /// From 0 to 1, if that is known.
    pub done: Option<f32>,
    pub can_stop: bool,
}

impl Progress {
    /// For work that is usually over within a frame.
    pub const SHOWN_AFTER: Duration = Duration::from_millis(500);
}
