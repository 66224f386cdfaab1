use serde::Deserialize;

use super::{Hexagram, Palette, TileFamily};
use crate::grid::{Cell, CellSet, Span, Spans};

/// A recipe for varied ground.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub name: String,
    pub families: Vec<String>,
    /// The share of cells that it paints: less than 1 makes a sprinkle.
    #[serde(default = "every_cell")]
    pub cover: f64,
}

fn every_cell() -> f64 {
    1.0
}

impl Mix {
    pub(super) fn of(family: &TileFamily) -> Self {
        Self { name: family.name.clone(), families: vec![family.name.clone()], cover: every_cell() }
    }

    /// For each of its families, those that are no level, ramp or crag.
    fn choices(&self, palette: &Palette) -> Vec<Vec<Hexagram>> {
        let of_family = |name: &String| {
            let members = palette
                .families
                .iter()
                .filter(|family| family.name.eq_ignore_ascii_case(name))
                .flat_map(|family| &family.hexagrams);
            members.copied().filter(|&hexagram| !palette[hexagram].shapes_ground()).collect()
        };
        self.families.iter().map(of_family).collect()
    }

    /// Why it cannot lay what it lists, if it cannot.
    pub(super) fn fault(&self, palette: &Palette) -> Option<String> {
        match self.choices(palette).iter().position(Vec::is_empty).map(|index| &self.families[index]) {
            Some(name) if palette.families.iter().any(|family| family.name.eq_ignore_ascii_case(name)) => {
                Some(format!("\"{name}\" has only levels, ramps and crags, which a mix never lays"))
            }
            Some(name) => Some(format!("there is no family \"{name}\"")),
            None if self.families.is_empty() => Some("a mix needs a family".into()),
            None => (!(0.0..=1.0).contains(&self.cover)).then(|| "\"cover\" is a share, from 0 to 1".into()),
        }
    }

    /// What it lays on `cells`, sparing the levels, ramps and crags in `present`. A cell's luck depends only on the seed
    /// and on the cell that `draws_for` it, so a stroke does not flicker as it grows.
    pub fn lay(
        &self,
        palette: &Palette,
        cells: &CellSet,
        present: &Spans<u8>,
        seed: u64,
        draws_for: impl Fn(Cell) -> Cell,
    ) -> Spans<Hexagram> {
        let choices = self.choices(palette);
        let shapes_ground = |hexagram: Hexagram| palette[hexagram].shapes_ground();
        let lot = |cell: Cell| {
            let Cell { x, z } = draws_for(cell);
            let place = (x as u64) << 32 | u64::from(z as u32);
            let mut random = fastrand::Rng::with_seed(seed ^ fastrand::Rng::with_seed(place).u64(..));
            let spared = present.get(cell).and_then(Hexagram::new).is_some_and(shapes_ground);
            let family = random.choice(&choices).filter(|_| !spared && random.f64() < self.cover)?;
            Some(Span::of(cell, *random.choice(family)?))
        };
        Spans::<Hexagram>::make_room(cells.count());
        cells.cells().filter_map(lot).collect()
    }
}
