//! A map for the Tiled editor.

use std::io;

use hillwright_engine::grid::Cell;
use hillwright_engine::ground::{Hexagram, Level};
use hillwright_engine::map::Element;
use hillwright_engine::map::fields::{ID, PLAYER, TYPE};
use hillwright_engine::movement::Movement;
use hillwright_engine::terrain::Class;
use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::contents::Contents;
use super::tileset::{self, BLOCKED, COLUMNS, ROWS, tile_of};
use super::{Companion, ExportJob, Exported, Format, png};
use crate::tiled_import;

pub const FORMAT: Format = Format { name: "Tiled map", suffix: "tmj", layer: None, encode };

/// The tiles are kept out of `Value`, in which a large map's would take gigabytes.
#[derive(Serialize)]
struct TileLayer {
    #[serde(flatten)]
    about: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<u8>,
}

#[derive(Serialize)]
struct TiledMap {
    #[serde(flatten)]
    about: Value,
    layers: [TileLayer; 4],
}

fn encode(job: &ExportJob) -> io::Result<Exported> {
    let file_name = format!("{}.tileset.png", job.stem);
    let tiles = tileset::draw(&job.movement.landscape.ground.palette);
    let contents = map(job, &file_name)?;
    let companion = Companion {
        noun: "tileset",
        file_name,
        contents: png::encode(tiles)?,
        is_ours: Box::new(|file| {
            image::load_from_memory(file).is_ok_and(|old| tileset::is_untouched(&old.into_rgba8()))
        }),
    };
    Ok(Exported { contents, remark: None, companion: Some(companion) })
}

fn map(&ExportJob { movement, progress, .. }: &ExportJob, tileset_name: &str) -> io::Result<Vec<u8>> {
    let landscape = &movement.landscape;
    let area = movement.landscape.area();
    let side = tileset::tile_side(&landscape.ground.palette);
    let about = |id: u8, name: &str, of_type: &str| json!({"id": id, "name": name, "type": of_type, "x": 0, "y": 0, "opacity": 1, "visible": true});
    let tiles = |id: u8, name: &str, tile: &dyn Fn(Cell) -> u8| {
        let mut about = about(id, name, "tilelayer");
        about["width"] = area.width().into();
        about["height"] = area.depth().into();
        TileLayer { about, data: area.cells().map(tile).collect() }
    };
    progress(0.1)?;
    let spawns: Vec<Value> =
        (1..).zip(landscape.map.spawns()).map(|(id, (spawn, _))| object(id, spawn, movement)).collect();
    let next_object = spawns.len() + 1;
    let mut objects = about(4, "spawns", "objectgroup");
    objects["objects"] = spawns.into();
    objects["draworder"] = "topdown".into();

    let hexagrams = Hexagram::all().map(|hexagram| {
        let own = &landscape.ground.palette[hexagram];
        tile(hexagram.king_wen(), &own.name, own.level, own.is_ramp(), own.is_crag)
    });
    let classes = Class::VARIANTS
        .iter()
        .map(|&class| tile(tile_of(class), class.name(), Level(0), class == Class::Ramp, !class.is_walkable()));
    let described: Vec<Value> =
        hexagrams.chain(classes).chain([tile(BLOCKED, "blocked", Level(0), false, true)]).collect();
    let tileset = json!({
        "firstgid": 1, "name": tiled_import::TILESET, "image": tileset_name, "imagewidth": COLUMNS * side, "imageheight": ROWS * side,
        "tilewidth": side, "tileheight": side, "tilecount": COLUMNS * ROWS, "columns": COLUMNS, "margin": 0, "spacing": 0,
        "tiles": described,
    });
    Contents::of_json(&TiledMap {
        about: json!({
            "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
            "width": area.width(), "height": area.depth(), "tilewidth": side, "tileheight": side,
            "nextlayerid": 5, "nextobjectid": next_object, "tilesets": [tileset],
            "properties": [text("name", &landscape.map.name), text("profile", movement.profile().name())],
        }),
        layers: [
            tiles(1, "class", &|cell| tile_of(landscape.terrain.cells[cell].class)),
            tiles(2, tiled_import::LAYER, &|cell| landscape.ground.cells[cell].hexagram.map_or(0, Hexagram::king_wen)),
            tiles(3, "collision", &|cell| if movement.can_stand(cell) { 0 } else { BLOCKED }),
            TileLayer { about: objects, data: Vec::new() },
        ],
    })
}

fn tile(number: u8, name: &str, Level(level): Level, is_ramp: bool, is_blocked: bool) -> Value {
    json!({"id": number - 1, "type": name, "properties": [
        {"name": "blocked", "type": "bool", "value": is_blocked},
        {"name": "level", "type": "int", "value": level},
        {"name": "ramp", "type": "bool", "value": is_ramp},
    ]})
}

fn text(name: &str, value: &str) -> Value {
    json!({"name": name, "type": "string", "value": value})
}

fn object(id: usize, spawn: &Element, movement: &Movement) -> Value {
    let at = (spawn.centre + 0.5) * f64::from(tileset::tile_side(&movement.landscape.ground.palette));
    let json = movement.landscape.map.json(&spawn.path);
    let player = spawn.player.map_or(-1, |player| i64::from(player.0));
    json!({
        "id": id, "name": json[ID.key].as_str().unwrap_or(&spawn.name), "type": json[TYPE.key], "point": true, "visible": true,
        "x": at.x as f32, "y": at.y as f32, "width": 0, "height": 0, "rotation": 0,
        "properties": [{"name": PLAYER.key, "type": "int", "value": player}],
    })
}
