//! From any bytes, as a PNG and as bare numbers, to the ground that they make.
#![no_main]

use std::sync::Arc;

use hillwright_engine::files::GivenFiles;
use hillwright_engine::landscape::Assets;
use hillwright_engine::terrain::Heightmap;
use hillwright_testkit::{checked_with, palette, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = parse(r#"{"grid": {"width": 9, "height": 6}, "heightmap": {"file": "h", "range": [-5, 40]}}"#);
    for name in ["h.png", "h.r16"] {
        if let Ok(heightmap) = Heightmap::open(
            name.as_ref(),
            map.grid,
            Default::default(),
            &GivenFiles::new([(name.into(), bytes.to_vec())]),
        ) {
            let assets = Assets { heightmap: Some(Arc::new(heightmap)), ..palette().into() };
            let (low, high) = checked_with(map.clone(), assets, Some("vehicle")).landscape.height_range();
            assert!(-5.001 <= low && high <= 40.001);
        }
    }
});
