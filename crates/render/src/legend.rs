//! What the map's colours and marks mean, for the part that is in view.

use std::collections::BTreeMap;

use hillwright_engine::checks::{CheckedMap, Severity};
use hillwright_engine::grid::{Cell, OnMap, Rect};
use hillwright_engine::ground::{Grade, GroundCell, Level};
use hillwright_engine::map::{BuildingLook, Flag, MapLayer, PropLook, Symbol, ZoneLook};
use hillwright_engine::terrain::{Class, Dressing, TerrainCell};
use strum::VariantArray;

use crate::colour::Rgb;
use crate::{Pattern, Shading, Tint, colour};

/// What a line of the legend shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    /// A colour of the map, with a character on it unless that is empty.
    Patch(Rgb, &'static str),
    Tint(Tint),
    /// A character in a colour, on paper.
    Mark(Rgb, &'static str),
}

/// In the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Terrain(usize),
    Road,
    Farmland,
    Scrub,
    Plateau,
    Pit,
    TileRamp,
    BrokenRamp,
    Crag,
    Cliff,
    NoPass,
    NoPassHuman,
    LightTroop,
    HeavyTroop,
    Base,
    Building,
    Wall,
    Gate,
    Tree,
    Prop,
    UndeadZone,
    Wildlife,
    Finding(Severity),
}

/// A wide view is sampled, so a speck of a few cells may be missed.
fn sampled(area: Rect) -> impl Iterator<Item = Cell> {
    const MOST_ACROSS: i32 = 160;
    let stride = (area.width().max(area.depth()) / MOST_ACROSS + 1) as usize;
    area.rows().step_by(stride).flat_map(move |z| area.columns().step_by(stride).map(move |x| Cell::new(x, z)))
}

/// The lines for the map itself.
pub fn of_map(checked: &CheckedMap, area: Rect, is_shown: impl Fn(MapLayer) -> bool) -> Vec<(Sample, String)> {
    let landscape = &checked.landscape;
    let area = area.intersection(landscape.area());
    let mut found: BTreeMap<Meaning, Rgb> = BTreeMap::new();
    let mut note = |meaning: Meaning, colour: Rgb| _ = found.entry(meaning).or_insert(colour);
    let mut last = None;
    for cell in sampled(area) {
        let (terrain, ground) = (landscape.terrain.cells[cell], landscape.ground.cells[cell]);
        let has_cliff = !landscape.surface[cell].cliffs().is_empty();
        if last.replace((terrain.class, terrain.dressing, ground, has_cliff)) == last {
            continue;
        }
        let (meaning, layer) = of_terrain(terrain);
        if is_shown(layer) && meaning != Meaning::Terrain(Class::Ground as usize) {
            note(meaning, colour::of_terrain(TerrainCell { height: 0.0, ..terrain }));
        }
        if is_shown(MapLayer::Ground) {
            let tile = colour::of_tile(landscape, cell).map_or(colour::PAPER, |(colour, _)| colour);
            let meanings = [
                of_tile(ground),
                has_cliff.then_some(Meaning::Cliff),
                ground.flags.no_pass.then_some(Meaning::NoPass),
                ground.flags.no_pass_human.then_some(Meaning::NoPassHuman),
            ];
            meanings.into_iter().flatten().for_each(|meaning| note(meaning, tile));
        }
    }
    let map = checked.map();
    for element in
        map.elements.iter().filter(|element| is_shown(element.kind.layer) && area.contains(element.centre.cell()))
    {
        for (meaning, own) in element.data.symbols(map.grid).into_iter().filter_map(of_symbol) {
            note(meaning, own.unwrap_or(colour::of_player(element.player)));
        }
    }
    for finding in checked.findings.iter().filter(|finding| finding.cell.is_some_and(|cell| area.contains(cell))) {
        note(Meaning::Finding(finding.severity), colour::of_severity(finding.severity));
    }
    found
        .into_iter()
        .map(|(meaning, colour)| line(meaning, colour))
        .map(|(sample, name)| (sample, name.to_owned()))
        .collect()
}

/// The lines for an overlay. A wash may stand for a whole range of them, so only patterns are looked for.
pub fn of_overlay(shading: &Shading, area: Rect) -> Vec<(Sample, String)> {
    let is_in_view =
        |tint: Tint| tint.pattern == Pattern::Wash || sampled(area).any(|cell| shading.tints.get(cell) == Some(tint));
    shading
        .legend
        .iter()
        .filter(|(tint, _)| is_in_view(*tint))
        .map(|(tint, words)| (Sample::Tint(*tint), words.clone()))
        .collect()
}

fn of_terrain(cell: TerrainCell) -> (Meaning, MapLayer) {
    let plain = Meaning::Terrain(cell.class as usize);
    match (cell.class, cell.dressing) {
        (Class::Ground | Class::Crown, Dressing::Road) => (Meaning::Road, MapLayer::Roads),
        (Class::Ground, Dressing::Farmland) => (Meaning::Farmland, MapLayer::Terrain),
        (Class::Ground, Dressing::Scrub) => (Meaning::Scrub, MapLayer::Terrain),
        (Class::Water | Class::Ford | Class::Bridge, _) => (plain, MapLayer::Water),
        (Class::Wood, _) => (plain, MapLayer::Woods),
        _ => (plain, MapLayer::Terrain),
    }
}

fn of_tile(ground: GroundCell) -> Option<Meaning> {
    match ground.grade {
        _ if ground.is_crag => Some(Meaning::Crag),
        Grade::Ramp { .. } => Some(Meaning::TileRamp),
        Grade::Dead | Grade::Ambiguous => Some(Meaning::BrokenRamp),
        Grade::Flat(Level(1..)) => Some(Meaning::Plateau),
        Grade::Flat(Level(..=-1)) => Some(Meaning::Pit),
        Grade::Flat(Level(0)) => None,
    }
}

/// With its colour, unless that is its owner's.
fn of_symbol(symbol: Symbol) -> Option<(Meaning, Option<Rgb>)> {
    Some(match symbol {
        Symbol::Troop { is_heavy: false } => (Meaning::LightTroop, None),
        Symbol::Troop { is_heavy: true } => (Meaning::HeavyTroop, None),
        Symbol::Building { look: BuildingLook::Base, .. } => (Meaning::Base, None),
        Symbol::Building { .. } => (Meaning::Building, None),
        Symbol::Wall(_) => (Meaning::Wall, None),
        Symbol::Gate(_) => (Meaning::Gate, None),
        Symbol::Prop { look: look @ (PropLook::Tree | PropLook::Plant), .. } => {
            (Meaning::Tree, Some(colour::of_prop(look)))
        }
        Symbol::Prop { look, .. } => (Meaning::Prop, Some(colour::of_prop(look))),
        Symbol::Zone { look: look @ ZoneLook::Undead, .. } => (Meaning::UndeadZone, Some(colour::of_zone(look))),
        Symbol::Zone { look: look @ ZoneLook::Wildlife, .. } => (Meaning::Wildlife, Some(colour::of_zone(look))),
        _ => return None,
    })
}

fn line(meaning: Meaning, colour: Rgb) -> (Sample, &'static str) {
    let patch = |sign| Sample::Patch(colour, sign);
    let mark = |sign| Sample::Mark(colour, sign);
    let flag = |flag, pattern| Sample::Tint(Tint { colour: colour::of_flag(flag), strength: 200, pattern });
    match meaning {
        Meaning::Terrain(class) => (patch(""), Class::VARIANTS[class].name()),
        Meaning::Road => (patch(""), "road"),
        Meaning::Farmland => (patch(""), "farmland"),
        Meaning::Scrub => (patch(""), "scrub"),
        Meaning::Plateau => (patch(""), "plateau"),
        Meaning::Pit => (patch(""), "pit"),
        Meaning::TileRamp => (patch("↑"), "ramp, rising"),
        Meaning::BrokenRamp => (patch("×"), "broken ramp"),
        Meaning::Crag => (patch("^"), "crag"),
        Meaning::Cliff => (Sample::Mark(colour::EARTH, "□"), "cliff"),
        Meaning::NoPass => (flag(Flag::NoPass, Pattern::Mesh), "no pass"),
        Meaning::NoPassHuman => (flag(Flag::NoPassHuman, Pattern::Upright), "no pass on foot"),
        Meaning::LightTroop => (mark("●"), "light troop"),
        Meaning::HeavyTroop => (mark("◆"), "heavy troop"),
        Meaning::Base => (patch("▲"), "barracks"),
        Meaning::Building => (mark("■"), "building"),
        Meaning::Wall => (mark("▬"), "wall"),
        Meaning::Gate => (patch("|"), "gate"),
        Meaning::Tree => (mark("●"), "tree"),
        Meaning::Prop => (mark("■"), "prop"),
        Meaning::UndeadZone => (mark("○"), "undead zone"),
        Meaning::Wildlife => (mark("○"), "wildlife"),
        Meaning::Finding(Severity::Error) => (mark("○"), "error"),
        Meaning::Finding(Severity::Warning) => (mark("△"), "warning"),
        Meaning::Finding(Severity::Advice) => (mark("◇"), "advice"),
    }
}
