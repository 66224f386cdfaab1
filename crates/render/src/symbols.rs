//! The marks that stand for each element.

use hillwright_engine::grid::{MapGrid, Point, Rect, Segment};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::{BuildingLook, Element, Frame, MapLayer, PropLook, Symbol, ZoneLook};
use hillwright_engine::terrain::Class;

use super::colour::{self, INK, PAPER, Rgb};
use super::marks::{CLEAR, Mark, View, with_alpha};
use crate::crowds;
use crate::labels::{Figures, Label};

/// In pixels to a cell. Below this, outlines would drown what they go round.
const OUTLINED_FROM: f64 = 2.0;
/// Below this, troops in formation would run into one another.
const TROOPS_APART_FROM: f64 = 1.6;

impl View {
    /// From the bottom up.
    pub fn elements<'a>(&self, elements: impl Iterator<Item = &'a Element>, grid: MapGrid) -> Figures {
        let mut symbols: Vec<(&Element, Symbol)> = Vec::new();
        for element in elements {
            symbols.extend(element.data.symbols(grid).into_iter().map(|symbol| (element, symbol)));
        }
        let labels = if self.scale < TROOPS_APART_FROM { self.muster(&mut symbols) } else { Vec::new() };
        symbols.sort_by_key(|(_, symbol)| match symbol {
            Symbol::Zone { .. } | Symbol::Marker => 0,
            Symbol::Prop { .. } | Symbol::Ford | Symbol::Raft => 1,
            Symbol::Wall(_) => 2,
            Symbol::Building { .. } | Symbol::Gate(_) => 3,
            Symbol::Rockfall(_) | Symbol::Patrol(_) => 4,
            Symbol::Troop { .. } => 5,
        });
        let marks = |(element, symbol): (&Element, Symbol)| {
            let owner = colour::of_player(element.player);
            let mut marks = self.symbol(symbol, element.centre, owner);
            // The catalog's colour fills the figure, and the owner's then goes round it.
            if let Some((fill, figure)) = element.data.colour().zip(marks.last_mut()) {
                figure.fill = with_alpha(fill, u8::MAX);
                if element.player.is_some() {
                    (figure.outline, figure.outline_width) = (with_alpha(owner, u8::MAX), 2.0);
                }
            }
            marks
        };
        Figures { marks: symbols.into_iter().flat_map(marks).collect(), labels }
    }

    /// Takes each crowd of one player's troops out of `symbols`, and gives a count for it.
    fn muster(&self, symbols: &mut Vec<(&Element, Symbol)>) -> Vec<Label> {
        /// In pixels.
        const CROWDED_WITHIN: f64 = 24.0;
        const LEAST_CROWD: usize = 3;
        let troops = symbols.extract_if(.., |(_, symbol)| matches!(symbol, Symbol::Troop { .. }));
        let troops = troops.map(|troop| (troop.0.centre, troop));
        let mut counts = Vec::new();
        for crowd in
            crowds::gather(troops, CROWDED_WITHIN / self.scale, |(one, _), (other, _)| one.player == other.player)
        {
            if crowd.members.len() < LEAST_CROWD {
                symbols.extend(crowd.members.into_iter().map(|(_, troop)| troop));
            } else {
                let (_, (first, _)) = crowd.members[0];
                counts.push(Label::on_plate(
                    self.pixel(crowd.middle()),
                    crowd.members.len().to_string(),
                    colour::of_player(first.player),
                ));
            }
        }
        counts
    }

    /// What the game adds by itself: the barracks of shrines and veins, and each raft's way between its landings.
    pub fn additions(&self, landscape: &Landscape, is_shown: impl Fn(MapLayer) -> bool) -> Vec<Mark> {
        let mut marks = Vec::new();
        let undead = colour::of_zone(ZoneLook::Undead);
        for site in landscape.obstacles.sites().iter().filter(|site| is_shown(site.layer)) {
            let cells = self.cells(site.barracks.block(landscape.map.grid).cells());
            marks.push(Mark { fill: with_alpha(undead, 90), ..Mark::hollow(cells, with_alpha(undead, 230), 1.0) });
        }
        for &[start, end] in landscape.ferries.iter().flatten().filter(|_| is_shown(MapLayer::Water)) {
            marks.push(Mark::wash(self.strip(Segment { start, end }, 1.5), with_alpha(INK, 200)));
            marks.extend(
                [start, end].map(|landing| Mark::solid(self.polygon(landing, self.dot_radius(), 4), colour::EARTH)),
            );
        }
        marks
    }

    fn dot_radius(&self) -> f64 {
        (0.5 * self.scale).clamp(2.6, 14.0)
    }

    fn cells(&self, cells: Rect) -> Vec<[f32; 2]> {
        self.rectangle(
            Frame { centre: cells.centre(), half_size: cells.corners()[1] - cells.centre(), turn: Point::X },
            0.0,
        )
    }

    fn symbol(&self, symbol: Symbol, centre: Point, owner: Rgb) -> Vec<Mark> {
        let thin_outline = if self.scale < OUTLINED_FROM { CLEAR } else { with_alpha(INK, 200) };
        match symbol {
            Symbol::Troop { is_heavy: true } => {
                vec![Mark::solid(self.polygon(centre, 1.3 * self.dot_radius(), 4), owner)]
            }
            Symbol::Troop { is_heavy: false } => vec![Mark::solid(self.polygon(centre, self.dot_radius(), 12), owner)],
            Symbol::Building { frame, yard, look } => self.building(frame, yard, look, owner),
            Symbol::Gate(frame) => {
                let way_through = Frame { half_size: Point::new(0.5, 2.5), ..frame };
                let posts = Frame { half_size: frame.half_size + 1.0, ..frame };
                vec![
                    Mark::solid(self.rectangle(posts, 4.0), owner),
                    Mark::solid(self.rectangle(way_through, 3.0), PAPER),
                ]
            }
            Symbol::Wall(frame) => vec![Mark {
                outline: thin_outline,
                ..Mark::solid(self.rectangle(frame, 2.0), colour::mix(owner, INK, 0.35))
            }],
            Symbol::Prop { frame, look } => {
                let radius = (frame.half_size.max_element() * self.scale).max(1.3);
                let figure = match look {
                    PropLook::Tree | PropLook::Plant => self.polygon(centre, radius, 10),
                    PropLook::Fire => self.polygon(centre, 1.2 * radius, 3),
                    PropLook::Stone | PropLook::Timber | PropLook::Cloth | PropLook::Shrine | PropLook::Gold => {
                        self.rectangle(frame, 2.4)
                    }
                };
                vec![Mark { outline: thin_outline, ..Mark::solid(figure, colour::of_prop(look)) }]
            }
            Symbol::Ford => {
                vec![Mark::solid(self.polygon(centre, 1.2 * self.dot_radius(), 6), colour::of_class(Class::Ford))]
            }
            Symbol::Raft => {
                let deck = Frame { centre, half_size: Point::new(1.6, 1.2), turn: Point::X };
                vec![Mark::solid(self.rectangle(deck, 7.0), colour::of_class(Class::Bridge))]
            }
            Symbol::Rockfall(fall) => self.arrow(fall, 3.0, with_alpha(colour::of_zone(ZoneLook::Rockfall), 230)),
            Symbol::Patrol(leg) => self.arrow(leg, 1.5, with_alpha(colour::mix(owner, INK, 0.25), 210)),
            Symbol::Zone { centre, radius, look } => self.zone(centre, radius, look),
            // There are a great many, and from afar they would only be dust.
            Symbol::Marker if self.scale < OUTLINED_FROM => Vec::new(),
            Symbol::Marker => {
                vec![Mark::wash(self.polygon(centre, (0.3 * self.scale).clamp(1.1, 5.0), 4), with_alpha(INK, 105))]
            }
        }
    }

    fn building(&self, frame: Frame, yard: Rect, look: BuildingLook, owner: Rgb) -> Vec<Mark> {
        let is_base = look == BuildingLook::Base;
        let mut marks = Vec::from_iter((!yard.is_empty()).then(|| Mark::wash(self.cells(yard), with_alpha(INK, 45))));
        let fill = if look == BuildingLook::Field { colour::mix(colour::FARMLAND, owner, 0.22) } else { owner };
        let body = Mark::solid(self.rectangle(frame, if is_base { 9.0 } else { 3.2 }), fill);
        marks.push(if is_base || self.scale >= OUTLINED_FROM { body } else { Mark { outline_width: 0.4, ..body } });
        if is_base {
            marks.push(Mark::solid(
                self.polygon(frame.centre, (0.5 * frame.half_size.x * self.scale).max(3.0), 3),
                PAPER,
            ));
        }
        marks
    }

    /// A ring, with a figure in its middle that tells the kinds apart without their colours.
    fn zone(&self, centre: Point, radius: f64, look: ZoneLook) -> Vec<Mark> {
        let colour = colour::of_zone(look);
        let ring = self.polygon(centre, radius * self.scale, 48);
        let sides = match look {
            ZoneLook::Plain if radius < 6.0 || self.scale < OUTLINED_FROM => return Vec::new(),
            ZoneLook::Plain => return vec![Mark::hollow(ring, with_alpha(colour, 60), 1.0)],
            ZoneLook::Undead => 5,
            ZoneLook::Wildlife => 16,
            ZoneLook::Rockfall => 3,
        };
        vec![
            Mark { fill: with_alpha(colour, 14), ..Mark::hollow(ring, with_alpha(colour, 120), 1.0) },
            Mark::hollow(self.polygon(centre, 1.2 * self.dot_radius(), sides), with_alpha(colour, 230), 1.6),
        ]
    }

    pub(super) fn arrow(&self, line: Segment, width: f64, fill: [u8; 4]) -> Vec<Mark> {
        let back = -line.direction() * ((4.0 + 2.5 * width) / self.scale);
        let head = [line.end, line.end + back + back.perp() / 2.0, line.end + back - back.perp() / 2.0];
        vec![Mark::wash(self.strip(line, width), fill), Mark::wash(head.map(|corner| self.pixel(corner)).into(), fill)]
    }
}
