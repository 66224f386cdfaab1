//! From any text to its loose ends and their fixes.
#![no_main]

use std::sync::Arc;

use hillwright_engine::map::Map;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A large grid would only make each run slow.
    let Some(map) = Map::parse(text).ok().filter(|map| map.grid.area().area() <= 130 * 130) else { return };
    let checked = hillwright_testkit::checked(Arc::new(map), None);
    checked.fixes(&checked.findings[..checked.findings.len().min(4)]);
});
