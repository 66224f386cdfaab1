//! The UI thread's own time in each frame of painting: input, layout and tessellation, with no GPU.

use std::path::Path;
use std::time::Duration;

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use hillwright::editor::{App, Host};
use hillwright_engine::grid::Point;
use hillwright_engine::map::text::pretty;
use serde_json::json;

use crate::measure;

struct Window {
    context: egui::Context,
    app: App,
    frames: u32,
    _data: tempfile::TempDir,
}

impl Window {
    fn open(path: &Path) -> Self {
        let context = egui::Context::default();
        let data = tempfile::tempdir().unwrap();
        let host = Host { data: data.path().to_owned(), my_maps: None, has_file_dialogs: false };
        let creation = eframe::CreationContext::_new_kittest(context.clone());
        let app = App::new(&creation, host, Some(path.to_owned()), Default::default());
        let mut window = Self { context, app, frames: 0, _data: data };
        window.settle(Vec::new());
        window
    }

    /// Returns milliseconds, and then waits as a display at 60 Hz would.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frames += 1;
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0)));
        let input =
            egui::RawInput { events, screen_rect, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let time = measure::once(|| {
            let mut output = self.context.run_ui(input, |ui| {
                let mut frame = eframe::Frame::_new_kittest();
                self.app.logic(&ui.ctx().clone(), &mut frame);
                self.app.ui(ui, &mut frame);
            });
            output.textures_delta.clear();
            self.context.tessellate(output.shapes, output.pixels_per_point)
        });
        std::thread::sleep(Duration::from_secs_f64((16.7 - time).max(0.0) / 1000.0));
        time
    }

    fn settle(&mut self, events: Vec<Event>) {
        self.frame(events);
        for _ in 0..4 {
            self.frame(Vec::new());
            while self.app.is_busy() {
                self.frame(Vec::new());
            }
        }
    }
}

fn key(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// In the JSON of a mask of 450 KB, as we write it and as one line.
pub fn typing(folder: &Path) {
    let cells: Vec<[i32; 2]> = (0..205 * 205).map(|index| [100 + index % 205, 100 + index / 205]).collect();
    let hill = json!({"type": "hill", "shape": "mask", "x": 200, "z": 200, "height": 3, "cells": cells});
    let map = hillwright_testkit::square(400, json!({"terrain": [hill]}));
    let on_lines = map.to_string().replace("],[", "],\n[");
    for (layout, text) in
        [("a map row to a line", pretty(&map)), ("a cell to a line", on_lines), ("one line", map.to_string())]
    {
        let path = folder.join("mask.json");
        std::fs::write(&path, &text).unwrap();
        let mut window = Window::open(&path);
        let click = |window: &mut Window, at: Pos2| {
            for event in [Event::PointerMoved(at), button(at, true), button(at, false)] {
                window.frame(vec![event]);
            }
        };
        let hill = window.app.on_screen(Point::new(200.0, 200.0));
        (0..2).for_each(|_| click(&mut window, hill));
        window.settle(Vec::new());
        click(&mut window, Pos2::new(300.0, 600.0));
        window.settle(vec![key(Key::End)]);
        let mut keystroke = |_| window.frame(vec![Event::Text(" ".into())]).max(window.frame(Vec::new()));
        measure::report(
            &format!("a keystroke in {} KB, {layout}", text.len() / 1000),
            (0..40).map(&mut keystroke).collect(),
        );
        window.settle(Vec::new());
        assert!(window.app.shown().unwrap().map().text() != text, "the keys went elsewhere");
    }
}

pub fn run(path: &Path) {
    let mut window = Window::open(path);
    let largest = window.app.shown().unwrap().hills().max_by_key(|(.., raised)| raised.body.footprint.count());
    let Some(edge) = largest.and_then(|(.., raised)| raised.body.footprint.cells().last()) else { return };

    for (view, zoom) in [("whole map", 1.0), ("5 times as near", 5.0), ("30 times as near", 6.0)] {
        let start = window.app.on_screen(edge.centre());
        window.settle(vec![Event::PointerMoved(start)]);
        window.settle(vec![Event::Zoom(zoom)]);
        let mut times = Vec::new();
        for (tool, heading) in [(Key::B, 1.0), (Key::G, -1.0)] {
            window.settle(vec![key(tool)]);
            let at = |step: u8| start + vec2(heading * f32::from(step), 20.0 * (f32::from(step) / 9.0).sin());
            times.push(window.frame(vec![Event::PointerMoved(start), button(start, true)]));
            times.extend((1..60).map(|step| window.frame(vec![Event::PointerMoved(at(step))])));
            times.push(window.frame(vec![button(at(59), false)]));
        }
        measure::report(&format!("UI frame while painting, {view}"), times);
    }
    assert!(!window.app.history().is_empty(), "the strokes painted nothing");
}
