//! The chokes between each two bases, and what each seat has within reach.

use egui::{Align2, Button, FontId, RichText, Sense, Stroke, Ui, vec2};
use hillwright_engine::analysis::{Measure, Pair, Standing, Tactics};
use hillwright_engine::map::Player;
use hillwright_render::colour::of_player;
use hillwright_render::overlay;

use crate::editor::state::{Command, EditorContext, TacticsReport, ViewAction};
use crate::editor::support::{theme, widgets};

const ROW: f32 = 17.0;
const BAR_WIDTH: f32 = 76.0;

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    ui.horizontal(|ui| controls(ui, editor));
    let Some(TacticsReport { tactics, .. }) = editor.open_map.studies.latest_tactics() else {
        ui.weak("Studying the map…");
        return;
    };
    if tactics.bases().next().is_none() {
        ui.weak("No player has a barracks or a troop to start from.");
        return;
    }
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(tactics.verdict()).strong()).wrap());
        ui.spacing_mut().interact_size.y = ROW;
        ui.spacing_mut().button_padding.y = 0.0;
        ui.horizontal_top(|ui| {
            seats(ui, editor, tactics);
            if !tactics.pairs.is_empty() {
                ui.add_space(8.0);
                let frame = egui::Frame::NONE
                    .fill(ui.visuals().extreme_bg_color)
                    .corner_radius(4.0)
                    .inner_margin(egui::Margin::symmetric(6, 0));
                frame.show(ui, |ui| pairs(ui, editor, tactics));
            }
        });
    });
}

fn controls(ui: &mut Ui, editor: &mut EditorContext) {
    for overlay in [overlay::regions::OVERLAY, overlay::territory::OVERLAY] {
        editor.button(ui, Command::Show(overlay));
    }
    ui.separator();
    let chokes = &mut editor.view.chokes;
    let before = *chokes;
    let slider = egui::Slider::new(&mut chokes.widest, 2..=80).suffix(" cells");
    widgets::labelled(
        ui,
        "Widest choke",
        "A wider gap is open ground. Gates and ramps are chokes at any width.",
        slider,
    );
    ui.checkbox(&mut chokes.has_graph, "Graph").on_hover_text("Join each region to its chokes by lines");
    let is_unseen = *chokes != before && editor.view.overlay != overlay::regions::OVERLAY;
    editor.act_if(is_unseen, Command::Show(overlay::regions::OVERLAY));
}

fn heading(ui: &mut Ui, name: &str, help: &str) {
    ui.label(RichText::new(name).small().weak()).on_hover_text(help);
}

fn table(name: &str) -> egui::Grid {
    egui::Grid::new(name).spacing([7.0, 2.0]).min_row_height(ROW).min_col_width(0.0)
}

fn seats(ui: &mut Ui, editor: &mut EditorContext, tactics: &Tactics) {
    table("seats").show(ui, |ui| {
        heading(ui, "seat", "A player with a barracks or troops");
        for Standing { measure, .. } in &tactics.standings {
            match measure {
                Measure::Territory => heading(ui, measure.name(), "The share of the field that it reaches first"),
                _ => heading(
                    ui,
                    &format!("to {}", measure.name()),
                    "The cost of the way to the nearest. Shorter is better.",
                ),
            }
        }
        ui.end_row();
        for (seat, base) in tactics.bases().enumerate() {
            let name = format!("Player {}", base.player.0);
            let button = ui.add(Button::new(&name).frame_when_inactive(false)).on_hover_text("Go to its base");
            editor.act_if(button.clicked(), ViewAction::GoTo(base.cell()));
            for Standing { measure, values } in &tactics.standings {
                let longest = values.iter().filter_map(|(_, value)| *value).fold(f64::MIN_POSITIVE, f64::max);
                let value = values[seat].1;
                let text = measure.spelt(value);
                bar(ui, value.map_or(0.0, |value| (value / longest) as f32), base.player, &text)
                    .accessible_name(format!("{name}, {}: {text}", measure.name()));
            }
            ui.end_row();
        }
    });
}

fn bar(ui: &mut Ui, share: f32, player: Player, text: &str) -> egui::Response {
    /// For the number, before the bar.
    const MARGIN: f32 = 30.0;
    let (rect, response) = ui.allocate_exact_size(vec2(BAR_WIDTH, ROW), Sense::hover());
    if share > 0.0 {
        let bar =
            egui::Rect::from_min_size(rect.min + vec2(MARGIN, 3.0), vec2(share * (BAR_WIDTH - MARGIN), ROW - 6.0));
        let edge = Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.5));
        ui.painter().rect(bar, 2.0, theme::colour(of_player(Some(player))), edge, egui::StrokeKind::Inside);
    }
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        text,
        FontId::proportional(11.5),
        ui.visuals().text_color(),
    );
    response
}

fn pairs(ui: &mut Ui, editor: &mut EditorContext, tactics: &Tactics) {
    table("pairs").show(ui, |ui| {
        heading(ui, "between", "Click two players to draw the ways between their bases");
        heading(ui, "cost", "Of the cheapest route; \"shut\" if gates close every one");
        heading(ui, "width", "The narrowest choke on the widest way");
        heading(ui, "approaches", "The most ways that share no choke");
        heading(ui, "front", "The least total width of chokes that would close every way");
        ui.end_row();
        for Pair { players, cost, divide } in &tactics.pairs {
            let numbers = [
                cost.map(|cost| format!("{cost:.0}")).or(Some(
                    if divide.as_ref().is_some_and(|divide| divide.width.is_some()) { "shut" } else { "no way" }.into(),
                )),
                divide.as_ref().and_then(|divide| Some(divide.width?.to_string())),
                divide.as_ref().map(|divide| divide.approaches.len().to_string()).or(Some("open ground".into())),
                divide.as_ref().map(|divide| divide.front.cost.to_string()),
            ]
            .map(|number| number.unwrap_or("–".into()));
            let name = format!("{} and {}", players[0].0, players[1].0);
            let is_picked = editor.view.picked_pair == Some(*players);
            let button = ui
                .add(Button::new(&name).selected(is_picked))
                .accessible_name(format!("Between {name}: {}", numbers.join(", ")));
            if button.on_hover_text("Draw the separate approaches, and ring the chokes that would close them").clicked()
            {
                editor.view.picked_pair = (!is_picked).then_some(*players);
            }
            for number in numbers {
                ui.label(number);
            }
            ui.end_row();
        }
    });
}
