//! The commands that work on the selected elements.

use std::sync::Arc;

use hillwright_engine::grid::{Cell, Direction, Motion};
use hillwright_engine::map::text::{Edit, JsonPath, PathMap};
use hillwright_engine::map::{Element, Map, Snippet, kinds};
use hillwright_engine::planning::{Rerouting, RoadPlanner};
use hillwright_engine::shaping::{self, Images, Symmetry, hill};

use super::action::Action;
use super::draft::Draft;
use super::editor_state::{EditorState, Turn};

impl EditorState {
    /// Runs `command` on those of the selected elements that may be edited, if there are any.
    pub(super) fn on_selection(&mut self, command: impl FnOnce(&mut Self, &Map, &[&Element])) {
        let map = self.map().clone();
        let elements = self.editable_selection(&map);
        if self.open_map.selection.is_empty() {
            self.notice = Some("Nothing is selected.".into());
        } else if elements.is_empty() {
            self.notice = Some("The selection is on a hidden or locked layer.".into());
        } else {
            command(self, &map, &elements);
        }
    }

    /// The edit, with the same done to twins while symmetry is on.
    pub(super) fn with_twins(&self, edit: Edit) -> Draft {
        Draft::with_twins(self.map(), || edit)
    }

    /// Plans anew the roads among `elements`.
    pub(super) fn reroute(&mut self, elements: &[&Element]) {
        let roads: Vec<Element> =
            elements.iter().copied().filter(|element| element.kind == kinds::road::KIND).cloned().collect();
        let landscape = self.open_map.landscape_later();
        self.act(Draft::with_twins(self.map(), move || {
            let roads = Vec::from_iter(&roads);
            RoadPlanner::new(landscape()).reroute(shaping::title("Reroute", &roads), &roads, Rerouting::Whole)
        }));
    }

    pub(super) fn select_added(&mut self, draft: &Draft, paths: Vec<JsonPath>) {
        let moves = draft.edit().map(PathMap::of).unwrap_or_default();
        self.act(Action::Select(paths.iter().filter_map(|path| moves.follow(path)).collect()));
    }

    pub(super) fn select_all(&mut self) {
        self.open_map.ground = None;
        let editable = self.map().elements.iter().filter(|element| self.view.can_edit(element));
        self.open_map.selection = editable.map(|element| element.path.clone()).collect();
    }

    /// Adds elements, and selects them.
    pub(super) fn place(&mut self, name: &str, snippets: impl IntoIterator<Item = Snippet>) {
        let (edit, paths) = shaping::place(self.map(), name, snippets);
        self.act(Action::placing(Draft::of(edit), paths));
    }

    pub(super) fn nudge(&mut self, way: Direction, steps: f64) {
        let cells = f64::from(self.settings.snap.max(1)) * steps;
        let motion = Motion::Shift(Cell::default().step(way).centre() * cells);
        if self.open_map.ground.is_some() {
            return self.move_ground(|_| motion);
        }
        self.on_selection(|state, map, elements| {
            state.act(state.with_twins(shaping::transform(map, elements, motion)))
        });
    }

    pub(super) fn mirror_copy(&mut self, map: &Map, elements: &[&Element]) {
        let images = Images::of(map.symmetry.or(Some(Symmetry::LeftRight)), map);
        let twins = images
            .iter()
            .flat_map(|image| elements.iter().map(|element| image.of(Snippet::of(map, element), map.grid)));
        self.place(&shaping::title("Mirror", elements), twins);
    }

    pub(super) fn freeze(&mut self, map: &Map, elements: &[&Element]) {
        let frozen = elements.iter().filter_map(|element| hill::freeze(map, element, &*self.open_map.raised(element)?));
        self.act(Edit::new(shaping::title("Freeze", elements), frozen));
    }

    pub(super) fn editable_selection<'a>(&self, map: &'a Map) -> Vec<&'a Element> {
        let selected = self.open_map.selection.iter().filter_map(|path| map.element(path));
        selected.filter(|element| self.view.can_edit(element)).collect()
    }

    /// Turns in a row are made again as one, because each would round a mask's cells and the errors would add up.
    pub(super) fn turn_further(&mut self, degrees: f64) {
        let position = self.open_map.document.position();
        let is_last_step = |last: &Turn| Arc::ptr_eq(&last.result, self.map()) && last.position == position;
        match self.last_turn.as_ref().filter(|last| is_last_step(last) && last.turned == self.editable_paths()) {
            Some(last) => self
                .actions
                .extend([Action::JumpInHistory(position - 1), Action::Turn((last.degrees + degrees) % 360.0)]),
            None => self.turn(degrees),
        }
    }

    pub(super) fn turn(&mut self, degrees: f64) {
        self.last_turn = None;
        let map = self.map().clone();
        let elements = self.editable_selection(&map);
        let edit = shaping::transform(&map, &elements, shaping::create_rotation(&map, &elements, degrees));
        if degrees != 0.0 {
            self.act(Action::Apply(self.with_twins(edit), vec![Action::Turned(degrees, map.clone())]));
        }
    }

    pub(super) fn note_turn(&mut self, degrees: f64, before: &Arc<Map>) {
        if Arc::ptr_eq(before, self.map()) {
            return self.act(Action::Tell("The game has no angle for that, so turning it changes nothing.".into()));
        }
        let position = self.open_map.document.position();
        self.last_turn = Some(Turn { result: self.map().clone(), position, turned: self.editable_paths(), degrees });
    }

    fn editable_paths(&self) -> Vec<JsonPath> {
        self.editable_selection(self.map()).into_iter().map(|element| element.path.clone()).collect()
    }
}
