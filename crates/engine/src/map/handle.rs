//! The points by which an element is reshaped.

use super::fields::{DEPTH, END, Field, FieldType, ROTATION, START, WAYPOINTS, WIDTH};
use super::{Element, Entry, Frame, Map, Snippet};
use crate::grid::{MapGrid, Motion, OnMap, Point, Segment};
use crate::map::fields::Unit;

/// A point of a selected element that can be dragged to reshape it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub at: Point,
    pub grip: Grip,
    pub style: HandleStyle,
}

/// What a handle changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Field(Field),
    /// A position in a list.
    Item(Field, usize),
    /// Adds a position before this index.
    NewItem(Field, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleStyle {
    Size,
    Rotation,
    Shape,
    Point,
    Entrance,
    NewPoint,
}

/// The handle of a number, on its way.
pub struct HandleDrag {
    pub field: Field,
    pub from: Point,
    pub to: Point,
    /// In degrees.
    angle_step: f64,
}

impl Handle {
    pub fn of_field(field: Field, style: HandleStyle, at: Point) -> Self {
        Self { at, grip: Grip::Field(field), style }
    }

    /// On the east of a circle.
    pub(super) fn of_radius(field: Field, centre: Point, radius: f64) -> Self {
        Self::of_field(field, HandleStyle::Size, centre + Point::new(radius, 0.0))
    }

    pub fn name(&self) -> String {
        match self.grip {
            Grip::Field(field) => field.label.to_lowercase(),
            Grip::Item(..) if self.style == HandleStyle::Entrance => "entrance".into(),
            Grip::Item(..) => "point".into(),
            Grip::NewItem(..) => "new point".into(),
        }
    }

    /// Whether it sets a position, and not a size or an angle.
    pub fn is_position(&self) -> bool {
        matches!(self.style, HandleStyle::Point | HandleStyle::Entrance | HandleStyle::NewPoint)
    }

    pub(super) fn at_ends(span: Segment) -> [Self; 2] {
        [Self::of_field(START, HandleStyle::Point, span.start), Self::of_field(END, HandleStyle::Point, span.end)]
    }

    /// For a start, waypoints and an end. There are none while one of those cannot be read.
    pub(super) fn along_course(element: &Element, map: &Map) -> Vec<Self> {
        let handles = |entry: Entry| {
            let [start, end] = [START, END].map(|field| entry.pair(entry.node.get(field.key)?));
            let waypoints: Vec<Point> =
                WAYPOINTS.items(entry.node).iter().map(|node| entry.pair(node)).collect::<Option<_>>()?;
            let Some((start, end)) = start.zip(end) else {
                let ends = [start.zip(Some(START)), end.zip(Some(END))].into_iter().flatten();
                let ends = ends.map(|(at, field)| Self::of_field(field, HandleStyle::Point, at));
                return Some(ends.chain(Self::on_line(&waypoints, WAYPOINTS, 0)).collect());
            };
            // The waypoints may repeat the ends, which have handles of their own.
            let after_start = waypoints.strip_prefix(&[start]).unwrap_or(&waypoints);
            let bends = after_start.strip_suffix(&[end]).unwrap_or(after_start);
            let course = [&[start], bends, &[end]].concat();
            let mut handles = Self::on_line(&course, WAYPOINTS, 1);
            for handle in &mut handles {
                if let Grip::Item(_, index) | Grip::NewItem(_, index) = &mut handle.grip {
                    *index += waypoints.len() - after_start.len();
                }
            }
            Some([Self::at_ends(Segment { start, end }).into(), handles].concat())
        };
        let node = map.source.root().find(&element.path);
        node.and_then(|node| handles(Entry { node, grid: map.grid, catalog: &map.catalog })).unwrap_or_default()
    }

    /// On each point of a line, and halfway between them. The first and last `ends` of the points are not in `list`.
    pub(super) fn on_line(points: &[Point], list: Field, ends: usize) -> Vec<Self> {
        /// In cells.
        const SHORTEST_DIVIDED: f64 = 3.0;
        let mut handles = Vec::new();
        for (index, &at) in points[ends..points.len() - ends].iter().enumerate() {
            handles.push(Self { at, grip: Grip::Item(list, index), style: HandleStyle::Point });
        }
        for (index, stretch) in Segment::along(points).enumerate() {
            if stretch.length() > SHORTEST_DIVIDED {
                let grip = Grip::NewItem(list, index + 1 - ends);
                handles.push(Self { at: stretch.at(0.5), grip, style: HandleStyle::NewPoint });
            }
        }
        handles
    }

    /// The element with this handle dragged to `to`. Angles go in steps of `angle_step` degrees.
    pub fn drag(&self, element: &Element, map: &Map, to: Point, angle_step: f64) -> Snippet {
        let mut snippet = Snippet::of(map, element);
        match self.grip {
            Grip::Item(list, index) => snippet.move_item(list, index, to, map.grid),
            Grip::NewItem(list, index) => snippet.insert_item(list, index, to, map.grid),
            Grip::Field(field) if matches!(field.field_type, FieldType::Pair | FieldType::Spot) => {
                snippet.move_spot(field, to, map.grid)
            }
            Grip::Field(field) => {
                let drag = HandleDrag { field, from: self.at, to, angle_step };
                if field == ROTATION {
                    let pivot = element.centre;
                    let degrees = drag.stepped((to - pivot).degrees() - (self.at - pivot).degrees());
                    return snippet.moved(Motion::Turn { degrees, pivot }, map.grid);
                }
                element.data.drag(element, map, &drag, &mut snippet);
            }
        }
        if self.is_position() && element.kind.fields.contains(&WAYPOINTS) {
            snippet.put_ends_in_waypoints(&Snippet::of(map, element));
        }
        snippet
    }
}

impl HandleDrag {
    pub(super) fn stepped(&self, degrees: f64) -> f64 {
        (degrees / self.angle_step).round() * self.angle_step
    }

    /// Takes the field for a radius, in its own unit. Returns the factor by which it has grown.
    pub(super) fn set_radius(&self, centre: Point, snippet: &mut Snippet, grid: MapGrid) -> f64 {
        let radius = self.to.distance(centre).max(1.0);
        let is_in_world_units = self.field.unit() == Some(Unit::Size);
        snippet.set_hundredths(
            self.field,
            if is_in_world_units { radius * grid.tile } else { radius / grid.position_unit() },
        );
        radius / self.from.distance(centre)
    }
}

impl Frame {
    pub(super) fn size_handles(&self, gap: f64) -> [Handle; 2] {
        // A band's own handles lie on its outline, so these stand back from it.
        let out = self.half_size.map(|half| 1.0 + gap / half);
        [
            Handle::of_field(WIDTH, HandleStyle::Size, self.at(-out.x, 0.0)),
            Handle::of_field(DEPTH, HandleStyle::Size, self.at(0.0, -out.y)),
        ]
    }

    pub(super) fn rotation_handle(&self, gap: f64) -> Handle {
        Handle::of_field(ROTATION, HandleStyle::Rotation, self.at(1.0, -1.0) + Point::new(gap, -gap).rotate(self.turn))
    }

    pub(super) fn size_and_rotation_handles(&self, gap: f64) -> Vec<Handle> {
        self.size_handles(gap).into_iter().chain([self.rotation_handle(gap)]).collect()
    }

    /// Writes what dragging one of the size handles does. Returns by how much the half-size has grown.
    pub(super) fn resize(&self, drag: &HandleDrag, snippet: &mut Snippet, grid: MapGrid) -> Point {
        const LEAST_HALF_SIZE: f64 = 2.0;
        let axis = if drag.field == WIDTH { Point::new(1.0, 0.0) } else { Point::new(0.0, 1.0) };
        let pull = ((self.local(drag.from) - self.local(drag.to)) * axis).map(|cells| (2.0 * cells).round() / 2.0);
        let half_size = (self.half_size + pull).map(|half| half.max(LEAST_HALF_SIZE));
        snippet.set_hundredths(WIDTH, half_size.x * 2.0 * grid.tile);
        snippet.set_hundredths(DEPTH, half_size.y * 2.0 * grid.tile);
        // Giving both sides stops the game from stretching or aiming the feature by itself, so the turn is written too.
        let written_turn = Point::towards(snippet.number(ROTATION).unwrap_or(0.0));
        if snippet.kind.fields.contains(&ROTATION) && self.turn.distance(written_turn) > 1e-6 {
            snippet.set_number(ROTATION, self.turn.degrees().round());
        }
        half_size - self.half_size
    }
}
