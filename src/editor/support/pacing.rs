//! Gives each command a frame of its own.
//!
//! What a key or click does depends on what the one before it did. A slow frame collects several, and egui would show
//! them all to every panel at once, so the later ones wait here.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Pos2, RawInput, Rect, Ui};

/// Presses this near, in points, may be a double click, which has to stay within egui's time limit.
const SAME_PLACE: f32 = 6.0;

/// In seconds, as egui has them.
const DOUBLE_CLICK: f64 = 0.3;
const MAX_CLICK_DURATION: f64 = 0.8;

/// Holds back the input events that cannot share a frame with those before them.
#[derive(Default)]
pub struct InputPacer {
    waiting: VecDeque<Event>,
    paused_frames: u8,
    /// The time of the last click, until the window has caught up with it.
    busy_since: Option<f64>,
    /// The Stop button, if the last frame had one.
    way_out: Option<Rect>,
}

impl InputPacer {
    /// Keeps all input back for so many frames.
    pub fn pause(context: &Context, frames: u8) {
        context.with_plugin(|pacer: &mut Self| pacer.paused_frames = pacer.paused_frames.max(frames));
    }

    /// Lets the pointer through to this place in the next frame, even in a pause.
    pub fn keep_open(context: &Context, place: Rect) {
        context.with_plugin(|pacer: &mut Self| pacer.way_out = Some(place));
    }

    /// Of those that are waiting. Releases stay, or a key or button would seem to be held.
    pub fn drop_presses(context: &Context) {
        let is_harmless = |event: &Event| {
            matches!(
                event,
                Event::Key { pressed: false, .. }
                    | Event::PointerButton { pressed: false, .. }
                    | Event::WindowFocused(_)
            )
        };
        context.with_plugin(|pacer: &mut Self| pacer.waiting.retain(is_harmless));
    }

    pub fn is_holding_input(context: &Context) -> bool {
        context.with_plugin(|pacer: &mut Self| !pacer.waiting.is_empty()).unwrap_or(false)
    }

    /// How many of the waiting events can share a frame.
    fn share_of_frame(&self, is_typing: bool) -> usize {
        let mut has_typed = false;
        let mut has_command = false;
        let mut clicked_at: Option<Pos2> = None;
        let mut is_pressed = false;
        let mut follows_key = false;
        let mut fits = |event: &Event, follows_key: bool| match *event {
            _ if is_command(event, is_typing) => {
                let is_first = !has_command && !has_typed && clicked_at.is_none();
                has_command = true;
                is_first
            }
            Event::Key { pressed: true, .. } => !has_command && clicked_at.is_none(),
            // A key's own letter comes just behind it.
            Event::Text(_) => {
                has_typed = true;
                clicked_at.is_none() && (!has_command || follows_key && !is_typing)
            }
            Event::PointerButton { pos, pressed, .. } => {
                // A press takes the focus from a field, which must hand in its value before anything else happens.
                let follows_freely =
                    clicked_at.is_none_or(|last| !is_typing && (!pressed || last.distance(pos) <= SAME_PLACE));
                clicked_at = Some(pos);
                is_pressed = pressed;
                follows_freely && !has_command && !has_typed
            }
            // egui gives a click to whatever is under the pointer when the frame ends.
            Event::PointerMoved(pos) => {
                !has_command && (is_pressed || clicked_at.is_none_or(|last| last.distance(pos) <= SAME_PLACE))
            }
            _ => true,
        };
        let in_frame = |event: &&Event| {
            fits(event, std::mem::replace(&mut follows_key, matches!(event, Event::Key { pressed: true, .. })))
        };
        self.waiting.iter().take_while(in_frame).count()
    }
}

fn is_command(event: &Event, is_typing: bool) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            !is_typing || modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::F1 | Key::F5)
        }
        Event::Copy | Event::Cut | Event::Paste(_) => true,
        _ => false,
    }
}

impl egui::Plugin for InputPacer {
    fn debug_name(&self) -> &'static str {
        "input pacer"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        // An event gets the time of the frame that takes it, so a slow frame would tear a double click in two,
        // and make a long press of a click whose release has had to wait.
        let late_by = input.time.zip(self.busy_since).map_or(0.0, |(now, then)| now - then);
        context.options_mut(|options| {
            options.input_options.max_double_click_delay = DOUBLE_CLICK + late_by.min(1.0);
            options.input_options.max_click_duration = MAX_CLICK_DURATION + late_by;
        });
        self.waiting.extend(input.events.drain(..));
        let way_out = self.way_out.take().unwrap_or(Rect::NOTHING);
        if self.paused_frames > 0 {
            self.paused_frames -= 1;
            let is_there = |event: &Event| matches!(*event, Event::PointerButton { pos, .. } if way_out.contains(pos));
            input.events.extend(self.waiting.iter().filter(|event| is_there(event)).cloned());
            self.waiting.retain(|event| !is_there(event));
        } else {
            input.events.extend(self.waiting.drain(..self.share_of_frame(context.text_edit_focused())));
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let is_holding = !self.waiting.is_empty() || self.paused_frames > 0;
        if is_holding {
            ui.request_repaint();
        }
        if ui.input(|input| input.pointer.any_pressed() || input.pointer.any_released()) {
            self.busy_since = Some(ui.input(|input| input.time));
        } else if !is_holding && ui.current_pass_index() == 0 {
            self.busy_since = None;
        }
    }
}
