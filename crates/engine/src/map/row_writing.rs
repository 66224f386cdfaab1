//! Writes hexagrams and flags into a map's text, a row at a time.

use serde_json::{Value, json};

use super::fields::{Field, HEXAGRAMS};
use super::painting::GLYPH_BYTES;
use super::text::{Change, JsonPath, Node};
use super::{CellList, Flag, HexagramEntry, Map, glyph_of};
use crate::grid::{CellSet, Span, Spans};

pub fn set_hexagrams(map: &Map, spans: &Spans<u8>) -> Vec<Change> {
    // A map with no flaw there has only entries that can be read, which saves looking at every glyph.
    let is_sound = !map.flaws.iter().any(|flaw| flaw.path.starts_with(&JsonPath::of(HEXAGRAMS.key)));
    let row =
        |entry: &Node| if is_sound { HexagramEntry::row(entry) } else { Some(HexagramEntry::read(entry)?.first.z) };
    set(map, HEXAGRAMS, [&map.painting.hexagrams, spans], hexagram_row, row)
}

/// As spans, or as runs of glyphs if those take less than half the bytes.
fn hexagram_row(row: &[Span<u8>]) -> Vec<Value> {
    let digits = |number: i32| number.unsigned_abs().max(1).ilog10() as usize + 1;
    let runs = || row.chunk_by(|span, next| span.to + 1 == next.from);
    let as_spans = row.iter().map(|span| {
        "[, , , ], ".len() + [span.z, span.from, span.to, span.value.into()].map(digits).iter().sum::<usize>()
    });
    let as_runs = runs().map(|run| "[, , \"\"], ".len() + digits(run[0].z) + digits(run[0].from));
    let glyphs = row.iter().map(|span| span.columns().len() * GLYPH_BYTES);
    if 2 * as_runs.chain(glyphs).sum::<usize>() >= as_spans.sum() {
        return row.iter().map(|span| json!([span.z, span.from, span.to, span.value])).collect();
    }
    let glyphs =
        |run: &[Span<u8>]| run.iter().flat_map(|span| span.columns().map(|_| glyph_of(span.value))).collect::<String>();
    runs().map(|run| json!([run[0].z, run[0].from, glyphs(run)])).collect()
}

pub fn set_flags(map: &Map, flag: Flag, cells: &CellSet) -> Vec<Change> {
    let row = |entry: &Node| Some(CellList::in_cells(map.grid).read(std::slice::from_ref(entry)).iter().next()?.z);
    let entries = |row: &[Span]| row.iter().map(|span| json!([span.z, span.from, span.to])).collect();
    set(map, flag.field(), [&map.painting.flags[flag], cells], entries, row)
}

/// Rewrites only the map rows that differ. An entry that cannot be read has no row, and stays for its maker to mend.
fn set<T: Copy + PartialEq>(
    map: &Map,
    field: Field,
    [old, new]: [&Spans<T>; 2],
    entries_of_row: impl Fn(&[Span<T>]) -> Vec<Value>,
    row: impl Fn(&Node) -> Option<i32>,
) -> Vec<Change> {
    let changed: Vec<i32> = old.differing_rows(new).collect();
    if changed.is_empty() {
        return Vec::new();
    }
    let path = JsonPath::of(field.key);
    let list = map.source.root().get(field.key);
    let written = field.items(map.source.root());
    let rows: Vec<Option<i32>> = written.iter().map(&row).collect();

    let has_lines = list.is_some_and(|list| !written.is_empty() && map.source.spelling(list).contains('\n'));
    if !has_lines || new.is_empty() {
        let all = list.into_iter().flat_map(|list| if list.is_list() { written } else { std::slice::from_ref(list) });
        let unread = all
            .filter(|node| row(node).is_none())
            .map(|node| map.source.value_of(node))
            .filter(|value| !value.is_null());
        let entries: Vec<Value> = new.rows().flat_map(entries_of_row).chain(unread).collect();
        return vec![if entries.is_empty() { Change::Remove(path) } else { Change::Set(path, entries.into()) }];
    }
    let is_changed = |index: &usize| rows[*index].is_some_and(|z| changed.binary_search(&z).is_ok());
    let mut changes: Vec<Change> =
        (0..rows.len()).filter(is_changed).map(|index| Change::Remove(path.index(index))).collect();
    let mut before = 0;
    for z in changed {
        before += rows[before..].iter().take_while(|row| row.is_none_or(|row| row < z)).count();
        changes.push(Change::InsertRows(path.clone(), before, entries_of_row(new.row(z))));
    }
    changes
}
