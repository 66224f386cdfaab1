//! Fitting gates into walls. The game opens a gate only if its wall leaves a gap for it.

use crate::grid::{Point, Segment};
use crate::map::fields::{END, START};
use crate::map::kinds::gate::WallGate;
use crate::map::kinds::wall::{self, Wall};
use crate::map::text::{Change, Edit};
use crate::map::{Element, Map, Snippet, post_at};
use crate::shaping::roads::Passage;
use crate::shaping::{ID, roads};

/// In cells from a gate's post: where a wall should end. The gate covers it to there, and leaves no gap.
const JAMB: f64 = 4.0;
/// The same for a slanted wall, which leaves the gate's side sooner.
const SLANTED_JAMB: f64 = 2.5;
/// In cells: room for a jamb and one more post.
pub(super) const FROM_CORNER: f64 = JAMB + 2.0;

/// The wall that is close to a point, and the gate that would fit into it there.
pub fn gate_near(map: &Map, at: Point) -> Option<(&Element, WallGate)> {
    const CLOSE_BY: f64 = 4.5;
    let distance = |wall: &Wall| wall.line().distance(at);
    let near = map.all::<Wall>().filter(|(_, wall)| distance(wall) <= CLOSE_BY && wall.line().length() > 0.0);
    let (element, wall) = near.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;
    let line = wall.line();
    // On the line even beyond its end, so that a gate can go into a gap that is there already.
    let along = (at - line.start).dot(line.direction());
    // But clear of a corner, where the other wall would plug it.
    let is_corner = |end: Point| {
        let is_across = |other: Segment| other.direction().perp_dot(line.direction()).abs() > 0.3;
        map.all::<Wall>().any(|(_, other)| other.line().distance(end) <= 2.0 && is_across(other.line()))
    };
    let least = if is_corner(line.start) { FROM_CORNER } else { f64::MIN };
    let most = if is_corner(line.end) { line.length() - FROM_CORNER } else { f64::MAX };
    let along = if least <= most { along.clamp(least, most) } else { line.length() / 2.0 };
    let on_line = line.start + line.direction() * along;
    let centre = if wall.is_slanted() { on_line.round() } else { post_at(on_line) };
    Some((element, WallGate::along(centre, line.direction())))
}

/// What cuts the walls that run on under these gates.
pub fn cuts(map: &Map, gates: &[WallGate]) -> Vec<Change> {
    let mut plan = WallPlan::of(map);
    gates.iter().for_each(|&gate| plan.cut(gate));
    plan.changes()
}

/// What takes the gaps in the walls along when gates move, each from its first place to its second.
pub fn gaps_moved(map: &Map, moves: &[[WallGate; 2]]) -> Vec<Change> {
    if moves.iter().all(|[from, to]| from == to) {
        return Vec::new();
    }
    let mut plan = WallPlan::of(map);
    for &[from, _] in moves {
        plan.close(from);
    }
    for &[_, to] in moves {
        plan.cut(to);
    }
    plan.changes()
}

/// Puts a gate somewhere else, with its gap.
pub fn gate_moved(map: &Map, element: &Element, to: WallGate) -> Vec<Change> {
    let Some(&from) = element.get() else { return Vec::new() };
    let mut snippet = Snippet::of(map, element);
    to.write(&mut snippet, map.grid);
    let roads = roads::following(map, &Vec::from_iter((from != to).then(|| [from, to].map(Passage::through))), &[]);
    [vec![Change::Set(element.path.clone(), snippet.json)], gaps_moved(map, &[[from, to]]), roads].concat()
}

/// Deletes a gate, and closes the gap that it leaves in its wall.
pub fn close_gate(map: &Map, element: &Element) -> Option<Edit> {
    let gate: WallGate = *element.get()?;
    let mut plan = WallPlan::of(map);
    let mut changes = vec![Change::Remove(element.path.clone())];
    if plan.close(gate) {
        changes.extend(plan.changes());
    } else {
        let [start, end] = [-1.0, 1.0].map(|side| {
            plan.jamb(gate, side).map_or(post_at(gate.centre) + gate.run.vector() * side * JAMB, |(_, line)| line.start)
        });
        let patch = wall::new(Segment { start, end }, element.player, map.grid);
        changes.push(Change::Append(patch.list, patch.json));
    }
    Some(Edit::new(format!("Wall up {}", element.name), changes))
}

/// A map's walls while gaps are cut and closed in them.
struct WallPlan<'a> {
    map: &'a Map,
    /// Each with the wall that it is built like.
    lines: Vec<(&'a Element, Segment)>,
}

impl<'a> WallPlan<'a> {
    fn of(map: &'a Map) -> Self {
        Self { map, lines: map.all::<Wall>().map(|(element, wall)| (element, wall.line())).collect() }
    }

    fn cut(&mut self, gate: WallGate) {
        let parts = |&(element, line)| beside_gate(line, gate).into_iter().map(move |part| (element, part));
        self.lines = self.lines.iter().flat_map(parts).collect();
    }

    /// The line that ends nearest on one side of a gate, by its index, and turned to lead away from the gate.
    fn jamb(&self, gate: WallGate, side: f64) -> Option<(usize, Segment)> {
        let both_ways = |(index, &(_, line)): (usize, &(_, Segment))| [(index, line), (index, line.reversed())];
        let along = |point: Point| side * gate.offset(point).x;
        let fits = |(_, line): &(usize, Segment)| {
            (0.0..=JAMB + 2.5).contains(&along(line.start))
                && gate.offset(line.start).y.abs() <= 3.0
                && along(line.end) - along(line.start) >= 0.7 * line.length()
        };
        let jambs = self.lines.iter().enumerate().flat_map(both_ways).filter(fits);
        jambs.min_by(|(_, a), (_, b)| along(a.start).total_cmp(&along(b.start)))
    }

    /// Returns whether the gate stood in a gap, with a wall on both sides.
    fn close(&mut self, gate: WallGate) -> bool {
        let Some(((one, before), (other, after))) = self.jamb(gate, -1.0).zip(self.jamb(gate, 1.0)) else {
            return false;
        };
        let whole = Segment { start: before.end, end: after.end };
        let is_straight = whole.distance(before.start).max(whole.distance(after.start)) < 0.1;
        if one != other && is_straight && self.are_alike(self.lines[one].0, self.lines[other].0) {
            self.lines[one].1 = whole;
            self.lines.remove(other);
        } else {
            self.lines.push((self.lines[one].0, Segment { start: before.start, end: after.start }));
        }
        true
    }

    /// Whether two walls differ only in their ends and ids.
    fn are_alike(&self, one: &Element, other: &Element) -> bool {
        let rest = |element: &Element| {
            let mut snippet = Snippet::of(self.map, element);
            for field in [START, END, ID] {
                snippet.remove(field);
            }
            snippet.json
        };
        rest(one) == rest(other)
    }

    fn changes(mut self) -> Vec<Change> {
        let map = self.map;
        let written = |element: &Element, line: Segment| {
            let mut snippet = Snippet::of(map, element);
            snippet.set_ends(line, map.grid);
            snippet
        };
        let mut changes = Vec::new();
        let mut lineless = Vec::new();
        for (element, wall) in map.all::<Wall>() {
            match self.lines.iter().position(|(own, _)| own.path == element.path).map(|index| self.lines.remove(index))
            {
                Some((_, line)) if line == wall.line() => {}
                Some((_, line)) => changes.push(Change::Set(element.path.clone(), written(element, line).json)),
                None => lineless.push(element),
            }
        }
        // A gate that slides along its wall then changes only where the two halves end.
        for element in lineless {
            let heir = self.lines.iter().position(|(other, _)| self.are_alike(element, other));
            changes.push(match heir.map(|index| self.lines.remove(index)) {
                Some((_, line)) => Change::Set(element.path.clone(), written(element, line).json),
                None => Change::Remove(element.path.clone()),
            });
        }
        changes.extend(super::place(map, "", self.lines.iter().map(|&(like, line)| written(like, line))).0.changes);
        changes
    }
}

/// The parts of a wall's line that are left when a gate is let into it.
pub(super) fn beside_gate(line: Segment, gate: WallGate) -> Vec<Segment> {
    /// In cells: the way through a gate, with half a wall's thickness.
    const REACH: f64 = 3.5;
    let is_slanted = wall::is_slanted(line);
    let from = gate.offset(line.start);
    let to = gate.offset(line.end);
    let run = to - from;
    let at_gate = from + run * (-from.x / run.x).clamp(0.0, 1.0);
    let is_under = at_gate.x.abs() < 2.0 && at_gate.y.abs() <= REACH && 1.01 * run.x.abs() >= run.y.abs();
    let is_post_under = run == Point::ZERO && from.x.abs() < 2.0 && from.y.abs() <= REACH;
    if !is_under && !is_post_under {
        return vec![line];
    }
    let (middle, jamb) = if is_slanted { (0.0, SLANTED_JAMB) } else { (gate.offset(post_at(gate.centre)).x, JAMB) };
    let share = |side: f64| (middle + side * jamb * run.x.signum() - from.x) / run.x;
    let at = |share: f64| if is_slanted { (line.at(share) * 100.0).round() / 100.0 } else { line.at(share).round() };
    let before = (share(-1.0) >= 0.0).then(|| Segment { end: at(share(-1.0)), ..line });
    let after = (share(1.0) <= 1.0).then(|| Segment { start: at(share(1.0)), ..line });
    // A short piece of a slanted wall would be built as a block on an even cell, which may be in the gate's way.
    before.into_iter().chain(after).filter(|part| !is_slanted || part.length() > 2.0).collect()
}
