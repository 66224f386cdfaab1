//! The pictures on chips. Each is drawn from what its tool builds, by the code that draws the map and the 3D view.

use std::sync::Arc;

use hillwright_engine::grid::{Layer, MapGrid, Point, Rect};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::{Map, Player, Snippet};
use hillwright_engine::shaping;
use hillwright_engine::shaping::{HillPreset, Stamp};
use hillwright_render::marks::View;
use hillwright_render::models::Model;
use hillwright_render::{Colouring, Raster, Tint, colour, marks};
use image::RgbaImage;
use serde_json::{Value, json};

/// For each tool of the Land tab, a piece of map on this grid.
const SAMPLES: &str = include_str!("../../../../../assets/tool-pictures.json");
const SAMPLE_AREA: Rect = Rect::sized(48, 33);
/// In pixels: twice what is shown, which smooths it.
const HEIGHT: u32 = 108;

#[derive(PartialEq)]
pub enum Pictured {
    Tool(&'static str),
    Preset(HillPreset),
    Stamp(Stamp, Option<Player>),
    /// With the colour of its owner's parts.
    Model(&'static str, colour::Rgb),
}

pub fn draw(pictured: &Pictured) -> Option<RgbaImage> {
    match pictured {
        Pictured::Tool(name) => {
            let mut samples: Value = serde_json::from_str(SAMPLES).ok()?;
            Some(from_above(&landscape(map(samples.get_mut(*name)?.take(), SAMPLE_AREA)?), SAMPLE_AREA))
        }
        Pictured::Preset(preset) => built(|centre, grid| vec![preset.at(centre, grid)]),
        Pictured::Stamp(stamp, player) => {
            built(|centre, grid| stamp.at(centre, 0.0, *player, grid).unwrap_or_default())
        }
        Pictured::Model(name, colour) => Some(Model::named(name)?.portrait(*colour, HEIGHT)),
    }
}

fn map(mut keys: Value, area: Rect) -> Option<Map> {
    keys["grid"] = json!({"width": area.width(), "height": area.depth()});
    Map::parse(keys.to_string()).ok()
}

fn landscape(map: Map) -> Landscape {
    Landscape::new(Arc::new(map), crate::presets::palette().clone())
}

/// On a small map if they fit there, since the game builds hills otherwise on a large one.
fn built(elements: impl Fn(Point, MapGrid) -> Vec<Snippet>) -> Option<RgbaImage> {
    const SIDES: [i32; 2] = [120, 600];
    SIDES.into_iter().find_map(|side| {
        let area = Rect::sized(side, side);
        let empty = map(json!({}), area)?;
        let (edit, _) = shaping::place(&empty, "", elements(area.centre().round(), empty.grid));
        let landscape = landscape(empty.edited(&edit).ok()?);
        let places =
            landscape.map.elements.iter().flat_map(|element| element.data.course().unwrap_or(vec![element.centre]));
        let hills = landscape.terrain.hills().map(|hill| hill.body.footprint.bounds());
        let taken = hills.fold(Rect::around(places, 2.0), Rect::union).grown(4);
        // In the proportions of a chip.
        let half_depth = f64::from(taken.depth()).max(f64::from(taken.width()) / 1.45) / 2.0;
        let reach = Point::new(1.45, 1.0) * half_depth;
        let framed = Rect::around([taken.centre() - reach, taken.centre() + reach], 0.0).intersection(area);
        (area.covers(taken) || side == SIDES[1]).then(|| from_above(&landscape, framed))
    })
}

fn from_above(landscape: &Landscape, area: Rect) -> RgbaImage {
    let raster = Raster { area, scale: HEIGHT as f32 / area.depth().max(1) as f32, colouring: Colouring::Relief };
    let mut picture = raster.paint(area, landscape, &Layer::filled(landscape.area(), Tint::default()));
    let view = View { origin: area.corners()[0], scale: raster.scale.into() };
    let elements = view.elements(landscape.map.elements.iter(), landscape.map.grid);
    marks::rasterise(&mut picture, view.additions(landscape, |_| true).into_iter().chain(elements.marks));
    picture
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::state::ToolGroup;

    #[test]
    fn each_tool_of_the_land_tab_has_a_picture_of_its_own_from_a_sound_sample() {
        let mut pictures = vec![from_above(&landscape(map(json!({}), SAMPLE_AREA).unwrap()), SAMPLE_AREA)];
        let samples: Value = serde_json::from_str(SAMPLES).unwrap();
        for tool in crate::editor::tools::in_group(ToolGroup::Land, &[]) {
            assert!(map(samples[tool.name].clone(), SAMPLE_AREA).unwrap().flaws.is_empty(), "{}", tool.name);
            let picture = draw(&Pictured::Tool(tool.name)).unwrap();
            assert!(!pictures.contains(&picture), "{}", tool.name);
            pictures.push(picture);
        }
    }
}
