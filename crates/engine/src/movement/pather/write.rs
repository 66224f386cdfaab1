//! Writes profiles' numbers into its file, leaving every other byte as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::expand::Expanded;
use super::read::{bare_keys, profile_blocks};
use super::syntax::{Form, SetNode};
use crate::movement::{Profile, Setting, SlopeDirection, SlopeTable};

/// Where a profile stands in an expanded file.
pub struct ProfileText<'a> {
    file: &'a Expanded,
    /// The `Pathers` block.
    wrapper: Option<&'a SetNode>,
    /// `None` in a file of bare tables.
    profile: Option<&'a SetNode>,
    keys: &'a [SetNode],
    /// The tables in force.
    down: Option<&'a SetNode>,
    up: Option<&'a SetNode>,
}

/// The file and offset of a number, and of the macro call that it came through.
pub type NumberOrigin = (PathBuf, u32, Option<u32>);

impl<'a> ProfileText<'a> {
    pub fn find(file: &'a Expanded, name: &str) -> Self {
        let is_named = |(_, rest): &(&SetNode, &[SetNode])| {
            rest.first().and_then(SetNode::text).is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let (wrapper, bare) = bare_keys(&file.nodes);
        let block = profile_blocks(&file.nodes).into_iter().rfind(is_named);
        let keys = block.map_or(bare, |(_, keys)| keys);
        let down = keys.iter().rposition(|key| table_direction(key) == Some(SlopeDirection::Down));
        let up = keys[down.unwrap_or(0)..].iter().rfind(|key| table_direction(key) == Some(SlopeDirection::Up));
        Self { file, wrapper, profile: block.map(|(block, _)| block), keys, down: down.map(|index| &keys[index]), up }
    }

    /// The number that is in force, if the profile has one.
    fn number(&self, setting: &Setting) -> Option<&'a SetNode> {
        let contents = |wanted: &'static str| {
            self.keys
                .iter()
                .rev()
                .filter_map(SetNode::block)
                .filter(move |(key, _)| key == wanted)
                .map(|(_, rest)| rest)
        };
        match setting {
            Setting::Slope(SlopeDirection::Down, band) => self.down?.block()?.1.get(band.number()),
            Setting::Slope(SlopeDirection::Up, band) => self.up.or(self.down)?.block()?.1.get(band.number()),
            Setting::Radius => contents("radius").next()?.first(),
            Setting::Speed(terrain) => {
                let is_its_row =
                    |row: &&[SetNode]| row[0].text().is_some_and(|name| name.eq_ignore_ascii_case(terrain));
                Some(&contents("terrain").find_map(|rows| rows.windows(2).rfind(is_its_row))?[1])
            }
        }
    }

    pub fn origin(&self, setting: &Setting) -> Option<NumberOrigin> {
        let number = self.number(setting)?;
        Some((self.file.files[number.file as usize].clone(), number.start, number.called_at.map(|(_, offset)| offset)))
    }
}

/// What the file should become under one choice of mods.
pub struct Case<'a> {
    pub mods: &'a [String],
    pub revisions: Vec<Revision<'a>>,
}

/// One profile as it is, and as it should be.
pub struct Revision<'a> {
    pub text: ProfileText<'a>,
    pub old: &'a Profile,
    pub new: Profile,
}

impl Revision<'_> {
    /// Down and up, before and after.
    fn tables(&self) -> [[SlopeTable; 2]; 2] {
        [self.old, &self.new].map(|profile| SlopeDirection::ALL.map(|direction| profile.table(direction)))
    }

    /// The radius and speeds that change, each with its number and with a key that sets it.
    fn other_keys(&self) -> impl Iterator<Item = (Setting, f64, String)> {
        let changed = self.new.settings().filter(|setting| self.old.get(setting) != self.new.get(setting));
        changed.filter_map(|setting| {
            let value = self.new.get(&setting)?;
            let key = match &setting {
                Setting::Slope(..) => return None,
                Setting::Radius => format!("{{Radius {value}}}"),
                Setting::Speed(terrain) => {
                    let for_ai = self.new.listed(terrain)?.ai_factor.map(|factor| format!(" {factor}"));
                    format!("{{Terrain \"{terrain}\" {value}{}}}", for_ai.unwrap_or_default())
                }
            };
            Some((setting, value, key))
        })
    }
}

/// Where text goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TextSite {
    /// In place of the bytes between two offsets.
    Instead(usize, usize),
    /// Behind the block between two offsets.
    Behind(usize, usize),
    /// Before a block's closing bracket.
    Last(usize),
    EndOfFile,
}

/// Texts that may give every case its new numbers, the smallest change first.
pub fn candidates<'a>(bytes: &'a [u8], cases: &'a [Case]) -> impl Iterator<Item = Vec<u8>> + 'a {
    let where_it_stands = |revision: &Revision| in_profile(revision).or_else(|| as_copy(revision));
    [where_it_stands, as_copy].into_iter().filter_map(move |plan| {
        let mut sites: BTreeMap<TextSite, Vec<(&[String], String)>> = BTreeMap::new();
        for case in cases {
            let mut texts: BTreeMap<TextSite, Vec<String>> = BTreeMap::new();
            for (site, text) in case.revisions.iter().map(plan).collect::<Option<Vec<_>>>()?.concat() {
                texts.entry(site).or_default().extend(Some(text).filter(|text| !text.is_empty()));
            }
            for (site, texts) in texts {
                sites.entry(site).or_default().push((case.mods, texts.join("\n")));
            }
        }
        let mut replacements: Vec<_> =
            sites.into_iter().filter_map(|(site, texts)| site.replacement(bytes, &by_mod(&texts))).collect();
        replacements.sort_by_key(|(from, to, _)| (*from, *to));
        let mut written = Vec::new();
        let mut copied = 0;
        for (from, to, text) in replacements {
            written.extend(bytes.get(copied..from)?);
            written.extend(text.bytes());
            copied = to;
        }
        written.extend(&bytes[copied..]);
        Some(written)
    })
}

/// Changes the numbers that the profile spells out, and gives it tables of its own in place of a macro's.
fn in_profile(revision: &Revision) -> Option<Vec<(TextSite, String)>> {
    let text = &revision.text;
    let [[old_down, old_up], [down, up]] = &revision.tables();
    let is_unchanged = (old_down, old_up) == (down, up);
    if text.profile.is_some_and(|profile| !is_own(profile)) {
        return None;
    }
    let own_down = text.down.filter(|table| is_own(table));
    let own_up = text.up.filter(|table| is_own(table));
    let mut changes = Vec::new();
    // A later key overrides an earlier one, so adding at the end of the block always works.
    let mut added = Vec::new();
    if own_down.is_none() && !is_unchanged && (down != old_down || text.down.is_none()) {
        added = tables(down, (down != up || text.up.is_some()).then_some(up));
    } else {
        changes.extend(own_down.map_or_else(Vec::new, |table| renumber(table, down)));
        match (own_up, text.up, own_down) {
            (Some(table), ..) => changes.extend(renumber(table, up)),
            (None, None, Some(table)) => {
                let split = if down == up { String::new() } else { format!("{{SlopeUp {up}}}") };
                changes.push((TextSite::Behind(table.span().start, table.span().end), split));
            }
            _ if up != old_up => added.push(format!("{{SlopeUp {up}}}")),
            _ => {}
        }
    }
    for (setting, value, key) in revision.other_keys() {
        match text.number(&setting).filter(|number| is_own(number)) {
            Some(number) => {
                changes.push((TextSite::Instead(number.span().start, number.span().end), value.to_string()))
            }
            None => added.push(key),
        }
    }
    changes.push((TextSite::last_in(text.profile.or(text.wrapper)), added.join("\n")));
    Some(changes)
}

/// For a profile that comes from a macro or another file, which other profiles share.
fn as_copy(revision: &Revision) -> Option<Vec<(TextSite, String)>> {
    let text = &revision.text;
    let mut copy = String::new();
    if revision.old.with_both_tables() != revision.new.with_both_tables() {
        text.profile?;
        let [_, [down, up]] = &revision.tables();
        let kept = text.keys.iter().filter(|key| table_direction(key).is_none()).map(print);
        let tables = tables(down, (down != up || text.up.is_some()).then_some(up));
        let keys: Vec<String> = kept.chain(revision.other_keys().map(|(.., key)| key)).chain(tables).collect();
        copy = format!("{{Profile {}}}", keys.join(" "));
    }
    // Text in another encoding would be copied as replacement marks.
    (!copy.contains(char::REPLACEMENT_CHARACTER)).then(|| vec![(TextSite::last_in(text.wrapper), copy)])
}

fn tables(down: &SlopeTable, up: Option<&SlopeTable>) -> Vec<String> {
    [format!("{{SlopeDown {down}}}")].into_iter().chain(up.map(|up| format!("{{SlopeUp {up}}}"))).collect()
}

/// Changes the numbers that differ, or the whole block if one of those comes from a macro.
fn renumber(table: &SetNode, wanted: &SlopeTable) -> Vec<(TextSite, String)> {
    let Form::Block(inside) = &table.form else { return Vec::new() };
    let instead = |node: &SetNode, text: String| (TextSite::Instead(node.span().start, node.span().end), text);
    let differing = || inside[1..].iter().zip(wanted.0).filter(|(node, cost)| node.number() != Some(*cost));
    if differing().all(|(node, _)| is_own(node)) {
        differing().map(|(node, cost)| instead(node, cost.to_string())).collect()
    } else {
        vec![instead(table, format!("{{{} {wanted}}}", print(&inside[0])))]
    }
}

/// Text that reads as each of `texts` under its mods.
fn by_mod(texts: &[(&[String], String)]) -> String {
    let names: BTreeSet<&String> = texts.iter().flat_map(|(mods, _)| *mods).collect();
    let tells_apart = |name: &&String| texts.iter().any(|(mods, _)| !mods.contains(name));
    let Some(name) = names.into_iter().find(tells_apart) else { return texts[0].1.clone() };
    let (on, off): (Vec<_>, Vec<_>) = texts.iter().cloned().partition(|(mods, _)| mods.contains(name));
    let on = by_mod(&on);
    let off = by_mod(&off);
    if on == off {
        return on;
    }
    let branches = [("mod", on), ("mod not", off)].into_iter().filter(|(_, text)| !text.is_empty());
    let branch = |(test, text): (&str, String)| format!("({test} \"{name}\" {})", text.replace('\n', " "));
    branches.map(branch).collect::<Vec<_>>().join("\n")
}

impl TextSite {
    fn last_in(block: Option<&SetNode>) -> Self {
        block.filter(|block| is_own(block)).map_or(Self::EndOfFile, |block| Self::Last(block.span().end - 1))
    }

    /// The bytes to replace and their new text, with each line of `text` set as its neighbours are.
    fn replacement(self, bytes: &[u8], text: &str) -> Option<(usize, usize, String)> {
        let newline = if bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let lines = |before: &str, after: &str| text.lines().map(|line| format!("{before}{line}{after}")).collect();
        // The white space before an offset, if nothing else is before it on its line.
        let margin = |at: usize| {
            let line = bytes[..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            str::from_utf8(line).ok().filter(|margin| margin.trim().is_empty())
        };
        let insertion = |at: usize, text: String| (at, at, text);
        (!text.is_empty()).then(|| match self {
            Self::Instead(from, to) => (from, to, text.replace('\n', " ")),
            Self::Behind(from, to) => {
                let rest = bytes[to..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
                let ends_line = rest.trim_ascii().first().is_none_or(|&byte| byte == b';');
                match margin(from).filter(|_| ends_line) {
                    Some(margin) => insertion(to + rest.len(), lines(&format!("{newline}{margin}"), "")),
                    None => insertion(to, lines(" ", "")),
                }
            }
            Self::Last(at) => match margin(at) {
                Some(margin) => insertion(at - margin.len(), lines(&format!("{margin}\t"), newline)),
                None => insertion(at, lines(" ", "")),
            },
            Self::EndOfFile if margin(bytes.len()).is_some() => insertion(bytes.len(), lines("", newline)),
            Self::EndOfFile => insertion(bytes.len(), lines(newline, "")),
        })
    }
}

/// Whether a node stands in the file itself and serves one profile only.
fn is_own(node: &SetNode) -> bool {
    node.file == 0 && node.called_at.is_none()
}

/// The table for down serves both directions until one for up follows it.
fn table_direction(node: &SetNode) -> Option<SlopeDirection> {
    match &*node.block()?.0 {
        "slopeup" => Some(SlopeDirection::Up),
        "slopedown" | "height" => Some(SlopeDirection::Down),
        _ => None,
    }
}

fn print(node: &SetNode) -> String {
    match &node.form {
        Form::Word(word) => word.to_string(),
        Form::Quoted(text) => format!("\"{text}\""),
        Form::Block(inside) | Form::Call(inside) => {
            format!("{{{}}}", inside.iter().map(print).collect::<Vec<_>>().join(" "))
        }
    }
}
