//! Carries out actions and commands.

use std::sync::Arc;

use egui::ViewportCommand;
use hillwright_engine::grid::{Motion, OnMap};
use hillwright_engine::map::fields::HEIGHTMAP;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Map, MapError, Player};
use hillwright_engine::shaping::{self, HillPreset, Stamp, Symmetry, clipboard};
use hillwright_engine::words::counted;
use hillwright_render::overlay::Origin;
use hillwright_render::{Overlay, overlay};

use super::action::{Action, Forwarded, ViewAction};
use super::command::Command;
use super::editor_state::{EditorState, SHOWCASE};
use super::file_action::{Destination, FileAction, Purpose, Saving};
use super::prompt::{CommandPalette, MakeSymmetric, NewMap, Prompt, Resize};
use super::rehearsal::{self, Rehearsed};
use super::settings::ViewMode;
use super::tabs::{BottomTab, Tab};
use super::tool_info::ToolInfo;
use super::tool_options::Ink;
use super::typed_json::TypedJson;
use super::view::Baseline;
use crate::editor::support::guarded;

const EXAMPLE: &str = include_str!("../../../assets/maps/twin_bridges.json");
const FOUR_PLAYER_EXAMPLE: &str = include_str!("../../../assets/maps/four_fords.json");
const ZOOM_STEP: f64 = 1.5;
/// In degrees.
const TURN: f64 = 15.0;
/// In steps of the snap.
const LONG_NUDGE: f64 = 10.0;

#[derive(Debug, thiserror::Error)]
enum Refused {
    #[error("{0}")]
    Locked(String),
    #[error(transparent)]
    Impossible(#[from] MapError),
}

impl EditorState {
    /// Carries out an action, or hands it back if it is for a floor above.
    #[must_use]
    pub fn perform(&mut self, action: Action) -> Option<Forwarded> {
        if !action.is_preview() {
            log::debug!("action {}", <&str>::from(&action));
            self.context.request_repaint();
        }
        let open_map = &mut self.open_map;
        match action {
            Action::Run(command) if command.is_possible(open_map) => self.run(command),
            Action::Run(_) => {}
            Action::Apply(draft, sequel) => match draft.edit() {
                Ok(edit) if self.apply(edit) => self.actions.extend(sequel),
                Ok(_) => {}
                Err(failure) => self.complain(failure),
            },
            Action::WorkOut(recipe) => match std::mem::take(&mut self.rehearsed) {
                Rehearsed::Action(action) => self.act(*action),
                _ => self.act(guarded(|| recipe()).unwrap_or_else(Action::Complain)),
            },
            Action::Preview(draft) => {
                self.preview.draft.get_or_insert(draft);
            }
            Action::PreviewHeightmap(heightmap) => self.preview.heightmap = Some(heightmap),
            Action::Select(paths) => {
                open_map.selection = paths;
                open_map.ground = None;
            }
            Action::SelectAdded(draft, paths) => self.select_added(&draft, paths),
            Action::SelectGround(cells) => self.select_ground(cells),
            Action::HoldGround(ground) => open_map.ground = Some((open_map.map().clone(), ground)),
            Action::MoveGround(motion) => self.move_ground(|_| motion),
            Action::Turn(degrees) => self.turn(degrees),
            Action::Turned(degrees, before) => self.note_turn(degrees, &before),
            Action::LayTiles(tiles) => match tiles.onto(open_map.map()) {
                Ok((edit, changed)) => {
                    self.act(Action::telling(edit, format!("{} changed.", counted(changed, "cell"))))
                }
                Err(cause) => self.complain(format!("The Tiled map cannot be imported: {cause}.")),
            },
            Action::SetTile(hexagram, entry) => match open_map.assets.files.palette.clone() {
                None => self.act(FileAction::Pick(Purpose::SavePalette(Some((hexagram, entry))))),
                Some(file) => {
                    if let Err(error) = open_map.set_tile(file, hexagram, entry) {
                        self.complain(format!("The palette is not changed: {error}."));
                    }
                }
            },
            Action::Ask(prompt) => self.ask(*prompt),
            Action::ApplyTyped(id) => self.apply_typed(|typed| typed.id() == id),
            Action::EditJson(path) => self.edit_json(path),
            Action::Paste(text, at) => match clipboard::paste(&text, open_map.map().grid, at) {
                Ok(pasted) => self.paste("Paste", pasted),
                Err(error) => self.notice = Some(format!("The clipboard holds nothing to paste here: {error}")),
            },
            Action::JumpInHistory(position) => self.go_to_step(position),
            Action::Compare(baseline) => {
                self.view.baseline = baseline;
                self.settings.open_tab(BottomTab::Compare);
            }
            Action::ChooseProfile(name) => {
                open_map.units.choice.profile = name;
                self.notice = open_map.units.update_check_profiles();
            }
            Action::ChoosePlayer(player) => {
                open_map.units.choice.player = player.map(|Player(number)| number);
                open_map.units.update_check_profiles();
            }
            Action::Accept(finding) => self.ask(Prompt::Accept { finding, why: String::new() }),
            Action::SetSlopes(edits) => match open_map.set_slopes(edits) {
                Ok(()) => self.notice = None,
                Err(error) => self.complain(format!("The profile cannot be changed: {error}.")),
            },
            Action::PreviewSlopes(edits) => self.preview.slopes = edits,
            Action::File(action) => return Some(Forwarded::File(action)),
            Action::View(action) => return Some(Forwarded::View(action)),
            Action::Tell(news) => self.notice = Some(news),
            Action::Complain(problem) => self.complain(problem),
        }
        None
    }

    fn edit_json(&mut self, path: JsonPath) {
        self.json.retain_mut(|typed| typed.follow(&self.open_map.document));
        if self.json.iter().any(|typed| typed.shows(&path)) {
            return;
        }
        // Windows with nothing typed in them would only pile up.
        self.json.retain(TypedJson::has_unapplied_text);
        if let Some(element) = self.map().element(&path) {
            self.act(ViewAction::Uncover(element.centre));
        }
        self.json.extend(TypedJson::open(&self.open_map.document, path));
    }

    /// Every edit that the user asks for comes through here, so this is where locks hold.
    fn try_apply(&mut self, edit: &Edit) -> Result<(), Refused> {
        let Self { open_map, view, .. } = self;
        self.notice = None;
        let pending = match std::mem::take(&mut self.rehearsed) {
            Rehearsed::Edit(pending) => pending,
            _ => rehearsal::pending(open_map.map(), edit, open_map.shown_map(), open_map.palette()),
        };
        let Some(pending) = pending? else { return Ok(()) };
        let touched = view.protected().into_iter().find(|layer| layer.differs(open_map.map(), &pending.result));
        if let Some(refusal) = touched.and_then(|layer| view.refusal(layer)) {
            return Err(Refused::Locked(refusal));
        }
        log::info!("edit: {}", edit.name);
        open_map.change(|document| document.commit(pending));
        Ok(())
    }

    /// Returns whether the edit could be made.
    pub fn apply(&mut self, edit: &Edit) -> bool {
        match self.try_apply(edit) {
            Ok(()) => return true,
            Err(Refused::Locked(refusal)) => self.notice = Some(refusal),
            Err(error) => self.complain(format!("{} is not possible: {error}.", edit.name)),
        }
        false
    }

    /// Applies the text of the chosen JSON windows. Text that is refused stays in its window, with the reason.
    pub fn apply_typed(&mut self, is_chosen: impl Fn(&TypedJson) -> bool) {
        for mut window in std::mem::take(&mut self.json) {
            if !window.follow(&self.open_map.document) {
                continue;
            }
            if let Some(edit) = window.edit().filter(|_| is_chosen(&window)) {
                match self.try_apply(&edit) {
                    Ok(()) => window.on_applied(&self.open_map.document),
                    Err(refusal) => window.on_refused(refusal.to_string()),
                }
            }
            self.json.push(window);
        }
    }

    pub(super) fn go_to_step(&mut self, position: usize) {
        self.notice = None;
        let known = if let Rehearsed::Version(map) = &self.rehearsed { Some(map) } else { None };
        if let Err(error) = self.open_map.go_to(position, known) {
            self.complain(format!("The profiles or the palette cannot be put back: {error}."));
        }
    }

    fn run(&mut self, command: Command) {
        log::debug!("command {}", command.label());
        let Self { settings, view, open_map, .. } = self;
        let position = open_map.document.position();
        match command {
            Command::New => self.ask(Prompt::New(NewMap::default())),
            Command::Open => self.act(FileAction::Pick(Purpose::OpenMap)),
            Command::OpenByPath => self.act(FileAction::AskForPath(Purpose::OpenMap)),
            Command::OpenShowcase => self.open_example(SHOWCASE),
            Command::OpenExample => self.open_example(EXAMPLE),
            Command::OpenFourPlayerExample => self.open_example(FOUR_PLAYER_EXAMPLE),
            Command::Save => self.act(FileAction::Save(Saving::default())),
            Command::SaveAs => self.act(FileAction::Pick(Purpose::SaveMap(Saving::default()))),
            Command::Export(format) => self.act(FileAction::Pick(Purpose::Export(format))),
            Command::ExportToMyMaps => self.act(FileAction::AskToInstall),
            Command::Playtest => self.act(FileAction::StartPlaytest),
            Command::PlaytestAs(player) => {
                view.playtest_player = Some(player);
                self.act(FileAction::StartPlaytest);
            }
            Command::ChooseGameProgram => self.act(FileAction::Pick(Purpose::GameProgram { starts_playtest: false })),
            Command::ImportHeightmap => self.act(FileAction::Pick(Purpose::Heightmap)),
            Command::RemoveHeightmap => self.act(Edit::new(command.label(), [Change::Remove(JsonPath::of(HEIGHTMAP))])),
            Command::UsePalette => self.act(FileAction::Pick(Purpose::UsePalette)),
            Command::SavePalette => self.act(FileAction::Pick(Purpose::SavePalette(None))),
            Command::ImportTiled => self.act(FileAction::Pick(Purpose::Tiled)),
            Command::ImportHill => self.act(FileAction::Pick(Purpose::PictureAsHill)),
            Command::ImportUnderlay => self.act(FileAction::Pick(Purpose::Underlay)),
            Command::RemoveUnderlay => self.act(ViewAction::SetUnderlay(None)),
            Command::Quit => self.act(Destination::Quit),

            Command::Undo => self.go_to_step(position - 1),
            Command::Redo => self.go_to_step(position + 1),
            Command::Copy => self.copy(),
            Command::Cut if open_map.ground.is_some() => {
                self.actions.extend([Command::Copy, Command::Delete].map(Action::from))
            }
            // Twins stay, since a paste would not bring them back.
            Command::Cut => self.on_selection(|state, _, elements| {
                state.actions.extend([Command::Copy.into(), shaping::delete(elements).into()])
            }),
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Duplicate => self.duplicate(),
            Command::Delete if open_map.ground.is_some() => self.delete_ground(),
            Command::Delete => {
                self.on_selection(|state, _, elements| state.act(state.with_twins(shaping::delete(elements))))
            }
            Command::WallUp => self.on_selection(|state, map, gates| {
                let edit = shaping::walls::close_gate(map, gates[0]).map(|edit| state.with_twins(edit));
                state.actions.extend(edit.map(Action::from))
            }),
            Command::SelectAll => self.select_all(),
            Command::Nudge(way) => self.nudge(way, 1.0),
            Command::LongNudge(way) => self.nudge(way, LONG_NUDGE),
            Command::TurnClockwise | Command::TurnAnticlockwise => {
                let way = if command == Command::TurnClockwise { 1.0 } else { -1.0 };
                if !self.reorient_ground(|ground| Motion::Turn { degrees: way * 90.0, pivot: ground.pivot() }) {
                    self.on_selection(|state, _, _| state.turn_further(way * TURN));
                }
            }
            Command::Flip(mirror) => self.flip(mirror),
            Command::PaintWithSelection => self.paint_with_selection(),
            Command::FlagTooSteep => self.flag_too_steep(),
            Command::UseFlag(flag) => settings.tools.dip(Ink::Flag(flag)),
            Command::UseHexagram(hexagram) => settings.tools.dip(Ink::Hexagram(hexagram)),
            Command::UseRecent(place) => {
                self.actions.extend(settings.tools.recent.get(place).map(|&recent| Command::UseHexagram(recent).into()))
            }
            Command::Steer(arrow) => {
                if let Some(shown) = &open_map.shown {
                    self.notice = view.figure.steer(arrow, shown.checked.movement()).err();
                }
            }
            Command::MirrorCopy => self.on_selection(Self::mirror_copy),
            Command::Freeze => self.on_selection(Self::freeze),
            Command::SavePreset => self.on_selection(|state, map, hills| {
                state.ask(Prompt::PresetName(HillPreset::from_hill("", map, hills[0])))
            }),
            Command::EditJson => self.on_selection(|state, _, elements| state.edit_json(elements[0].path.clone())),

            Command::SaveStamp => {
                self.on_selection(|state, map, elements| state.ask(Prompt::StampName(Stamp::of("", map, elements))))
            }
            Command::Reroute => self.on_selection(|state, _, elements| state.reroute(elements)),
            Command::RerouteAll => self.reroute(&self.map().clone().elements.iter().collect::<Vec<_>>()),
            Command::MapSettings => self.act(ViewAction::OpenSettings),
            Command::MapSettingsAsJson => self.edit_json(JsonPath::ROOT),
            Command::MakeSymmetric => {
                let symmetry = open_map.map().symmetry.unwrap_or(Symmetry::LeftRight);
                self.ask(Prompt::MakeSymmetric(MakeSymmetric { symmetry, part: symmetry.parts()[0], draft: None }));
            }
            Command::Resize => self.ask(Prompt::Resize(Resize { grid: self.map().grid, anchor: None })),
            Command::FixAll => self.start_fixing_all(),
            Command::CompareWithSaved => self.act(Action::Compare(Baseline::Saved)),
            Command::CompareWithFile => self.act(FileAction::Pick(Purpose::Compare)),
            Command::Symmetry(symmetry) => {
                let name = symmetry
                    .map_or("Turn symmetry off".into(), |symmetry| format!("Set symmetry: {}", symmetry.name()));
                self.act(Edit::new(name, [shaping::set_symmetry(symmetry)]));
            }
            Command::UseProfiles => self.act(FileAction::Pick(Purpose::UseProfiles)),
            Command::Multiplayer => open_map.units.toggle_multiplayer(),
            Command::SaveSlopes => match open_map.units.file.clone() {
                Some(file) => self.act(FileAction::Picked(Purpose::SaveSlopes, file)),
                None => self.act(FileAction::Pick(Purpose::SaveSlopes)),
            },
            Command::SaveSlopesAs => self.act(FileAction::Pick(Purpose::SaveSlopes)),
            Command::RevertSlopes => open_map.revert_slopes(),

            Command::Use(tool) => self.take_up(tool),
            Command::SmallerBrush => settings.tools.grow_brush(-1),
            Command::LargerBrush => settings.tools.grow_brush(1),
            Command::ToggleErase => settings.tools.erases = !settings.tools.erases,

            Command::Show(overlay) => self.show_overlay(overlay),
            Command::Arrange(mode) => {
                settings.view_mode = mode;
                self.act(ViewAction::DropGesture);
            }
            Command::Fit => self.act(ViewAction::Fit),
            Command::ZoomIn => self.act(ViewAction::Zoom(ZOOM_STEP)),
            Command::ZoomOut => self.act(ViewAction::Zoom(1.0 / ZOOM_STEP)),
            Command::Pan(way) => self.act(ViewAction::Pan(way)),
            Command::MapAlone => {
                settings.is_map_alone = !settings.is_map_alone;
                self.notice = settings.is_map_alone.then(|| "F11 brings the panels back.".into());
            }
            Command::FoldBottom => settings.is_bottom_folded = Some(!settings.is_folded(&self.context)),
            Command::ChaseCamera => {
                view.figure.is_chased = !view.figure.is_chased || settings.view_mode == ViewMode::Map;
                view.figure.cell.get_or_insert(open_map.map().grid.area().centre().cell());
                view.figure.yaw = view.orbit_yaw;
                if settings.view_mode == ViewMode::Map {
                    self.act(Command::Arrange(ViewMode::Both));
                }
            }
            Command::Stop => self.act(FileAction::Stop),
            Command::ClassesIn3d => settings.classes_in_3d = !settings.classes_in_3d,
            Command::LargerInterface => egui::gui_zoom::zoom_in(&self.context),
            Command::SmallerInterface => egui::gui_zoom::zoom_out(&self.context),
            Command::UsualInterface => self.context.set_zoom_factor(1.0),
            Command::NextLooseEnd => self.go_to_next_finding(1),
            Command::PreviousLooseEnd => self.go_to_next_finding(-1),
            Command::Legend => settings.legend = !settings.legend,
            Command::Grid => settings.grid = !settings.grid,
            Command::DarkTheme => settings.dark = true,
            Command::LightTheme => settings.dark = false,
            Command::Palette => self.ask(Prompt::Palette(CommandPalette::default())),
            Command::Shortcuts => self.ask(Prompt::Shortcuts),
            Command::About => self.ask(super::prompt::about()),
        }
    }

    fn open_example(&mut self, text: &str) {
        self.act(Destination::Map(Arc::new(Map::parse(text).expect("the examples are valid")), None));
    }

    fn take_up(&mut self, tool: ToolInfo) {
        self.notice = None;
        let settings = &mut self.settings;
        settings.tools.tool = tool;
        settings.tools.erases = false;
        match tool.tab {
            Some(Tab::Side(tab)) => settings.side_tab = tab,
            Some(Tab::Bottom(tab)) => settings.open_tab(tab),
            None => {}
        }
    }

    /// Asking for the overlay that is showing turns it off again.
    fn show_overlay(&mut self, wanted: Overlay) {
        let was_hidden = self.settings.is_comparing(&self.context);
        if was_hidden {
            self.settings.bottom_tab = BottomTab::LooseEnds;
        }
        if wanted.origin.is_some() {
            self.take_up(ToolInfo::PROBE);
        } else if wanted == self.view.overlay && !was_hidden {
            self.view.overlay = overlay::DEFAULT;
            return;
        }
        self.view.overlay = wanted;
        if [overlay::regions::OVERLAY, overlay::territory::OVERLAY].contains(&wanted) {
            self.settings.open_tab(BottomTab::Tactics);
        } else if wanted.origin == Some(Origin::Eye) {
            self.settings.open_tab(BottomTab::LineOfFire);
        }
    }
}
