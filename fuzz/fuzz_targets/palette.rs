//! From any text to a palette, and a map that is judged by it.
#![no_main]

use hillwright_testkit::{checked_with, drawn, map, palette_of};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(palette) = palette_of(text) else { return };
    let checked = checked_with(map(&drawn("#^.v~ ##X^m ~~b.S")), palette.into(), None);
    checked.fixes(&checked.findings);
});
