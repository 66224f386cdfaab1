//! The panels around the map.

mod advice;
mod compare;
mod finding_groups;
mod findings;
mod history;
mod inspector;
mod line_of_fire;
mod loose_ends;
mod mask_forecast;
mod menu_bar;
mod notice;
mod outline;
mod projection;
mod route;
mod slopes;
mod status_bar;
mod tactics;
mod toolbox;

use egui::{Panel, RichText, Ui};
use finding_groups::FindingGroups;
use hillwright_engine::map::kinds;
use hillwright_engine::map::text::JsonPath;
pub use loose_ends::list_errors;
pub use menu_bar::show as menu_bar;
pub use notice::show as notice;
use projection::Projection;
pub use status_bar::show as status_bar;
pub use toolbox::hexagrams::describe as describe_hexagram;
pub use toolbox::options as tool_options;

use crate::editor::state::{BottomTab, Command, EditorContext, SideTab, TypedJson, controls};
use crate::editor::support::{icons, widgets};
use crate::editor::views::theme::size;

/// The panels that keep state of their own.
#[derive(Default)]
pub struct Panels {
    pub toolbox: toolbox::Toolbox,
    inspector: inspector::Inspector,
    projection: Projection,
    outline: outline::OutlinePanel,
    slopes: slopes::Slopes,
    loose_ends: FindingGroups,
    advice: FindingGroups,
}

fn selected_hill<'a>(editor: &EditorContext<'a>) -> Option<&'a JsonPath> {
    editor.open_map.only_selected().filter(|element| element.kind == kinds::hill::KIND).map(|hill| &hill.path)
}

impl Panels {
    pub fn side(&mut self, ui: &mut Ui, editor: &mut EditorContext, json: &[TypedJson]) {
        ui.add_space(size::GAP);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let width = (ui.available_width() / 2.0).floor();
            for (tab, name, help) in [
                (SideTab::Inspector, "Inspector", "The fields of what is selected"),
                (SideTab::Outline, "Outline", "Layers, and every element in order"),
            ] {
                if widgets::tab(ui, name, editor.settings.side_tab == tab, width).on_hover_text(help).clicked() {
                    editor.settings.side_tab = tab;
                }
            }
        });
        ui.add_space(size::GAP);
        if let Some(hill) = selected_hill(editor).filter(|_| !self.projection.is_large) {
            let panel =
                Panel::bottom("projection").resizable(true).default_size(0.58 * ui.available_height()).min_size(260.0);
            panel
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.projection.show(&mut widgets::rest_of(ui), editor, hill, json));
        }
        // Each tab keeps a scroll position of its own.
        ui.push_id(editor.settings.side_tab, |ui| match editor.settings.side_tab {
            SideTab::Outline => self.outline.show(ui, editor),
            SideTab::Inspector => {
                _ = egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| self.inspector.show(ui, editor))
            }
        });
    }

    /// Beside the map, if it has been made large.
    pub fn large_projection(&mut self, ui: &mut Ui, editor: &mut EditorContext, json: &[TypedJson]) {
        if let Some(hill) = selected_hill(editor).filter(|_| self.projection.is_large) {
            let width = ui.available_width();
            let panel =
                Panel::right("large projection").default_size(0.62 * width).size_range(0.3 * width..=0.85 * width);
            panel.show(ui, |ui| self.projection.show(&mut widgets::rest_of(ui), editor, hill, json));
        }
    }

    pub fn bottom(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let is_folded = editor.settings.is_folded(ui.ctx());
        ui.horizontal(|ui| bottom_tabs(ui, editor, is_folded));
        editor.view.pointed = None;
        // Each tab keeps a scroll position of its own.
        let ui = &mut ui.push_id(editor.settings.bottom_tab, widgets::rest_of).inner;
        match editor.settings.bottom_tab {
            _ if is_folded => {}
            BottomTab::LooseEnds => loose_ends::show(ui, editor, &mut self.loose_ends),
            BottomTab::Route => route::show(ui, editor),
            BottomTab::Slopes => self.slopes.show(ui, editor),
            BottomTab::LineOfFire => line_of_fire::show(ui, editor),
            BottomTab::Advice => advice::show(ui, editor, &mut self.advice),
            BottomTab::Tactics => tactics::show(ui, editor),
            BottomTab::Compare => compare::show(ui, editor),
            BottomTab::History => history::show(ui, editor),
        }
    }
}

fn bottom_tabs(ui: &mut Ui, editor: &mut EditorContext, is_folded: bool) {
    // The counts change as one draws, so those tabs keep a width that does not push the others about.
    let tabs = [
        (BottomTab::LooseEnds, &*loose_ends::title(editor), 246.0, "What would go wrong in play"),
        (BottomTab::Advice, &*advice::title(editor), 84.0, "What is not broken, but may play badly"),
        (BottomTab::Tactics, "Tactics", 0.0, "The chokes between the bases, and whether the seats are even"),
        (BottomTab::Route, "Route", 0.0, "The cheapest way between two cells"),
        (BottomTab::Slopes, "Slopes", 0.0, "What each slope and terrain costs the chosen profile"),
        (BottomTab::LineOfFire, "Line of fire", 0.0, "What the ground hides"),
        (BottomTab::Compare, "Compare", 0.0, "What differs from the saved map, or from another"),
        (BottomTab::History, "History", 0.0, "Every step, to jump back and forth"),
    ];
    ui.spacing_mut().item_spacing.x = 0.0;
    let fold = egui::Button::new(if is_folded { icons::UP } else { icons::DOWN }).frame_when_inactive(false);
    let help = controls::tooltip(ui, Command::FoldBottom);
    editor.control(ui, Command::FoldBottom, fold).accessible_name(Command::FoldBottom.label()).on_hover_text(help);
    let fine = RichText::new(if editor.open_map.shown.is_some() { icons::FINE } else { "" }).weak();
    let worst = loose_ends::severity(editor).map_or(fine, |severity| widgets::severity(ui, severity));
    egui::ScrollArea::horizontal().show(ui, |ui| {
        for (tab, name, width, help) in tabs {
            let mark = if tab == BottomTab::LooseEnds { worst.clone() } else { RichText::default() };
            if widgets::marked_tab(ui, mark, name, editor.settings.bottom_tab == tab && !is_folded, width)
                .on_hover_text(help)
                .clicked()
            {
                editor.settings.open_tab(tab);
            }
        }
    });
}

/// A column of controls with a plot beside it.
fn beside_plot(ui: &mut Ui, name: &str, width: f32, controls: impl FnOnce(&mut Ui)) {
    let panel =
        Panel::left(name).resizable(false).exact_size(width).frame(egui::Frame::NONE).show_separator_line(false);
    panel.show(ui, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, controls));
}
