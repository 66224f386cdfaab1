//! The rings round loose ends.

use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::grid::Point;

use crate::colour::PAPER;
use crate::labels::{Figures, Label};
use crate::marks::{Mark, View, with_alpha};
use crate::{colour, crowds};

impl View {
    /// A circle round an error, a triangle round a warning, a small diamond round advice. A crowd takes the ring of
    /// its worst.
    pub fn findings<'a>(&self, findings: impl Iterator<Item = &'a Finding>) -> Figures {
        /// In pixels.
        const CROWDED_WITHIN: f64 = 22.0;
        let placed = findings.filter_map(|finding| Some((finding.cell?.centre(), finding.severity)));
        let mut figures = Figures::default();
        for crowd in crowds::gather(placed, CROWDED_WITHIN / self.scale, |_, _| true) {
            let Some(&(centre, severity)) = crowd.members.iter().min_by_key(|(_, severity)| *severity) else {
                continue;
            };
            let radius = (0.9 * self.scale).clamp(8.0, 26.0);
            let corners = match severity {
                Severity::Error => self.polygon(centre, radius, 28),
                Severity::Warning => self.polygon(centre, 1.3 * radius, 3),
                Severity::Advice => self.polygon(centre, 0.9 * radius, 4),
            };
            let colour = colour::of_severity(severity);
            figures.marks.push(Mark::hollow(corners.clone(), with_alpha(PAPER, 230), 4.5));
            figures.marks.push(Mark::hollow(corners, with_alpha(colour, 255), 2.2));
            if crowd.members.len() > 1 {
                let at = self.pixel(centre + Point::new(radius + 3.0, -radius) / self.scale);
                figures.labels.push(Label::on_plate(at, crowd.members.len().to_string(), colour));
            }
        }
        figures
    }
}
