//! Files other than the map: exports, pictures and `pather.set`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::fields;
use hillwright_engine::map::text::{self, Change, Edit};
use hillwright_engine::movement::{Movement, ProfileSet};
use hillwright_render::export::Format;
use image::RgbaImage;

use crate::disk::Disk;
use crate::disk::export::ExportTarget;
use crate::editor::files::{EXPORTING, FileHandler};
use crate::editor::state::{Action, Baseline, OutsideChange, ViewAction};
use crate::editor::support::in_turn;

/// In pixels a side. Every adapter takes a texture this large.
const LARGEST_PICTURE: u32 = 2048;

impl FileHandler<'_> {
    pub(super) fn export(&mut self, format: Format, path: PathBuf) {
        let open_map = &self.state.open_map;
        let map = open_map.map().clone();
        let profile = open_map.units.check_profiles.main.clone();
        let buildings = open_map.units.check_profiles.buildings();
        let checked = open_map.checked().cloned();
        let assets = open_map.assets.current.clone();
        if let Some(problem) = open_map.assets.problem() {
            return self.state.complain(format!("Nothing was exported. {problem}."));
        }
        let inputs: Vec<PathBuf> = open_map.own_files().cloned().collect();
        self.start_job(Some(EXPORTING), move |handle| {
            let movement = checked.map_or_else(
                || Arc::new(Movement::new(Arc::new(Landscape::new(map, assets)), profile, buildings)),
                |checked| checked.movement().clone(),
            );
            let target = ExportTarget { path: &path, inputs: &inputs };
            let progress = |done| {
                handle.report(done);
                if handle.is_wanted() { Ok(()) } else { Err(std::io::ErrorKind::Interrupted.into()) }
            };
            let export = || target.export(format, &movement, Default::default(), &progress);
            Some(match in_turn(movement.landscape.map.grid, export) {
                Ok(remark) => Action::Tell(format!(
                    "Exported {}{}{}",
                    path.display(),
                    remark.map_or(".".into(), |remark| format!("; {remark}")),
                    movement
                        .landscape
                        .ground
                        .overrun
                        .map_or(String::new(), |overrun| format!("\n{}", overrun.message()))
                )),
                Err(error) => Action::Complain(format!("Nothing was exported: {error}.")),
            })
        });
    }

    pub(super) fn import(&mut self, path: PathBuf, use_picture: fn(RgbaImage) -> ViewAction) {
        self.start_job(Some("Importing"), move |_| {
            let picture = image::ImageReader::open(&path)
                .and_then(|reader| reader.with_guessed_format())
                .map_err(Into::into)
                .and_then(|reader| reader.decode());
            Some(match picture {
                Ok(picture) if picture.width().max(picture.height()) > LARGEST_PICTURE => {
                    use_picture(picture.thumbnail(LARGEST_PICTURE, LARGEST_PICTURE).into_rgba8()).into()
                }
                Ok(picture) => use_picture(picture.into_rgba8()).into(),
                Err(error) => {
                    Action::Complain(format!("{} cannot be read as a PNG or JPEG picture: {error}", path.display()))
                }
            })
        });
    }

    pub(super) fn import_tiled(&mut self, path: PathBuf) {
        self.start_job(Some("Importing"), move |_| {
            Some(match crate::disk::open_tiled(&path) {
                Ok(tiles) => Action::LayTiles(tiles),
                Err(cause) => Action::Complain(format!("{} cannot be imported: {cause}.", path.display())),
            })
        });
    }

    pub(super) fn compare_with(&mut self, path: PathBuf) {
        self.start_job(Some("Reading"), move |_| {
            let name = format!("{}, as it was read", path.file_name().unwrap_or_default().display());
            Some(match crate::disk::open_map(&path) {
                Ok(map) => Action::Compare(Baseline::Other(name, Arc::new(map))),
                Err(error) => Action::Complain(format!("{} cannot be read: {error}.", path.display())),
            })
        });
    }

    pub(super) fn use_profiles(&mut self, path: &Path) {
        match self.state.open_map.units.choice.read(Some(path)) {
            Ok(_) => self.name_profiles(path),
            Err(error) => self.state.complain(format!("The unit profiles cannot be read: {error}.")),
        }
    }

    /// A file in or under the map's folder is written into the map, so that `check` goes by it too. One elsewhere
    /// would not travel with the map, and serves only while the map is open.
    fn name_profiles(&mut self, path: &Path) {
        let open_map = &mut self.state.open_map;
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        let relative =
            open_map.home.as_deref().and_then(Path::parent).and_then(|folder| path.strip_prefix(folder).ok()?.to_str());
        open_map.units.choice.pather = relative.is_none().then(|| path.clone());
        if let Some(relative) = relative {
            let naming = Change::Set(text::JsonPath::of(fields::PATHER.key), relative.replace('\\', "/").into());
            self.state.apply(&Edit::new(format!("Use {relative}"), [naming]));
        } else {
            self.state.notice = Some(format!(
                "Using {} while this map is open. A file in the map's folder would be remembered.",
                path.display()
            ));
        }
    }

    /// Writes the profiles of `source`, with their slope edits, to `path`.
    pub(super) fn write_slopes(&mut self, source: &Option<PathBuf>, path: &Path) -> Result<(), Box<dyn Error>> {
        let open_map = &mut self.state.open_map;
        let edited = open_map.units.edited(source)?;
        if !ProfileSet::parse(edited.bytes().to_vec(), path, &open_map.units.choice.mods, &Disk)?
            .iter()
            .eq(edited.iter())
        {
            return Err("in that folder the file would include other files than it does now".into());
        }
        let included = edited.files().iter().skip(1);
        let inputs: Vec<PathBuf> =
            open_map.file.iter().chain(included).chain(open_map.assets.files.iter()).cloned().collect();
        ExportTarget { path, inputs: &inputs }.write(edited.bytes())?;
        open_map.units.put_slope_edits(source, Vec::new());
        Ok(())
    }

    pub(super) fn save_slopes(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let source = self.state.open_map.units.file.clone();
        let is_own_file = source.as_ref().is_some_and(|own| crate::disk::is_same(own, path));
        self.write_slopes(&source, path)?;
        if is_own_file {
            self.state.notice = Some(format!("Saved the slopes in {}.", path.display()));
        } else {
            // The edits now live in the new file, so undoing or redoing them must spare the old one.
            for setting in self.state.open_map.document.settings_mut() {
                if let OutsideChange::Slopes { file, .. } = setting
                    && *file == source
                {
                    *file = Some(path.to_owned());
                }
            }
            self.name_profiles(path);
        }
        Ok(())
    }
}
