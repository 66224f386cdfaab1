//! An element's JSON, or the map's settings, in a window that leaves the map in view.

use egui::collapsing_header::CollapsingState;
use egui::{Align2, Context, Key, Modifiers, RichText, Ui, vec2};
use hillwright_engine::map::text::JsonPath;

use crate::editor::state::{Action, EditorContext, TypedJson};
use crate::editor::views::escape::EscapeFor;

/// What the window has beside its text.
#[derive(Default)]
pub struct JsonWindow {
    is_closing: bool,
    is_collapsed: bool,
    text: super::json_text::JsonText,
}

impl JsonWindow {
    /// Over the toolbox and the lower panel, which leaves most of the map in view.
    pub fn first_place(context: &Context) -> egui::Rect {
        let screen = context.content_rect();
        Align2::LEFT_BOTTOM
            .anchor_size(screen.left_bottom() + vec2(8.0, -30.0), vec2(440.0, (0.48 * screen.height()).min(480.0)))
    }

    pub fn id(typed: &TypedJson) -> egui::Id {
        egui::Id::unique(("json", typed.id()))
    }

    /// Not while it is out of the way, or is asking what to do with its text.
    pub fn takes_escape(&self) -> bool {
        !self.is_collapsed && !self.is_closing
    }

    /// Returns whether it is still open.
    pub fn show(
        &mut self,
        context: &Context,
        editor: &mut EditorContext,
        typed: &mut TypedJson,
        escape: Option<EscapeFor>,
    ) -> bool {
        if !typed.follow(&editor.open_map.document) {
            return false;
        }
        let element = editor.map().element(typed.path()).filter(|_| !typed.is_gone);
        let title = match element {
            Some(element) => element.title(),
            None if *typed.path() == JsonPath::ROOT => "Map settings as JSON".to_owned(),
            None => "Deleted element".to_owned(),
        };
        let title = if typed.has_unapplied_text() { format!("• {title}") } else { title };
        let mut is_open = true;
        let mut is_discarded = false;
        let window = egui::Window::new(title).id(Self::id(typed)).open(&mut is_open).collapsible(true);
        let place = Self::first_place(context);
        let window = window.default_size(place.size()).min_size([340.0, 240.0]).default_pos(place.min);
        let shown = window.show(context, |ui| {
            egui::Panel::bottom("verdict")
                .frame(egui::Frame::NONE)
                .show_separator_line(false)
                .show(ui, |ui| is_discarded = self.footer(ui, editor, typed));
            egui::CentralPanel::no_frame().show(ui, |ui| self.text_box(ui, typed));
        });
        self.is_collapsed = shown.is_some_and(|shown| shown.inner.is_none());
        // Its text is all that it has, so Escape does not stop at leaving that.
        let is_escaped =
            matches!(escape, Some(EscapeFor::Window(id) | EscapeFor::FieldOf(id)) if id == Self::id(typed));
        self.is_closing |= !is_open || is_escaped;
        if !is_open && self.is_collapsed {
            // It may have a question to ask.
            let mut body = CollapsingState::load_with_default_open(context, Self::id(typed).with("collapsing"), true);
            body.set_open(true);
            body.store(context);
        }
        !(is_discarded || self.is_closing && !typed.has_unapplied_text())
    }

    fn text_box(&mut self, ui: &mut Ui, typed: &mut TypedJson) {
        let fault = typed.verdict.as_ref().and_then(|verdict| verdict.as_ref().err());
        if self.text.show(ui, &mut typed.text, fault) {
            self.is_closing = false;
            typed.judge_soon(ui.ctx());
            ui.request_repaint();
        }
    }

    /// Returns whether the text is to be thrown away.
    fn footer(&mut self, ui: &mut Ui, editor: &mut EditorContext, typed: &mut TypedJson) -> bool {
        ui.add_space(4.0);
        ui.label(standing(ui, typed));
        let error = ui.visuals().error_fg_color;
        let draft = typed.verdict.clone().and_then(Result::ok);
        let buttons = ui.horizontal(|ui| {
            let is_in_front = ui.top_layer_id() == Some(ui.layer_id());
            let by_key = is_in_front && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
            let apply = ui
                .add_enabled(draft.is_some(), egui::Button::new("Apply").selected(draft.is_some()))
                .on_hover_text("Make it one step of the history  (Ctrl+Enter)");
            if (by_key || apply.clicked()) && (draft.is_some() || typed.is_being_judged()) {
                editor.act(Action::ApplyTyped(typed.id()));
            } else {
                editor.actions.extend(draft.map(Action::Preview));
            }
            if self.is_closing {
                self.is_closing = !ui.button("Keep editing").clicked();
                return ui.button(RichText::new("Discard the text").color(error)).clicked();
            }
            if ui
                .add_enabled(typed.has_unapplied_text(), egui::Button::new("Revert"))
                .on_hover_text("Go back to what the map has")
                .clicked()
            {
                typed.revert();
            }
            self.is_closing = ui.button("Close").clicked();
            false
        });
        buttons.inner
    }
}

/// How the text stands to the map.
fn standing(ui: &Ui, typed: &TypedJson) -> RichText {
    let warning = |text: &str| RichText::new(text).color(ui.visuals().warn_fg_color);
    let error = |text: String| RichText::new(text).color(ui.visuals().error_fg_color);
    if let Some(refusal) = &typed.refusal {
        return error(format!("Not applied. {refusal}"));
    }
    match &typed.verdict {
        Some(Err(fault)) => error(format!("Line {}: {}", fault.line, fault.cause)),
        Some(Ok(_)) if typed.is_gone => warning("The element is gone from the map. Apply adds it again."),
        Some(Ok(_)) if typed.has_conflict => warning("It has changed on the map meanwhile. Apply replaces that."),
        Some(Ok(_)) => RichText::new("The map shows this text. It is not applied yet."),
        None => RichText::new("The map follows as you type.").weak(),
    }
}
