//! The thread that derives everything from the map. The latest request wins.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use hillwright_engine::interruption::StopSwitch;

use super::request::{Outcome, Request};
use super::worker::Worker;
use crate::editor::support::guarded;

/// Runs a [`Worker`], and skips the requests that a newer one has replaced.
pub struct WorkerThread {
    requests: mpsc::Sender<(u64, Request)>,
    outcomes: mpsc::Receiver<(u64, Result<Outcome, String>)>,
    switch: StopSwitch,
    last: Option<Request>,
    /// Whether the last request has been called off.
    is_stopped: bool,
    asked: u64,
    answered: u64,
    /// When it last answered, or was asked while idle.
    began: Instant,
}

impl WorkerThread {
    /// `wake` is called when there is an outcome. The thread ends when this is dropped.
    pub fn start(
        answer: impl Fn(&mut Worker, Request) -> Option<Outcome> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (requests, inbox) = mpsc::channel::<(u64, Request)>();
        let (outbox, outcomes) = mpsc::channel();
        let switch = StopSwitch::default();
        let mut worker = Worker::new(switch.clone());
        std::thread::spawn(move || {
            while let Some(first) = next_request(&inbox, &mut worker) {
                let (number, request) = inbox.try_iter().last().unwrap_or(first);
                let began = Instant::now();
                let outcome = guarded(|| answer(&mut worker, request)).transpose();
                log::debug!("request {number} took {:.1?}", began.elapsed());
                if outcome.is_some_and(|outcome| outbox.send((number, outcome)).is_ok()) {
                    wake();
                }
                worker.tidy();
            }
        });
        Self { requests, outcomes, switch, last: None, is_stopped: false, asked: 0, answered: 0, began: Instant::now() }
    }

    pub fn ask(&mut self, request: Request) {
        if self.last.as_ref().is_some_and(|last| last.is_same(&request)) {
            return;
        }
        if !self.is_busy() {
            self.began = Instant::now();
        }
        self.is_stopped = false;
        self.switch.set(false);
        self.send(request);
    }

    fn send(&mut self, request: Request) {
        if self.requests.send((self.asked + 1, request.clone())).is_ok() {
            self.asked += 1;
            self.last = Some(request);
        }
    }

    /// Until the next request that differs. Returns whether there was anything to stop.
    pub fn stop(&mut self) -> bool {
        let was_busy = self.is_busy();
        self.is_stopped |= was_busy;
        self.switch.set(self.is_stopped);
        was_busy
    }

    pub fn resume(&mut self) {
        if self.is_stopped {
            self.ask_again();
        }
    }

    pub fn ask_again(&mut self) {
        if let Some(request) = self.last.take() {
            self.ask(request);
        }
    }

    /// Whether the last request has a draft.
    pub fn is_previewing(&self) -> bool {
        self.last.as_ref().is_some_and(|request| request.draft.is_some())
    }

    pub fn next_outcome(&mut self) -> Option<Result<Outcome, String>> {
        let (number, outcome) = self.outcomes.try_recv().ok()?;
        self.answered = number;
        let scene = outcome.as_ref().ok().and_then(|outcome| outcome.pictures.scene.as_ref());
        let is_unfinished = scene.is_some_and(|scene| scene.has_more) && number == self.asked && !self.is_stopped;
        match self.last.clone().filter(|_| is_unfinished) {
            Some(request) => self.send(request),
            None => self.began = Instant::now(),
        }
        Some(outcome)
    }

    /// With the request in hand.
    pub fn busy_for(&self) -> Duration {
        if self.is_busy() { self.began.elapsed() } else { Duration::ZERO }
    }

    pub fn is_busy(&self) -> bool {
        self.answered < self.asked && !self.is_stopped
    }
}

/// The window lets go of a result only after it has the next, so that is freed while waiting.
fn next_request<T>(inbox: &mpsc::Receiver<T>, worker: &mut Worker) -> Option<T> {
    const LULL: Duration = Duration::from_millis(100);
    loop {
        match inbox.recv_timeout(LULL) {
            Err(mpsc::RecvTimeoutError::Timeout) if worker.tidy_in_a_lull() => {}
            Err(_) => return inbox.recv().ok(),
            Ok(request) => return Some(request),
        }
    }
}

impl Drop for WorkerThread {
    fn drop(&mut self) {
        self.switch.set(true);
    }
}

#[cfg(test)]
mod tests {

    use hillwright_engine::checks::Inputs;
    use hillwright_render::overlay;
    use hillwright_testkit::{checked, map, square};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_large_mesh_comes_in_portions_that_hold_each_strip_once() {
        let terraces: Vec<_> = (0..640).step_by(2).map(|z| [z, 0, 639, 52]).collect();
        let Inputs { map, assets, check_profiles } =
            checked(map(&square(640, json!({"hexagrams": terraces}))), None).inputs();
        let (wake, woken) = mpsc::channel();
        let mut worker = WorkerThread::start(Worker::answer, move || _ = wake.send(()));
        worker.ask(Request {
            map,
            draft: None,
            assets,
            check_profiles,
            overlay: overlay::NONE.into(),
            baseline: None,
            hidden: Default::default(),
            close_up: None,
            route: None,
            wants_second_route: false,
            compared: Vec::new(),
            wants_3d: true,
            classes_in_3d: false,
        });
        let mut portions: Vec<Vec<usize>> = Vec::new();
        while worker.is_busy() {
            woken.recv().unwrap();
            let scene = worker.next_outcome().unwrap().unwrap().pictures.scene.unwrap();
            portions.push(scene.strips.iter().map(|(index, _)| *index).collect());
        }
        assert!(portions.len() > 1);
        assert_eq!(portions.concat(), Vec::from_iter(0..40));
    }
}
