//! Writing positions, and moving all those of an element. Its kind's fields say which values they are.

use serde_json::{Value, json};

use super::fields::{
    COORDINATES, DEPTH, Field, FieldType, GRID, GRID_DEPTH, GRID_WIDTH, RADIUS, ROTATION, TILE_SIZE, Unit, WIDTH, X, Z,
};
use super::kinds::spawn;
use super::text::{Change, JsonPath, number};
use super::{ElementData, Snippet, settings};
use crate::grid::{Coordinates, MapGrid, Motion, Point};

impl MapGrid {
    /// The keys that make a map have this grid.
    pub fn header(&self) -> Value {
        let system = if self.coordinates == Coordinates::World { "world" } else { "grid" };
        let tile = if self.tile.fract() == 0.0 { number(self.tile) } else { self.tile.into() };
        let grid = json!({GRID_WIDTH.key: self.width, GRID_DEPTH.key: self.depth, TILE_SIZE.key: tile});
        json!({COORDINATES.key: system, GRID.key: grid})
    }

    /// A position in cells as the file's `[x, z]`.
    pub fn pair(&self, point: Point) -> Value {
        let written = self.written(point);
        json!([number(written.x), number(written.y)])
    }

    /// A position in cells as the file's `{"x", "z"}`.
    pub fn position(&self, point: Point) -> Value {
        let written = self.written(point);
        json!({X.key: number(written.x), Z.key: number(written.y)})
    }

    /// Moves the object at `path`, and nothing that it holds.
    pub fn set_position(&self, path: &JsonPath, point: Point) -> [Change; 2] {
        let written = self.written(point);
        [Change::Set(path.key(X), number(written.x)), Change::Set(path.key(Z), number(written.y))]
    }
}

impl Snippet {
    /// With its entrances, points and cells taken along.
    pub fn moved(self, motion: Motion, grid: MapGrid) -> Self {
        self.carried(motion, grid, grid)
    }

    /// Moved, and written for a map with another grid, where it covers as many cells.
    pub fn carried(mut self, mut motion: Motion, from: MapGrid, to: MapGrid) -> Self {
        let is_shift = matches!(motion, Motion::Shift(_));
        let is_rescaled = from.tile != to.tile || from.position_unit() != to.position_unit();
        let is_painted =
            self.kind.fields.iter().any(|field| field.field_type == FieldType::Cells && self.has_value(*field));
        // Reading it is the costly part, and a plain shift does without.
        let is_read = !is_shift || is_painted || is_rescaled;
        let data = is_read.then(|| self.read(from)).flatten().map(|element| element.data);
        if let Some(data) = data.as_ref().filter(|data| data.is_fortification() && !is_shift) {
            motion = motion.keeping_even_cells();
            data.settle(&mut self, motion, from);
        }
        if let Some(data) = data.as_ref().filter(|_| motion.flips()) {
            data.flip(&mut self, from);
        }

        self.transform_positions(|written| to.written(motion.point(from.in_cells(written))));
        if let Some(data) = data.as_ref().filter(|_| is_rescaled) {
            self.write_default_lengths(&**data, from, to);
        }
        self.convert_lengths(from, to);
        if let Some((field, old_cells)) = data.as_ref().and_then(|data| data.cells()) {
            let cells = motion.cells(old_cells);
            if cells != *old_cells || from != to {
                self.set_cells(field, &cells, to);
            }
        }

        if let Some(data) = data.as_ref().filter(|_| !is_shift) {
            data.reorient(&mut self, motion);
        }
        // A marker's kind does not know its keys, and a troop with no rotation is left to the game to turn.
        let rotation = self.kind.rotation().unwrap_or(ROTATION);
        let is_turned = self.number(rotation).is_some() || self.kind.rotation().is_some() && self.kind != spawn::KIND;
        if is_turned && !is_shift && data.is_none_or(|data| data.turns_by_rotation()) {
            self.turn(rotation, motion);
        }
        self
    }

    /// So many times as large, about (0, 0), in cells of size 1. Heights and painted cells stay as they are.
    pub fn scaled(mut self, factor: f64, grid: MapGrid) -> Self {
        self.transform_positions(|written| (written * factor).round());
        self.convert_lengths(grid, MapGrid { tile: factor, ..grid });
        self
    }

    fn has_value(&self, field: Field) -> bool {
        !self.json[field.key].is_null()
    }

    /// The fields whose values may be lengths.
    fn list_length_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        let of_list = settings::of_entries_in(&self.list);
        let carried = if of_list.is_some() { &[] } else { self.kind.carried };
        of_list.unwrap_or(self.kind.fields).iter().chain(carried)
    }

    /// An absent length stands for its default, which covers another number of cells on the grid `to`.
    fn write_default_lengths(&mut self, data: &dyn ElementData, from: MapGrid, to: MapGrid) {
        let has_both_sides = self.has_value(WIDTH) && self.has_value(DEPTH);
        for &field in self.list_length_fields() {
            let FieldType::Number(unit, Some(default)) = field.field_type else { continue };
            let is_used = data.uses(field) && !(has_both_sides && field.key == RADIUS.key);
            if is_used && !self.has_value(field) && get_length_factor(unit, from, to) != 1.0 {
                self.set_number(field, default);
            }
        }
    }

    fn convert_lengths(&mut self, from: MapGrid, to: MapGrid) {
        for field in self.list_length_fields() {
            convert_length(&mut self.json, field, from, to);
        }
    }

    fn transform_positions(&mut self, motion: impl Fn(Point) -> Point) {
        let mut fields = self.kind.fields.iter().chain(self.kind.carried);
        let has_other_position_field = fields.any(|&field| {
            matches!(field.field_type, FieldType::Pair | FieldType::Pairs | FieldType::Spot) && self.has_value(field)
        });
        // An absent `x` or `z` is 0, unless the element has its position under another key.
        if self.has_value(X) || self.has_value(Z) || !has_other_position_field {
            carry(&mut self.json, &motion);
        }
        for field in self.kind.fields.iter().chain(self.kind.carried) {
            transform_field(&mut self.json, field, &motion);
        }
    }

    /// For a shape that the game keeps upright: exchanges its two sides if the motion lays it on its side.
    pub(super) fn swap_sides(&mut self, sides: [Field; 2], motion: Motion) {
        let [one, other] = sides.map(|side| self.json[side.key].clone());
        for (side, length) in sides.into_iter().zip([other, one]).filter(|_| motion.swaps_axes()) {
            if length.is_null() { self.remove(side) } else { self.set(side, length) }
        }
    }

    fn turn(&mut self, field: Field, motion: Motion) {
        let given = self.number(field);
        let Some(unit) = field.unit() else { return };
        let Some(heading) = unit.heading(given.unwrap_or(0.0)) else { return };
        let angle = unit.angle(motion.heading(heading));
        if angle != 0.0 || given.is_some() {
            self.set_number(field, angle);
        }
    }
}

/// Applies `motion` to every position under `field` of `object`.
fn transform_field(object: &mut Value, field: &Field, motion: &impl Fn(Point) -> Point) {
    match (field.field_type, object.get_mut(field.key)) {
        (FieldType::Pair, Some(pair @ Value::Array(_))) => carry(pair, motion),
        (FieldType::Spot, Some(Value::Array(axes))) if axes.len() == 3 => {
            let mut pair = json!([axes[0], axes[2]]);
            carry(&mut pair, motion);
            axes[0] = pair[0].take();
            axes[2] = pair[1].take();
        }
        (FieldType::Spot, Some(spot)) => carry(spot, motion),
        (FieldType::Object(members), Some(inner)) => {
            members.iter().for_each(|member| transform_field(inner, member, motion))
        }
        (FieldType::Objects(members), _) if !members.contains(&X) => {}
        (FieldType::Pairs | FieldType::Objects(_), Some(Value::Array(positions))) => {
            positions.iter_mut().for_each(|position| carry(position, motion))
        }
        _ => {}
    }
}

/// The factor that keeps a length of `unit` at the same number of cells when it goes from one grid to another.
fn get_length_factor(unit: Unit, from: MapGrid, to: MapGrid) -> f64 {
    match unit {
        Unit::Size => to.tile / from.tile,
        Unit::Reach => from.position_unit() / to.position_unit(),
        _ => 1.0,
    }
}

fn convert_length(object: &mut Value, field: &Field, from: MapGrid, to: MapGrid) {
    let scale = |value: &mut Value, unit: Unit| {
        let factor = get_length_factor(unit, from, to);
        if let Some(length) = value.as_f64().filter(|_| factor != 1.0) {
            *value = number(length * factor);
        }
    };
    let convert_members = |inner: &mut Value, members: &[Field]| {
        members.iter().for_each(|member| convert_length(inner, member, from, to));
    };
    match (field.field_type, object.get_mut(field.key)) {
        (FieldType::Number(unit, _), Some(value)) => scale(value, unit),
        (FieldType::Lengths, Some(Value::Array(axes))) => axes.iter_mut().for_each(|axis| scale(axis, Unit::Reach)),
        (FieldType::Object(members), Some(inner)) => convert_members(inner, members),
        (FieldType::Objects(members), Some(Value::Array(items))) => {
            items.iter_mut().for_each(|item| convert_members(item, members))
        }
        _ => {}
    }
}

/// Moves an `[x, z]` or an object's `x` and `z`. An axis that stays keeps its spelling, and a mistyped one its value.
fn carry(position: &mut Value, motion: impl Fn(Point) -> Point) {
    let axes = match &*position {
        Value::Array(pair) if pair.len() >= 2 => [&pair[0], &pair[1]],
        Value::Object(_) => [&position[X.key], &position[Z.key]],
        _ => return,
    };
    let [Some(x), Some(z)] = axes.map(|axis| if axis.is_null() { Some(0.0) } else { axis.as_f64() }) else { return };
    let moved = motion(Point::new(x, z));
    for (index, key, old, new) in [(0, X.key, x, moved.x), (1, Z.key, z, moved.y)] {
        if (old - new).abs() <= 1e-9 {
            continue;
        }
        if position.is_array() {
            position[index] = number(new);
        } else {
            position[key] = number(new);
        }
    }
}
