//! Reads a catalog file, and merges its entries into a catalog.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Catalog, GroundType, Nation, PropType, StructureType, TroopType};
use crate::files::{FileError, FileSource, read_text};
use crate::map::text::{JsonPath, Source};

const MAX_FILE_BYTES: usize = 4 << 20;
/// In world units.
const SIDE_RANGE: RangeInclusive<f64> = 0.01..=1000.0;
const MARGIN_RANGE: RangeInclusive<f64> = 0.0..=1000.0;
const OFFSET_RANGE: RangeInclusive<f64> = -1000.0..=1000.0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a catalog: an object with \"troops\", \"structures\" or \"props\"")]
struct CatalogFile {
    release: Option<String>,
    troops: IndexMap<String, TroopType>,
    structures: IndexMap<String, StructureType>,
    props: IndexMap<String, PropType>,
    nations: IndexMap<String, Nation>,
    ground_types: IndexMap<String, GroundType>,
    road_styles: Vec<String>,
    lighting_profiles: Vec<String>,
}

/// The game trims these names and compares them in any case.
fn normalize_name(name: &str) -> String {
    name.trim().to_lowercase()
}

fn check_range(key: &str, values: &[f64], range: RangeInclusive<f64>) -> Result<(), String> {
    match values.iter().find(|value| !range.contains(value)) {
        Some(value) => Err(format!("\"{key}\" has {value}, outside the range {} to {}", range.start(), range.end())),
        None => Ok(()),
    }
}

fn check_structure(structure: &StructureType) -> Result<(), String> {
    check_range("size", &structure.size, SIDE_RANGE)?;
    check_range("body", structure.body.as_slice().as_flattened(), SIDE_RANGE)?;
    check_range("body_offset", &structure.body_offset, OFFSET_RANGE)?;
    check_range("margin", &[structure.margin], MARGIN_RANGE)?;
    structure.model_set_bodies.values().try_for_each(|sides| check_range("model_set_bodies", sides, SIDE_RANGE))?;
    structure.styles.values().try_for_each(|style| {
        check_range("size", style.size.as_slice().as_flattened(), SIDE_RANGE)?;
        check_range("margin", style.margin.as_slice(), MARGIN_RANGE)
    })
}

fn check_prop(prop: &PropType) -> Result<(), String> {
    check_range("size", &prop.size, SIDE_RANGE)?;
    check_range("base_scale", &[prop.base_scale], SIDE_RANGE)
}

impl Catalog {
    /// Returns this catalog with the entries of the file at `path` added, or replaced by name.
    pub fn with_file(&self, path: &Path, source: &dyn FileSource) -> Result<Self, FileError> {
        self.with_text(read_text(source, path, MAX_FILE_BYTES)?, path)
    }

    /// The same for a file's contents. `path` is used only in errors.
    pub fn with_text(&self, text: String, path: &Path) -> Result<Self, FileError> {
        let source = Source::parse(text)
            .map_err(|error| FileError { line: Some(error.line), ..FileError::of(path, error.cause) })?;
        let locate = |location: &JsonPath, cause: String| {
            let cause = if *location == JsonPath::ROOT { cause } else { format!("{location}: {cause}") };
            FileError { line: Some(source.line_of(location)), ..FileError::of(path, cause) }
        };
        let file: CatalogFile = source.deserialize().map_err(|(location, cause)| locate(&location, cause))?;

        let mut catalog = self.clone();
        for (name, troop) in file.troops {
            let name = normalize_name(&name);
            catalog.troops.insert(name.clone(), Arc::new(TroopType { name, ..troop }));
        }
        for (name, structure) in file.structures {
            check_structure(&structure)
                .map_err(|cause| locate(&JsonPath::of("structures").key(name.clone()), cause))?;
            let name = normalize_name(&name);
            let aliases = structure.aliases.iter().map(|alias| normalize_name(alias)).collect();
            catalog.structures.insert(name.clone(), Arc::new(StructureType { name, aliases, ..structure }));
        }
        for (name, prop) in file.props {
            check_prop(&prop).map_err(|cause| locate(&JsonPath::of("props").key(name.clone()), cause))?;
            catalog.props.insert(name.clone(), Arc::new(PropType { name, ..prop }));
        }
        catalog.nations.extend(file.nations.into_iter().map(|(name, nation)| (normalize_name(&name), nation)));
        catalog.ground_types.extend(file.ground_types.into_iter().map(|(name, entry)| (normalize_name(&name), entry)));
        catalog.road_styles.extend(file.road_styles.iter().map(|name| normalize_name(name)));
        catalog.lighting_profiles.extend(file.lighting_profiles.iter().map(|name| normalize_name(name)));
        catalog.release = file.release.unwrap_or(catalog.release);
        Ok(catalog)
    }
}
