//! From any bytes to profiles, and a slope written back into them.
#![no_main]

use std::path::Path;

use hillwright_engine::ProfileSet;
use hillwright_engine::files::NoFiles;
use hillwright_engine::landscape::SlopeBand;
use hillwright_engine::movement::{ProfileEdit, Setting, SlopeDirection};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(read) = ProfileSet::parse(bytes.to_vec(), Path::new("pather.set"), &[], &NoFiles) else { return };
    let profile = read.first().name().into();
    let edit = ProfileEdit {
        profile,
        setting: Setting::Slope(SlopeDirection::Down, SlopeBand::of_degrees(30)),
        value: 0.125,
        mods: Vec::new(),
    };
    // The writer checks the meaning of what it wrote. What it does not check is asserted here.
    match read.with_edits(&[edit], &NoFiles) {
        Ok(written) => {
            assert!(comments(bytes).eq(comments(written.bytes())) || bytes.contains(&b'('), "a comment changed")
        }
        Err(refusal) => assert!(bytes.contains(&b'('), "a file with no macro or mod was refused: {refusal}"),
    }
});

/// What follows a semicolon on each line that has no quote.
fn comments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.contains(&b'"'));
    lines.filter_map(|line| Some(&line[line.iter().position(|&byte| byte == b';')?..]))
}
