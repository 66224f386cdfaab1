//! The keys that say where every position is: `grid` and `coord_system`. All else is judged by them, and by the palette and
//! the heightmap.

use super::Validator;
use crate::map::fields::{self, COORDINATES, Field, GRID, GRID_DEPTH, GRID_WIDTH, HEIGHTMAP, PALETTE};
use crate::map::names::{nearest, same_letters};
use crate::map::text::{Change, Edit, Json, JsonPath, Node, Step};
use crate::map::{Certainty, Fault, Fix, Flaw, resembles};

impl Validator<'_> {
    /// To be called once the root's own keys have been validated.
    pub(super) fn grid(&mut self) {
        let is_about_grid = |flaw: &Flaw| {
            matches!(flaw.path.steps().first(), Some(Step::Key(key))
                if [GRID, COORDINATES, PALETTE, HEIGHTMAP].iter().any(|field| resembles(key, field.key)))
        };
        let has_lost_grid = self.misspelt_root_key(GRID);
        let has_lost_coordinates = self.misspelt_root_key(COORDINATES);
        let has_lost_file = self.misspelt_root_key(PALETTE) | self.misspelt_root_key(HEIGHTMAP);
        self.coordinates();
        match self.source.root().get(GRID.key).filter(|grid| !matches!(grid.json, Json::Null)) {
            Some(grid) if grid.is_object() => self.sides(grid),
            None if !has_lost_grid => self.missing(JsonPath::of(GRID.key), "The map has no \"grid\""),
            _ => {}
        }
        self.is_basis_in_doubt =
            has_lost_grid || has_lost_coordinates || has_lost_file || self.flaws.iter().any(is_about_grid);
    }

    /// Returns whether the root has another spelling of the field's key in its place.
    fn misspelt_root_key(&mut self, field: Field) -> bool {
        let key = field.key;
        let root = self.source.root();
        if root.get(key).is_some() {
            return false;
        }
        for member in root.members() {
            if same_letters(&member.key, key) {
                return true;
            }
            let word = member.key.trim_matches('_').to_lowercase();
            let names_system = member.value.text().is_some_and(|name| fields::COORDINATE_SYSTEMS.contains(&name));
            let is_spelt_out = field == COORDINATES && member.key.starts_with("coord") && word != key && names_system;
            // As in "pallete".
            let most_slips = if field == PALETTE && word.starts_with("pal") { 2 } else { 1 };
            if is_spelt_out
                || (1..=most_slips).contains(&strsim::damerau_levenshtein(&word, key))
                    && field.could_hold(&member.value)
            {
                let certainty = nearest(&member.key, [key]).map_or(Certainty::Guess, |(_, certainty)| certainty);
                let path = JsonPath::of(member.key.to_string());
                self.flaws.retain(|flaw| flaw.path != path);
                self.slip(path, &member.key, key, certainty);
                return true;
            }
        }
        false
    }

    fn coordinates(&mut self) {
        let systems = fields::COORDINATE_SYSTEMS;
        let Some(node) = self.source.root().get(COORDINATES.key) else { return };
        let Some(name) = node.text().map(str::trim) else { return };
        if systems.iter().any(|system| system.eq_ignore_ascii_case(name)) {
            return;
        }
        let meant = nearest(name, systems.iter().copied()).map_or("grid", |(meant, _)| meant);
        // Only a lost "world" puts things where they were not meant to be.
        let fault = if meant == "world" { Fault::BadValue } else { Fault::IgnoredKey };
        let path = JsonPath::of(COORDINATES.key);
        let message = format!("The game knows no {path} {}, and takes positions as cells.", self.quote(node));
        let edit = Edit::new(format!("Write \"{meant}\""), [Change::Set(path.clone(), meant.into())]);
        self.report(fault, path, message, Some(Fix::guess(edit)));
    }

    fn sides(&mut self, grid: &Node) {
        let known = [GRID_WIDTH.key, GRID_DEPTH.key, fields::TILE_SIZE.key];
        let is_given = |key: &str| {
            grid.members()
                .iter()
                .any(|member| same_letters(&member.key, key) && !matches!(member.value.json, Json::Null))
        };
        let mut lacking: Vec<&str> =
            [GRID_WIDTH.key, GRID_DEPTH.key].into_iter().filter(|key| !is_given(key)).collect();
        for member in grid.members().iter().filter(|member| !known.iter().any(|key| same_letters(&member.key, key))) {
            let path = JsonPath::of(GRID.key).key(member.key.to_string());
            let absent = known.into_iter().filter(|key| grid.get(key).is_none());
            let fix = match (nearest(&member.key, absent), &lacking[..]) {
                (Some((meant, certainty)), _) => Some((meant, certainty)),
                (None, &[only]) if member.value.number().is_some() && grid.get(only).is_none() => {
                    Some((only, crate::map::Certainty::Guess))
                }
                (None, _) => None,
            };
            let message = match fix {
                Some((meant, _)) => format!("The game skips {path}, and with no \"{meant}\" takes its default."),
                None => format!("The game skips {path}: it reads only \"width\", \"height\" and \"tile_size\"."),
            };
            lacking.retain(|&key| fix.is_none_or(|(meant, _)| meant != key));
            let fix = fix.map(|(meant, certainty)| Fix::new(super::keys::rename(&path, meant), certainty));
            self.report(Fault::IgnoredKey, path, message, fix);
        }
        for key in lacking {
            self.missing(JsonPath::of(GRID.key).key(key), &format!("The grid has no \"{key}\""));
        }
    }

    fn missing(&mut self, path: JsonPath, lack: &str) {
        let message = format!("{lack}, so the game makes it {} × {} cells.", self.grid.width, self.grid.depth);
        self.report(Fault::MissingKey, path, message, None);
    }
}
