//! Reading a palette file, and changing one hexagram in it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Heading, Hexagram, Level, Mix, Palette, Surfacing, Tile, TileArt, TileFamily};
use crate::files::{FileError, FileSource, beside, read_text};
use crate::map::resembles;
use crate::map::text::{Change, JsonPath, Source, Splice};

/// In bytes.
const LARGEST_FILE: usize = 1 << 20;
/// Up or down.
pub const FARTHEST_LEVEL: i8 = 60;
const ROOT_KEYS: [&str; 4] = [FAMILIES, MIXES, "image", "trigrams"];
const FAMILIES: &str = "families";
const HEXAGRAMS: &str = "hexagrams";
const MIXES: &str = "mixes";
/// The family of the hexagrams that a file leaves out.
const UNLISTED: &str = "Other";

#[derive(Default, Deserialize)]
#[serde(expecting = "an object with \"families\"")]
struct Contents {
    families: Vec<FamilyEntry>,
    mixes: Option<Vec<Mix>>,
    image: Option<String>,
    #[serde(default)]
    trigrams: Vec<TrigramEntry>,
}

#[derive(Deserialize)]
struct TrigramEntry {
    name: String,
    lines: [bool; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FamilyEntry {
    name: String,
    #[serde(default)]
    terrain: Surfacing,
    #[serde(alias = "color", default = "grey")]
    colour: [u8; 3],
    hexagrams: Vec<TileEntry>,
}

fn grey() -> [u8; 3] {
    [170; 3]
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a palette file says of one hexagram.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileEntry {
    kw: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Level,
    #[serde(skip_serializing_if = "is_default")]
    pub ramp: Option<Heading>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sink: f64,
    #[serde(alias = "color", skip_serializing_if = "is_default")]
    pub colour: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Surfacing>,
}

impl TileEntry {
    fn of(hexagram: Hexagram) -> Self {
        Self { kw: hexagram.king_wen(), ..Self::default() }
    }

    fn fault(&self) -> Option<String> {
        if self.level.0.unsigned_abs() > FARTHEST_LEVEL.unsigned_abs() {
            Some(format!("a level is from -{FARTHEST_LEVEL} to {FARTHEST_LEVEL}"))
        } else if self.ramp.is_some() && (self.level != Level(0) || self.blocked) {
            Some("a ramp takes its levels from its neighbours, and has no \"level\" or \"blocked\" of its own".into())
        } else {
            (self.sink.abs() > 1.0).then(|| "\"sink\" is a share of the tile size, from -1 to 1".into())
        }
    }
}

/// The text of a palette, with where it is.
pub struct PaletteFile {
    path: PathBuf,
    source: Source,
    contents: Contents,
}

impl PaletteFile {
    pub fn open(path: &Path, files: &dyn FileSource) -> Result<Self, FileError> {
        Self::parse(read_text(files, path, LARGEST_FILE)?, path)
    }

    pub fn parse(text: String, path: &Path) -> Result<Self, FileError> {
        let source = Source::parse(text)
            .map_err(|error| FileError { line: Some(error.line), ..FileError::of(path, error.cause) })?;
        let mut file = Self { path: path.to_owned(), source, contents: Contents::default() };
        for member in file.source.root().members().iter().filter(|member| !ROOT_KEYS.contains(&&*member.key)) {
            if let Some(meant) = ROOT_KEYS
                .into_iter()
                .find(|key| resembles(&member.key, key) || member.key.strip_suffix('s') == Some(key))
            {
                return Err(file
                    .fault(&JsonPath::of(member.key.to_string()), format!("this key is not read; write \"{meant}\"")));
            }
        }
        file.contents = file.source.deserialize().map_err(|(path, cause)| file.fault(&path, cause))?;
        Ok(file)
    }

    fn fault(&self, place: &JsonPath, cause: impl std::fmt::Display) -> FileError {
        let cause = if *place == JsonPath::ROOT {
            format!("this is not a palette: {cause}")
        } else {
            format!("{place}: {cause}")
        };
        FileError { line: Some(self.source.line_of(place)), ..FileError::of(&self.path, cause) }
    }

    /// The tile image that it names.
    pub fn image(&self) -> Option<PathBuf> {
        Some(beside(&self.path, self.contents.image.as_ref().filter(|name| !name.is_empty())?))
    }

    fn entries(&self) -> impl Iterator<Item = (JsonPath, &TileEntry)> {
        self.contents.families.iter().enumerate().flat_map(|(index, family)| {
            let list = JsonPath::of(FAMILIES).index(index).key(HEXAGRAMS);
            family.hexagrams.iter().enumerate().map(move |(index, entry)| (list.index(index), entry))
        })
    }

    pub fn entry(&self, hexagram: Hexagram) -> TileEntry {
        self.entries()
            .find(|(_, entry)| entry.kw == hexagram.king_wen())
            .map_or(TileEntry::of(hexagram), |(_, entry)| entry.clone())
    }

    /// Its text with this entry for its hexagram, and all else as it was.
    pub fn with_entry(&self, entry: &TileEntry) -> Result<String, FileError> {
        let change = match self.entries().find(|(_, own)| own.kw == entry.kw) {
            Some((place, _)) => Change::Set(place, json!(entry)),
            None => match self.contents.families.iter().position(|family| family.name == UNLISTED) {
                Some(index) => Change::Append(JsonPath::of(FAMILIES).index(index).key(HEXAGRAMS), json!(entry)),
                None => Change::Append(
                    JsonPath::of(FAMILIES),
                    json!({"name": UNLISTED, HEXAGRAMS: Value::from(vec![json!(entry)])}),
                ),
            },
        };
        let splices = self.source.splices([&change]).map_err(|error| FileError::of(&self.path, error.to_string()))?;
        Ok(Splice::apply(&splices, self.source.text()))
    }

    pub fn palette(&self, files: &dyn FileSource) -> Result<Palette, FileError> {
        let mut listed = Vec::new();
        for (place, entry) in self.entries() {
            let fault = match Hexagram::new(entry.kw) {
                None => Some("\"kw\" is a King Wen number, from 1 to 64".to_owned()),
                Some(_) if listed.contains(&entry.kw) => Some(format!("hexagram {} is listed twice", entry.kw)),
                Some(_) => entry.fault(),
            };
            fault.map_or(Ok(()), |fault| Err(self.fault(&place, fault)))?;
            listed.push(entry.kw);
        }
        let art = self.image().map(|image| TileArt::open(&image, files)).transpose()?;
        let palette = self.contents.palette(art);
        match palette.mixes.iter().enumerate().find_map(|(index, mix)| Some((index, mix.fault(&palette)?))) {
            Some((index, fault)) => Err(self.fault(&JsonPath::of(MIXES).index(index), fault)),
            None => Ok(palette),
        }
    }
}

impl Palette {
    /// One in which no hexagram means anything.
    pub fn blank() -> Self {
        Contents::default().palette(None)
    }
}

impl Contents {
    fn palette(&self, art: Option<TileArt>) -> Palette {
        let is_listed =
            |entry: &TileEntry| self.families.iter().flat_map(|family| &family.hexagrams).any(|own| own.kw == entry.kw);
        let hexagrams: Vec<TileEntry> = Hexagram::all().map(TileEntry::of).filter(|entry| !is_listed(entry)).collect();
        let unlisted = FamilyEntry { name: UNLISTED.into(), terrain: Surfacing::Ground, colour: grey(), hexagrams };
        let mut tiles = Vec::new();
        let mut families = Vec::new();
        for family in self.families.iter().chain([&unlisted]).filter(|family| !family.hexagrams.is_empty()) {
            let members = || family.hexagrams.iter().filter_map(|entry| Some((Hexagram::new(entry.kw)?, entry)));
            for (variant, (hexagram, entry)) in members().enumerate() {
                tiles.push((hexagram, self.tile(hexagram, entry, family, variant, art.as_ref())));
            }
            families.push(TileFamily {
                name: family.name.clone(),
                hexagrams: members().map(|(hexagram, _)| hexagram).collect(),
            });
        }
        tiles.sort_by_key(|(hexagram, _)| *hexagram);
        let mut palette =
            Palette { families, mixes: Vec::new(), art, tiles: tiles.into_iter().map(|(_, tile)| tile).collect() };
        let of_each_family =
            || palette.families.iter().map(Mix::of).filter(|mix| mix.fault(&palette).is_none()).collect();
        palette.mixes = self.mixes.clone().unwrap_or_else(of_each_family);
        palette
    }

    fn tile(
        &self,
        hexagram: Hexagram,
        entry: &TileEntry,
        family: &FamilyEntry,
        variant: usize,
        art: Option<&TileArt>,
    ) -> Tile {
        let [_, upper] = hexagram.trigrams();
        let upper = self.trigrams.iter().find(|own| own.lines == upper.lines).map_or(upper.name, |own| &own.name);
        // Each variant is a little lighter or darker than its family.
        let shade = if entry.blocked { 0.5 } else { 0.945 + 0.015 * (variant * 3 % 8) as f32 };
        let own_colour = entry.colour.or_else(|| art?.mean_colour(hexagram));
        Tile {
            name: entry.name.clone().unwrap_or_else(|| format!("{upper} over {}", family.name)),
            level: entry.level,
            ramp: entry.ramp,
            is_crag: entry.blocked,
            sink: entry.sink as f32,
            surfacing: entry.terrain.unwrap_or(family.terrain),
            colour: own_colour.unwrap_or(family.colour.map(|channel| (f32::from(channel) * shade) as u8)),
            has_own_colour: own_colour.is_some(),
        }
    }
}
