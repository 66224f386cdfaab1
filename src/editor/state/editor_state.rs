use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;
use hillwright_engine::checks::FixOutcome;
use hillwright_engine::map::Map;
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::movement::ProfileEdit;
use hillwright_engine::terrain::Heightmap;

use super::action::{Action, ViewAction};
use super::draft::Draft;
use super::open_map::OpenMap;
use super::prompt::{Prompt, Question};
use super::rehearsal::Rehearsed;
use super::settings::Settings;
use super::tool_options::ToolOptions;
use super::typed_json::TypedJson;
use super::units::UnitProfiles;
use super::view::ViewState;
use super::worker::Worker;
use super::worker_thread::WorkerThread;
use crate::editor::support::{InputPacer, Job};
use crate::profiles::ProfileChoice;

pub const SHOWCASE: &str = include_str!("../../../assets/maps/showcase.json");

/// All that the editor knows, apart from how its views are laid out and what it has on the disk.
pub struct EditorState {
    pub context: Context,
    pub settings: Settings,
    pub open_map: OpenMap,
    pub view: ViewState,
    /// One for each JSON window.
    pub json: Vec<TypedJson>,
    /// The first is on screen.
    pub prompts: VecDeque<Prompt>,
    /// A line of news, until the next edit.
    pub notice: Option<String>,
    /// Asked for, and not yet carried out.
    pub actions: Vec<Action>,
    /// Whether earlier actions are waiting for a rehearsal.
    pub is_behind: bool,
    /// For the action that is being carried out.
    pub rehearsed: Rehearsed,
    pub(super) preview: Preview,
    pub(super) background: Background,
    pub(super) last_turn: Option<Turn>,
}

/// What to show over the document in this frame.
#[derive(Default)]
pub(super) struct Preview {
    pub draft: Option<Draft>,
    /// For a draft that names another.
    pub heightmap: Option<Arc<Heightmap>>,
    pub slopes: Vec<ProfileEdit>,
}

/// The work that goes on for one open map. Dropping it calls that work off.
pub(super) struct Background {
    pub worker: WorkerThread,
    /// Whether the last request failed, so that there will be no findings to wait for.
    pub has_failed: bool,
    /// Fix all, with the version that it began from.
    pub fixing_all: Option<Job<(Arc<Map>, FixOutcome)>>,
}

/// A turn by key, with the version of the map that it made.
pub(super) struct Turn {
    pub result: Arc<Map>,
    /// In the history.
    pub position: usize,
    pub turned: Vec<JsonPath>,
    pub degrees: f64,
}

impl EditorState {
    pub fn new(context: Context, settings: Settings, open_map: OpenMap) -> Self {
        let woken = context.clone();
        let worker = WorkerThread::start(Worker::answer, move || woken.request_repaint());
        Self {
            context,
            settings,
            open_map,
            view: ViewState::default(),
            json: Vec::new(),
            prompts: VecDeque::new(),
            notice: None,
            actions: Vec::new(),
            is_behind: false,
            rehearsed: Rehearsed::Nothing,
            preview: Preview::default(),
            background: Background { worker, has_failed: false, fixing_all: None },
            last_turn: None,
        }
    }

    /// Starts afresh on another map, so that nothing of the last can leak across.
    pub fn open(&mut self, map: Arc<Map>, file: Option<PathBuf>, profiles: ProfileChoice) {
        let settings = Settings { tools: ToolOptions::default(), ..std::mem::take(&mut self.settings) };
        let fresh = Self::new(self.context.clone(), settings, OpenMap::new(map, file, UnitProfiles::new(profiles)));
        let Self { mut prompts, actions, .. } = std::mem::replace(self, fresh);
        prompts.retain(|prompt| matches!(prompt, Prompt::Question(question) if question.outlives_the_map));
        self.prompts = prompts;
        self.actions = actions;
        self.act(ViewAction::Reset);
    }

    pub fn map(&self) -> &Arc<Map> {
        self.open_map.map()
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn ask(&mut self, prompt: impl Into<Prompt>) {
        // A prompt takes the keyboard only once it has been measured and shown.
        InputPacer::pause(&self.context, 2);
        self.prompts.push_back(prompt.into());
    }

    /// Replaces an earlier question of the same kind.
    pub fn ask_once(&mut self, question: Question) {
        self.withdraw(question.title);
        self.ask(question);
    }

    pub fn withdraw(&mut self, title: &str) {
        self.prompts.retain(|prompt| !matches!(prompt, Prompt::Question(question) if question.title == title));
    }

    /// A failure that the user must not miss.
    pub fn complain(&mut self, problem: impl std::fmt::Display) {
        let problem = problem.to_string();
        log::warn!("{problem}");
        if !self.prompts.iter().any(|prompt| matches!(prompt, Prompt::Question(question) if question.body == problem)) {
            self.prompts.push_front(Question::new("That did not work", problem).or("OK").into());
        }
    }

    /// A preview lasts for one frame, so each must be asked for again.
    pub fn clear_preview(&mut self) {
        self.preview = Preview::default();
    }

    #[cfg(test)]
    pub fn before_each_build(&mut self, hindrance: impl Fn() + Send + 'static) {
        let answer = move |worker: &mut Worker, request| {
            hindrance();
            worker.answer(request)
        };
        self.background.worker = WorkerThread::start(answer, || ());
    }
}
