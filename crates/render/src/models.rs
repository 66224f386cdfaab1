//! Simple likenesses of troops, buildings and props, for the 3D view and for the pictures in the toolbox.
//!
//! `models.json` lists the parts of each under the name of its type, in world units, facing south. A part is a shape with
//! the middle of its foot, its size and its material, or another model with where it stands.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hillwright_engine::map::catalog::{PropType, StructureType, TroopType};
use image::{Rgba, RgbaImage};
use serde::Deserialize;

use crate::colour::{self, Rgb};
use crate::mesh::{Mesh, Vertex};

/// The model of a structure or a prop that has none of its own: a unit cube in the instance's colour.
pub(crate) const PLACEHOLDER: &str = "crate";

type Recipes = BTreeMap<&'static str, Vec<Part>>;

static MODELS: LazyLock<BTreeMap<&str, Model>> = LazyLock::new(|| {
    let recipes: Recipes = serde_json::from_str(include_str!("models.json")).expect("the models are valid");
    let model = |name: &'static str| {
        let mut mesh = Mesh::default();
        build(&recipes, name, Vec3::ZERO, &mut mesh);
        let corners = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        (
            name,
            Model { name, bounds: [corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max)], mesh },
        )
    };
    recipes.keys().copied().map(model).collect()
});

pub struct Model {
    pub name: &'static str,
    pub mesh: Mesh,
    /// Its least and greatest corner.
    pub bounds: [Vec3; 2],
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Part {
    Solid(Shape, [f32; 3], [f32; 3], Material),
    Other(String, [f32; 3]),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Block,
    Pyramid,
    /// Its ridge runs east.
    Roof,
    /// Its ridge runs south.
    Tent,
    Post,
    Cone,
    Ball,
    /// Its axle runs east.
    Wheel,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Material {
    /// Takes the colour of each instance.
    Owner,
    Bone,
    Cloth,
    Dark,
    Fire,
    Gold,
    Hide,
    Iron,
    Leaf,
    Leather,
    Magic,
    Olive,
    Pine,
    Plaster,
    Rock,
    Skin,
    Stone,
    Straw,
    Tile,
    Timber,
}

impl Material {
    fn colour(self) -> Rgb {
        match self {
            Self::Owner => [255; 3],
            Self::Bone => [226, 220, 198],
            Self::Cloth => [232, 224, 202],
            Self::Dark => [60, 54, 54],
            Self::Fire => [255, 140, 36],
            Self::Gold => [232, 186, 48],
            Self::Hide => [128, 96, 66],
            Self::Iron => [168, 176, 186],
            Self::Leaf => [92, 146, 66],
            Self::Leather => [150, 108, 68],
            Self::Magic => [160, 96, 232],
            Self::Olive => [118, 138, 84],
            Self::Pine => [50, 98, 62],
            Self::Plaster => [226, 214, 190],
            Self::Rock => [134, 132, 132],
            Self::Skin => [228, 184, 146],
            Self::Stone => [182, 174, 160],
            Self::Straw => [208, 180, 96],
            Self::Tile => [176, 88, 60],
            Self::Timber => [140, 102, 62],
        }
    }
}

impl Shape {
    /// How many sides it has, and for each ring of corners its height and its size, as shares of the whole.
    fn rings(self) -> (u8, &'static [(f32, [f32; 2])]) {
        const WHOLE: [f32; 2] = [1.0; 2];
        match self {
            Self::Block => (4, &[(0.0, WHOLE), (1.0, WHOLE)]),
            Self::Pyramid => (4, &[(0.0, WHOLE), (1.0, [0.0; 2])]),
            Self::Roof => (4, &[(0.0, WHOLE), (1.0, [1.0, 0.0])]),
            Self::Tent => (4, &[(0.0, WHOLE), (1.0, [0.0, 1.0])]),
            Self::Post | Self::Wheel => (8, &[(0.0, WHOLE), (1.0, WHOLE)]),
            Self::Cone => (6, &[(0.0, WHOLE), (1.0, [0.0; 2])]),
            Self::Ball => (6, &[(0.0, [0.4; 2]), (0.3, WHOLE), (0.7, WHOLE), (1.0, [0.4; 2])]),
        }
    }

    fn add(self, foot: Vec3, size: Vec3, colour: Rgb, mesh: &mut Mesh) {
        let (sides, rings) = self.rings();
        let radius = if sides == 4 { 0.5_f32.sqrt() } else { 0.5 };
        let ring = |&(height, share): &(f32, [f32; 2])| -> Vec<Vec3> {
            let corner = |side: u8| {
                let [south, east] =
                    Vec2::from_angle(std::f32::consts::TAU * (f32::from(side) + 0.5) / f32::from(sides)).to_array();
                let unit = Vec3::new(east * radius * share[0], height, south * radius * share[1]);
                foot + size
                    * if matches!(self, Self::Wheel) { Vec3::new(unit.y - 0.5, 0.5 - unit.x, unit.z) } else { unit }
            };
            (0..sides).map(corner).collect()
        };
        let rings: Vec<Vec<Vec3>> = rings.iter().map(ring).collect();
        rings.windows(2).for_each(|pair| mesh.band(&pair[0], &pair[1], colour));
        mesh.face(&rings[rings.len() - 1], colour);
        if matches!(self, Self::Wheel) {
            mesh.face(&Vec::from_iter(rings[0].iter().rev().copied()), colour);
        }
    }
}

fn build(recipes: &Recipes, name: &str, origin: Vec3, mesh: &mut Mesh) {
    for part in &recipes[name] {
        match *part {
            Part::Other(ref other, at) => build(recipes, other, origin + Vec3::from(at), mesh),
            Part::Solid(shape, at, size, material) => {
                let first = mesh.vertices.len();
                shape.add(origin + Vec3::from(at), size.into(), material.colour(), mesh);
                if material == Material::Owner {
                    mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.paint = Vertex::OWNED);
                }
            }
        }
    }
}

impl Model {
    /// By its name in `models.json`.
    pub fn named(name: &str) -> Option<&'static Self> {
        MODELS.get(name)
    }

    /// The model that a catalog entry names, or else the one of its type's name, or else `fallback`.
    fn select(entry_model: Option<&str>, type_name: &str, fallback: &str) -> &'static Self {
        Self::named(entry_model.unwrap_or(type_name)).unwrap_or(&MODELS[fallback])
    }

    pub fn for_troop(troop: &TroopType) -> &'static Self {
        Self::select(troop.model.as_deref(), &troop.name, "figure")
    }

    pub fn for_structure(structure: &StructureType) -> &'static Self {
        Self::select(structure.model.as_deref(), &structure.name, PLACEHOLDER)
    }

    pub fn for_prop(prop: &PropType) -> &'static Self {
        Self::select(prop.model.as_deref(), &prop.name, PLACEHOLDER)
    }

    /// The scale at which it covers `sides` on the ground. Its height grows less, so that wide buildings stay low.
    pub(crate) fn fit_to(&self, sides: Vec2) -> Vec3 {
        let factors = sides / (self.bounds[1] - self.bounds[0]).xz();
        Vec3::new(factors.x, factors.min_element().sqrt(), factors.y)
    }

    /// A square picture of it from the south-east, on nothing.
    pub fn portrait(&self, owner: Rgb, side: u32) -> RgbaImage {
        let turn = Quat::from_rotation_x(0.42) * Quat::from_rotation_y(-0.62);
        let seen: Vec<Vec3> = self.mesh.vertices.iter().map(|vertex| turn * Vec3::from(vertex.position)).collect();
        let [low, high] =
            [seen.iter().copied().fold(Vec3::MAX, Vec3::min), seen.iter().copied().fold(Vec3::MIN, Vec3::max)];
        let scale = (side as f32 - 2.0) / (high - low).xy().max_element();
        let on_picture = |index: u32| {
            (seen[index as usize] - low.midpoint(high)) * Vec3::new(scale, -scale, 1.0) + side as f32 / 2.0
        };
        let mut picture = RgbaImage::new(side, side);
        let mut nearness = vec![f32::MIN; (side * side) as usize];
        for triangle in self.mesh.indices.chunks(3) {
            let vertex = self.mesh.vertices[triangle[0] as usize];
            let light = 0.72 + 0.34 * Vec3::from(vertex.normal).dot(Vec3::new(-0.15, 0.75, 0.64));
            let own = if vertex.paint == Vertex::OWNED { owner } else { vertex.colour };
            let [red, green, blue] = colour::mix([0; 3], own, light);
            for ([x, y], near) in covered([0, 1, 2].map(|corner| on_picture(triangle[corner]))) {
                if near > nearness[(y * side + x) as usize] {
                    nearness[(y * side + x) as usize] = near;
                    picture.put_pixel(x, y, Rgba([red, green, blue, u8::MAX]));
                }
            }
        }
        picture
    }
}

/// The pixels whose middles a triangle covers, each with its z there.
fn covered([a, b, c]: [Vec3; 3]) -> impl Iterator<Item = ([u32; 2], f32)> {
    let [low, high] = [a.min(b).min(c), a.max(b).max(c)].map(Vec3::as_uvec3);
    let pixels = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| [x, y]));
    pixels.filter_map(move |pixel| {
        let middle = Vec2::from(pixel.map(|axis| axis as f32 + 0.5));
        let area = |one: Vec3, other: Vec3| (one.xy() - middle).perp_dot(other.xy() - middle);
        let areas = Vec3::new(area(b, c), area(c, a), area(a, b));
        let shares = areas / areas.element_sum();
        shares.cmpge(Vec3::ZERO).all().then(|| (pixel, shares.dot(Vec3::new(a.z, b.z, c.z))))
    })
}
