//! The colours of the map, shared by the picture, the legend, the mesh and the exports.

use glam::Vec3;
use hillwright_engine::checks::Severity;
use hillwright_engine::grid::Cell;
use hillwright_engine::ground::{Grade, Level, Tile};
use hillwright_engine::landscape::{Landscape, SlopeBand};
use hillwright_engine::map::{Flag, Player, PropLook, ZoneLook};
use hillwright_engine::terrain::{Class, Dressing, TerrainCell};

/// sRGB.
pub type Rgb = [u8; 3];

pub const INK: Rgb = [38, 34, 32];
pub const PAPER: Rgb = [252, 250, 244];
pub const ROAD: Rgb = [250, 242, 216];
pub const SHORE: Rgb = [66, 124, 170];
pub const ENTRANCE: Rgb = [214, 72, 10];
pub const SELECTION: Rgb = [0, 110, 255];
const TILE_RAMP: Rgb = [232, 200, 132];
pub const EARTH: Rgb = [122, 88, 60];
pub const LIP: Rgb = [248, 240, 214];
pub const OUT_OF_REACH: Rgb = [196, 40, 128];
pub const NO_PASS: Rgb = [206, 52, 44];
pub const FARMLAND: Rgb = [222, 212, 156];
const UNDEAD: Rgb = [104, 52, 156];
const SCRUB: Rgb = [176, 194, 146];
const UPLAND: Rgb = [222, 216, 172];
const SNOW: Rgb = [244, 244, 246];

/// Pale, so that chokes and marks stand out on them, and none like water.
pub const REGIONS: [Rgb; 8] = [
    [246, 232, 170],
    [206, 178, 228],
    [150, 216, 190],
    [246, 176, 150],
    [200, 224, 130],
    [244, 170, 204],
    [226, 226, 226],
    [240, 196, 100],
];

pub fn of_class(class: Class) -> Rgb {
    match class {
        Class::Ground => [198, 211, 168],
        Class::Rim => [186, 164, 128],
        Class::Crown => [226, 226, 186],
        Class::Ramp => [226, 210, 162],
        Class::Mountain => [168, 162, 156],
        Class::Water => [136, 184, 216],
        Class::Bridge => [176, 138, 98],
        Class::Wood => [122, 164, 116],
        Class::Ford => [190, 220, 226],
    }
}

pub fn of_terrain(cell: TerrainCell) -> Rgb {
    match (cell.class, cell.dressing) {
        (Class::Ground | Class::Crown, Dressing::Road) => ROAD,
        (Class::Ground, Dressing::Farmland) => FARMLAND,
        (Class::Ground, Dressing::Scrub) => SCRUB,
        (Class::Ground, _) => mix(of_class(Class::Ground), UPLAND, cell.height / 10.0),
        (Class::Mountain, _) => mix(of_class(Class::Mountain), SNOW, (cell.height - 4.0) / 22.0),
        (class, _) => of_class(class),
    }
}

/// Unless its palette gives it a colour, a ramp is amber and a plateau pale.
pub fn of_meaning(tile: &Tile) -> Rgb {
    match tile {
        Tile { has_own_colour: true, .. } => tile.colour,
        Tile { ramp: Some(_), .. } => TILE_RAMP,
        _ => mix(tile.colour, PAPER, if tile.level > Level(0) { 0.4 } else { 0.0 }),
    }
}

pub fn of_flag(flag: Flag) -> Rgb {
    match flag {
        Flag::NoPass => NO_PASS,
        Flag::NoPassHuman => [30, 70, 190],
    }
}

/// A cell's hexagram, and how fully it covers the terrain: it lets a hill, a wood, a road or water show through.
pub fn of_tile(landscape: &Landscape, cell: Cell) -> Option<(Rgb, f32)> {
    let ground = landscape.ground.cells[cell];
    let terrain = landscape.terrain.cells[cell];
    let tile = landscape.ground.tile(cell)?;
    let colour = match ground.grade {
        Grade::Dead | Grade::Ambiguous => mix(of_meaning(tile), NO_PASS, 0.45),
        Grade::Ramp { .. } | Grade::Flat(_) => of_meaning(tile),
    };
    let is_bare = matches!(terrain.class, Class::Ground | Class::Crown) && terrain.dressing != Dressing::Road;
    let faint = if tile.is_variety() { 0.2 } else { 0.55 };
    Some((colour, if is_bare { 1.0 } else { faint }))
}

pub fn of_prop(look: PropLook) -> Rgb {
    match look {
        PropLook::Tree => [44, 100, 60],
        PropLook::Plant => [124, 168, 92],
        PropLook::Stone => [134, 132, 130],
        PropLook::Timber => [136, 98, 62],
        PropLook::Cloth => [236, 222, 186],
        PropLook::Fire => [238, 124, 36],
        PropLook::Shrine => UNDEAD,
        PropLook::Gold => [232, 186, 40],
    }
}

pub fn of_zone(look: ZoneLook) -> Rgb {
    match look {
        ZoneLook::Plain => INK,
        ZoneLook::Undead => UNDEAD,
        ZoneLook::Wildlife => [28, 110, 84],
        ZoneLook::Rockfall => [176, 64, 24],
    }
}

/// Chosen to stay apart for the common kinds of colour blindness.
pub fn of_player(player: Option<Player>) -> Rgb {
    const PLAYERS: [Rgb; 8] = [
        [26, 104, 214],
        [204, 48, 36],
        [250, 204, 40],
        [122, 44, 140],
        [16, 168, 160],
        [240, 130, 190],
        [244, 130, 20],
        [70, 60, 56],
    ];
    player.map_or([236, 234, 226], |Player(number)| PLAYERS[(number as usize - 1) % PLAYERS.len()])
}

pub fn of_route(index: usize) -> Rgb {
    const ROUTES: [Rgb; 5] = [[30, 96, 230], [226, 70, 30], [150, 50, 200], [0, 140, 130], [90, 90, 90]];
    ROUTES[index % ROUTES.len()]
}

/// None is a player's, so that an approach is not taken for one player's route.
pub fn of_approach(index: usize) -> Rgb {
    const APPROACHES: [Rgb; 4] = [[20, 20, 24], [0, 110, 60], [150, 20, 110], [130, 84, 20]];
    APPROACHES[index % APPROACHES.len()]
}

pub fn of_severity(severity: Severity) -> Rgb {
    match severity {
        Severity::Error => [228, 44, 44],
        Severity::Warning => [240, 150, 10],
        Severity::Advice => [40, 120, 220],
    }
}

/// Steeper is darker, so that the order shows without hue.
pub fn of_band(band: SlopeBand) -> Rgb {
    let steepness = (band.number() as f64 / (SlopeBand::COUNT - 1) as f64).powf(0.8);
    colorous::INFERNO.eval_continuous(1.0 - 0.9 * steepness).into_array()
}

/// As WCAG measures it: from 1, for none, to 21.
pub fn contrast(one: Rgb, other: Rgb) -> f32 {
    let luminance = |colour: Rgb| Vec3::from(colour.map(linear_light)).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05;
    let ratio = luminance(one) / luminance(other);
    ratio.max(ratio.recip())
}

/// Black or white, whichever shows better on a fill.
pub fn ink_on(fill: Rgb) -> Rgb {
    if contrast(fill, [0; 3]) > contrast(fill, [255; 3]) { [0; 3] } else { [255; 3] }
}

/// From 0 to 1.
pub fn linear_light(srgb: u8) -> f32 {
    let share = f32::from(srgb) / 255.0;
    if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
}

/// From cheap, at 0, to dear.
pub fn of_cost(share: f64) -> Rgb {
    colorous::VIRIDIS.eval_continuous(1.0 - share).into_array()
}

#[inline]
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    [0, 1, 2].map(|channel| {
        (f32::from(from[channel]) + (f32::from(to[channel]) - f32::from(from[channel])) * share + 0.5) as u8
    })
}
