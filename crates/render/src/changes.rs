//! How a comparison of two versions is drawn, over the new one. Shapes tell the fates apart as well as colours do.

use hillwright_engine::comparison::{Comparison, Fate};
use hillwright_engine::grid::{OnMap, Rect, Segment};

use crate::colour::Rgb;
use crate::labels;
use crate::labels::{Figures, Label};
use crate::marks::{View, with_alpha};

pub fn colour_of(fate: Fate) -> Rgb {
    match fate {
        Fate::Added => [0, 110, 190],
        Fate::Removed => [196, 40, 20],
        Fate::Changed => [110, 60, 170],
    }
}

pub fn sign_of(fate: Fate) -> &'static str {
    match fate {
        Fate::Added => "+",
        Fate::Removed => "−",
        Fate::Changed => "~",
    }
}

impl View {
    /// A sign on each element in `area` that differs, and a line from where a moved one was.
    pub fn changes(&self, comparison: &Comparison, area: Rect) -> Figures {
        /// More could not be told apart.
        const MOST_DRAWN: usize = 2000;
        let mut marks = Vec::new();
        let mut labels = Vec::new();
        let placed =
            comparison.differences.iter().filter_map(|difference| Some((difference, comparison.element(difference)?)));
        for (difference, element) in placed.filter(|(_, element)| area.contains(element.centre.cell())).take(MOST_DRAWN)
        {
            let plate = colour_of(difference.fate());
            let before = difference.old.as_ref().and_then(|path| comparison.old.element(path));
            if let Some(before) = before.filter(|before| before.centre != element.centre) {
                marks.extend(self.arrow(
                    Segment { start: before.centre, end: element.centre },
                    2.0,
                    with_alpha(plate, 255),
                ));
            }
            let [x, y] = self.pixel(element.centre);
            labels.push(Label::on_plate([x + 10.0, y - 10.0], sign_of(difference.fate()).into(), plate));
        }
        Figures { marks, labels: labels::apart(labels) }
    }
}
