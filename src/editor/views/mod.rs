//! What is on screen. A view reads the state and answers with actions.

mod canvas;
mod dialogs;
mod escape;
mod field_form;
mod keyboard;
pub(super) mod menus;
mod panels;
mod relay;
mod solid_view;

use std::collections::HashMap;

use canvas::{Canvas, Underlay};
use dialogs::{ImportWindow, JsonWindow, SettingsWindow};
use eframe::egui_wgpu::RenderState;
use egui::{Context, Panel, Ui};
use escape::{Escape, EscapeFor};
use hillwright_engine::grid::Point;
use panels::Panels;
use solid_view::SolidView;

use crate::editor::state::{
    Action, Command, EditorContext, EditorState, FileAction, OwnLibrary, PictureUpdate, Purpose, ToolInfo, TypedJson,
    ViewAction, ViewMode, ViewNeeds,
};
use crate::editor::support::{InputPacer, Progress, theme, widgets};
use crate::editor::tools::Toolset;
use crate::editor::views::theme::size;

/// The state that the views keep for themselves, such as where the camera is.
#[derive(Default)]
pub struct Views {
    gpu: Option<RenderState>,
    tools: Toolset,
    canvas: Canvas,
    solid_view: SolidView,
    panels: Panels,
    /// By the id of their text.
    json_windows: HashMap<u64, JsonWindow>,
    import: Option<ImportWindow>,
    settings: Option<SettingsWindow>,
    escape: Escape,
}

impl Views {
    pub fn new(gpu: Option<RenderState>) -> Self {
        Self { gpu, ..Self::default() }
    }

    pub fn perform(&mut self, action: ViewAction, state: &EditorState) {
        let is_solid = state.settings.view_mode == ViewMode::Solid;
        match action {
            ViewAction::Reset => *self = Self::new(self.gpu.take()),
            ViewAction::GoTo(cell) => {
                self.canvas.go_to(cell);
                self.solid_view.go_to(cell, &state.open_map);
            }
            ViewAction::Uncover(point) => self.canvas.uncover(point, JsonWindow::first_place(&state.context)),
            ViewAction::Fit => {
                self.canvas.fit();
                self.solid_view.fit();
            }
            ViewAction::Zoom(factor) if is_solid => self.solid_view.move_by(egui::Vec2::ZERO, factor as f32),
            ViewAction::Zoom(factor) => self.canvas.zoom_by(factor, None),
            ViewAction::Pan(way) => {
                /// As a share of the view.
                const STEP: f64 = 0.15;
                let step = egui::Vec2::from((way.vector() * STEP).as_vec2().to_array());
                if is_solid {
                    self.solid_view.move_by(step, 1.0)
                } else {
                    self.canvas.pan_by(step * self.canvas.size().min_elem())
                }
            }
            ViewAction::OpenSettings => _ = self.settings.get_or_insert_default(),
            ViewAction::DropGesture => self.drop_gesture(),
            ViewAction::DropScene => self.solid_view.take_update(self.gpu.as_ref(), None),
            ViewAction::SetUnderlay(picture) => {
                self.canvas.underlay = picture.map(|picture| Underlay::new(&state.context, &picture));
            }
            ViewAction::TraceHill(picture) => self.import = Some(ImportWindow::new(picture, state.map().grid)),
        }
    }

    fn drop_gesture(&mut self) {
        self.canvas.relay.let_go(&mut self.tools);
        self.solid_view.relay.let_go(&mut self.tools);
    }

    fn is_pointer_held(&self) -> bool {
        self.canvas.relay.is_held() || self.solid_view.relay.is_held()
    }

    fn escape_for(&self, context: &Context, json: &[TypedJson]) -> Option<EscapeFor> {
        let forms = [self.settings.is_some().then(SettingsWindow::id), self.import.is_some().then(ImportWindow::id)];
        let takes_it = |typed: &&TypedJson| self.json_windows.get(&typed.id()).is_some_and(JsonWindow::takes_escape);
        let windows: Vec<_> =
            json.iter().filter(takes_it).map(JsonWindow::id).chain(forms.into_iter().flatten()).collect();
        // A line that is being clicked out comes before them.
        let windows = if self.tools.in_hand().is_idle() { &windows[..] } else { &[] };
        self.escape.pressed_for(context, self.is_pointer_held(), windows)
    }

    /// Drops the gesture; with none, the tool; with that gone too, the selection.
    fn escape_on_map(&mut self, editor: &mut EditorContext) {
        if self.tools.in_hand().is_idle() {
            if editor.settings.tools.tool == ToolInfo::SELECT || editor.open_map.selected_cells().is_some() {
                editor.act(Action::Select(Vec::new()));
            } else {
                editor.act(Command::Use(ToolInfo::SELECT));
            }
        }
        self.drop_gesture();
    }

    pub fn take_pictures(&mut self, context: &Context, update: PictureUpdate) {
        self.canvas.take_patches(context, update.overview, update.close_up, update.has_close_up);
        self.solid_view.take_update(self.gpu.as_ref(), update.scene);
    }

    pub fn needs(&self, state: &EditorState) -> ViewNeeds {
        ViewNeeds {
            close_up: self.canvas.close_up(),
            wants_3d: state.settings.view_mode != ViewMode::Map && self.gpu.is_some(),
            is_in_gesture: !self.tools.in_hand().is_idle(),
        }
    }

    /// Whether pointer events are waiting for an edit to be made.
    pub fn has_backlog(&self) -> bool {
        self.canvas.relay.has_backlog() || self.solid_view.relay.has_backlog()
    }

    pub fn on_screen(&self, point: Point) -> egui::Pos2 {
        self.canvas.on_screen(point)
    }

    /// Lays out one frame. `progress` is of the work that is under way.
    pub fn show(&mut self, ui: &mut Ui, state: &mut EditorState, own: OwnLibrary, progress: Option<Progress>) {
        theme::choose(ui.ctx(), state.settings.dark);
        let is_tracing = !self.tools.in_hand().is_idle();
        // While a button is down, keys belong to the drag.
        let is_dragging = ui.dragged_id().is_some() || is_tracing && self.is_pointer_held();
        let has_keys = state.prompts.is_empty() && !is_dragging;
        let shortcuts = if has_keys {
            keyboard::actions(
                ui.ctx(),
                state.view.last_hovered,
                state.view.figure.is_chased && state.settings.view_mode != ViewMode::Map,
                is_tracing,
                &state.open_map,
            )
        } else {
            Vec::new()
        };
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            state.act(FileAction::Picked(Purpose::of_dropped(file.path()), file.path().to_owned()));
        }
        // Asked first, because the key or click that closes a menu is not meant for the map as well.
        let is_map_free = state.prompts.is_empty() && !egui::Popup::is_any_open(ui.ctx());

        let escape = self.escape_for(ui.ctx(), &state.json).filter(|_| is_map_free);

        let EditorState { open_map, settings, view, actions, json, prompts, notice, is_behind, .. } = state;
        let editor = &mut EditorContext { open_map, settings, view, own, actions, is_behind: *is_behind };
        self.tools.follow(editor);
        if !editor.settings.is_map_alone {
            self.panels_round_the_map(ui, editor, json, progress);
        }
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let room = ui.max_rect();
            self.map_views(ui, editor, is_map_free);
            editor
                .actions
                .extend(self.tools.in_hand().proposal().map(|proposal| Action::Preview(proposal.draft.clone())));
            panels::notice(ui, editor, room, notice.as_deref());
        });

        let is_escaped = |window| escape == Some(EscapeFor::Window(window));
        self.settings.take_if(|window| !window.show(ui.ctx(), editor) || is_escaped(SettingsWindow::id()));
        json.retain_mut(|typed| self.json_windows.entry(typed.id()).or_default().show(ui.ctx(), editor, typed, escape));
        self.json_windows.retain(|&id, _| json.iter().any(|typed| typed.id() == id));
        self.import.take_if(|window| !window.show(ui.ctx(), editor) || is_escaped(ImportWindow::id()));
        self.escape.note_input(ui.ctx());
        if escape == Some(EscapeFor::Map) {
            self.escape_on_map(editor);
        }
        if prompts.pop_front_if(|prompt| dialogs::show(ui.ctx(), editor, prompt)).is_some() {
            // Its field keeps the keyboard for one more frame.
            InputPacer::pause(ui.ctx(), 2);
        }
        // After the panels' own actions, so that a value still being typed is in the map before it is saved.
        editor.actions.extend(shortcuts);
    }

    fn panels_round_the_map(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext,
        json: &[TypedJson],
        progress: Option<Progress>,
    ) {
        Panel::top("menu").show(ui, |ui| panels::menu_bar(ui, editor));
        Panel::bottom("status").show(ui, |ui| panels::status_bar(ui, editor, self.canvas.zoom(), progress));
        let toolbox = Panel::left("toolbox").resizable(false).exact_size(size::TOOLBOX_WIDTH);
        toolbox.show(ui, |ui| self.panels.toolbox.show(&mut widgets::rest_of(ui), editor));
        let side = Panel::right("side").default_size(size::SIDE_WIDTH).size_range(size::SIDE_WIDTH..=600.0);
        side.show(ui, |ui| self.panels.side(&mut widgets::rest_of(ui), editor, json));
        let bottom = if editor.settings.is_folded(ui.ctx()) {
            Panel::bottom("folded bottom").resizable(false).exact_size(size::BAR_HEIGHT)
        } else {
            Panel::bottom("bottom").resizable(true).default_size(size::BOTTOM_HEIGHT).size_range(110.0..=520.0)
        };
        bottom.show(ui, |ui| self.panels.bottom(&mut widgets::rest_of(ui), editor));
        let options = Panel::top("options").resizable(false).exact_size(size::BAR_HEIGHT);
        options.show(ui, |ui| panels::tool_options(ui, editor, &mut self.tools));
        self.panels.large_projection(ui, editor, json);
    }

    /// The map, the 3D view, or both side by side. The map takes input only while it `is_free`.
    fn map_views(&mut self, ui: &mut Ui, editor: &mut EditorContext, is_free: bool) {
        match editor.settings.view_mode {
            ViewMode::Map => self.canvas.show(ui, editor, &mut self.tools, is_free),
            ViewMode::Solid => self.solid_view.show(ui, editor, &mut self.tools, is_free),
            ViewMode::Both => {
                let width = ui.available_width();
                let half = Panel::right("3D").frame(egui::Frame::NONE).default_size(width / 2.0);
                half.size_range(0.2 * width..=0.8 * width)
                    .show(ui, |ui| self.solid_view.show(ui, editor, &mut self.tools, is_free));
                self.canvas.show(ui, editor, &mut self.tools, is_free);
            }
        }
    }
}
