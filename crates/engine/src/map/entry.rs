use super::catalog::Catalog;
use super::fields::{DEPTH, END, Field, LARGEST_NUMBER, RADIUS, ROTATION, START, TYPE, WAYPOINTS, WIDTH, X, Z};
use super::text::Node;
use crate::grid::{MapGrid, Point, Segment};
use crate::terrain::Footprint;

/// An object of the file that has a place on the map. Whatever is absent or of the wrong type reads as its default.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub node: &'a Node,
    pub grid: MapGrid,
    pub catalog: &'a Catalog,
}

impl Entry<'_> {
    /// Trimmed and in lower case, as the game compares it.
    pub fn type_name(self) -> String {
        TYPE.normalized_text(self.node)
    }

    /// Its `x` and `z` as the file has them.
    pub fn written(self) -> Point {
        Point::new(X.number(self.node), Z.number(self.node)).map(|axis| axis.clamp(-LARGEST_NUMBER, LARGEST_NUMBER))
    }

    pub fn centre(self) -> Point {
        self.grid.as_the_game_reads(self.written())
    }

    pub fn footprint(self) -> Footprint {
        Footprint {
            centre: self.centre(),
            radius: RADIUS.number(self.node),
            width: WIDTH.positive(self.node),
            depth: DEPTH.positive(self.node),
            rotation: ROTATION.number(self.node),
        }
    }

    /// The objects of a list, each with its index there.
    pub fn objects(self, list: Field) -> impl Iterator<Item = (usize, Self)> {
        let objects = list.items(self.node).iter().enumerate().filter(|(_, node)| node.is_object());
        objects.map(move |(index, node)| (index, Self { node, ..self }))
    }

    pub fn pair(self, node: &Node) -> Option<Point> {
        let [x, z, ..] = node.items() else { return None };
        Some(self.grid.in_cells(Point::new(x.number()?, z.number()?)))
    }

    /// The position under a field that may have any of the forms of a spot.
    pub fn spot(self, field: Field) -> Option<Point> {
        let node = self.node.get(field.key)?;
        match node.items() {
            [x, _, z] => Some(self.grid.in_cells(Point::new(x.number()?, z.number()?))),
            [] => Self { node, ..self }.given_centre(),
            _ => self.pair(node),
        }
    }

    /// If it has both `x` and `z`.
    pub fn given_centre(self) -> Option<Point> {
        X.given(self.node).and(Z.given(self.node)).map(|_| self.centre())
    }

    pub fn span(self) -> Option<Segment> {
        Some(Segment { start: self.pair(self.node.get(START.key)?)?, end: self.pair(self.node.get(END.key)?)? })
    }

    /// From its start, by its waypoints, to its end. Any of them may be absent; `None` with fewer than two points in all.
    pub fn course(self) -> Option<Vec<Point>> {
        let nodes =
            self.node.get(START.key).into_iter().chain(WAYPOINTS.items(self.node)).chain(self.node.get(END.key));
        let points: Vec<Point> = nodes.filter_map(|node| self.pair(node)).collect();
        (points.len() >= 2).then(|| self.without_repeats(points))
    }

    pub fn without_repeats(self, mut course: Vec<Point>) -> Vec<Point> {
        /// In world units, as in the game.
        const SAME_PLACE: f64 = 0.01;
        course.dedup_by(|next, before| next.distance(*before) * self.grid.tile <= SAME_PLACE);
        course
    }
}
