use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui, ViewportCommand};
use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid::Point;
use hillwright_engine::map::Map;
use hillwright_engine::memory::unless_short;

use crate::editor::files::{Files, Host};
use crate::editor::state::{
    Action, Command, Destination, EditorState, FileAction, Forwarded, OpenMap, Purpose, Rehearsed, SHOWCASE,
    UnitProfiles, ViewAction,
};
use crate::editor::support::{InputPacer, Job, NO_ROOM, Progress, theme};
use crate::editor::views::Views;
use crate::profiles::ProfileChoice;

/// The editor. It only routes: input to the views, and each action to the floor that carries it out.
pub struct App {
    state: EditorState,
    files: Files,
    views: Views,
    title: String,
    /// Actions that are still to be carried out, each with the version of the map for which it was asked.
    queue: VecDeque<(Action, Arc<Map>)>,
    /// Of the first of them.
    rehearsal: Option<Job<Rehearsed>>,
    /// The window has been asked to close, and a field or a rehearsal must hand in its edit first.
    is_closing: bool,
}

impl App {
    /// Opens on `file`, or on the showcase.
    pub fn new(creation: &eframe::CreationContext, host: Host, file: Option<PathBuf>, profiles: ProfileChoice) -> Self {
        let context = creation.egui_ctx.clone();
        theme::install(&context);
        context.add_plugin(InputPacer::default());
        let settings = creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let showcase = Arc::new(Map::parse(SHOWCASE).expect("the showcase is valid"));
        let open_map = OpenMap::new(showcase, None, UnitProfiles::new(profiles.clone()));
        let mut files = Files::new(host, profiles, &context);
        let mut state = EditorState::new(context, settings.unwrap_or_default(), open_map);
        match file {
            Some(file) => state.act(FileAction::Picked(Purpose::OpenMap, file)),
            None => files.on(&mut state).enter_map(),
        }
        let views = Views::new(creation.wgpu_render_state.clone());
        Self { state, files, views, title: String::new(), queue: VecDeque::new(), rehearsal: None, is_closing: false }
    }

    /// Carries out the waiting actions in order. Those that one of them asks for come before the next.
    fn perform_all(&mut self) {
        for action in std::mem::take(&mut self.state.actions) {
            if matches!(action, Action::Run(Command::Stop)) && self.is_edit_slow() {
                self.stop_edit();
            } else if !self.is_behind() || !action.is_preview() {
                // A preview is asked for in every frame, and would pile up.
                self.queue.push_back((action, self.map().clone()));
            }
        }
        while let Some((action, basis)) = self.queue.pop_front() {
            if matches!(action, Action::Apply(..)) && !Arc::ptr_eq(&basis, self.map()) {
                self.rehearsal = None;
                self.state.notice = Some("That was not done: the map changed at the same moment.".into());
                continue;
            }
            match unless_short(|| self.is_rehearsed(&action)).unwrap_or_else(|| Err(NO_ROOM.into())) {
                Ok(true) => {}
                Ok(false) => {
                    if let Action::Apply(draft, _) = &action {
                        _ = self.state.perform(Action::Preview(draft.clone()));
                    }
                    return self.queue.push_front((action, basis));
                }
                Err(failure) => {
                    self.state.complain(failure);
                    continue;
                }
            }
            self.within_memory(|app| match app.state.perform(action) {
                Some(Forwarded::File(action)) => app.files.on(&mut app.state).perform(action),
                Some(Forwarded::View(action)) => app.views.perform(action, &app.state),
                None => {}
            });
            self.state.rehearsed = Rehearsed::Nothing;
            for action in std::mem::take(&mut self.state.actions).into_iter().rev() {
                self.queue.push_front((action, self.map().clone()));
            }
        }
    }

    /// A new version of the map is read before anything is changed, so work that is cut short there has done no harm.
    fn within_memory(&mut self, work: impl FnOnce(&mut Self)) {
        if unless_short(|| work(self)).is_none() {
            self.state.complain(NO_ROOM);
        }
    }

    fn is_edit_slow(&self) -> bool {
        self.rehearsal.as_ref().is_some_and(|job| job.age() > Progress::SHOWN_AFTER)
    }

    /// The commands and input that wait behind it go too, since they were meant for the map after it.
    fn stop_edit(&mut self) {
        self.rehearsal = None;
        self.queue.retain(|(action, _)| matches!(action, Action::File(_) | Action::Ask(_) | Action::Complain(_)));
        InputPacer::drop_presses(&self.state.context);
        self.views.perform(ViewAction::DropGesture, &self.state);
        self.state.notice = Some("Stopped. That edit was not made.".into());
    }

    /// Whether actions have to wait.
    fn is_behind(&self) -> bool {
        self.rehearsal.is_some() || self.state.open_map.assets.is_loading()
    }

    fn progress(&self) -> Option<Progress> {
        let editing =
            self.is_edit_slow().then_some(Progress { name: "Working out the edit", done: None, can_stop: true });
        let is_loading = self.state.open_map.assets.is_loading();
        let loading = is_loading.then_some(Progress { name: "Reading the heightmap", done: None, can_stop: false });
        let name = "Checking the map before it is saved";
        let is_checking = self.files.is_about_to_save() && !self.state.is_fixing_all();
        let building = self.state.progress().map(|own| if is_checking { Progress { name, ..own } } else { own });
        editing.or(loading).or(self.files.progress()).or(building)
    }

    fn is_rehearsed(&mut self, action: &Action) -> Result<bool, String> {
        if self.state.open_map.assets.is_loading() {
            return Ok(matches!(action, Action::View(_)));
        }
        if self.rehearsal.is_none() {
            self.rehearsal = self.state.rehearse(action);
        }
        self.state.rehearsed = Job::finished(&mut self.rehearsal).transpose()?.unwrap_or_default();
        Ok(self.rehearsal.is_none())
    }

    fn retitle(&mut self) {
        let open_map = &self.state.open_map;
        let title = format!("{}{} – Hillwright", if open_map.has_unsaved_work() { "• " } else { "" }, open_map.name());
        if title != self.title {
            self.state.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, when a request to close it must still be answered.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.files.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.request_repaint();
            self.is_closing = self.is_behind() || context.text_edit_focused();
            if !self.is_closing {
                self.files.on(&mut self.state).perform(FileAction::Leave(Destination::Quit));
            }
        }
        self.within_memory(|app| app.files.on(&mut app.state).poll());
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for update in self.state.take_results() {
            self.views.take_pictures(ui.ctx(), update);
        }
        self.perform_all();
        let progress = self.progress();
        self.state.is_behind = self.is_behind();
        if self.is_closing {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        self.views.show(ui, &mut self.state, self.files.library(), progress);
        if std::mem::take(&mut self.is_closing) {
            self.state.act(Destination::Quit);
        }

        self.state.clear_preview();
        self.perform_all();
        let mut needs = self.views.needs(&self.state);
        // A save waits for the loose ends of the map itself, and a traced line would keep its draft there for ever.
        needs.is_in_gesture &= !self.files.is_about_to_save();
        self.state.request_update(needs);
        if !self.is_behind() {
            self.files.on(&mut self.state).resume_saving();
        }
        self.files.on(&mut self.state).follow_state();
        // A save that had waited may have gone on to another map.
        self.perform_all();
        if self.state.is_busy() {
            // To show that it is, if that lasts.
            ui.request_repaint_after_secs(0.6);
        }
        if self.is_behind() || self.views.has_backlog() || self.files.is_about_to_save() && !self.state.is_fixing_all()
        {
            InputPacer::pause(ui.ctx(), 1);
        }
        self.retitle();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.state.settings);
    }
}

/// What tests and benchmarks look at. They act only through the window.
impl App {
    pub fn map(&self) -> &Arc<Map> {
        self.state.open_map.map()
    }

    /// What is on screen, a draft included.
    pub fn shown(&self) -> Option<&CheckedMap> {
        self.state.open_map.shown.as_ref().map(|shown| &*shown.checked)
    }

    pub fn history(&self) -> Vec<String> {
        let document = &self.state.open_map.document;
        document.steps().take(document.position()).collect()
    }

    /// The names of all in one of the menus.
    pub fn commands(menu: &str) -> Vec<String> {
        let groups = super::views::menus::all().iter().filter(|own| own.name == menu).flat_map(|menu| &menu.groups);
        groups.flat_map(|group| group.commands.iter().copied()).map(|command| command.label().to_string()).collect()
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn on_screen(&self, point: Point) -> egui::Pos2 {
        self.views.on_screen(point)
    }

    /// Whether more background work will begin if the map is left alone for a moment.
    pub fn is_waiting_for_rest(&self) -> bool {
        self.state.is_waiting_for_rest()
    }

    /// Whether background work is under way.
    pub fn is_busy(&self) -> bool {
        self.state.is_busy()
            || self.is_behind()
            || self.views.has_backlog()
            || self.files.is_busy()
            || InputPacer::is_holding_input(&self.state.context)
    }
}

#[cfg(test)]
mod tests;
