use std::sync::Arc;

use serde_json::{Value, json};

use super::catalog::Catalog;
use super::fields::{DEPTH, END, Field, FieldType, LARGEST_NUMBER, PLAYER, START, TEAM, TYPE, WAYPOINTS, WIDTH, X, Z};
use super::text::{JsonPath, Step, number};
use super::{CellList, Element, Kind, Map, Player};
use crate::grid::{CellSet, MapGrid, Point, Segment};
use crate::map::fields::NATION;

/// An element's JSON on its own: taken from a map, or on its way into one.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    pub list: JsonPath,
    pub kind: &'static Kind,
    pub json: Value,
}

impl Snippet {
    pub fn new(kind: &'static Kind, json: Value) -> Self {
        Self { list: JsonPath::of(kind.list), kind, json }
    }

    pub fn of(map: &Map, element: &Element) -> Self {
        Self { list: element.path.in_list().unwrap_or_default().0, kind: element.kind, json: map.json(&element.path) }
    }

    /// What it would be on a map with this grid and the built-in catalog.
    pub fn read(&self, grid: MapGrid) -> Option<Element> {
        self.read_with_catalog(grid, Catalog::built_in())
    }

    pub fn read_with_catalog(&self, grid: MapGrid, catalog: &Arc<Catalog>) -> Option<Element> {
        let mut map = grid.header();
        self.clone().add_to(&mut map);
        Some(Element {
            path: self.list.index(0),
            ..Map::parse_with_catalog(map.to_string(), catalog).ok()?.elements.pop()?
        })
    }

    /// Puts it in its list in a map's JSON, or in its kind's if that list is within another.
    pub(crate) fn add_to(self, map: &mut Value) {
        let keys: Option<Vec<&str>> = self.list.steps().iter().map(Step::key).collect();
        match keys.unwrap_or(vec![self.kind.list.key]).into_iter().fold(map, |object, key| &mut object[key]) {
            Value::Array(list) => list.push(self.json),
            absent => *absent = json!([self.json]),
        }
    }

    pub(crate) fn owner(&self) -> Option<Player> {
        self.number(PLAYER).and_then(Player::of)
    }

    pub fn number(&self, field: Field) -> Option<f64> {
        self.json[field.key].as_f64()
    }

    pub fn set(&mut self, field: Field, value: impl Into<Value>) {
        self.json[field.key] = value.into();
    }

    /// Leaves a number that has not changed as it is spelt.
    pub fn set_number(&mut self, field: Field, value: f64) {
        if self.number(field).is_none_or(|old| (old - value).abs() > 1e-9) {
            self.set(field, number(value));
        }
    }

    /// For a number that comes from the pointer, and has more decimals than anyone meant.
    pub fn set_hundredths(&mut self, field: Field, value: f64) {
        self.set_number(field, (value * 100.0).round() / 100.0);
    }

    pub fn remove(&mut self, field: Field) {
        if let Value::Object(members) = &mut self.json {
            members.shift_remove(field.key);
        }
    }

    pub fn set_ends(&mut self, span: Segment, grid: MapGrid) {
        self.set(START, grid.pair(span.start));
        self.set(END, grid.pair(span.end));
    }

    /// Moves a position, and keeps the form that it is written in.
    pub fn move_spot(&mut self, field: Field, to: Point, grid: MapGrid) {
        let written = grid.written(to);
        match &mut self.json[field.key] {
            Value::Array(axes) if axes.len() == 3 && field.field_type == FieldType::Spot => {
                axes[0] = number(written.x);
                axes[2] = number(written.y);
            }
            object @ Value::Object(_) => {
                object[X.key] = number(written.x);
                object[Z.key] = number(written.y);
            }
            other => *other = grid.pair(to),
        }
    }

    /// Makes `waypoints` begin at the start and finish at the end. `before` is the element as it was.
    pub(super) fn put_ends_in_waypoints(&mut self, before: &Self) {
        if [START, END].iter().any(|end| self.json[end.key].is_null()) {
            return;
        }
        let is_at =
            |point: &Value, end: Field| (0..2).all(|axis| point[axis].as_f64() == before.json[end.key][axis].as_f64());
        let mut waypoints = self.take_items(WAYPOINTS);
        waypoints.pop_if(|last| is_at(last, END));
        let bends = waypoints.iter().skip_while(|point| is_at(point, START));
        let whole = [&self.json[START.key]].into_iter().chain(bends).chain([&self.json[END.key]]);
        self.set(WAYPOINTS, whole.cloned().collect::<Value>());
    }

    /// Empties a list. What is not a list counts as its one entry, so that writing the list again keeps it.
    pub fn take_items(&mut self, list: Field) -> Vec<Value> {
        match self.json[list.key].take() {
            Value::Array(items) => items,
            Value::Null => Vec::new(),
            mistyped => vec![mistyped],
        }
    }

    /// Puts a position into a list of them, before `index`.
    pub fn insert_item(&mut self, list: Field, index: usize, at: Point, grid: MapGrid) {
        let mut items = self.take_items(list);
        let item = if list.field_type == FieldType::Pairs { grid.pair(at) } else { grid.position(at) };
        items.insert(index.min(items.len()), item);
        self.set(list, items);
    }

    /// Moves a position in a list, and leaves its other keys.
    pub fn move_item(&mut self, list: Field, index: usize, to: Point, grid: MapGrid) {
        match (self.json[list.key].get_mut(index), grid.position(to)) {
            (Some(pair), _) if list.field_type == FieldType::Pairs => *pair = grid.pair(to),
            (Some(Value::Object(item)), Value::Object(position)) => item.extend(position),
            _ => {}
        }
    }

    /// What could not be read of the old cells stays, for its maker to mend.
    pub fn set_cells(&mut self, field: Field, cells: &CellSet, grid: MapGrid) {
        let is_number = |value: &Value| value.as_f64().is_some_and(|number| number.abs() <= LARGEST_NUMBER);
        let was_read = |entry: &Value| {
            entry.as_array().is_some_and(|numbers| matches!(numbers.len(), 2 | 3) && numbers.iter().all(is_number))
        };
        let unread = self.take_items(field).into_iter().filter(|entry| !was_read(entry));
        self.set(field, CellList::of_mask(grid).write(cells).into_iter().chain(unread).collect::<Value>());
    }

    /// Gives its player, and its team, the numbers that `follow` makes of them.
    pub fn handed_on(mut self, follow: impl Fn(Player) -> Player) -> Self {
        for field in [PLAYER, TEAM] {
            if let Some(number) = self.json[field.key].as_u64().filter(|&number| (1..=64).contains(&number)) {
                self.set(field, follow(Player(number as u32)).0);
            }
        }
        self
    }

    /// For one that has an owner. Its team and nation were its old owner's, and go.
    pub fn given_to(mut self, player: Option<Player>) -> Self {
        let owner = self.owner();
        if owner.is_none() || owner == player {
            return self;
        }
        for field in [TEAM, NATION].into_iter().chain(player.is_none().then_some(PLAYER)) {
            self.remove(field);
        }
        self.owned_by(player)
    }

    /// For a wall, a road or a river: the same, along another line.
    pub fn with_course(self, course: &[Point], grid: MapGrid) -> Self {
        match *course {
            [start, .., end] if !self.kind.fields.contains(&WAYPOINTS) => self.between(Segment { start, end }, grid),
            _ => self.along(course, grid),
        }
    }
}

/// What the kinds build their new elements from. Positions and sizes are in cells.
impl Snippet {
    pub(super) fn blank(kind: &'static Kind) -> Self {
        let blank = Self::new(kind, json!({}));
        if let Some(name) = kind.only_type { blank.with(TYPE, name) } else { blank }
    }

    pub(super) fn with(mut self, field: Field, value: impl Into<Value>) -> Self {
        self.set(field, value);
        self
    }

    pub(super) fn with_number(self, field: Field, value: f64) -> Self {
        self.with(field, number(value))
    }

    pub(super) fn at(self, centre: Point, grid: MapGrid) -> Self {
        let written = grid.written(centre);
        self.with_number(X, written.x).with_number(Z, written.y)
    }

    pub(super) fn sized(self, size: Point, grid: MapGrid) -> Self {
        self.with_number(WIDTH, size.x * grid.tile).with_number(DEPTH, size.y * grid.tile)
    }

    pub(super) fn between(mut self, span: Segment, grid: MapGrid) -> Self {
        self.set_ends(span, grid);
        self
    }

    /// The game's own maps, and its authors' scripts, have the whole line in `waypoints`, ends included.
    pub(super) fn along(self, course: &[Point], grid: MapGrid) -> Self {
        let [start, .., end] = *course else { return self };
        let waypoints: Value = course.iter().map(|&point| grid.pair(point)).collect();
        self.between(Segment { start, end }, grid).with(WAYPOINTS, waypoints)
    }

    pub(super) fn owned_by(self, player: Option<Player>) -> Self {
        if let Some(Player(id)) = player { self.with(PLAYER, id) } else { self }
    }
}
