//! Reads expanded blocks as profiles.

use super::PatherError;
use super::expand::Expanded;
use super::syntax::{Form, SetNode};
use crate::landscape::SlopeBand;
use crate::map::fields::LARGEST_NUMBER;
use crate::movement::{Profile, SlopeTable, Speed};

/// The name of the one profile in a file of bare tables.
const DEFAULT: &str = "default";

const MOST_WARNINGS: usize = 100;

pub fn number(file: &Expanded, node: &SetNode) -> Result<f64, PatherError> {
    let cause = match (node.number(), node.text()) {
        (Some(number), _) if number.abs() <= LARGEST_NUMBER => return Ok(number),
        (Some(_), Some(text)) => format!("{text} is beyond the limit of {LARGEST_NUMBER}"),
        (_, Some(text)) if text.contains('%') => format!("the call of this macro gives no value for {text}"),
        (_, Some(text)) if text.contains(',') => {
            format!("\"{text}\" is not a number: use a point for decimals, and spaces between numbers")
        }
        (_, Some(text)) => format!("\"{text}\" is not a number"),
        (_, None) => "a number belongs here, not a block".to_owned(),
    };
    Err(file.error(node, cause))
}

/// The `Profile` blocks, however deep in others they lie.
pub fn profile_blocks(nodes: &[SetNode]) -> Vec<(&SetNode, &[SetNode])> {
    let mut found = Vec::new();
    for node in nodes {
        match (node.block(), &node.form) {
            (Some((key, rest)), _) if key == "profile" => found.push((node, rest)),
            (_, Form::Block(inside)) => found.extend(profile_blocks(inside)),
            _ => {}
        }
    }
    found
}

/// The keys of a file that has no `Profile`, with the block that they stand in, if any.
pub fn bare_keys(nodes: &[SetNode]) -> (Option<&SetNode>, &[SetNode]) {
    let wrapper = nodes.iter().find_map(|node| Some((node, node.block().filter(|(key, _)| key == "pathers")?.1)));
    wrapper.map_or((None, nodes), |(node, keys)| (Some(node), keys))
}

pub fn profiles(file: &Expanded, mods: &[String]) -> Result<(Vec<Profile>, Vec<PatherError>), PatherError> {
    let mut reader =
        Reader { file, multiplayer: mods.iter().any(|name| name.eq_ignore_ascii_case("mp")), warnings: Vec::new() };
    let mut profiles: Vec<Profile> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for (block, rest) in profile_blocks(&file.nodes) {
        let name = rest.first().map_or(Ok(None), |name| file.name(name))?;
        let name = name.ok_or_else(|| file.error(block, "this Profile has no name"))?;
        let profile = reader.profile(name, &rest[1..])?;
        let place = *places.entry(name.to_lowercase()).or_insert(profiles.len());
        match profiles.get_mut(place) {
            Some(earlier) => *earlier = profile,
            None => profiles.push(profile),
        }
    }
    if profiles.is_empty() {
        let bare = reader.profile(DEFAULT, bare_keys(&file.nodes).1)?;
        if bare == (Profile { name: DEFAULT.into(), ..Profile::default() }) {
            return Err(file.error_at(0, 0, "this is not a pather.set: it has no Profile and no slope table"));
        }
        profiles.push(bare);
    } else {
        reader.warn_of_stray_tables(&file.nodes, false);
    }
    Ok((profiles, reader.warnings))
}

struct Reader<'a> {
    file: &'a Expanded,
    multiplayer: bool,
    warnings: Vec<PatherError>,
}

impl Reader<'_> {
    fn profile(&mut self, name: &str, keys: &[SetNode]) -> Result<Profile, PatherError> {
        let mut profile = Profile { name: name.to_owned(), ..Profile::default() };
        // The `SlopeUp` in force, which a later table of both directions would overwrite.
        let mut slope_up = None;
        for node in keys {
            let Some((key, rest)) = node.block() else { continue };
            match &*key {
                "human" => profile.human = !matches!(rest.first().and_then(SetNode::text), Some("0" | "false")),
                "radius" => {
                    profile.radius =
                        number(self.file, rest.first().ok_or_else(|| self.file.error(node, "Radius needs a number"))?)?
                }
                "terrain" => self.terrain(&mut profile, rest)?,
                "forbidden_flags" => profile.forbidden_flags = flags(rest),
                "slopeup" => {
                    profile.own_slope_up = Some(self.table(node, rest)?);
                    slope_up = Some(node);
                }
                "slopedown" | "height" => {
                    if let Some(lost) = slope_up.take().filter(|_| self.warnings.len() < MOST_WARNINGS) {
                        let cause = format!(
                            "this SlopeUp of \"{name}\" is overwritten, because the SlopeDown or Height after it sets both directions"
                        );
                        self.warnings.push(self.file.error(lost, cause));
                    }
                    profile.slope_down = Some(self.table(node, rest)?);
                    profile.own_slope_up = None;
                }
                "profile" => {
                    return Err(self
                        .file
                        .error(node, format!("this Profile stands inside \"{name}\": is a }} missing above?")));
                }
                _ => {}
            }
        }
        profile.ignores_slope_up = profile.human && self.multiplayer;
        Ok(profile)
    }

    /// A misplaced brace leaves a table where nothing reads it, and a unit that climbs anything.
    fn warn_of_stray_tables(&mut self, nodes: &[SetNode], in_profile: bool) {
        for (node, (key, inside)) in nodes.iter().filter_map(|node| Some((node, node.block()?))) {
            if ["slopedown", "slopeup", "height"].contains(&&*key)
                && inside.len() == SlopeBand::COUNT
                && !in_profile
                && self.warnings.len() < MOST_WARNINGS
            {
                self.warnings.push(
                    self.file
                        .error(node, "this slope table is not read, because it does not stand directly in a Profile"),
                );
            }
            self.warn_of_stray_tables(inside, key == "profile");
        }
    }

    fn table(&self, block: &SetNode, numbers: &[SetNode]) -> Result<SlopeTable, PatherError> {
        let numbers = numbers.iter().map(|node| number(self.file, node)).collect::<Result<Vec<f64>, _>>()?;
        let wrong_count = |numbers: Vec<f64>| {
            self.file.error(
                block,
                format!(
                    "a slope table has {} numbers, one for each 6°, and this one has {}",
                    SlopeBand::COUNT,
                    numbers.len()
                ),
            )
        };
        numbers.try_into().map(SlopeTable).map_err(wrong_count)
    }

    fn terrain(&self, profile: &mut Profile, mut rows: &[SetNode]) -> Result<(), PatherError> {
        while let [first, rest @ ..] = rows {
            rows = rest;
            self.file.name(first)?;
            let terrain = match (&first.form, first.block()) {
                (_, Some((key, names))) if key == "forbidden_flags" => {
                    profile.forbidden_flags = flags(names);
                    continue;
                }
                (Form::Word(word), _) if first.number().is_none() && !word.starts_with(char::is_alphabetic) => {
                    return number(self.file, first).map(drop);
                }
                (Form::Word(name) | Form::Quoted(name), _) if first.number().is_none() => name.to_string(),
                (Form::Word(_) | Form::Quoted(_), _) => {
                    return Err(self.file.error(first, "a Terrain row is a name and one or two numbers"));
                }
                _ => continue,
            };
            let Some(factor) =
                rest.first().filter(|next| matches!(next.form, Form::Word(_)) || next.number().is_some())
            else {
                return Err(self.file.error(first, format!("\"{terrain}\" needs a number after it")));
            };
            let ai_factor = rest.get(1).and_then(SetNode::number);
            rows = &rest[1 + usize::from(ai_factor.is_some())..];
            let speed = Speed { terrain, factor: number(self.file, factor)?, ai_factor };
            match profile.speeds.iter_mut().find(|earlier| earlier.terrain.eq_ignore_ascii_case(&speed.terrain)) {
                Some(earlier) => *earlier = speed,
                None => profile.speeds.push(speed),
            }
        }
        Ok(())
    }
}

fn flags(names: &[SetNode]) -> Vec<String> {
    names.iter().filter_map(SetNode::text).flat_map(str::split_whitespace).map(str::to_owned).collect()
}
