//! Asking for work off the UI thread, and taking up its results.

use std::sync::Arc;

use hillwright_engine::checks::{CheckedMap, FixOutcome, FixScope};
use hillwright_engine::map::Map;
use hillwright_engine::movement::Profile;
use hillwright_engine::words::counted;
use hillwright_render::{Raster, overlay};

use super::action::{Action, ViewAction};
use super::editor_state::EditorState;
use super::request::{PictureUpdate, Request};
use super::settings::ViewMode;
use super::tabs::BottomTab;
use super::typed_json::TypedJson;
use crate::editor::support::study::Same;
use crate::editor::support::{Job, JobHandle, NO_ROOM, Progress};

const STOPPED: &str = "Stopped. The picture and loose ends are out of date until the map or the view changes.";

const NO_PREVIEW: &str = "There is not enough memory to show this before it is done.";
const ONLY_THE_MAP: &str = "There is not enough memory for all that was on view, so only the map is shown.";
const NO_STUDIES: &str = "There is not enough memory to work out all fixes, advice and tactics for this map.";

/// What the views want of the next result.
pub struct ViewNeeds {
    pub close_up: Option<Raster>,
    pub wants_3d: bool,
    /// Whether a tool is in the middle of a gesture.
    pub is_in_gesture: bool,
}

impl EditorState {
    pub fn is_busy(&self) -> bool {
        self.background.worker.is_busy()
            || self.is_fixing_all()
            || self.open_map.studies.is_busy()
            || self.json.iter().any(TypedJson::is_being_judged)
    }

    /// Whether more work will begin if the map is left alone for a moment.
    pub fn is_waiting_for_rest(&self) -> bool {
        self.open_map.studies.is_waiting_for_rest()
    }

    pub fn is_fixing_all(&self) -> bool {
        self.background.fixing_all.is_some()
    }

    /// What is being worked out for the map, if that is worth showing.
    pub fn progress(&self) -> Option<Progress> {
        let is_slow = self.background.worker.busy_for() > Progress::SHOWN_AFTER;
        let fixing = self.is_fixing_all().then_some(Progress { name: "Trying fixes", done: None, can_stop: true });
        fixing.or(is_slow.then_some(Progress { name: "Building the map", done: None, can_stop: true }))
    }

    /// Calls off what `progress` names.
    pub fn stop(&mut self) {
        if self.background.fixing_all.take().is_none() && self.background.worker.stop() {
            self.notice = Some(STOPPED.into());
        }
    }

    /// If it has been stopped.
    pub fn resume_building(&mut self) {
        self.background.worker.resume();
    }

    pub fn has_worker_failed(&self) -> bool {
        self.background.has_failed
    }

    /// Takes up whatever has finished, and returns the views' part of it.
    pub fn take_results(&mut self) -> Vec<PictureUpdate> {
        self.open_map.assets.take_heightmap();
        let mut updates = Vec::new();
        while let Some(outcome) = self.background.worker.next_outcome() {
            self.background.has_failed = outcome.is_err();
            match outcome {
                Ok(outcome) => {
                    self.notice.take_if(|notice| notice == STOPPED || notice == NO_PREVIEW);
                    self.open_map.show(outcome.shown);
                    updates.push(outcome.pictures);
                }
                Err(failure) if failure == NO_ROOM => self.do_with_less_memory(),
                Err(failure) => self.complain(failure),
            }
        }
        match Job::finished(&mut self.background.fixing_all) {
            Some(Ok((basis, outcome))) => self.finish_fixing_all(&basis, &outcome),
            Some(Err(failure)) => self.complain(failure),
            None => {}
        }
        updates
    }

    /// Gives up one thing after another, until the map itself can be built.
    fn do_with_less_memory(&mut self) {
        let worker = &self.background.worker;
        // A version is built while the last is still shown.
        let holds_another = self.open_map.shown.is_some() && self.open_map.checked().is_none();
        if worker.is_busy() {
            // It has gone on to a later request.
        } else if worker.is_previewing() {
            self.notice = Some(NO_PREVIEW.into());
        } else if !holds_another && self.show_only_the_map() {
            self.notice = Some(ONLY_THE_MAP.into());
            self.act(ViewAction::DropScene);
        } else if self.open_map.shown.is_some() {
            self.open_map.forget_results();
            self.background.worker.ask_again();
        } else {
            return self.complain(NO_ROOM);
        }
        self.background.has_failed = false;
    }

    /// Returns whether anything else was shown.
    fn show_only_the_map(&mut self) -> bool {
        let Self { view, settings, context, .. } = self;
        let is_comparing = settings.is_comparing(context);
        if is_comparing {
            settings.bottom_tab = BottomTab::LooseEnds;
        }
        let extras = [
            is_comparing,
            std::mem::replace(&mut view.overlay, overlay::DEFAULT) != overlay::DEFAULT,
            std::mem::replace(&mut settings.view_mode, ViewMode::Map) != ViewMode::Map,
            view.route_goal.take().is_some(),
            !std::mem::take(&mut view.hidden).is_empty(),
        ];
        extras.contains(&true)
    }

    /// After each frame's actions.
    pub fn request_update(&mut self, needs: ViewNeeds) {
        if self.open_map.follow_assets(&self.context) {
            self.context.request_repaint();
        }
        if self.open_map.assets.is_loading() {
            return;
        }
        self.open_map.units.preview(&self.preview.slopes);
        self.open_map.has_typed_text = self.json.iter().any(TypedJson::has_unapplied_text);
        let Self { open_map, view, settings, .. } = self;
        // The map may have been made smaller.
        for cell in [
            &mut view.probe,
            &mut view.sight_target,
            &mut view.route_start,
            &mut view.route_goal,
            &mut view.figure.cell,
        ] {
            *cell = cell.map(|cell| open_map.map().grid.area().nearest(cell));
        }
        let check_profiles = open_map.units.check_profiles.clone();
        let is_compared =
            |profile: &&Profile| view.compared.contains(profile.name()) && **profile != check_profiles.main;
        let is_drawing = self.preview.draft.is_some() && needs.is_in_gesture;
        // Saving and fixing need the findings of the map itself, so a standing preview gives way until they have come.
        let draft = self.preview.draft.clone().filter(|_| is_drawing || open_map.checked().is_some());
        let mut assets = open_map.assets.current.clone();
        assets.heightmap = self.preview.heightmap.clone().filter(|_| draft.is_some()).or(assets.heightmap);
        self.background.worker.ask(Request {
            assets,
            map: open_map.map().clone(),
            draft,
            overlay: view.overlay_choice(),
            baseline: view.baseline.map(open_map).filter(|_| settings.is_comparing(&self.context)).cloned().map(Same),
            wants_second_route: view.shows_second_route,
            hidden: view.hidden.clone(),
            classes_in_3d: settings.classes_in_3d,
            close_up: needs.close_up,
            route: view.route_start.zip(view.route_goal),
            compared: open_map.units.profiles.iter().filter(is_compared).cloned().collect(),
            check_profiles,
            wants_3d: needs.wants_3d,
        });
        let settled = open_map.checked().filter(|_| !is_drawing).cloned();
        match open_map.studies.follow(&self.context, settled.as_ref(), settings.bottom_tab, view) {
            Ok(()) => {}
            Err(failure) if failure == NO_ROOM => self.notice = Some(NO_STUDIES.into()),
            Err(failure) => self.complain(failure),
        }
    }

    pub(super) fn start_fixing_all(&mut self) {
        let inputs = self.open_map.inputs();
        let checked = self.open_map.checked().cloned();
        let protected = self.view.protected();
        // A dialog that offers this shows its own list, and the filter cannot be seen behind it.
        let filter = if self.prompts.is_empty() { self.view.loose_end_filter.clone() } else { Default::default() };
        let fix_all = move |job: &JobHandle| {
            let basis = inputs.map.clone();
            let checked = checked.unwrap_or_else(|| Arc::new(CheckedMap::new(inputs)));
            let allows = |after: &Map| !protected.iter().any(|layer| layer.differs(&basis, after));
            let scope =
                FixScope { allows: &allows, includes: &|finding| filter.passes(finding), ..FixScope::new(true, false) };
            let outcome = checked.fix_all(scope, || job.is_wanted());
            (basis, outcome)
        };
        self.background.fixing_all = Some(Job::start(&self.context, fix_all));
    }

    fn finish_fixing_all(&mut self, basis: &Arc<Map>, outcome: &FixOutcome) {
        if !Arc::ptr_eq(basis, self.map()) {
            return self.act(Action::Tell("Nothing was fixed: the map changed meanwhile.".into()));
        }
        let mut news = match outcome.fixes.len() {
            0 if self.view.protected().is_empty() => "None of these loose ends has a sure fix that can be made.".into(),
            0 => "No sure fix can be made without changing a hidden or locked layer.".into(),
            count => format!("Fixed {}.", counted(count, "loose end")),
        };
        if outcome.guesses_left > 0 {
            news += &format!(" The list offers a guess for {}.", outcome.guesses_left);
        }
        self.act(Action::telling(outcome.edit(), news));
    }
}
