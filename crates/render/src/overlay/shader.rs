//! Working an overlay out, and the ways of tinting that several share.

use std::sync::Arc;

use hillwright_engine::analysis::{Analysis, Regions};
use hillwright_engine::comparison::Comparison;
use hillwright_engine::grid::{Cell, DirtyRegion, Grid, Layer, Rect, Spans};
use hillwright_engine::movement::{Flow, Movement};

use super::OverlayChoice;
use crate::Pattern;
use crate::colour::{self, Rgb};
use crate::labels::Figures;
use crate::marks::View;

/// What an overlay lays over one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tint {
    pub colour: Rgb,
    pub strength: u8,
    /// So that colour is not the only signal.
    pub pattern: Pattern,
}

impl Tint {
    pub(crate) const CLEAR: Self = Self::wash([0; 3], 0);
    pub(super) const OUT_OF_REACH: Self = Self::patterned(Pattern::Rising, colour::OUT_OF_REACH, 170);
    pub(super) const BLOCKED: Self = Self::wash([46, 40, 58], 170);
    pub(super) const TOO_STEEP: Self = Self::patterned(Pattern::Falling, colour::ENTRANCE, 210);

    pub const fn wash(colour: Rgb, strength: u8) -> Self {
        Self::patterned(Pattern::Wash, colour, strength)
    }

    pub const fn patterned(pattern: Pattern, colour: Rgb, strength: u8) -> Self {
        Self { colour, strength, pattern }
    }
}

/// What a view draws on the tints where it has room.
pub enum Decoration {
    SlopeBands,
    Arrows(Arc<Flow>),
    Changes(Arc<Comparison>),
    Chokes { regions: Arc<Regions>, has_graph: bool },
}

impl Decoration {
    /// Those of its figures in `area` that are drawn at any scale.
    pub fn figures(&self, view: &View, area: Rect) -> Figures {
        match self {
            Self::Chokes { regions, has_graph } => view.regions(regions, *has_graph, area),
            Self::Changes(comparison) => view.changes(comparison, area),
            Self::SlopeBands | Self::Arrows(_) => Default::default(),
        }
    }
}

type Costs = Box<dyn Fn(Cell) -> Option<f64> + Send + Sync>;

/// An overlay worked out for one map and profile.
pub struct Shading {
    pub tints: Layer<Tint>,
    /// What the tints mean.
    pub legend: Vec<(Tint, String)>,
    pub decoration: Option<Decoration>,
    costs: Option<Costs>,
}

impl Shading {
    pub fn new(choice: OverlayChoice, analysis: &Analysis) -> Self {
        let area = analysis.movement().landscape.area();
        Self::over(Layer::filled(area, Tint::CLEAR), area.into(), choice, analysis)
    }

    /// What has changed, in place of an overlay.
    pub fn of_changes(comparison: Arc<Comparison>) -> Self {
        let area = comparison.new.grid.area();
        let mut tints = Layer::filled(area, Tint::CLEAR);
        let grounds = [
            (&comparison.opened, Tint::wash([0, 190, 255], 210), "opened"),
            (&comparison.closed, Tint::patterned(Pattern::Rising, [236, 60, 20], 255), "closed"),
        ];
        tints.repaint(&area.into(), |area| {
            let mut tints = Grid::filled(area, Tint::CLEAR);
            for (cells, tint, _) in grounds {
                cells.draw(&mut tints, |own, ()| *own = tint);
            }
            tints
        });
        let legend = grounds.map(|(_, tint, meaning)| (tint, meaning.to_owned())).into();
        Self { tints, legend, decoration: Some(Decoration::Changes(comparison)), costs: None }
    }

    /// The same overlay on another version of the map, which was `before`.
    pub fn after(&self, choice: OverlayChoice, before: &Movement, analysis: &Analysis) -> Self {
        match choice.is_local().then(|| analysis.movement().differences(before)).flatten() {
            Some(stale) => Self::over(self.tints.clone(), stale, choice, analysis),
            None => Self::new(choice, analysis),
        }
    }

    fn over(tints: Layer<Tint>, stale: DirtyRegion, choice: OverlayChoice, analysis: &Analysis) -> Self {
        let shading = Self { tints, legend: Vec::new(), decoration: None, costs: None };
        let mut shader = Shader { analysis, movement: analysis.movement(), choice, shading, stale };
        (choice.overlay.shade)(&mut shader);
        shader.shading
    }

    /// The cost that a cell is tinted by, if it is.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.costs.as_ref()?(cell)
    }
}

/// What an overlay reads, and the shading that it fills in.
pub(super) struct Shader<'a> {
    pub analysis: &'a Analysis,
    pub movement: &'a Movement,
    pub choice: OverlayChoice,
    pub shading: Shading,
    stale: DirtyRegion,
}

impl Shader<'_> {
    pub fn tint_each(&mut self, tint: impl Fn(Cell) -> Tint + Sync) {
        self.shading.tints.repaint(&self.stale, |area| Grid::from_fn(area, &tint));
    }

    pub fn tint_spans<T: Copy + PartialEq + Send + Sync>(&mut self, spans: &Spans<T>, tint: impl Fn(T) -> Tint + Sync) {
        self.shading.tints.repaint(&self.stale, |area| {
            let mut tints = Grid::filled(area, Tint::CLEAR);
            spans.draw(&mut tints, |own, value| *own = tint(value));
            tints
        });
    }

    /// Adds a line to the legend.
    pub fn explain(&mut self, tint: Tint, meaning: impl Into<String>) {
        self.shading.legend.push((tint, meaning.into()));
    }

    /// Tints by whether the unit can get there. `closed` is for open ground that this unit cannot stand on.
    pub fn tint_by_footing(&mut self, in_field: Tint, closed: Tint, blocked: Tint) {
        let Movement { landscape, islands, .. } = self.movement;
        let tints_in = |area: Rect| {
            let terrain = &landscape.terrain.cells;
            let mut tints = terrain.cut(area, blocked, |cell| if cell.class.is_walkable() { closed } else { blocked });
            landscape.obstacles.blocked.draw(&mut tints, |tint, _| *tint = blocked);
            for span in islands.spans(area) {
                let open = if islands.is_in_field(span.value) { in_field } else { Tint::OUT_OF_REACH };
                tints.update(span.bounds(), |cell, tint| {
                    *tint = if self.movement.is_too_steep_to_climb(cell) { Tint::TOO_STEEP } else { open };
                });
            }
            tints
        };
        self.shading.tints.repaint(&self.stale, tints_in);
    }

    /// Tints in a few steps, whose edges read as lines of equal travel time.
    pub fn tint_by_cost(&mut self, cost: impl Fn(Cell) -> Option<f64> + Send + Sync + 'static) {
        const STEPS: usize = 16;
        let movement = self.movement;
        // Never so low that the legend's whole numbers repeat.
        let dearest = movement.landscape.area().cells().filter_map(&cost).fold(4.0, f64::max);
        let steps: [Tint; STEPS] =
            std::array::from_fn(|step| Tint::wash(colour::of_cost(0.85 * step as f64 / (STEPS - 1) as f64), 165));
        self.tint_each(|cell| match cost(cell) {
            Some(cost) => steps[((cost / dearest * STEPS as f64) as usize).min(STEPS - 1)],
            None if movement.can_stand(cell) => Tint::OUT_OF_REACH,
            None => Tint::CLEAR,
        });
        for step in (3..STEPS).step_by(4) {
            self.explain(steps[step], format!("cost up to {:.0}", dearest * (step + 1) as f64 / STEPS as f64));
        }
        self.explain(Tint::OUT_OF_REACH, "no way");
        self.shading.costs = Some(Box::new(cost));
    }
}
