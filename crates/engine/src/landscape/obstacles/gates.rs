//! Gates as the game builds them, and the gaps that it leaves in walls. Both go by the posts that each player holds.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Owned, cells_of};
use crate::grid::{Cell, CellSet, Direction, OnMap, Point, Rect};
use crate::map::kinds::gate::WallGate;
use crate::map::text::JsonPath;
use crate::map::{Block, BlockKind, Element, Extent, Map, Player, post_number};

/// A gate at the start of a match.
#[derive(Clone)]
pub struct BuiltGate {
    pub path: JsonPath,
    pub owner: Option<Player>,
    pub written: WallGate,
    /// The same, unless the game has turned it.
    pub built: WallGate,
    /// Whether its owner's walls meet it on both axes, so that no rule says which way it ends up.
    pub wavers: bool,
    /// The cells that it reopens: a line of five at most.
    pub slot: CellSet,
    /// The open cells of that line which it blocks while it is shut.
    pub leaf: CellSet,
}

impl BuiltGate {
    /// A gate that has been turned leaves its old footprint behind as its body.
    pub fn block(&self) -> Block {
        Block { body: (self.built != self.written).then(|| self.written.block().footprint), ..self.built.block() }
    }

    pub(super) fn hang_leaf(&mut self, is_open: impl Fn(Cell) -> bool) {
        const HALF_LENGTH: f64 = 1.9999;
        let is_in_leaf = |&cell: &Cell| self.built.offset(cell.centre()).y.abs() < HALF_LENGTH && is_open(cell);
        self.leaf = self.built.passage(2).cells().filter(is_in_leaf).collect();
    }
}

/// The posts of each player, counted in posts.
struct HeldPosts(BTreeMap<Player, CellSet>);

impl HeldPosts {
    fn of<'a>(blocks: impl Iterator<Item = &'a Owned>, map: Rect) -> Self {
        let mut by_player: BTreeMap<Player, Vec<Rect>> = BTreeMap::new();
        for &(block, owner) in blocks {
            if let Some(owner) = owner {
                by_player.entry(owner).or_default().push(block.posts);
            }
        }
        let near_map = Rect::sized(map.width() / 2, map.depth() / 2).grown(4);
        Self(by_player.into_iter().map(|(player, posts)| (player, cells_of(posts.into_iter(), near_map))).collect())
    }

    /// Whether the owner holds a post next to this one, on the axis of `way`.
    fn has_neighbour(&self, owner: Option<Player>, post: Cell, way: Direction) -> bool {
        let held = owner.and_then(|owner| self.0.get(&owner));
        held.is_some_and(|held| held.contains(post.step(way)) || held.contains(post.step(way.opposite())))
    }
}

/// The blocks of the map's structures, with each gate as the game turns it, and those gates.
pub(super) fn with_gates_turned(map: &Map) -> (Vec<Owned>, Vec<BuiltGate>) {
    let area = map.grid.area();
    let mut blocks: Vec<Owned> = Vec::new();
    for element in &map.elements {
        blocks.extend(element.data.blocks(map.grid).into_iter().map(|block| (block, element.player)));
    }
    let all_posts = HeldPosts::of(blocks.iter(), area);
    blocks.retain(|(block, _)| block.kind != BlockKind::Gate && block.is_on(area));
    let other_posts = HeldPosts::of(blocks.iter(), area);

    let build = |(element, &written): (&Element, &WallGate)| {
        let post = post_number(written.centre);
        let owner = element.player;
        BuiltGate {
            path: element.path.clone(),
            owner,
            written,
            built: if all_posts.has_neighbour(owner, post, written.across()) { written.turned() } else { written },
            wavers: [written.run, written.across()].into_iter().all(|way| other_posts.has_neighbour(owner, post, way)),
            slot: CellSet::default(),
            leaf: CellSet::default(),
        }
    };
    let gates: Vec<BuiltGate> = map.all().map(build).collect();
    blocks.extend(gates.iter().map(|gate| (gate.block(), gate.owner)).filter(|(block, _)| block.is_on(area)));
    (blocks, gates)
}

/// A slot's cells are reopened unless another structure's footprint touches them.
pub(super) fn open_slots(gates: &mut [BuiltGate], blocks: &[Owned], area: Rect) {
    let others = blocks.iter().filter(|(block, _)| block.kind != BlockKind::Gate);
    let under_others = cells_of(others.map(|(block, _)| block.footprint.touched()), area);
    let mut gates_on: HashMap<Cell, usize> = HashMap::new();
    for cell in gates.iter().flat_map(|gate| gate.block().footprint.touched().cells()) {
        *gates_on.entry(cell).or_default() += 1;
    }
    let mut posts = HashSet::new();
    // Of several gates on one post only the first has a slot.
    for gate in gates.iter_mut().filter(|gate| posts.insert(post_number(gate.built.centre))) {
        let own = gate.block().footprint.touched();
        let is_free = |&cell: &Cell| {
            let other_gates = gates_on.get(&cell).unwrap_or(&0) - usize::from(own.contains(cell));
            other_gates == 0 && !under_others.contains(cell)
        };
        gate.slot = gate.built.passage(2).intersection(area).cells().filter(is_free).collect();
    }
}

/// The boxes round each post that is missing between two of one player's. What no footprint touches there is reopened.
pub(super) fn gaps(blocks: &[Owned], area: Rect) -> CellSet {
    let posts = HeldPosts::of(blocks.iter(), area);
    let built_on = cells_of(blocks.iter().map(|(block, _)| block.footprint.covered()), area.grown(4));
    let mut boxes = Vec::new();
    for (&player, held) in &posts.0 {
        for post in held.grown().erased(held).cells() {
            let is_between = |way: Direction| held.contains(post.step(way)) && held.contains(post.step(way.opposite()));
            let centre = post.centre() * 2.0;
            if (is_between(Direction::East) || is_between(Direction::South)) && !built_on.contains(centre.cell()) {
                let half_side = |way| if posts.has_neighbour(Some(player), post, way) { 2.0 } else { 1.0 };
                let half_size = Point::new(half_side(Direction::South), half_side(Direction::East));
                boxes.push(Extent { centre, half_size }.touched());
            }
        }
    }
    cells_of(boxes.into_iter(), area)
}
