//! The colours that a map's `biome` gives its ground in the 3D view.

use hillwright_engine::grid::Cell;
use hillwright_engine::map::catalog::GroundType;
use hillwright_engine::map::fields::Field;
use hillwright_engine::map::{Map, settings};
use hillwright_engine::terrain::{Class, Dressing, TerrainCell};

use crate::colour::{Rgb, mix};

const DEEP_WATER: Rgb = [44, 92, 122];
const SHALLOWS: Rgb = [104, 138, 132];
const SNOW: Rgb = [222, 226, 234];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Biome {
    grass: [Rgb; 2],
    dry_grass: Rgb,
    soil: Rgb,
    /// Low down, and high up.
    rock: [Rgb; 2],
    /// How much of the grass is dry, from 0 to 1.
    drought: f32,
    /// In world units.
    snow_line: f32,
}

impl Biome {
    const MEADOW: Self = Self {
        grass: [[78, 128, 66], [110, 150, 76]],
        dry_grass: [146, 136, 88],
        soil: [84, 68, 48],
        rock: [[112, 106, 98], [168, 166, 160]],
        drought: 0.2,
        snow_line: f32::MAX,
    };

    /// A colour that the map does not give is a likeness of its ground type, and not the game's own figure.
    pub fn of(map: &Map) -> Self {
        let Some(given) = map.source.root().get(settings::BIOME.key) else { return Self::MEADOW };
        let ground_type = map.catalog.ground_types.get(&settings::GROUND_TYPE.normalized_text(given));
        let usual = ground_type.map_or(Self::MEADOW, |&GroundType { grass, drought, snow_line }| Self {
            grass,
            drought,
            snow_line: snow_line.unwrap_or(f32::MAX),
            ..Self::MEADOW
        });
        let colour = |field: Field, usual: Rgb| {
            let shares = given.get(field.key).and_then(|node| node.numbers::<3>());
            shares.map_or(usual, |shares| shares.map(|share| (255.0 * share) as u8))
        };
        Self {
            grass: [colour(settings::GRASS, usual.grass[0]), colour(settings::OTHER_GRASS, usual.grass[1])],
            dry_grass: colour(settings::DRY_GRASS, usual.dry_grass),
            soil: colour(settings::SOIL, usual.soil),
            rock: [colour(settings::LOW_ROCK, usual.rock[0]), colour(settings::HIGH_ROCK, usual.rock[1])],
            ..usual
        }
    }

    /// `steepness` is rise over run.
    pub(crate) fn colour(&self, at: Cell, cell: TerrainCell, steepness: f32) -> Rgb {
        let track = mix(self.soil, [206, 186, 146], 0.62);
        let grass = || {
            let green = mix(self.grass[0], self.grass[1], patches(at, 0.11));
            mix(green, self.dry_grass, self.drought + 0.7 * (patches(at.offset(91, 57), 0.037) - 0.5))
        };
        let cover = match (cell.class, cell.dressing) {
            (Class::Water, _) => return mix(SHALLOWS, DEEP_WATER, 0.45 + 0.4 * cell.in_water.cells()),
            (Class::Ford, _) => return mix(SHALLOWS, track, 0.3),
            (Class::Ground | Class::Crown, Dressing::Road) => return track,
            (Class::Ramp, _) => return mix(grass(), track, 0.6),
            (Class::Mountain, _) => mix(grass(), self.rock[0], 0.7),
            (Class::Rim, _) => mix(grass(), self.rock[0], 0.8 * steepness),
            (Class::Wood, _) => mix(self.grass[0], self.soil, 0.45),
            (_, Dressing::Farmland) => mix(self.dry_grass, self.soil, 0.15 + 0.2 * (at.z % 2) as f32),
            (_, Dressing::Scrub) => mix(grass(), self.soil, 0.25),
            _ => mix(grass(), track, 0.5 * (1.2 + cell.in_water.cells())),
        };
        let rock = mix(self.rock[0], self.rock[1], cell.height / 24.0 + 0.4 * patches(at, 0.4));
        let snow = (cell.height - self.snow_line) / 5.0 + patches(at, 0.2) - 0.6 * steepness;
        mix(mix(cover, rock, 2.2 * (steepness - 0.45)), SNOW, snow)
    }
}

/// Soft blotches, from 0 to 1. `frequency` is in radians to a cell.
fn patches(at: Cell, frequency: f32) -> f32 {
    let [x, z] = [at.x, at.z].map(|cells| cells as f32 * frequency);
    0.5 + 0.25 * ((x + 1.9 * (0.73 * z).sin()).sin() + (1.17 * z + 1.7 * (0.61 * x).sin()).sin())
}
