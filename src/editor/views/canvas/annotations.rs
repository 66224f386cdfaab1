//! What is drawn over the picture: grid lines, marks, rings, routes and the overlays' own symbols.

use egui::{Align2, Color32, FontId, Shape, Stroke, Vec2};
use hillwright_engine::analysis::Seen;
use hillwright_engine::grid::{Cell, MapGrid, Motion, OnMap, Point, Segment};
use hillwright_engine::ground::Ground;
use hillwright_engine::landscape::SlopeBand;
use hillwright_engine::map::MapLayer;
use hillwright_engine::movement::{Flow, Route};
use hillwright_render::colour::{self as palette, INK, PAPER};
use hillwright_render::labels::{Figures, Label, PixelBox};
use hillwright_render::overlay::Decoration;

use crate::editor::state::{BottomTab, EditorContext, Shown, TacticsReport, ViewMode};
use crate::editor::support::theme::colour;
use crate::editor::support::{CanvasPainter, icons, theme};

/// Points to a cell from which there is room for grid lines, and for a number in each cell.
const GRID_FROM: f64 = 11.0;
const NUMBERS_FROM: f64 = 17.0;
const GLYPHS_FROM: f64 = 24.0;

pub fn paint(canvas: &CanvasPainter, editor: &EditorContext) {
    let map = editor.open_map.shown_map();
    if editor.settings.grid && canvas.view.scale >= GRID_FROM {
        grid_lines(canvas);
    }
    for image in editor.images().iter() {
        axis(canvas, image.motion, map.grid);
    }
    if let Some(shown) = editor.open_map.shown.as_ref().filter(|_| canvas.view.scale >= GLYPHS_FROM) {
        let has_numbers = matches!(shown.shading.decoration, Some(Decoration::SlopeBands));
        if !has_numbers && !editor.view.hidden.contains(&MapLayer::Ground) {
            glyphs(canvas, &shown.checked.landscape.ground);
        }
    }
    let near = canvas.visible.grown(16);
    let elements = || map.elements.iter().filter(|element| !editor.view.hidden.contains(&element.kind.layer));
    let in_view = elements().filter(|element| canvas.may_show(element));
    if let Some(shown) = &editor.open_map.shown {
        canvas.marks(canvas.view.additions(&shown.checked.landscape, |layer| !editor.view.hidden.contains(&layer)));
    }
    let Figures { marks, mut labels } = canvas.view.elements(in_view, map.grid);
    canvas.marks(marks);

    let Some(shown) = &editor.open_map.shown else { return };
    let studies = &editor.open_map.studies;
    let report = studies.latest_tactics().filter(|_| editor.settings.bottom_tab == BottomTab::Tactics);
    if let Some((_, routes)) = report.and_then(|report| report.picked.as_ref()) {
        approaches(canvas, routes);
    }
    match &shown.shading.decoration {
        Some(Decoration::SlopeBands) if canvas.view.scale >= NUMBERS_FROM => band_numbers(canvas, shown),
        Some(Decoration::Arrows(flow)) => arrows(canvas, flow),
        Some(decoration) => {
            let figures = decoration.figures(&canvas.view, near);
            canvas.marks(figures.marks);
            labels.extend(figures.labels);
        }
        None => {}
    }
    let advice = studies.latest_advice().filter(|_| editor.settings.bottom_tab == BottomTab::Advice);
    let findings = shown.checked.findings.iter().chain(advice.into_iter().flat_map(|advice| &advice.findings));
    let in_view = findings.filter(|finding| finding.cell.is_some_and(|cell| near.contains(cell)));
    let rings = canvas.view.findings(in_view);
    canvas.marks(rings.marks);
    labels.extend(rings.labels);
    let room = canvas.painter.clip_rect().intersect(canvas.rect(map.grid.area()));
    labels.extend(canvas.view.names(elements(), PixelBox::between(room.min.into(), room.max.into()), &labels));
    canvas.labels(labels);
    if let Some(report) = report {
        front(canvas, report);
    }
    routes(canvas, editor, shown);
    probe(canvas, editor, shown);
    figure(canvas, editor);
    if let Some(cell) = editor.view.pointed {
        canvas.painter.circle(canvas.at(cell.centre()), 6.0, colour(PAPER), Stroke::new(2.5, colour(INK)));
    }
}

fn approaches(canvas: &CanvasPainter, routes: &[Route]) {
    for (index, route) in routes.iter().enumerate() {
        // Side by side, so that they can be told apart where they run together.
        let aside = Vec2::new(1.0, -0.6) * 4.0 * (index as f32 - (routes.len() - 1) as f32 / 2.0);
        let line = route.cells.iter().map(|cell| canvas.at(cell.centre()) + aside).collect();
        canvas.haloed(line, Stroke::new(2.5, colour(palette::of_approach(index))));
    }
}

/// The chokes that would close every way between the two bases that have been picked.
fn front(canvas: &CanvasPainter, TacticsReport { tactics, picked }: &TacticsReport) {
    let Some((players, _)) = picked else { return };
    let divides = tactics.pairs.iter().filter(|pair| pair.players == *players).filter_map(|pair| pair.divide.as_ref());
    for choke in divides.flat_map(|divide| &divide.front.chokes).map(|&index| &tactics.regions.chokes[index]) {
        let radius = (0.6 * choke.line.segment().length() * canvas.view.scale).max(9.0) as f32;
        for (width, ink) in [(4.5, PAPER), (2.0, palette::NO_PASS)] {
            canvas.painter.circle_stroke(
                canvas.at(choke.line.segment().at(0.5)),
                radius,
                Stroke::new(width, colour(ink)),
            );
        }
        canvas.marks(canvas.view.choke(choke, palette::NO_PASS));
        canvas.labels([canvas.view.choke_label(choke, palette::NO_PASS)]);
    }
}

fn pin(canvas: &CanvasPainter, cell: Cell, letter: &str) {
    let at = canvas.at(cell.centre());
    canvas.painter.circle(at, 9.0, colour(INK), Stroke::new(1.5, colour(PAPER)));
    canvas.painter.text(at, Align2::CENTER_CENTER, letter, FontId::proportional(12.0), colour(PAPER));
}

fn cross(canvas: &CanvasPainter, cell: Cell) {
    let at = canvas.at(cell.centre());
    for arm in [Vec2::new(6.0, 6.0), Vec2::new(6.0, -6.0)] {
        canvas.haloed(vec![at - arm, at + arm], Stroke::new(2.5, colour(palette::NO_PASS)));
    }
}

fn grid_lines(canvas: &CanvasPainter) {
    let area = canvas.visible;
    let rect = canvas.rect(canvas.visible);
    let stroke = |index: i32| Stroke::new(1.0, Color32::from_black_alpha(if index % 10 == 0 { 44 } else { 18 }));
    let corner = |x, z| canvas.at(Cell::new(x, z).centre() - 0.5);
    for x in area.columns() {
        canvas.painter.vline(corner(x, 0).x, rect.y_range(), stroke(x));
    }
    for z in area.rows() {
        canvas.painter.hline(rect.x_range(), corner(0, z).y, stroke(z));
    }
}

/// The line that a mirror reflects in, or the point that a turn goes round.
fn axis(canvas: &CanvasPainter, motion: Motion, grid: MapGrid) {
    let stroke = Stroke::new(1.5, theme::SELECTION.gamma_multiply(0.7));
    if !motion.flips() {
        for radius in [2.0, 8.0] {
            canvas.painter.circle_stroke(canvas.at(grid.middle()), radius, stroke);
        }
        return;
    }
    let along = Point::towards(motion.heading(0.0) / 2.0);
    let reach = along * ((grid.middle() + 0.5) / along.abs()).min_element();
    let whole = Segment { start: grid.middle() - reach, end: grid.middle() + reach };
    // Close up, the whole line would be a great many dashes.
    let seen = canvas.visible.corners().map(|corner| whole.nearest_share(corner));
    let margin = f64::from(canvas.visible.width() + canvas.visible.depth()) / whole.length();
    let ends = [seen[0].min(seen[1]) - margin, seen[0].max(seen[1]) + margin]
        .map(|share| canvas.at(whole.at(share.clamp(0.0, 1.0))));
    canvas.painter.extend(Shape::dashed_line(&ends, stroke, 8.0, 6.0));
}

/// A ramp's arrow, a crag's peak or a tile's art has the middle of its cell, and the glyph a corner.
fn glyphs(canvas: &CanvasPainter, ground: &Ground) {
    let glyph = |cell: Cell| {
        let hexagram = ground.cells.get(cell)?.hexagram?;
        let tile = &ground.palette[hexagram];
        let is_aside = tile.is_ramp() || tile.is_crag || ground.palette.art.is_some();
        let (offset, share) = if is_aside { (-0.3, 0.34) } else { (0.0, 0.55) };
        let ink = theme::ink_on(colour(palette::of_meaning(tile))).gamma_multiply(0.5);
        let font = FontId::proportional((share * canvas.view.scale as f32).min(28.0).round());
        let galley = canvas.painter.layout_no_wrap(hexagram.glyph().into(), font, ink);
        Some(Shape::galley(canvas.at(cell.centre() + offset) - galley.size() / 2.0, galley, ink))
    };
    canvas.painter.extend(canvas.visible.cells().filter_map(glyph).collect::<Vec<_>>());
}

/// The chased figure, and what the camera sees.
fn figure(canvas: &CanvasPainter, editor: &EditorContext) {
    let (figure, chase) = (&editor.view.figure, editor.settings.chase);
    let Some(cell) = figure.cell.filter(|_| figure.is_chased && editor.settings.view_mode != ViewMode::Map) else {
        return;
    };
    let behind = f64::from(chase.distance * chase.pitch.to_radians().cos()) / editor.map().grid.tile;
    let eye = cell.centre() - figure.facing() * behind;
    let edge = |side: f64| {
        eye + figure.facing().rotate(Point::towards(side * f64::from(chase.field_of_view) / 2.0)) * 2.0 * behind
    };
    let ink = colour(palette::OUT_OF_REACH);
    let cone = [eye, edge(-1.0), edge(1.0)].map(|corner| canvas.at(corner));
    canvas.painter.add(Shape::convex_polygon(cone.into(), ink.gamma_multiply(0.12), Stroke::new(1.0, ink)));
    canvas.painter.circle_filled(canvas.at(eye), 3.5, ink);
    canvas.painter.circle(canvas.at(cell.centre()), 5.0, ink, Stroke::new(1.5, colour(PAPER)));
}

fn band_numbers(canvas: &CanvasPainter, shown: &Shown) {
    let font = FontId::proportional((0.55 * canvas.view.scale as f32).min(16.0).round());
    let ink = |band: SlopeBand| match band.number() {
        0 => Color32::from_black_alpha(80),
        _ => theme::ink_on(colour(palette::of_band(band))),
    };
    let numbers: Vec<_> = SlopeBand::all()
        .map(|band| canvas.painter.layout_no_wrap(band.number().to_string(), font.clone(), ink(band)))
        .collect();
    let number = |cell: Cell| {
        let galley = numbers[shown.checked.landscape.surface.get(cell)?.band().number()].clone();
        Some(Shape::galley(canvas.at(cell.centre()) - galley.size() / 2.0, galley, Color32::BLACK))
    };
    canvas.painter.extend(canvas.visible.cells().filter_map(number));
}

fn arrows(canvas: &CanvasPainter, flow: &Flow) {
    const SPACING: f64 = 22.0;
    let stride = (SPACING / canvas.view.scale).ceil() as i32;
    let area = canvas.visible;
    let on_stride = |cells: std::ops::Range<i32>| cells.filter(move |index| index % stride == stride / 2);
    for cell in on_stride(area.rows()).flat_map(|z| on_stride(area.columns()).map(move |x| Cell::new(x, z))) {
        if let Some(way) = flow.direction(cell) {
            let along = Vec2::new(way.offset().0 as f32, way.offset().1 as f32).normalized() * 14.0;
            canvas.painter.arrow(canvas.at(cell.centre()) - along / 2.0, along, Stroke::new(1.3, colour(INK)));
        }
    }
}

fn routes(canvas: &CanvasPainter, editor: &EditorContext, shown: &Shown) {
    for (index, traced) in shown.routes.iter().enumerate().rev() {
        // Side by side, so that routes that agree can all be seen.
        let aside = Vec2::splat(2.5 * index as f32);
        let line = traced.way().cells.iter().map(|cell| canvas.at(cell.centre()) + aside).collect();
        canvas.haloed(line, Stroke::new(2.5, colour(traced.colour)));
    }
    for (end, letter) in [(editor.view.route_start, "A"), (editor.view.route_goal, "B")] {
        if let Some(cell) = end {
            pin(canvas, cell, letter);
        }
    }
    let arrivals = shown.routes.iter().filter_map(|traced| Some((traced, traced.result.as_ref().ok()?)));
    canvas.labels(arrivals.zip(1_u8..).filter_map(|((traced, route), row)| {
        let [x, y] = canvas.view.pixel(route.cells.last()?.centre());
        let text = format!("{} {:.1}", traced.name(), route.cost);
        Some(Label::on_plate([x, y + 4.0 + 17.0 * f32::from(row)], text, traced.colour))
    }));
    for stop in shown.routes.iter().filter_map(|traced| traced.result.as_ref().err()) {
        cross(canvas, stop.refused);
    }
}

fn probe(canvas: &CanvasPainter, editor: &EditorContext, shown: &Shown) {
    let view = &editor.view;
    let landscape = &shown.checked.landscape;
    let Some(from) = view.probe.filter(|_| view.overlay.origin.is_some()) else { return };
    if let Some((_, target)) = view.line_of_sight() {
        let is_clear = view.sight.seen(landscape, from, target) == Seen::Visible;
        let line = [from, target].map(|cell| canvas.at(cell.centre()));
        canvas.haloed(line.into(), Stroke::new(2.0, colour(if is_clear { INK } else { palette::NO_PASS })));
        let blocker = view.sight.ray(landscape, from, target).find(|sample| sample.blocks());
        if let Some(sample) = blocker {
            cross(canvas, sample.at.cell());
        }
        pin(canvas, target, "T");
    }
    pin(canvas, from, icons::PROBE);
}
