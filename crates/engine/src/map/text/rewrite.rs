//! Turns an edit into the smallest splices that make it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use jsonc_parser::tokens::Token;
use serde_json::{Map, Value};

use super::layout::{Layout, Spread, holds_rows};
use super::source::tokens;
use super::{Change, Json, JsonPath, Node, Source, Splice, Step};

/// Why an edit does not fit the text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("the map has no {0}")]
    Missing(JsonPath),
    #[error("{0} is not a list, so nothing can be added to it: mend that loose end first")]
    NotAList(JsonPath),
    #[error("{0} is not an object, so it cannot hold a key: mend that loose end first")]
    NotAnObject(JsonPath),
}

impl Source {
    /// The splices that make `changes`, in order. None if they change nothing.
    pub(crate) fn splices<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<Vec<Splice>, EditError> {
        let mut plan = Plan {
            source: self,
            layout: Layout::of(self),
            replacements: Vec::new(),
            containers: BTreeMap::new(),
            new_objects: BTreeMap::new(),
        };
        let mut new_lists: BTreeMap<&JsonPath, Vec<Value>> = BTreeMap::new();
        for change in changes {
            match change {
                Change::Append(list, value) if self.root().find(list).is_none_or(|node| node.means(&Value::Null)) => {
                    new_lists.entry(list).or_default().push(value.clone());
                }
                change => plan.make(change)?,
            }
        }
        for (list, values) in new_lists {
            plan.set(list, &values.into())?;
        }
        // The deepest first, since it may be a member of another.
        while let Some((path, members)) = plan.new_objects.pop_last() {
            plan.set(&path, &members.into())?;
        }
        Ok(plan.finish())
    }
}

struct Plan<'a> {
    source: &'a Source,
    layout: Layout<'a>,
    replacements: Vec<(Range<usize>, String)>,
    /// By where they start. Commas can be settled only once all that leaves and joins a container is known.
    containers: BTreeMap<usize, Container<'a>>,
    /// Those that are absent or null, and are written once all their members are known.
    new_objects: BTreeMap<JsonPath, Map<String, Value>>,
}

struct Container<'a> {
    node: &'a Node,
    removed: BTreeSet<usize>,
    /// Each with the index of the item that it goes before.
    inserted: Vec<(usize, NewItem)>,
}

enum NewItem {
    Value(Option<String>, Value),
    Spelt(String),
}

impl<'a> Plan<'a> {
    fn find(&self, path: &JsonPath) -> Result<&'a Node, EditError> {
        self.source.root().find(path).ok_or_else(|| EditError::Missing(path.clone()))
    }

    fn container(&mut self, node: &'a Node) -> &mut Container<'a> {
        self.containers.entry(self.source.span(node).start).or_insert(Container {
            node,
            removed: BTreeSet::new(),
            inserted: Vec::new(),
        })
    }

    fn make(&mut self, change: &Change) -> Result<(), EditError> {
        match change {
            Change::Set(path, value) => self.set(path, value)?,
            Change::Remove(path) => match path.split_last() {
                Some((parent, Step::Key(key))) => self.remove_keys(self.find(&parent)?, |other| other == key),
                Some((parent, &Step::Index(index))) => {
                    self.find(path)?;
                    self.container(self.find(&parent)?).removed.insert(index);
                }
                None => return Err(EditError::Missing(JsonPath::ROOT)),
            },
            Change::Append(path, value) => {
                let list =
                    Some(self.find(path)?).filter(|list| list.is_list()).ok_or(EditError::NotAList(path.clone()))?;
                self.container(list).inserted.push((list.items().len(), NewItem::Value(None, value.clone())));
            }
            Change::InsertRows(path, before, spans) => {
                let lines = self.layout.rows(spans).into_iter().map(|line| (*before, NewItem::Spelt(line)));
                self.container(self.find(path)?).inserted.extend(lines);
            }
            // Only a map knows its hexagrams, and it has added the changes to their rows.
            Change::Lay(_) => {}
            Change::Rename(path, name) => {
                let Some((parent, Step::Key(key))) = path.split_last() else {
                    return Err(EditError::Missing(path.clone()));
                };
                for member in self.find(&parent)?.members().iter().filter(|member| *member.key == **key) {
                    self.replacements.push((self.source.key_span(member), Value::from(&**name).to_string()));
                }
            }
            Change::Reorder(path, before) => {
                let (list, index) = path.in_list().ok_or_else(|| EditError::Missing(path.clone()))?;
                let spelling = self.source.spelling(self.find(path)?).to_owned();
                let list = self.container(self.find(&list)?);
                list.removed.insert(index);
                list.inserted.push((*before, NewItem::Spelt(spelling)));
            }
            Change::Retype(path, typed) => {
                let span = self.source.span(self.find(path)?);
                let line_break = match self.layout.newline {
                    "" => "\n".to_owned(),
                    newline => format!("{newline}{}", self.source.indent_at(span.start)),
                };
                self.replacements.push((span, typed.trim().lines().collect::<Vec<_>>().join(&line_break)));
            }
            Change::Replace(span, text) => {
                self.source.text().get(span.clone()).ok_or(EditError::Missing(JsonPath::ROOT))?;
                self.replacements.push((span.clone(), text.clone()));
            }
            Change::Rewrite(text) => self.replacements.push((0..self.source.text().len(), text.clone())),
        }
        Ok(())
    }

    fn set(&mut self, path: &JsonPath, value: &Value) -> Result<(), EditError> {
        match (self.source.root().find(path), path.split_last()) {
            (Some(node), Some((_, Step::Key(key)))) => self.update(node, Some(key), value),
            (Some(node), _) => self.update(node, None, value),
            (None, Some((parent, Step::Key(key)))) => match self.source.root().find(&parent) {
                Some(object) if object.is_object() => self.add_key(object, key, value),
                Some(other) if !other.means(&Value::Null) => return Err(EditError::NotAnObject(parent)),
                _ => _ = self.new_objects.entry(parent).or_default().insert(key.to_string(), value.clone()),
            },
            (None, _) => return Err(EditError::Missing(path.clone())),
        }
        Ok(())
    }

    fn update(&mut self, node: &'a Node, key: Option<&str>, value: &Value) {
        match (&node.json, value) {
            _ if node.means(value) => {}
            (Json::Object(_), Value::Object(members)) => {
                self.remove_keys(node, |key| !members.contains_key(key));
                for (key, value) in members {
                    match node.get(key) {
                        Some(old) => self.update(old, Some(key), value),
                        None => self.add_key(node, key, value),
                    }
                }
            }
            (Json::List(items), Value::Array(values)) if !holds_rows(key, value) => {
                self.update_list(node, items, values)
            }
            _ => {
                let text = self.layout.value(
                    key,
                    value,
                    Spread::AsNeeded,
                    self.source.indent_at(self.source.span(node).start),
                );
                self.replacements.push((self.source.span(node), text));
            }
        }
    }

    fn update_list(&mut self, list: &'a Node, items: &'a [Node], values: &[Value]) {
        if items.len() == values.len() {
            for (item, value) in items.iter().zip(values) {
                self.update(item, None, value);
            }
            return;
        }
        let list = self.container(list);
        let mut next = 0;
        for value in values {
            match items[next..].iter().position(|item| item.means(value)) {
                Some(skipped) => {
                    list.removed.extend(next..next + skipped);
                    next += skipped + 1;
                }
                None => list.inserted.push((next, NewItem::Value(None, value.clone()))),
            }
        }
        list.removed.extend(next..items.len());
    }

    fn remove_keys(&mut self, object: &'a Node, unwanted: impl Fn(&str) -> bool) {
        for (index, _) in object.members().iter().enumerate().filter(|(_, member)| unwanted(&member.key)) {
            self.container(object).removed.insert(index);
        }
    }

    fn add_key(&mut self, object: &'a Node, key: &str, value: &Value) {
        let members = object.members();
        let mut before = members.len();
        // The game's own editor sorts its keys.
        if members.len() > 3 && members.is_sorted_by_key(|member| &member.key) {
            before = members.partition_point(|member| *member.key < *key);
        }
        // At the very end of the file a new key would put a comma on a line that is not its own.
        if std::ptr::eq(object, self.source.root()) {
            before = before.min(members.len().saturating_sub(1));
        }
        self.container(object).inserted.push((before, NewItem::Value(Some(key.to_owned()), value.clone())));
    }

    fn finish(mut self) -> Vec<Splice> {
        for container in std::mem::take(&mut self.containers).into_values() {
            self.settle(container);
        }
        self.replacements.sort_by_key(|(span, _)| (span.start, !span.is_empty(), Reverse(span.end)));
        let mut reached = 0;
        // A change inside something that is itself removed or replaced has nothing left to do.
        self.replacements.retain(|(span, _)| {
            let stands = span.start >= reached;
            reached = reached.max(span.end);
            stands
        });
        let splice =
            |(span, new): &(Range<usize>, String)| Splice::between(span.start, &self.source.text()[span.clone()], new);
        self.replacements.iter().filter_map(splice).collect()
    }

    fn settle(&mut self, Container { node, removed, mut inserted }: Container<'a>) {
        let source = self.source;
        let layout = &self.layout;
        let members = node.members().iter().map(|member| source.key_span(member).start..source.span(&member.value).end);
        let spans: Vec<Range<usize>> = members.chain(node.items().iter().map(|item| source.span(item))).collect();
        let kept: Vec<usize> = (0..spans.len()).filter(|index| !removed.contains(index)).collect();
        let many_lines = Spread::of(source, node) != Spread::OneLine;
        let outer_margin = source.indent_at(source.span(node).start);
        let margin = spans
            .first()
            .map_or(format!("{outer_margin}{}", layout.indent), |first| source.indent_at(first.start).into());
        let spread = match node.items().last() {
            _ if !many_lines => Spread::OneLine,
            Some(sibling) => Spread::of(source, sibling),
            None => Spread::AsNeeded,
        };
        let write = |item: NewItem| match item {
            NewItem::Value(key, value) => layout.member(key.as_deref(), &value, spread, &margin),
            NewItem::Spelt(spelling) => spelling,
        };
        inserted.sort_by_key(|(before, _)| *before);

        let Some(&last_kept) = kept.last() else {
            let brackets = if node.is_list() { ['[', ']'] } else { ['{', '}'] };
            let items: Vec<String> = inserted.into_iter().map(|(_, item)| write(item)).collect();
            let starts = [source.span(node).start + 1].into_iter().chain(spans.iter().map(|span| span.end));
            let ends = spans.iter().map(|span| span.start).chain([source.span(node).end - 1]);
            let gaps = starts.zip(ends).map(|(start, end)| comments_in(&source.text()[start..end]));
            let emptied = layout.enclose(brackets, &items, many_lines, outer_margin);
            let (open, rest) = emptied.split_at(1);
            return self.replacements.push((self.source.span(node), [open, &gaps.collect::<String>(), rest].concat()));
        };
        let separator = layout.separator(many_lines, &margin);
        for (before, item) in inserted {
            self.replacements.push(match kept.get(kept.partition_point(|&index| index < before)) {
                Some(&next) => (spans[next].start..spans[next].start, write(item) + &separator),
                None => (spans[last_kept].end..spans[last_kept].end, separator.clone() + &write(item)),
            });
        }
        for index in removed {
            let (cut, gap) = if index < last_kept {
                (spans[index].start..spans[index + 1].start, spans[index].end..spans[index + 1].start)
            } else {
                (spans[index - 1].end..spans[index].end, spans[index - 1].end..spans[index].start)
            };
            self.replacements.push((cut, comments_in(&source.text()[gap])));
        }
    }
}

/// What must stay of the gap beside an item when that goes: its comments, if it has any.
fn comments_in(gap: &str) -> String {
    if !gap.contains('/') {
        return String::new();
    }
    let comma = tokens(gap).find(|(token, _)| *token == Token::Comma).map_or(0..0, |(_, comma)| comma);
    format!("{}{}", &gap[..comma.start], &gap[comma.end..])
}
