//! The ground as triangles. Its vertices are the centres of the cells, and where their steps differ, also the edges between.

use glam::{Vec2, Vec3};
use hillwright_engine::grid::{Cell, Grid, OnMap, Point, Rect};
use hillwright_engine::landscape::{Landscape, Walkway};
use hillwright_engine::terrain::Class;

use crate::mesh::{Mesh, Vertex};
use crate::relief::Step;
use crate::{Relief, colour};

/// The depth of the pale line along the top of a cliff, in tile sizes.
const LIP: f32 = 0.1;

/// In tile sizes: how far ground may stray from a plane, and still be one patch. The mesh strays by twice that at most.
const FLATNESS: f32 = 0.004;
/// The same for its slope, which lights it.
const EVENNESS: f32 = 0.03;

/// The mesh of a part of the map, with the bridges whose middles are in it.
pub fn terrain(landscape: &Landscape, part: Rect) -> Mesh {
    let relief = Relief(landscape);
    // A square lies between four centres, and is named by the first. Those that begin off the map are cut to its edge.
    let start = |first: i32| if first == 0 { -1 } else { first };
    let squares = Rect { west: start(part.west), north: start(part.north), ..part };
    let centres = Grid::from_fn(corners_of(squares), |cell| Centre::of(relief, cell));
    let mut builder =
        Builder { relief, centres: &centres, shared: Grid::filled(centres.area(), None), mesh: Mesh::default() };
    let mut patches = Vec::new();
    builder.divide(squares, &mut patches);
    for patch in patches {
        builder.fan(patch);
    }
    let is_here = |walkway: &&Walkway| part.contains(landscape.area().nearest(walkway.deck.axis.at(0.5).cell()));
    for walkway in landscape.walkways.iter().filter(is_here) {
        deck(relief, walkway, &mut builder.mesh);
    }
    builder.mesh
}

/// The centres that some squares lie between.
fn corners_of(squares: Rect) -> Rect {
    Rect { east: squares.east + 1, south: squares.south + 1, ..squares }
}

/// North-west, south-west, south-east and north-east, which is anticlockwise from above.
fn outermost(squares: Rect) -> [Cell; 4] {
    let Rect { west, north, east, south } = squares;
    [(west, north), (west, south), (east, south), (east, north)].map(|(x, z)| Cell::new(x, z))
}

#[derive(Clone, Copy)]
struct Centre {
    land: f32,
    /// Of the land, in height for each cell to the east and to the south.
    slope: Vec2,
    step: Step,
}

impl Centre {
    fn of(relief: Relief, cell: Cell) -> Self {
        let cell = relief.0.area().nearest(cell);
        let across =
            |east, south| (relief.land(cell.offset(east, south)) - relief.land(cell.offset(-east, -south))) / 2.0;
        Self { land: relief.land(cell), slope: Vec2::new(across(1, 0), across(0, 1)), step: relief.step(cell) }
    }
}

struct Builder<'a> {
    relief: Relief<'a>,
    centres: &'a Grid<Centre>,
    /// The vertex at each centre, once it is there.
    shared: Grid<Option<u32>>,
    mesh: Mesh,
}

impl Builder<'_> {
    fn place(&self, cell: Cell) -> Point {
        let [first, last] = self.relief.0.area().corners();
        cell.centre().clamp(first, last)
    }

    /// A point of a cell's own surface.
    fn on(&self, cell: Cell, at: Point) -> Vec3 {
        let from_centre = at - self.relief.0.area().nearest(cell).centre();
        let land = if at == cell.centre() { self.centres[cell].land } else { self.relief.land_at(at) };
        self.relief.world(at, land + self.centres[cell].step.at(from_centre))
    }

    fn vertex(&mut self, cell: Cell, at: Point) -> u32 {
        let Centre { slope, step, .. } = self.centres[cell];
        let slope = slope + step.slope.as_vec2();
        let normal = Vec3::new(-slope.x, self.relief.0.map.grid.tile as f32, -slope.y).normalize_or(Vec3::Y);
        self.mesh.vertices.push(Vertex {
            position: self.on(cell, at).to_array(),
            normal: normal.to_array(),
            colour: [0; 3],
            paint: Vertex::DRAPED,
        });
        self.mesh.vertices.len() as u32 - 1
    }

    fn centre_vertex(&mut self, cell: Cell) -> u32 {
        let index = self.shared[cell].unwrap_or_else(|| self.vertex(cell, self.place(cell)));
        self.shared[cell] = Some(index);
        index
    }

    /// Builds the squares that must stand alone, and gathers the rest into plane `patches`.
    fn divide(&mut self, squares: Rect, patches: &mut Vec<Rect>) {
        if squares.area() == 1 {
            self.square(outermost(squares));
        } else if squares.width().min(squares.depth()) > 1 && self.is_plane(squares) {
            outermost(squares).into_iter().for_each(|corner| _ = self.centre_vertex(corner));
            patches.push(squares);
        } else if squares.width() > squares.depth() {
            let middle = squares.west.midpoint(squares.east);
            self.divide(Rect { east: middle, ..squares }, patches);
            self.divide(Rect { west: middle, ..squares }, patches);
        } else {
            let middle = squares.north.midpoint(squares.south);
            self.divide(Rect { south: middle, ..squares }, patches);
            self.divide(Rect { north: middle, ..squares }, patches);
        }
    }

    fn is_plane(&self, squares: Rect) -> bool {
        let [first, south, last, east] = outermost(squares);
        let origin = self.centres[first];
        let rise = Vec2::new(self.centres[east].land, self.centres[south].land) - origin.land;
        let slope = rise / (self.place(last) - self.place(first)).as_vec2();
        let tile = self.relief.0.map.grid.tile as f32;
        let is_on_it = |cell: Cell| {
            let own = &self.centres[cell];
            let plane = origin.land + slope.dot((self.place(cell) - self.place(first)).as_vec2());
            own.step == origin.step
                && (own.land - plane).abs() <= FLATNESS * tile
                && own.slope.abs_diff_eq(slope, EVENNESS * tile)
        };
        origin.step.slope == Point::ZERO && is_on_it(last) && corners_of(squares).cells().all(is_on_it)
    }

    /// From its middle to every vertex that its neighbours have on its edge, so that no crack opens.
    fn fan(&mut self, patch: Rect) {
        let inner = self.centres.area().grown(-1);
        let corners = outermost(patch);
        let mut rim = Vec::new();
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            // Another part's vertices are not known, so there only a level edge can leave any out.
            let is_whole = from.line_to(to).all(|cell| !inner.contains(cell))
                && from.line_to(to).any(|cell| self.centres[cell].land != self.centres[from].land);
            for cell in from.line_to(to).filter(|&cell| cell != to) {
                rim.extend(if is_whole { Some(self.centre_vertex(cell)) } else { self.shared[cell] });
            }
        }
        if let Ok(quad) = rim[..].try_into() {
            return self.quad(quad);
        }
        let middle = self.centre_vertex(Cell::new(patch.west.midpoint(patch.east), patch.north.midpoint(patch.south)));
        self.mesh.indices.extend((0..rim.len()).flat_map(|index| [middle, rim[index], rim[(index + 1) % rim.len()]]));
    }

    /// It folds along the diagonal that climbs less, which keeps a ridge or a gully unbroken.
    fn quad(&mut self, mut corners: [u32; 4]) {
        let height = |corner: usize| self.mesh.vertices[corners[corner] as usize].position[1];
        if (height(0) - height(2)).abs() > (height(1) - height(3)).abs() {
            corners.rotate_left(1);
        }
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners[corner]));
    }

    fn square(&mut self, cells: [Cell; 4]) {
        let step = self.centres[cells[0]].step;
        if step.slope == Point::ZERO && cells.iter().all(|&cell| self.centres[cell].step == step) {
            let corners = cells.map(|cell| self.centre_vertex(cell));
            return self.quad(corners);
        }
        let middle = self.place(cells[0]).midpoint(self.place(cells[2]));
        for index in 0..4 {
            let [before, cell, after] = [3, 0, 1].map(|ahead| cells[(index + ahead) % 4]);
            let [back, on] = [before, after].map(|other| self.place(cell).midpoint(self.place(other)));
            let corners =
                [self.centre_vertex(cell), self.vertex(cell, on), self.vertex(cell, middle), self.vertex(cell, back)];
            self.quad(corners);
            self.cliff([cell, after], [on, middle]);
        }
    }

    /// Closes the gap along a line between two cells. Seen from the second, the line runs from left to right.
    fn cliff(&mut self, mut cells: [Cell; 2], mut ends: [Point; 2]) {
        let height = |cell: Cell| ends.iter().map(|&end| self.on(cell, end).y).sum::<f32>();
        let drop = height(cells[0]) - height(cells[1]);
        if drop == 0.0 {
            return;
        } else if drop < 0.0 {
            cells.reverse();
            ends.reverse();
        }
        let [top, foot] = cells.map(|cell| ends.map(|end| self.on(cell, end)));
        let upper = self.relief.0.area().nearest(cells[0]);
        if let Some(crag) = self.relief.0.ground.tile(upper).filter(|tile| tile.is_crag) {
            return self.mesh.face(&[foot[0], foot[1], top[1], top[0]], colour::of_meaning(crag));
        }
        let lip =
            [0, 1].map(|end| top[end].with_y((top[end].y - LIP * self.relief.0.map.grid.tile as f32).max(foot[end].y)));
        self.mesh.face(&[lip[0], lip[1], top[1], top[0]], colour::LIP);
        self.mesh.face(&[foot[0], foot[1], lip[1], lip[0]], colour::EARTH);
    }
}

/// A slab over the cells of a bridge, which reach one beyond each end of its axis.
fn deck(relief: Relief, walkway: &Walkway, mesh: &mut Mesh) {
    /// In tile sizes. It lies a hair above the banks, so that it shows where they are as high.
    const CLEARANCE: f32 = 0.004;
    const THICKNESS: f32 = 0.5;
    let tile = relief.0.map.grid.tile as f32;
    let axis = walkway.deck.axis;
    let aside = axis.direction().perp() * (walkway.deck.half_width.max(0.75) + 0.05);
    let landing = axis.direction() * 1.05;
    let at = |point: Point| relief.world(point, walkway.height_at(point) + CLEARANCE * tile);
    for [from, to] in [[axis.start - landing, axis.start], [axis.start, axis.end], [axis.end, axis.end + landing]] {
        let top = [from - aside, from + aside, to + aside, to - aside].map(at);
        mesh.solid(
            &top.map(|corner| corner - Vec3::Y * THICKNESS * tile),
            THICKNESS * tile,
            colour::of_class(Class::Bridge),
        );
    }
}
