//! What is compiled into the program: the files of `presets/`.

use std::sync::{Arc, LazyLock};

use hillwright_engine::ProfileSet;
use hillwright_engine::files::NoFiles;
use hillwright_engine::ground::{Palette, PaletteFile};
#[cfg(feature = "gui")]
use hillwright_engine::shaping::HillPreset;

#[cfg(feature = "gui")]
fn parsed<T: serde::de::DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the presets are valid")
}

pub const PALETTE: &str = include_str!("../presets/hexagrams.json");

pub fn palette_file() -> PaletteFile {
    PaletteFile::parse(PALETTE.into(), "built-in palette".as_ref()).expect("the built-in palette is valid")
}

pub fn palette() -> &'static Arc<Palette> {
    static BUILT_IN: LazyLock<Arc<Palette>> =
        LazyLock::new(|| Arc::new(palette_file().palette(&NoFiles).expect("the built-in palette is valid")));
    &BUILT_IN
}

#[cfg(feature = "gui")]
pub fn hills() -> &'static [HillPreset] {
    static HILLS: LazyLock<Vec<HillPreset>> = LazyLock::new(|| parsed(include_str!("../presets/hills.json")));
    &HILLS
}

#[cfg(feature = "gui")]
pub fn stamps() -> &'static [hillwright_engine::shaping::Stamp] {
    static STAMPS: LazyLock<Vec<hillwright_engine::shaping::Stamp>> =
        LazyLock::new(|| parsed(include_str!("../presets/stamps.json")));
    &STAMPS
}

pub fn profiles(mods: &[String]) -> ProfileSet {
    ProfileSet::built_in(include_bytes!("../presets/pather.set"), mods).expect("the built-in profiles are valid")
}
