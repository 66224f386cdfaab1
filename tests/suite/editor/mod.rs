//! The real app, driven through its controls.

mod aiming;
mod building;
mod files;
#[cfg(unix)]
mod game;
mod hills;
mod large;
mod looking;
mod monkey;
mod obstacles;
mod ordering;
mod own_game;
mod painting;
mod protecting;
mod saving;
mod skirmish;
mod snapshots;
mod tactics;
mod tiles;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use hillwright::ProfileChoice;
use hillwright::editor::{App, Host};
use hillwright_engine::grid::Point;
use hillwright_engine::map::Map;
use hillwright_testkit::{listed, square};
use serde_json::Value;
use tempfile::TempDir;

pub const CONTROL: Modifiers = Modifiers::COMMAND;
const SMALLEST_WINDOW: [f32; 2] = [1280.0, 720.0];
/// Only so that a hang fails. Nothing here measures speed.
const TIMEOUT: Duration = Duration::from_secs(120);
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(5);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Editor {
    pub harness: Harness<'static, App>,
    pub folder: PathBuf,
    _temporary: Option<TempDir>,
}

type Cell = (i32, i32);

impl Editor {
    /// On `map.json` in a folder of its own, in the smallest window that we promise to be usable.
    pub fn on(text: &str) -> Self {
        Self::built(text, Harness::builder())
    }

    pub fn built(text: &str, builder: HarnessBuilder<App>) -> Self {
        Self::as_installed(text, builder, SMALLEST_WINDOW).unfolded()
    }

    /// Most tests read the bottom panel.
    fn unfolded(mut self) -> Self {
        self.press(CONTROL, Key::J);
        self
    }

    /// With nothing changed from how it first opens.
    pub fn as_installed(text: &str, builder: HarnessBuilder<App>, size: [f32; 2]) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        std::fs::write(temporary.path().join("map.json"), text).unwrap();
        let editor = Self::start(temporary.path(), Some("map.json"), builder.with_size(size));
        Self { _temporary: Some(temporary), ..editor }
    }

    pub fn on_square(side: i32, keys: Value) -> Self {
        Self::on(&hillwright_engine::map::text::pretty(&square(side, keys)))
    }

    pub fn in_folder(folder: &Path, file: Option<&str>) -> Self {
        Self::start(folder, file, Harness::builder().with_size(SMALLEST_WINDOW)).unfolded()
    }

    fn start(folder: &Path, file: Option<&str>, builder: HarnessBuilder<App>) -> Self {
        let host = Host { data: folder.join("data"), my_maps: Some(folder.join("my_maps")), has_file_dialogs: false };
        let file = file.map(|file| folder.join(file));
        let builder = builder.with_step_dt(1.0 / 60.0).with_max_steps(200);
        let harness = builder.build_eframe(|creation| App::new(creation, host, file, ProfileChoice::default()));
        let mut editor = Self { harness, folder: folder.to_owned(), _temporary: None };
        editor.settle();
        editor
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn map(&self) -> Arc<Map> {
        self.app().map().clone()
    }

    /// By a JSON pointer, such as `/terrain/0`.
    pub fn json(&self, pointer: &str) -> Value {
        serde_json::from_str::<Value>(self.map().text()).unwrap().pointer(pointer).cloned().unwrap_or_default()
    }

    pub fn on_disk(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.join(name)).unwrap()
    }

    pub fn assert_drawn(&self, picture: &str) {
        assert_eq!(self.map().painting, hillwright_testkit::map(&hillwright_testkit::drawn(picture)).painting);
    }

    pub fn loose_ends(&self) -> Vec<String> {
        listed(self.app().shown().unwrap())
    }

    pub fn wait_until(&mut self, description: &str, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < TIMEOUT, "timed out waiting for {description}");
            // The interval grows, so that polling leaves the CPU to the background work.
            std::thread::sleep(MIN_POLL_INTERVAL.max(start.elapsed() / 2).min(MAX_POLL_INTERVAL));
            self.harness.step();
        }
    }

    /// Runs one frame, `seconds` after the last.
    pub fn step_after(&mut self, seconds: f64) {
        let time = self.harness.ctx.input(|input| input.time) + seconds;
        self.harness.input_mut().time = Some(time);
        self.harness.step();
        self.harness.input_mut().time = None;
    }

    /// Runs until the background work is done and the window sleeps.
    pub fn settle(&mut self) {
        for _ in 0..2 {
            self.harness.step();
            self.wait_until("background work", |editor| !editor.app().is_busy());
        }
        self.harness.run();
    }

    /// Leaves the map alone until what waits for that has been worked out.
    pub fn rest(&mut self) {
        self.step_after(1.0);
        self.wait_until("the hand to rest", |editor| !editor.app().is_waiting_for_rest());
        self.settle();
    }

    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        // The last is the one in front.
        self.harness
            .query_all_by(move |node| node.label().as_deref() == Some(label))
            .last()
            .unwrap_or_else(|| panic!("no control is called {label:?}"))
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness
            .query_all_by(|node| node.label().into_iter().chain(node.value()).any(|text| text.contains(words)))
            .next()
            .is_some()
    }

    /// Brings a control into view as a user would, by looking through the toolbox's tabs and scrolling, and gives its middle.
    pub fn reach(&mut self, is_sought: impl Fn(&str) -> bool) -> Option<Pos2> {
        let found = |editor: &Self| {
            let named = editor.harness.query_all_by(|node| node.label().is_some_and(|label| is_sought(&label)));
            let node = named.max_by_key(|node| node.accesskit_node().role() != egui::accesskit::Role::Label)?;
            let is_in_sight =
                editor.harness.ctx.content_rect().shrink2(egui::vec2(0.0, 40.0)).contains(node.rect().center());
            if !is_in_sight {
                node.scroll_to_me();
            }
            Some(node.rect().center())
        };
        let mut tabs = ["Hills tab", "Land tab", "Forces tab", "Props tab", "Ground tab"].into_iter();
        while found(self).is_none() {
            let tab = self.node(tabs.next()?).rect().center();
            self.drag_on_screen(&[tab], PointerButton::Primary, Modifiers::NONE);
        }
        self.harness.run();
        found(self)
    }

    pub fn click(&mut self, label: &str) {
        let position = self.reach(|own| own == label).unwrap_or_else(|| panic!("no control is called {label:?}"));
        assert!(self.harness.ctx.content_rect().contains(position), "{label} is off the window");
        self.drag_on_screen(&[position], PointerButton::Primary, Modifiers::NONE);
    }

    pub fn click_starting(&mut self, words: &str) {
        let position =
            self.reach(|own| own.starts_with(words)).unwrap_or_else(|| panic!("nothing begins with {words:?}"));
        self.drag_on_screen(&[position], PointerButton::Primary, Modifiers::NONE);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// As when they are pressed while the window is busy.
    pub fn in_one_frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    /// Leaves its folder behind for the next editor.
    pub fn crash(mut self) -> TempDir {
        self._temporary.take().unwrap()
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Replaces what an input holds.
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.node(label).focus();
        self.settle();
        self.harness.key_press_modifiers(CONTROL, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn enter(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.key(Key::Enter);
    }

    /// Through the command palette.
    pub fn command(&mut self, name: &str) {
        self.press(CONTROL, Key::K);
        self.enter("Command", name);
    }

    pub fn give_path(&mut self, name: &str) {
        self.enter("Path", self.folder.join(name).to_str().unwrap());
    }

    pub fn screen(&self, (x, z): Cell) -> Pos2 {
        self.app().on_screen(Point::new(x.into(), z.into()))
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) {
        self.harness.event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        self.harness.step();
    }

    pub fn hover(&mut self, position: Pos2) {
        self.harness.hover_at(position);
        self.settle();
    }

    /// Presses and moves, and leaves the button down.
    pub fn hold(&mut self, way: &[Pos2], button: PointerButton, modifiers: Modifiers) {
        // Long enough after the last click not to make a double one.
        self.harness.hover_at(way[0]);
        self.harness.step();
        self.step_after(0.7);
        self.button(way[0], button, true, modifiers);
        for &position in &way[1..] {
            self.harness.hover_at(position);
            self.harness.step();
        }
    }

    pub fn drag_on_screen(&mut self, way: &[Pos2], button: PointerButton, modifiers: Modifiers) {
        self.hold(way, button, modifiers);
        self.button(way[way.len() - 1], button, false, modifiers);
        self.settle();
    }

    pub fn drag_with(&mut self, way: &[Cell], button: PointerButton, modifiers: Modifiers) {
        self.drag_on_screen(&way.iter().map(|&cell| self.screen(cell)).collect::<Vec<_>>(), button, modifiers);
    }

    pub fn drag(&mut self, way: &[Cell]) {
        self.drag_with(way, PointerButton::Primary, Modifiers::NONE);
    }

    pub fn tap(&mut self, cell: Cell) {
        self.drag(&[cell]);
    }

    pub fn double_tap(&mut self, cell: Cell) {
        let position = self.screen(cell);
        self.hold(&[position], PointerButton::Primary, Modifiers::NONE);
        [false, true, false]
            .into_iter()
            .for_each(|pressed| self.button(position, PointerButton::Primary, pressed, Modifiers::NONE));
        self.settle();
    }
}
