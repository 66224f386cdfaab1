//! A map in the formats of other programs. One file for each.

mod contents;
mod glb;
mod gltf_file;
mod ground;
mod height;
mod kind;
mod nav;
mod png;
mod slope;
mod tiled;
mod tileset;
mod walk;

use std::io;

pub use height::{HeightOptions, HeightRange};
use hillwright_engine::Movement;
pub use png::encode as encode_png;

/// In the order of the File menu.
pub const FORMATS: &[Format] = &[
    height::FORMAT,
    height::R16,
    height::RAW,
    height::SQUARE,
    walk::FORMAT,
    kind::FORMAT,
    slope::FORMAT,
    ground::LEVEL,
    ground::HEXAGRAM,
    ground::NO_PASS,
    ground::NO_PASS_HUMAN,
    glb::FORMAT,
    tiled::FORMAT,
    nav::FORMAT,
];

/// A kind of file that a map can be exported as.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// For the menu.
    pub name: &'static str,
    /// What a file's name must end in, after a dot.
    pub suffix: &'static str,
    /// For one of the formats that share a suffix.
    pub layer: Option<ImageLayer>,
    pub encode: fn(&ExportJob) -> io::Result<Exported>,
}

/// How the command line asks for a format.
#[derive(Clone, Copy, Debug)]
pub struct ImageLayer {
    pub name: &'static str,
    pub help: &'static str,
    pub takes_range: bool,
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    /// Such as `walk.png`.
    pub fn usual_suffix(self) -> String {
        match self.layer {
            Some(layer) => format!("{}.{}", layer.name, self.suffix),
            None => self.suffix.to_owned(),
        }
    }
}

/// What is to be exported.
pub struct ExportJob<'a> {
    pub movement: &'a Movement,
    /// The name of the file, without its folder and extension.
    pub stem: &'a str,
    pub heights: HeightOptions,
    /// Is told how much is done, from 0 to 1, and fails if the export is called off.
    pub progress: &'a (dyn Fn(f32) -> io::Result<()> + Sync),
}

/// The contents of an export's files.
#[derive(Default)]
pub struct Exported {
    pub contents: Vec<u8>,
    /// What the user should know of it.
    pub remark: Option<String>,
    pub companion: Option<Companion>,
}

/// A file that goes beside the one that the user named.
pub struct Companion {
    /// Such as "tileset".
    pub noun: &'static str,
    pub file_name: String,
    pub contents: Vec<u8>,
    /// Whether a file of that name that is there already is an export that nobody has changed, and so may be replaced.
    pub is_ours: ContentsTest,
}

type ContentsTest = Box<dyn Fn(&[u8]) -> bool>;

impl From<Vec<u8>> for Exported {
    fn from(contents: Vec<u8>) -> Self {
        Self { contents, ..Self::default() }
    }
}
