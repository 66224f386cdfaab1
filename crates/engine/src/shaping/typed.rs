//! An element, or the map's settings, as JSON text to be typed over.

use serde_json::Value;

use crate::map::text::{Change, Edit, JsonPath, Member, Source, SyntaxError, pretty};
use crate::map::{Map, MapError, Painting, fields, kinds};

/// The text of the element at `path`, or for the root, of everything that is not elements or painting.
pub fn text(map: &Map, path: &JsonPath) -> Option<String> {
    let source = &map.source;
    let node = map.source.root().find(path)?;
    if *path == JsonPath::ROOT {
        return Some(pretty(&settings(map).map(|member| (&*member.key, source.value_of(&member.value))).collect()));
    }
    let margin = source.indent_at(source.span(node).start);
    Some(
        source
            .spelling(node)
            .lines()
            .map(|line| line.strip_prefix(margin).unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

fn settings(map: &Map) -> impl Iterator<Item = &Member> {
    let is_drawn = |member: &Member| {
        let is_known_list = kinds::lists().chain(Painting::FIELDS).any(|field| field.key == &*member.key);
        member.value.is_list()
            && (is_known_list || map.element(&JsonPath::of(member.key.to_string()).index(0)).is_some())
    };
    map.source.root().members().iter().filter(move |member| !is_drawn(member))
}

/// The edit that puts `typed` at `path`, or at the end of its list if it has lost its place. Fails, with a line of
/// `typed`, on what the game could not read. An unknown name is let through, to become a loose end with its fix.
pub fn edit(map: &Map, path: &JsonPath, has_place: bool, typed: &str) -> Result<Edit, SyntaxError> {
    let source = Source::parse(typed.to_owned())?;
    let value = source.value_of(source.root());
    let Value::Object(members) = &value else {
        return Err(SyntaxError::after("", "this must be an object, in { and }"));
    };
    let Some((list, _)) = path.in_list() else {
        // A key that makes it a map whatever else it holds.
        let opening = format!("{{\"{}\": []{}", fields::TERRAIN.key, if members.is_empty() { "" } else { "," });
        validate(&typed.trim_start().replacen('{', &opening, 1), typed)?;
        let removed = settings(map)
            .filter(|member| !members.contains_key(&*member.key))
            .map(|member| Change::Remove(JsonPath::of(member.key.to_string())));
        let set = members.iter().map(|(key, value)| Change::Set(JsonPath::of(key.clone()), value.clone()));
        return Ok(Edit::new("Edit the map's settings", removed.chain(set)));
    };
    let kind = kinds::lists().find(|&known| JsonPath::of(known) == list).unwrap_or(kinds::marker::LIST).key;
    let header = map.grid.header().to_string();
    validate(&format!("{}, \"{kind}\": [{}\n]}}", &header[..header.len() - 1], typed.trim_start()), typed)?;
    let name = map.element(path).filter(|_| has_place).map_or("an element", |element| &element.name);
    Ok(Edit::new(
        format!("Edit the JSON of {name}"),
        [if has_place { Change::Retype(path.clone(), typed.to_owned()) } else { Change::Append(list, value) }],
    ))
}

/// `wrapped` is a small map around `typed`, whose first line is that of `typed`'s opening brace.
fn validate(wrapped: &str, typed: &str) -> Result<(), SyntaxError> {
    let skipped = typed[..typed.len() - typed.trim_start().len()].matches('\n').count();
    let (line, cause) = match Map::parse(wrapped) {
        Ok(map) => match map.flaws.into_iter().find(|flaw| flaw.fault.is_bad_value()) {
            Some(flaw) => (flaw.line, without_list(&flaw.message, &flaw.path)),
            None => return Ok(()),
        },
        Err(MapError::Syntax(error)) => (error.line, error.cause),
        Err(error) => (1, error.to_string()),
    };
    Err(SyntaxError { line: line + skipped, column: 1, cause })
}

/// The message speaks of the first entry of a list, which is not where the element really is.
fn without_list(message: &str, path: &JsonPath) -> String {
    let path = path.to_string();
    path.split_inclusive("[0]")
        .next()
        .filter(|entry| entry.ends_with("[0]"))
        .map_or(message.to_owned(), |entry| message.replace(&format!("{entry}."), "").replace(entry, "This"))
}
