use std::path::Path;
use std::sync::Arc;

use hillwright_engine::checks::{CheckedMap, Finding};
use hillwright_engine::files::{FileError, FileSource, GivenFiles};
use hillwright_engine::grid::{Cell, Direction};
use hillwright_engine::ground::{Hexagram, Level};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{Map, MapError, Player};
use hillwright_engine::movement::{Buildings, Movement, PatherError};
use hillwright_engine::shaping;

use crate::assets::{AssetFiles, read_catalog};
use crate::disk;
use crate::disk::Disk;
use crate::profiles::{ProfileChoice, Profiles, by_troop_type};

/// A map, built and ready to be asked about.
///
/// ```
/// use hillwright::{Battlefield, Error};
///
/// let dead_ramp = r#"{"grid": {"width": 4, "height": 4}, "hexagrams": [[1, 1, 1, 53]]}"#;
/// let Err(Error::LooseEnds(errors)) = Battlefield::parse(dead_ramp)?.refuse_errors() else { panic!() };
/// assert_eq!(errors[0].rule, "dead-ramp");
/// # Ok::<(), Error>(())
/// ```
pub struct Battlefield {
    landscape: Arc<Landscape>,
    profiles: Profiles,
    /// Whether ground has been set that the map's text does not have.
    is_repainted: bool,
}

/// Why a map cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The map cannot be read.
    #[error(transparent)]
    Map(#[from] MapError),
    /// The `pather.set` that it names cannot be read.
    #[error(transparent)]
    Pather(#[from] PatherError),
    /// The catalog, the palette or the heightmap that it names cannot be read.
    #[error(transparent)]
    Asset(FileError),
    /// Ground cannot be set there, or to that.
    #[error("{0}")]
    Ground(String),
    /// It has these errors.
    #[error("the map has errors:{}", .0.iter().map(|error| format!("\nline {error}")).collect::<String>())]
    LooseEnds(Vec<Finding>),
}

impl Battlefield {
    /// Reads a map file, with the catalog, palette, heightmap and `pather.set` that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(disk::open_map(path.as_ref())?, Some(path.as_ref()), &Disk)
    }

    /// Reads a map's text. The files that it names are looked for from the current directory.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::new(Map::parse(text)?, None, &Disk)
    }

    /// Reads a map's text or bytes, with the contents of the files that it names. The disk is not touched.
    pub fn parse_with(
        map: impl Into<Vec<u8>>,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Self, Error> {
        Self::new(Map::from_bytes(map.into())?, None, &GivenFiles::new(files))
    }

    fn new(map: Map, path: Option<&Path>, source: &dyn FileSource) -> Result<Self, Error> {
        let units = ProfileChoice::default();
        let profiles = Profiles(units.read_from(units.file(&map, path).as_deref(), source)?);
        let catalog = read_catalog(&units.list_catalog_files(&map, path), source).map_err(Error::Asset)?;
        let map = Arc::new(map).with_catalog(&catalog);
        let assets = AssetFiles::of(&map, path).read(&map, path, source).map_err(Error::Asset)?;
        Ok(Self { landscape: Arc::new(Landscape::new(map, assets)), profiles, is_repainted: false })
    }

    /// The King Wen number of the cell's hexagram, if it has one.
    pub fn ground(&self, cell: Cell) -> Option<u8> {
        self.landscape.ground.cells.get(cell)?.hexagram.map(Hexagram::king_wen)
    }

    /// Lays the hexagram of a King Wen number on a cell, or with `None` clears it. The ramps beside it follow at once, and
    /// a [`Movement`] when it is given to [`update`](Self::update).
    ///
    /// ```
    /// use hillwright::{Battlefield, Cell};
    ///
    /// let mut field = Battlefield::parse(r#"{"grid": {"width": 3, "height": 1}, "hexagrams": [[0, 2, 2, 52]]}"#)?;
    /// let mut infantry = field.movement("infantry").expect("a built-in profile");
    /// let (foot, top) = (Cell::new(1, 0), Cell::new(2, 0));
    /// assert!(!infantry.can_step(foot, top));
    ///
    /// field.set_ground(foot, Some(53))?;
    /// field.update(&mut infantry);
    /// assert!(field.is_ramp(foot) && infantry.can_step(foot, top));
    /// # Ok::<(), hillwright::Error>(())
    /// ```
    pub fn set_ground(&mut self, cell: Cell, king_wen: Option<u8>) -> Result<(), Error> {
        let area = self.landscape.area();
        if !area.contains(cell) {
            return Err(Error::Ground(format!(
                "{cell} is off the map, whose cells run from (0, 0) to {}",
                area.last()
            )));
        }
        let unknown =
            |number: u8| Error::Ground(format!("{number}, for {cell}, is not a King Wen number from 1 to 64"));
        let hexagram = king_wen.map(|number| Hexagram::new(number).ok_or_else(|| unknown(number))).transpose()?;
        self.landscape = Arc::new(self.landscape.with_hexagram(cell, hexagram));
        self.is_repainted = true;
        Ok(())
    }

    /// Brings a movement of this field up to date, at the cost of only the ground that has been set since.
    #[inline]
    pub fn update(&self, movement: &mut Movement) {
        if !Arc::ptr_eq(&movement.landscape, &self.landscape) {
            *movement = movement.on(&self.landscape);
        }
    }

    /// The map's text, with any ground that has been set written into it.
    pub fn text(&self) -> String {
        self.written().text().to_owned()
    }

    fn written(&self) -> Arc<Map> {
        let Landscape { map, ground, .. } = &*self.landscape;
        if !self.is_repainted {
            return map.clone();
        }
        let edit = Edit::new("Set ground", shaping::ground::replace_hexagrams(map, &ground.hexagrams));
        Arc::new(map.grown_past_limit(&edit).expect("hexagrams can be written into any map"))
    }

    /// Goes by other profiles than the map's own.
    pub fn with_profiles(self, profiles: Profiles) -> Self {
        Self { profiles, ..self }
    }

    /// The kinds of unit.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// What `hillwright check` would list, errors first, less those that the map accepts.
    pub fn findings(&self) -> Vec<Finding> {
        self.checked().findings
    }

    /// What `hillwright check --advice` would add: what plays badly, and is not broken.
    pub fn advice(&self) -> Vec<Finding> {
        self.checked().advice().findings
    }

    fn checked(&self) -> CheckedMap {
        let landscape =
            if self.is_repainted { Arc::new(self.landscape.after(self.written())) } else { self.landscape.clone() };
        CheckedMap::of(landscape, Arc::new(by_troop_type(&self.profiles.0)))
    }

    /// Fails if the map has errors. Warnings pass.
    pub fn refuse_errors(self) -> Result<Self, Error> {
        let errors: Vec<Finding> = self.findings().into_iter().filter(Finding::is_error).collect();
        if errors.is_empty() { Ok(self) } else { Err(Error::LooseEnds(errors)) }
    }

    /// Cells from west to east, and from north to south.
    pub fn size(&self) -> (i32, i32) {
        (self.landscape.area().width(), self.landscape.area().depth())
    }

    /// World units to a cell.
    pub fn tile_size(&self) -> f64 {
        self.landscape.map.grid.tile
    }

    /// The height, in world units, at which a unit stands on the cell; `None` off the map.
    pub fn standing_height(&self, cell: Cell) -> Option<f32> {
        self.landscape.standing_height(cell)
    }

    /// Whether the cell is a working hexagram ramp, one that leads from one level to the next.
    pub fn is_ramp(&self, cell: Cell) -> bool {
        self.landscape.ground.cells.get(cell).is_some_and(|ground| ground.grade.is_working_ramp())
    }

    /// The level at one of the cell's four sides; `None` on the sloped flank of a ramp, and off the map.
    pub fn edge_level(&self, cell: Cell, side: Direction) -> Option<Level> {
        self.landscape.ground.cells.get(cell)?.grade.edge_level(side)
    }

    /// Where units of the named profile can go, with props and buildings in their way; `None` if there is no such
    /// profile. A gate is open if it opens for anyone.
    ///
    /// This judges the whole map, so keep the result.
    pub fn movement(&self, profile: &str) -> Option<Movement> {
        Some(Movement::new(self.landscape.clone(), self.profiles.get(profile)?.clone(), Buildings::Block))
    }

    /// The same for the units of one player, to whom only its own and its allies' gates are open.
    pub fn movement_for_player(&self, profile: &str, player: u32) -> Option<Movement> {
        Some(Movement::new(
            self.landscape.clone(),
            self.profiles.get(profile)?.clone(),
            Buildings::BlockFor(Player(player)),
        ))
    }
}
