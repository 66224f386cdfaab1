//! Copying one half or quarter of a map over the rest.

use serde_json::Value;

use crate::grid::{CellSet, Direction, Grid, Point, Rect, Segment};
use crate::map::text::{Change, Edit};
use crate::map::{Map, Snippet};
use crate::shaping;
use crate::shaping::symmetry::lies_on;
use crate::shaping::{ID, Images, Symmetry, ground};

/// In cells: what is this near to the edge of a part is in it.
const ON_THE_EDGE: f64 = 0.01;

/// A half or a quarter of the map.
struct Part {
    middle: Point,
    /// For each of its straight edges, the way into it.
    inwards: Vec<Point>,
}

impl Part {
    fn contains(&self, point: Point) -> bool {
        self.inwards.iter().all(|way| way.dot(point - self.middle) >= -ON_THE_EDGE)
    }

    /// The stretches of a line that are in it.
    fn clip(&self, course: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for stretch in Segment::along(course)
            .filter_map(|stretch| self.inwards.iter().try_fold(stretch, |line, &way| self.cut(line, way)))
        {
            match pieces.last_mut().filter(|piece| piece.last() == Some(&stretch.start)) {
                Some(piece) => piece.push(stretch.end),
                None => pieces.push(vec![stretch.start, stretch.end]),
            }
        }
        pieces
    }

    fn cut(&self, line: Segment, inwards: Point) -> Option<Segment> {
        let [from, to] = [line.start, line.end].map(|end| inwards.dot(end - self.middle));
        let edge = || (line.at(from / (from - to)) * 100.0).round() / 100.0;
        let inside = match [from, to].map(|depth| depth >= -ON_THE_EDGE) {
            [true, true] => return Some(line),
            [true, false] => Segment { end: edge(), ..line },
            [false, true] => Segment { start: edge(), ..line },
            [false, false] => return None,
        };
        (inside.length() >= 1.0).then_some(inside)
    }

    fn cells(&self, area: Rect) -> CellSet {
        CellSet::of_grid(&Grid::from_fn(area, |cell| self.contains(cell.centre())), |&is_in| is_in)
    }
}

/// Keeps what is in the part that lies `towards` from the middle, and replaces all else with its twins. A line is cut at
/// the part's edge, unless it is its own twin. If it `freezes`, hills become masks, which mirror exactly.
pub fn make_symmetric(map: &Map, symmetry: Symmetry, towards: Direction, freezes: bool) -> Edit {
    let edges = if symmetry.has_quarters() { vec![towards.turned(1), towards.turned(7)] } else { vec![towards] };
    let part = Part { middle: map.grid.middle(), inwards: edges.into_iter().map(Direction::vector).collect() };
    let images = Images::of(Some(symmetry), map);
    let mut changes = vec![shaping::set_symmetry(Some(symmetry))];
    let mut kept = Vec::new();
    let mut added = Vec::new();
    let mut replaced = Vec::new();
    for element in &map.elements {
        let whole = Snippet::of(map, element);
        let remains = match element.data.course() {
            Some(course) => {
                let pieces = part.clip(&course);
                let is_own_twin = || images.twins_of(map, element).iter().any(|(_, twin)| twin.path == element.path);
                if pieces == [course] || !pieces.is_empty() && is_own_twin() {
                    vec![whole]
                } else {
                    pieces.iter().map(|piece| whole.clone().with_course(piece, map.grid)).collect()
                }
            }
            None => Vec::from_iter(
                part.contains(element.centre).then(|| if freezes { images.frozen(whole, map.grid) } else { whole }),
            ),
        };
        kept.extend(remains.iter().cloned());
        let mut remains = remains.into_iter();
        match remains.next() {
            Some(first) => changes.push(Change::Set(element.path.clone(), first.json)),
            None => replaced.push(element),
        }
        added.extend(remains);
    }
    for mut twin in images.twins(&kept, &[], map.grid) {
        // One that lands on something of its kind takes that one's place and id, by which missions know it.
        let read = twin.read(map.grid);
        let Some(index) = replaced.iter().position(|old| read.as_ref().is_some_and(|twin| lies_on(twin, old))) else {
            added.push(twin);
            continue;
        };
        let old = replaced.remove(index);
        match map.json(&old.path.key(ID)) {
            Value::Null => twin.remove(ID),
            id => twin.set(ID, id),
        }
        changes.push(Change::Set(old.path.clone(), twin.json));
    }
    changes.extend(replaced.into_iter().map(|old| Change::Remove(old.path.clone())));
    changes.extend(shaping::place(map, "", added).0.changes);
    changes.extend(ground::set_painting(map, &images.painting(&map.painting.on(&part.cells(map.grid.area())))));
    Edit::new("Make symmetric", changes)
}
