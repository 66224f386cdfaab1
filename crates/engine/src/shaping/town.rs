//! A ring of walls that is closed by construction.

use crate::grid::{MapGrid, Point, Segment};
use crate::map::kinds::building;
use crate::map::kinds::gate::WallGate;
use crate::map::{Map, Player, Snippet, post_at};
use crate::shaping::{gate, roads, wall, walls};

/// In cells: so far, a gate is clear of the corner's tower and of a gate in the next side.
const FROM_CORNER: f64 = 8.0;
const SHORTEST_SIDE: f64 = 2.0 * FROM_CORNER;
/// In cells. Roads that cross closer together share a gate.
const BETWEEN_GATES: f64 = 12.0;
/// In cells, at most.
const BETWEEN_TOWERS: f64 = 36.0;

/// The walls, towers and gates of a ring between two opposite corners. It has a gate wherever a road crosses it, and
/// with no road, one in each of the two sides that face the middle of the map.
pub fn walled_town(map: &Map, corners: [Point; 2], player: Option<Player>) -> Vec<Snippet> {
    let sides = sides(corners, map.grid);
    let mut gates: Vec<Vec<WallGate>> = sides.iter().map(|&side| gates_in(side, roads::crossings(map, side))).collect();
    if gates.iter().all(Vec::is_empty) {
        let mut facing = [0, 1, 2, 3];
        let from_middle = |side: &usize| sides[*side].at(0.5).distance(map.grid.middle());
        facing.sort_by(|a, b| from_middle(a).total_cmp(&from_middle(b)));
        for side in [facing[0], facing[1]] {
            gates[side] = gates_in(sides[side], vec![sides[side].at(0.5)]);
        }
    }
    let mut town = Vec::new();
    for (side, gates) in sides.into_iter().zip(gates) {
        let cut = |parts: Vec<Segment>, &gate: &WallGate| {
            parts.into_iter().flat_map(|part| walls::beside_gate(part, gate)).collect()
        };
        town.extend(gates.iter().fold(vec![side], cut).into_iter().map(|part| wall::new(part, player, map.grid)));
        let count = (side.length() / BETWEEN_TOWERS).ceil();
        let posts = (0..count as u32).map(|step| post_at(side.at(f64::from(step) / count)));
        let is_clear = |post: &Point| {
            *post == side.start || gates.iter().all(|gate| gate.centre.distance(*post) > walls::FROM_CORNER)
        };
        town.extend(posts.filter(is_clear).map(|post| building::new(building::TOWER, post, player, map.grid)));
        town.extend(gates.into_iter().map(|gate| gate::new(gate, player, map.grid)));
    }
    town
}

/// Clockwise from the north, on even cells, and clear of the map's edge so that a gate there leads somewhere.
fn sides([one, other]: [Point; 2], grid: MapGrid) -> [Segment; 4] {
    let first = Point::splat(4.0);
    let last = ((grid.area().last().centre() / 2.0).floor() * 2.0 - 4.0).max(first + SHORTEST_SIDE);
    let low = post_at(one.min(other)).clamp(first, last - SHORTEST_SIDE);
    let high = post_at(one.max(other)).clamp(low + SHORTEST_SIDE, last);
    let corners = [low, high.with_y(low.y), high, low.with_y(high.y), low];
    [0, 1, 2, 3].map(|side| Segment { start: corners[side], end: corners[side + 1] })
}

fn gates_in(side: Segment, wanted: Vec<Point>) -> Vec<WallGate> {
    let along = |point: Point| (point.distance(side.start) / 2.0).round() * 2.0;
    let mut places: Vec<f64> =
        wanted.into_iter().map(|point| along(point).clamp(FROM_CORNER, side.length() - FROM_CORNER)).collect();
    places.sort_by(f64::total_cmp);
    places.dedup_by(|next, last| *next - *last < BETWEEN_GATES);
    places.into_iter().map(|along| WallGate::along(side.start + side.direction() * along, side.direction())).collect()
}
