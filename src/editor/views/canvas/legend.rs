//! The legend. Only its heading catches a click; under the rest the map can be drawn on.

use std::collections::BTreeSet;

use egui::{Align2, FontId, Rect, RichText, Ui, Vec2, vec2};
use hillwright_engine::checks::CheckedMap;
use hillwright_engine::grid;
use hillwright_engine::map::MapLayer;
use hillwright_engine::terrain::Class;
use hillwright_render::colour::Rgb;
use hillwright_render::legend::Sample;
use hillwright_render::overlay::Decoration;
use hillwright_render::{Pattern, Shading, Tint, colour as palette, legend};

use crate::editor::state::{Command, EditorContext, Shown};
use crate::editor::support::study::Identity;
use crate::editor::support::theme::colour;
use crate::editor::support::{CanvasPainter, theme, widgets};
use crate::editor::views::theme::size;

const ROW: f32 = 16.0;
const SAMPLE: f32 = 12.0;
const PADDING: f32 = 7.0;
/// About how much of the canvas it takes, from the left.
pub const WIDTH: f64 = 150.0;

/// What the lines depend on, apart from the map.
#[derive(PartialEq)]
struct Framing {
    overlay_key: Vec<(Tint, String)>,
    area: grid::Rect,
    hidden: BTreeSet<MapLayer>,
    shows_map: bool,
}

#[derive(Default)]
pub struct Legend {
    framing: Option<Framing>,
    subject: Option<(Identity<CheckedMap>, Identity<Shading>)>,
    lines: Vec<(Sample, String)>,
}

impl Legend {
    pub fn show(&mut self, canvas: &CanvasPainter, ui: &Ui, editor: &mut EditorContext) {
        let room = canvas.painter.clip_rect();
        let corner = room.min + Vec2::splat(size::INSET);
        let heading = egui::Area::new(egui::Id::unique("legend"))
            .order(egui::Order::Background)
            .fixed_pos(corner)
            .show(ui.ctx(), |ui| {
                let title = RichText::new(format!("{} Legend", if editor.settings.legend { "▾" } else { "▸" })).small();
                let button = ui
                    .add(egui::Button::new(title).fill(ui.visuals().window_fill).wrap_mode(egui::TextWrapMode::Extend));
                editor.act_if(
                    button.accessible_name("Fold the legend").on_hover_text("What is in view").clicked(),
                    Command::Legend,
                );
            });
        if !editor.settings.legend {
            return;
        }
        self.follow(canvas.visible, editor, room.width() > 520.0);
        let heading = heading.response.rect;
        // With little room, the overlay's own key matters most. The scale bar is below.
        let most = ((room.bottom() - heading.bottom() - 56.0) / ROW) as usize;
        let lines = &self.lines[self.lines.len().saturating_sub(most)..];
        let ink = ui.visuals().text_color();
        let labels: Vec<_> = lines
            .iter()
            .map(|(_, words)| canvas.painter.layout_no_wrap(words.clone(), theme::small_font(), ink))
            .collect();
        let width = labels.iter().map(|label| label.size().x + SAMPLE + 3.0 * PADDING).fold(heading.width(), f32::max);
        let card =
            Rect::from_min_size(corner, vec2(width, heading.height() + ROW * lines.len() as f32 + PADDING / 2.0));
        canvas.painter.rect_filled(card, size::CORNER, ui.visuals().window_fill);
        for (row, ((sample, words), label)) in lines.iter().zip(labels).enumerate() {
            let start = heading.left_bottom() + vec2(PADDING, ROW * row as f32);
            paint_sample(&canvas.painter, *sample, Rect::from_min_size(start + vec2(0.0, 1.0), Vec2::splat(SAMPLE)));
            let place = Rect::from_min_size(start + vec2(SAMPLE + PADDING, 0.0), label.size());
            canvas.painter.galley(place.min, label, ink);
            widgets::announce(ui, place, &format!("Legend: {words}"));
        }
    }

    fn follow(&mut self, area: grid::Rect, editor: &EditorContext, is_wide: bool) {
        let Some(Shown { checked, shading, is_draft, .. }) = &editor.open_map.shown else { return };
        let hidden = &editor.view.hidden;
        // Under an overlay that covers the map, or in a narrow view, the map's own colours are not worth the room.
        let is_comparing = matches!(shading.decoration, Some(Decoration::Changes(_)));
        let shows_map = is_wide && !editor.view.overlay.covers_map && !is_comparing;
        let framing = Some(Framing { overlay_key: shading.legend.clone(), area, hidden: hidden.clone(), shows_map });
        let subject = Some((Identity::of(checked), Identity::of(shading)));
        // It does not follow a stroke, whose frames have no time to spare.
        if self.framing != framing || self.subject != subject && !is_draft {
            (self.framing, self.subject) = (framing, subject);
            self.lines =
                if shows_map { legend::of_map(checked, area, |layer| !hidden.contains(&layer)) } else { Vec::new() };
            self.lines.extend(legend::of_overlay(shading, area));
        }
    }
}

fn paint_sample(painter: &egui::Painter, sample: Sample, rect: Rect) {
    let write = |sign: &str, ink: Rgb| {
        painter.text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(10.0), colour(ink))
    };
    match sample {
        Sample::Patch(fill, sign) => {
            painter.rect_filled(rect, 2.0, colour(fill));
            write(sign, palette::ink_on(fill));
        }
        Sample::Mark(ink, sign) => {
            painter.rect_filled(rect, 2.0, colour(palette::of_class(Class::Ground)));
            write(sign, ink);
        }
        Sample::Tint(Tint { colour: fill, pattern: Pattern::Wash, .. }) => {
            _ = painter.rect_filled(rect, 2.0, colour(fill))
        }
        Sample::Tint(tint) => {
            painter.rect_filled(rect, 0.0, colour(palette::of_class(Class::Ground)));
            let mut dots = egui::Mesh::default();
            for dot in grid::Rect::sized(SAMPLE as i32, SAMPLE as i32)
                .cells()
                .filter(|dot| tint.pattern.covers_pixel(dot.x, dot.z))
            {
                dots.add_colored_rect(
                    Rect::from_min_size(rect.min + vec2(dot.x as f32, dot.z as f32), Vec2::ONE),
                    colour(tint.colour),
                );
            }
            painter.add(dots);
        }
    }
}
