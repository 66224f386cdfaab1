use egui::{DragValue, RichText, Ui};
use egui_plot::{Line, PlotPoints};
use hillwright_engine::analysis::{RaySample, Seen};
use hillwright_engine::grid::OnMap;
use hillwright_engine::terrain::Class;
use hillwright_render::colour::{NO_PASS, of_class, of_route};
use hillwright_render::overlay;

use crate::editor::state::{Command, EditorContext};
use crate::editor::support::theme::colour;
use crate::editor::support::widgets;

/// In cells. The work grows with the cube of the range.
const LONGEST_RANGE: f64 = 400.0;

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    let Some(landscape) = editor.open_map.shown.as_ref().map(|shown| &shown.checked.landscape) else { return };
    let ends = editor.view.line_of_sight();
    let tile = landscape.map.grid.tile;
    super::beside_plot(ui, "line of fire", 250.0, |ui| {
        egui::Grid::new("sight").spacing([8.0, 3.0]).show(ui, |ui| {
            let sight = &mut editor.view.sight;
            for (label, help, value, most) in [
                ("Eye height", "Above the ground, in world units", &mut sight.eye, 100.0),
                ("Target height", "Above the ground, in world units", &mut sight.target, 100.0),
                ("Range", "On the plane, in world units", &mut sight.range, LONGEST_RANGE * tile),
            ] {
                widgets::labelled(
                    ui,
                    label,
                    help,
                    DragValue::new(value).range(0.0..=most).speed(most / 1500.0).max_decimals(1),
                );
                ui.end_row();
            }
        });
        match ends.map(|(from, to)| editor.view.sight.seen(landscape, from, to)) {
            Some(Seen::Visible) => {
                ui.label("The target is in sight.");
            }
            Some(Seen::Hidden) => {
                ui.label(RichText::new("The ground hides the target.").color(ui.visuals().error_fg_color));
            }
            Some(Seen::OutOfRange) => {
                ui.label("The target is out of range.");
            }
            None if editor.view.overlay == overlay::line_of_fire::OVERLAY => {
                ui.weak("Click the shooter's cell, and Shift-click a target.");
            }
            None => {
                editor.button(ui, Command::Show(overlay::line_of_fire::OVERLAY));
            }
        }
        ui.label(
            RichText::new("This is geometry. Standard of Iron tests ordinary ranged attacks on the plane.")
                .small()
                .weak(),
        );
    });

    let Some((from, to)) = ends else { return };
    let samples: Vec<RaySample> = editor.view.sight.ray(landscape, from, to).collect();
    let along = |sample: &RaySample| sample.at.distance(from.centre()) * tile;
    let line = |name, samples: &[RaySample], height: fn(&RaySample) -> f64| {
        Line::new(name, samples.iter().map(|sample| [along(sample), height(sample)]).collect::<PlotPoints>())
    };
    let floor = samples.iter().map(|sample| sample.ground).fold(0.0, f64::min) - 0.2;
    let clear = samples.iter().take_while(|sample| !sample.blocks()).count();
    let plot = widgets::still_plot("ray").include_y(floor).show(ui, |plot| {
        plot.line(
            line("ground", &samples, |sample| sample.ground)
                .color(colour(of_class(Class::Rim)))
                .fill(floor as f32)
                .fill_alpha(0.5),
        );
        plot.line(line("ray", &samples[..clear], |sample| sample.ray).color(colour(of_route(0))).width(2.0));
        plot.line(
            line("blocked", &samples[clear.saturating_sub(1)..], |sample| sample.ray)
                .color(colour(NO_PASS))
                .width(2.0)
                .style(egui_plot::LineStyle::dashed_dense()),
        );
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered())?;
        samples.iter().find(|sample| along(sample) >= pointer.x).map(|sample| sample.at.cell())
    });
    plot.response.accessible_name("Ray over the ground");
    editor.view.pointed = plot.inner;
}
