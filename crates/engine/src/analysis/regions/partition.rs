//! From lines to the regions that they leave, keeping only the lines that part two.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::hub::Hub;
use crate::analysis::regions::Terraces;
use crate::analysis::{Choke, ChokeKind, Region, Regions};
use crate::grid::{Cell, CellSet, OnMap, Point, Span, Spans};
use crate::ground::Level;

/// The fewest cells that are a region, and not a nook.
const SMALLEST_REGION: usize = 36;

/// The ground that the chokes leave, in pieces.
struct Pieces {
    pieces: Vec<Spans<Level>>,
    sizes: Vec<usize>,
    numbers: Spans<usize>,
}

/// What a choke touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    Piece(usize),
    Choke(usize),
}

pub(super) fn settle(terraces: &Terraces, mut chokes: Vec<Choke>) -> Regions {
    let hub = terraces.hub;
    chokes.sort_by_cached_key(|choke| {
        (choke.kind.clone(), Reverse(choke.width), Reverse(hub.distance(choke.line.segment().at(0.5))))
    });
    loop {
        let lines: Spans<usize> = chokes
            .iter()
            .enumerate()
            .flat_map(|(index, choke)| choke.cells.iter().map(move |span| span.with(index)))
            .collect();
        let pieces = Pieces::of(terraces.flats.erased(&lines.filter_map(|_| Some(()))));
        let mut scraps = Vec::new();
        for choke in &mut chokes {
            let (sides, others) = pieces.sides_among(pieces.contacts(terraces, choke, &lines), &choke.kind);
            choke.regions = sides;
            scraps.push(others);
        }
        let needless = needless(&chokes, scraps);
        if needless.is_empty() {
            return pieces.into_regions(terraces, chokes);
        }
        chokes = chokes
            .into_iter()
            .enumerate()
            .filter(|(index, _)| !needless.contains(index))
            .map(|(_, choke)| choke)
            .collect();
    }
}

/// The chokes that part no two regions, or only lie against another that parts the same. `scraps` is all else that each
/// touches. Of two lines with only a nook between them one must stay, so no two are given that touch the same thing.
fn needless(chokes: &[Choke], scraps: Vec<BTreeSet<Contact>>) -> BTreeSet<usize> {
    let mut needless = BTreeSet::new();
    let mut disturbed = BTreeSet::new();
    for (index, (choke, mut scraps)) in chokes.iter().zip(scraps).enumerate() {
        let is_twin = |contact: &Contact| matches!(*contact, Contact::Choke(other) if other > index && chokes[other].regions == choke.regions);
        scraps.insert(Contact::Choke(index));
        if (choke.regions.len() < 2 || scraps.iter().any(is_twin)) && disturbed.is_disjoint(&scraps) {
            disturbed.extend(scraps);
            needless.insert(index);
        }
    }
    needless
}

impl Pieces {
    fn of(ground: Spans<Level>) -> Self {
        let pieces: Vec<_> = ground.pieces().collect();
        Self { sizes: pieces.iter().map(Spans::count).collect(), numbers: numbered(&pieces), pieces }
    }

    fn contacts(&self, terraces: &Terraces, choke: &Choke, lines: &Spans<usize>) -> BTreeSet<Contact> {
        let mut contacts = BTreeSet::new();
        for cell in choke.cells.cells() {
            contacts.extend(lines.get(cell).map(Contact::Choke));
            for beside in cell.sides().into_iter().filter(|&beside| terraces.movement.can_step(cell, beside)) {
                contacts.extend(self.numbers.get(beside).map(Contact::Piece).or(lines.get(beside).map(Contact::Choke)));
                // Nothing can take a ramp's place, so it looks past a line that lies at its foot.
                if choke.kind == ChokeKind::Ramp && lines.contains(beside) {
                    let beyond = beside.sides().into_iter().filter(|&next| terraces.movement.can_step(beside, next));
                    contacts.extend(beyond.filter_map(|next| self.numbers.get(next)).map(Contact::Piece));
                }
            }
        }
        contacts
    }

    /// The pieces that are large enough to be one side of such a choke, and the other contacts.
    fn sides_among(&self, mut contacts: BTreeSet<Contact>, kind: &ChokeKind) -> (Vec<usize>, BTreeSet<Contact>) {
        let smallest = match kind {
            ChokeKind::Narrows | ChokeKind::Bridge => SMALLEST_REGION,
            // More than the cells inside a gate that leads nowhere.
            ChokeKind::Entrance | ChokeKind::Gate(_) => 6,
            ChokeKind::Ramp => 1,
        };
        let side = |contact: &Contact| match *contact {
            Contact::Piece(piece) if self.sizes[piece] >= smallest => Some(piece),
            Contact::Piece(_) | Contact::Choke(_) => None,
        };
        let sides = contacts.iter().filter_map(side).collect();
        contacts.retain(|contact| side(contact).is_none());
        (sides, contacts)
    }

    /// Each ramp that leads nowhere, by the piece that it leads from.
    fn dead_ends(&self, terraces: &Terraces, chokes: &[Choke]) -> HashMap<usize, Vec<Cell>> {
        let mut dead_ends: HashMap<usize, Vec<Cell>> = HashMap::new();
        for ramp in terraces.ramps.erased(&chokes.iter().map(|choke| choke.cells.clone()).collect()).pieces() {
            let feet =
                |cell: Cell| cell.sides().into_iter().filter(move |&foot| terraces.movement.can_step(foot, cell));
            if let Some(piece) = ramp.cells().flat_map(feet).find_map(|foot| self.numbers.get(foot)) {
                dead_ends.entry(piece).or_default().extend(ramp.cells());
            }
        }
        dead_ends
    }

    fn into_regions(self, terraces: &Terraces, mut chokes: Vec<Choke>) -> Regions {
        let hub = terraces.hub;
        let dead_ends = self.dead_ends(terraces, &chokes);
        let sides: BTreeSet<usize> = chokes.iter().flat_map(|choke| choke.regions.iter().copied()).collect();
        let smallest = SMALLEST_REGION.min(self.sizes.iter().copied().max().unwrap_or(0));
        let counts = |(number, piece): &(usize, &Spans<Level>)| {
            self.sizes[*number] >= smallest || sides.contains(number) || piece.iter().any(|span| span.value != Level(0))
        };
        let region = |(number, piece): (usize, &Spans<Level>)| {
            let ramps = dead_ends.get(&number).into_iter().flatten().map(|&cell| Span::of(cell, ()));
            let cells: CellSet = piece.iter().map(|span| span.with(())).chain(ramps).collect();
            let is_at_edge = !terraces.movement.landscape.area().grown(-1).covers(cells.bounds());
            (number, Region { centre: centre_of(&cells, hub), cells, is_at_edge })
        };
        let mut regions: Vec<(usize, Region)> = self.pieces.iter().enumerate().filter(counts).map(region).collect();
        regions.sort_by_key(|(number, region)| (Reverse(self.sizes[*number]), hub.distance(region.centre.centre())));
        let ids: HashMap<usize, usize> = regions.iter().map(|(number, _)| *number).zip(0..).collect();
        for choke in &mut chokes {
            choke.regions = choke.regions.iter().map(|number| ids[number]).collect();
            choke.regions.sort_unstable();
        }
        chokes.sort_by_cached_key(|choke| (choke.regions.clone(), choke.width));
        let regions: Vec<Region> = regions.into_iter().map(|(_, region)| region).collect();
        Regions { ids: numbered(regions.iter().map(|region| &region.cells)), regions, chokes }
    }
}

fn numbered<'a, T: Copy + PartialEq + 'a>(sets: impl IntoIterator<Item = &'a Spans<T>>) -> Spans<usize> {
    sets.into_iter().enumerate().flat_map(|(number, set)| set.iter().map(move |span| span.with(number))).collect()
}

fn centre_of(cells: &CellSet, hub: Hub) -> Cell {
    let moments = cells.iter().map(|span| span.bounds().centre() * span.bounds().area() as f64);
    let centre = moments.sum::<Point>() / cells.count() as f64;
    let nearest =
        cells.iter().flat_map(|span| [centre.floor(), centre.ceil()].map(|near| span.bounds().nearest(near.cell())));
    let rank = |cell: &Cell| ((1e6 * cell.centre().distance(centre)).round() as u64, hub.distance(cell.centre()));
    nearest.min_by_key(rank).unwrap_or_default()
}
