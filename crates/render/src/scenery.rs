//! What stands on the terrain in the 3D view: trees, buildings, troops, pins and routes.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::grid::{Cell, OnMap, Point, Rect, Segment};
use hillwright_engine::landscape::{Landscape, Walkway};
use hillwright_engine::map::kinds::building::Building;
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::map::kinds::prop::Prop;
use hillwright_engine::map::kinds::spawn::Spawn;
use hillwright_engine::map::{BlockKind, Element, Frame, MapLayer, Outline, ZoneLook, kinds};
use hillwright_engine::terrain::{Class, Deck};

use crate::colour::Rgb;
use crate::mesh::Mesh;
use crate::models::{Model, PLACEHOLDER};
use crate::{Camera, FIGURE_HEIGHT, Ray, Relief, colour, ground_mesh};

/// One model, standing somewhere.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub foot: Vec3,
    pub scale: Vec3,
    /// The way that its own east points.
    pub turn: Vec2,
    pub colour: Rgb,
    /// 255 if it keeps its size on the screen, and casts no shadow.
    pub is_pin: u8,
}

impl Instance {
    pub const AS_BUILT: Self = Self { foot: Vec3::ZERO, scale: Vec3::ONE, turn: Vec2::X, colour: [0; 3], is_pin: 0 };

    /// How far along a ray it is met, if it is.
    fn meets(&self, model: &Model, from: Vec3, direction: Vec3) -> Option<f32> {
        let own = |world: Vec3| {
            let flat = Vec2::new(self.turn.x, -self.turn.y).rotate(Vec2::new(world.x, world.z));
            Vec3::new(flat.x, world.y, flat.y) / self.scale
        };
        let [one, other] = model.bounds.map(|corner| (corner - own(from - self.foot)) / own(direction));
        let enters = one.min(other).max_element();
        (enters > 0.0 && enters <= one.max(other).min_element()).then_some(enters)
    }
}

/// A part of the scene that is replaced as a whole.
#[derive(Default)]
pub struct Piece {
    pub mesh: Mesh,
    /// By the name of their model.
    pub instances: BTreeMap<&'static str, Vec<Instance>>,
}

impl Piece {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let instances: usize = self.instances.values().map(|instances| size_of_val(&instances[..])).sum();
        size_of_val(&self.mesh.vertices[..]) + size_of_val(&self.mesh.indices[..]) + instances
    }

    fn stand(&mut self, (model, instance): (&'static str, Instance)) {
        self.instances.entry(model).or_default().push(instance);
    }

    /// A strip that follows the ground through positions in cells.
    fn ribbon(&mut self, relief: Relief, line: &[Point], half_width: f64, colour: Rgb) {
        const MOST_STEPS: f64 = 500.0;
        let grid = relief.0.map.grid;
        let lift = Vec3::Y * ((0.12 + 0.3 * half_width) * grid.tile) as f32;
        for stretch in Segment::along(line) {
            let aside = stretch.direction().perp() * half_width;
            let along = stretch.direction() * (half_width / 2.0);
            let steps = stretch.length().ceil().min(MOST_STEPS);
            for step in (0..steps as u32).map(f64::from) {
                let (start, end) = (stretch.at(step / steps) - along, stretch.at((step + 1.0) / steps) + along);
                let corners = [start + aside, end + aside, end - aside, start - aside];
                self.mesh.face(&corners.map(|corner| relief.on_surface(corner) + lift), colour);
            }
        }
    }

    /// Low walls along both sides of a deck.
    fn parapets(&mut self, relief: Relief, walkway: &Walkway) {
        let Deck { axis, half_width, .. } = walkway.deck;
        let across = axis.direction().perp();
        for side in [-half_width, half_width] {
            let [near, far] = [side - 0.2, side + 0.2].map(|aside| across * aside);
            let base = [axis.start + near, axis.start + far, axis.end + far, axis.end + near];
            self.mesh.solid(
                &base.map(|corner| relief.world(corner, walkway.height_at(corner) - 0.3)),
                1.1,
                colour::EARTH,
            );
        }
    }
}

fn upright(relief: Relief, at: Point, turn: Point, colour: Rgb) -> Instance {
    Instance { foot: relief.on_surface(at), turn: turn.as_vec2(), colour, ..Instance::AS_BUILT }
}

/// Walls, gates and woods are measured in cells.
fn cell_sized(relief: Relief, instance: Instance) -> Instance {
    Instance { scale: Vec3::splat(relief.0.map.grid.tile as f32), ..instance }
}

/// The ground of some rows, with a tree on some of its wooded cells.
pub fn strip(landscape: &Landscape, rows: Rect) -> Piece {
    let relief = Relief(landscape);
    let mut piece = Piece { mesh: ground_mesh::terrain(landscape, rows), ..Piece::default() };
    let has_tree = |cell: &Cell| (cell.x + 2 * cell.z) % 5 == 0 && landscape.terrain.cells[*cell].class == Class::Wood;
    for cell in rows.cells().filter(has_tree) {
        let mut random = fastrand::Rng::with_seed((cell.x as u64) << 32 | cell.z as u64);
        let at = cell.centre() + Point::new(random.f64() - 0.5, random.f64() - 0.5) * 0.9;
        let green = colour::mix([44, 90, 58], [86, 132, 72], random.f32());
        let tree = cell_sized(relief, upright(relief, at, Point::towards(60.0 * random.f64()), green));
        piece.stand(("wood", Instance { scale: tree.scale * (0.8 + 0.6 * random.f32()), ..tree }));
    }
    piece
}

/// A person, to judge the terrain by.
pub fn figure(landscape: &Landscape, cell: Cell, height: f32) -> Piece {
    let usual = upright(Relief(landscape), cell.centre(), Point::X, colour::OUT_OF_REACH);
    let mut piece = Piece::default();
    piece.stand(("figure", Instance { scale: Vec3::splat(height / FIGURE_HEIGHT), ..usual }));
    piece
}

/// A line on the ground round each element.
pub fn outlines<'a>(landscape: &Landscape, camera: &Camera, elements: impl Iterator<Item = &'a Element>) -> Piece {
    let ring = |frame: Frame| {
        (0..=32).map(|step| Point::towards(11.25 * f64::from(step))).map(|way| frame.at(way.x, way.y)).collect()
    };
    let closed = |frame: Frame| frame.corners().into_iter().cycle().take(5).collect();
    let mut piece = Piece::default();
    for element in elements {
        let line: Vec<Point> = match element.outline(&landscape.map) {
            Outline::Ellipse(frame) | Outline::Raised(frame) => ring(frame),
            Outline::Box(frame) => closed(Frame { half_size: frame.half_size + 0.8, ..frame }),
            Outline::Cells(cells) => {
                closed(Frame { centre: cells.centre(), half_size: cells.corners()[1] - cells.centre(), turn: Point::X })
            }
            Outline::Line { points, .. } => points,
            Outline::Dot(centre) => ring(Frame { centre, half_size: Point::splat(1.3), turn: Point::X }),
        };
        piece.ribbon(
            Relief(landscape),
            &line,
            f64::from(camera.distance) / landscape.map.grid.tile / 600.0,
            colour::SELECTION,
        );
    }
    piece
}

fn building(relief: Relief, building: &Building, owner: Rgb) -> (&'static str, Instance) {
    let frame = building.frame(relief.0.map.grid);
    let model = Model::for_structure(&building.of_type);
    let scale = model.fit_to((frame.half_size * 2.0 * relief.0.map.grid.tile).as_vec2());
    (model.name, Instance { scale, ..upright(relief, frame.centre, frame.turn, owner) })
}

pub(crate) fn model_of(relief: Relief, element: &Element) -> Option<(&'static str, Instance)> {
    let owner = element.data.colour().unwrap_or(colour::of_player(element.player));
    let turned = |turn: Point| upright(relief, element.centre, turn, owner);
    Some(if !relief.0.area().contains(element.centre.cell()) {
        return None;
    } else if let Some(spawn) = element.get::<Spawn>() {
        (Model::for_troop(&spawn.of_type).name, turned(Point::towards(-spawn.facing)))
    } else if let Some(prop) = element.get::<Prop>() {
        let grid = relief.0.map.grid;
        let (model, frame) = (Model::for_prop(&prop.of_type), prop.frame(grid));
        let scale = match model.name {
            PLACEHOLDER => model.fit_to((frame.half_size * 2.0 * grid.tile).as_vec2()),
            _ => Vec3::splat(prop.scale as f32),
        };
        (model.name, Instance { scale, ..turned(frame.turn) })
    } else if let Some(gate) = element.get::<WallGate>() {
        ("gate", cell_sized(relief, turned(gate.run.vector())))
    } else if element.kind == kinds::raft::KIND {
        ("raft", turned(Point::X))
    } else {
        building(relief, element.get()?, owner)
    })
}

/// Of these elements, the one whose model a ray meets first, unless it meets the ground at `ground` before that.
pub fn first_met<'a>(
    landscape: &Landscape,
    elements: impl Iterator<Item = &'a Element>,
    ray: Ray,
    ground: Option<Point>,
) -> Option<&'a Element> {
    let relief = Relief(landscape);
    let farthest = ground.map_or(f32::MAX, |point| ray.from.distance(relief.on_surface(point)));
    let met = elements.filter_map(|element| {
        let (name, instance) = model_of(relief, element)?;
        Some((
            instance.meets(Model::named(name)?, ray.from, ray.direction).filter(|&along| along <= farthest)?,
            element,
        ))
    });
    met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, element)| element)
}

/// All that does not go strip by strip. `landscape` is as it is shown, and `routes` are drawn in their colours.
pub fn standing(
    landscape: &Landscape,
    findings: &[Finding],
    routes: &[(&[Cell], Rgb)],
    is_shown: impl Fn(MapLayer) -> bool,
) -> Piece {
    let relief = Relief(landscape);
    let mut piece = Piece::default();
    let shown = landscape.map.elements.iter().filter(|element| is_shown(element.kind.layer));
    shown.filter_map(|element| model_of(relief, element)).for_each(|model| piece.stand(model));
    for site in landscape.obstacles.sites().iter().filter(|site| is_shown(site.layer)) {
        piece.stand(building(relief, &site.barracks, colour::of_zone(ZoneLook::Undead)));
    }
    // The game builds a wall in blocks, on even cells.
    let is_wall = |kind: BlockKind| kind == BlockKind::Wall && is_shown(MapLayer::Structures);
    for stretch in landscape.obstacles.blocked.iter().filter(|span| is_wall(span.value.kind) && span.z % 2 == 0) {
        let cap = colour::mix(colour::PAPER, colour::of_player(stretch.value.owner), 0.7);
        for cell in stretch.bounds().cells().filter(|cell| cell.x % 2 == 0) {
            piece.stand(("wall", cell_sized(relief, upright(relief, cell.centre(), Point::X, cap))));
        }
    }
    landscape.walkways.iter().for_each(|walkway| piece.parapets(relief, walkway));
    for (cell, &Finding { severity, ref path, .. }) in
        findings.iter().filter_map(|finding| Some((finding.cell?, finding)))
    {
        let mut pin = upright(relief, cell.centre(), Point::X, colour::of_severity(severity));
        // On top of what it is about, which would otherwise hide it.
        let under = landscape
            .map
            .owner(path)
            .filter(|owner| owner.centre.cell() == cell)
            .and_then(|owner| model_of(relief, owner));
        pin.foot.y += under.and_then(|(name, own)| Some(Model::named(name)?.bounds[1].y * own.scale.y)).unwrap_or(0.0);
        let size = if severity == Severity::Error { 1.3 } else { 0.9 };
        piece.stand(("pin", Instance { is_pin: u8::MAX, scale: Vec3::splat(size), ..pin }));
    }
    // Wide enough to see with the whole map in view.
    let half_width = (f64::from(landscape.area().width().max(landscape.area().depth())) / 900.0).max(0.22);
    for (cells, colour) in routes {
        piece.ribbon(relief, &cells.iter().map(|cell| cell.centre()).collect::<Vec<_>>(), half_width, *colour);
    }
    piece
}
