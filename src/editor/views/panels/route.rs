use egui::{RichText, Ui};
use egui_plot::{Line, PlotPoints};
use hillwright_engine::grid::Cell;
use hillwright_engine::landscape::{Landscape, SlopeBand};
use hillwright_render::colour::of_band;

use crate::editor::state::{Command, EditorContext, Traced};
use crate::editor::support::theme::colour;
use crate::editor::support::widgets;
use crate::editor::tools;

pub fn show(ui: &mut Ui, editor: &mut EditorContext) {
    let Some(shown) = &editor.open_map.shown else { return };
    super::beside_plot(ui, "route", 290.0, |ui| {
        comparisons(ui, editor);
        for traced in shown.routes.iter() {
            ui.horizontal_wrapped(|ui| summary(ui, traced));
        }
        let has_only_one = shown.routes.first().is_some_and(|best| best.result.is_ok())
            && !shown.routes.iter().any(|traced| traced.is_second_best);
        if editor.view.shows_second_route && has_only_one {
            ui.weak("There is no second way: every other passes the same gaps.");
        }
        if shown.routes.is_empty() {
            ui.weak("With the Route tool, click a start and a goal on the map.");
            editor.button(ui, Command::Use(tools::all::route::INFO));
        }
    });
    if !shown.routes.is_empty() {
        editor.view.pointed = elevation(ui, &shown.checked.landscape, &shown.routes);
    }
}

fn comparisons(ui: &mut Ui, editor: &mut EditorContext) {
    let units = &editor.open_map.units;
    let others =
        units.profiles.iter().filter(|profile| **profile != units.check_profiles.main).map(|profile| profile.name());
    let list = widgets::searchable(ui, "Compare with", "Compare with…", |ui, matches| {
        for name in others.filter(|name| matches(name)) {
            let mut is_compared = editor.view.compared.contains(name);
            let switch = ui.checkbox(&mut is_compared, name).accessible_name(format!("Compare {name}"));
            if switch.changed() && !editor.view.compared.remove(name) {
                editor.view.compared.insert(name.to_owned());
            }
        }
    });
    list.on_hover_text("Show the routes of other profiles too");
}

fn summary(ui: &mut Ui, traced: &Traced) {
    widgets::swatch(ui, colour(traced.colour));
    ui.label(match &traced.result {
        Ok(route) => RichText::new(format!("{}: length {:.1}, cost {:.1}", traced.name(), route.length, route.cost)),
        Err(stop) => RichText::new(format!("{}: no route: {stop}", traced.profile)).color(ui.visuals().error_fg_color),
    });
}

struct Station {
    cell: Cell,
    /// Distance along the route, and height.
    at: [f64; 2],
    band: SlopeBand,
}

fn stations(landscape: &Landscape, cells: &[Cell]) -> Vec<Station> {
    let mut along = 0.0;
    let tile = landscape.map.grid.tile;
    let station = |(&cell, before): (&Cell, &Cell)| {
        along += cell.centre().distance(before.centre()) * tile;
        let surface_cell = landscape.surface.get(cell)?;
        Some(Station { cell, at: [along, surface_cell.height.into()], band: surface_cell.band() })
    };
    cells.iter().zip(cells.first().into_iter().chain(cells)).filter_map(station).collect()
}

/// Returns the cell that the pointer is at.
fn elevation(ui: &mut Ui, landscape: &Landscape, routes: &[Traced]) -> Option<Cell> {
    let all: Vec<Vec<Station>> = routes.iter().map(|traced| stations(landscape, &traced.way().cells)).collect();
    let floor = all.iter().flatten().map(|station| station.at[1]).fold(0.0, f64::min) - 0.2;
    let plot = widgets::still_plot("elevation").include_y(floor).include_y(1.0).show(ui, |plot| {
        for (stations, traced) in all.iter().zip(routes) {
            let mut start = 0;
            // Under the first route the ground is filled by band; each step takes the band of the cell it leads to.
            for stretch in
                stations.chunk_by(|one, next| one.band == next.band).filter(|_| std::ptr::eq(traced, &routes[0]))
            {
                let points: PlotPoints = stations[usize::saturating_sub(start, 1)..start + stretch.len()]
                    .iter()
                    .map(|station| station.at)
                    .collect();
                let name = format!("band {}", stretch[0].band.number());
                plot.line(
                    Line::new(name, points).color(colour(of_band(stretch[0].band))).fill(floor as f32).fill_alpha(0.8),
                );
                start += stretch.len();
            }
            plot.line(
                Line::new(traced.name(), stations.iter().map(|station| station.at).collect::<PlotPoints>())
                    .color(colour(traced.colour))
                    .width(2.0),
            );
        }
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered())?;
        let aside = |station: &&Station| (station.at[0] - pointer.x).abs();
        let nearest = all.iter().filter_map(|stations| stations.iter().min_by(|a, b| aside(a).total_cmp(&aside(b))));
        let away =
            |station: &&Station| plot.screen_from_plot(station.at.into()).distance(plot.screen_from_plot(pointer));
        nearest.min_by(|a, b| away(a).total_cmp(&away(b))).map(|station| station.cell)
    });
    plot.response.accessible_name("Elevation profile");
    plot.inner
}
