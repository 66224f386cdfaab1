//! Says, before the first stroke on a hill's body, what becoming a mask will change.

use std::sync::Arc;

use egui::{RichText, Ui};
use hillwright_engine::grid::OnMap;
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, kinds};
use hillwright_engine::terrain::RaisedHill;
use hillwright_engine::terrain::hill::{Comparison, Family, MaskFit};
use hillwright_engine::words::counted;

use crate::editor::state::EditorContext;
use crate::editor::support::Job;

/// Room for four lines is always kept, so that the cells below never shift under a stroke.
const HEIGHT: f32 = 54.0;
/// A change of more than this share is shown as a warning.
const NOTABLE: f64 = 0.2;

#[derive(Default)]
pub struct MaskForecast {
    hill: Option<Arc<RaisedHill>>,
    fitting: Option<Job<Option<MaskFit>>>,
    fit: Option<MaskFit>,
}

impl MaskForecast {
    pub fn show(&mut self, ui: &mut Ui, editor: &EditorContext, path: &JsonPath, paints_body: bool) {
        self.follow(ui, editor, path);
        let is_mask = self.hill.as_ref().is_some_and(|hill| hill.body.size.family == Family::Mask);
        let text = match &self.fit {
            _ if !paints_body => RichText::new("Entrances within five cells of one another make one ramp.").weak(),
            _ if is_mask => RichText::new("This hill is a mask: its body is exactly the cells painted.").weak(),
            Some(fit) => {
                let stands = |element: &&Element| [kinds::spawn::KIND, kinds::building::KIND].contains(&element.kind);
                let standing = editor.map().elements.iter().filter(stands);
                let on_rim = standing.filter(|element| fit.closed.contains(element.centre.cell())).count();
                let text = RichText::new(describe(fit, on_rim));
                if is_notable(fit) || on_rim > 0 { text.color(ui.visuals().warn_fg_color) } else { text.weak() }
            }
            None => RichText::new("A stroke makes this hill a mask.").weak(),
        };
        let (room, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), egui::Sense::hover());
        ui.new_child(egui::UiBuilder::new().max_rect(room)).label(text.small()).on_hover_text(
            "The game builds a mask by other rules. The hill keeps its size, place and height, and gets the \
             \"crown\" and further entrances that come closest to its top and ramps.",
        );
    }

    fn follow(&mut self, ui: &Ui, editor: &EditorContext, path: &JsonPath) {
        if let Some(fit) = Job::finished(&mut self.fitting) {
            self.fit = fit.ok().flatten();
        }
        let built = editor.map().element(path).and_then(|element| editor.open_map.built_hill(element.get()?));
        let is_new = |hill: &&Arc<RaisedHill>| self.hill.as_ref().is_none_or(|old| !Arc::ptr_eq(old, hill));
        if let Some(hill) = built.filter(is_new).cloned() {
            let grid = editor.map().grid;
            let fitted = hill.clone();
            self.fitting = (hill.body.size.family != Family::Mask)
                .then(|| Job::start(ui.ctx(), move |_| fitted.mask_fit(grid).cloned()));
            self.hill = Some(hill);
            self.fit = None;
        }
    }
}

fn is_notable(fit: &MaskFit) -> bool {
    let mut measures = fit.ramp_widths.iter().chain([&fit.crown_cells]);
    !fit.entrances.is_empty() || measures.any(|compared| compared.change().abs() > NOTABLE)
}

fn describe(fit: &MaskFit, on_rim: usize) -> String {
    let change = |Comparison { before, after }: Comparison| format!("{before:.0}\u{a0}→\u{a0}{after:.0}");
    let most_changed = fit.ramp_widths.iter().max_by(|a, b| a.change().abs().total_cmp(&b.change().abs()));
    let ramps = match (most_changed, fit.ramp_widths.len()) {
        (None, _) => String::new(),
        (Some(&only), 1) => format!(", ramp {} wide", change(only)),
        (Some(&worst), _) => format!(", worst ramp {} wide", change(worst)),
    };
    let added = match fit.entrances.len() {
        0 => String::new(),
        count => format!(", which splits into lanes with {}", counted(count, "more entrance")),
    };
    let stranded = match on_rim {
        0 => String::new(),
        1 => ", a troop or building on the rim".to_owned(),
        count => format!(", {count} troops or buildings on the rim"),
    };
    format!("A stroke makes it a mask: crown {} cells{ramps}{added}{stranded}.", change(fit.crown_cells))
}
