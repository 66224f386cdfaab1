//! From any bytes to a Tiled map's hexagrams, which must all arrive.
#![no_main]

use hillwright_engine::files::NoFiles;
use hillwright_render::tiled_import::TiledHexagrams;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(tiles) = TiledHexagrams::read(bytes, "map.tmj".as_ref(), &NoFiles) else { return };
    // A large grid would only make each run slow.
    let Some(map) = tiles.empty_map().ok().filter(|map| map.grid.area().area() <= 130 * 130) else { return };
    let (edit, changed) = tiles.onto(&map).expect("the sizes agree");
    assert_eq!(map.edited(&edit).expect("the edit fits").painting.hexagrams.count(), changed);
});
