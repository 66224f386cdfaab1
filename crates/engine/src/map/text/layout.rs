//! Writes new values in the style of the file that they go into.

use serde_json::Value;

use super::tree::oversized;
use super::{Node, Source};

/// Spans are written one map row to a line, so that a stroke changes only the lines of its rows.
pub(super) fn holds_rows(key: Option<&str>, value: &Value) -> bool {
    value.as_array().is_some_and(|rows| rows.iter().all(Value::is_array))
        && key.is_some_and(crate::map::fields::holds_cells)
}

/// How a list or object is spread over lines.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    OneLine,
    ManyLines,
    /// Many lines if it holds lists of things; one if it is as simple as a position.
    AsNeeded,
}

impl Spread {
    pub fn of(source: &Source, node: &Node) -> Self {
        match Layout::first_item(source, node) {
            None => Self::AsNeeded,
            Some(first) if source.text()[source.span(node).start..first].contains('\n') => Self::ManyLines,
            Some(_) => Self::OneLine,
        }
    }
}

pub(super) struct Layout<'a> {
    /// Empty in a file of one line.
    pub newline: &'a str,
    pub indent: &'a str,
    /// What follows a comma or colon within a line.
    pub space: &'a str,
}

/// A value as text that stands alone, such as on the clipboard.
pub fn pretty(value: &Value) -> String {
    Layout { newline: "\n", indent: "  ", space: " " }.value(None, value, Spread::ManyLines, "")
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a Source) -> Self {
        let body = source.spelling(source.root());
        let newline = body.find('\n').map_or("", |at| if body[..at].ends_with('\r') { "\r\n" } else { "\n" });
        let members = source.root().members();
        let tight =
            members.first().is_some_and(|first| source.span(&first.value).start == source.key_span(first).end + 1);
        let indent = members.last().map_or("  ", |last| source.indent_at(source.key_span(last).start));
        Self { newline, indent, space: if tight { "" } else { " " } }
    }

    fn first_item(source: &Source, node: &Node) -> Option<usize> {
        let first_key = node.members().first().map(|member| source.key_span(member).start);
        first_key.or(node.items().first().map(|item| source.span(item).start))
    }

    /// `margin` is the indentation of the line on which the text begins.
    pub fn member(&self, key: Option<&str>, value: &Value, spread: Spread, margin: &str) -> String {
        let label = key.map(|key| format!("{}:{}", Value::from(key), self.space)).unwrap_or_default();
        label + &self.value(key, value, spread, margin)
    }

    pub fn value(&self, key: Option<&str>, value: &Value, spread: Spread, margin: &str) -> String {
        let (brackets, parts): (_, Vec<(Option<&str>, &Value)>) = match value {
            Value::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Value::Object(members) => (['{', '}'], members.iter().map(|(key, value)| (Some(&**key), value)).collect()),
            scalar => return oversized(scalar).map_or_else(|| scalar.to_string(), str::to_owned),
        };
        if let (true, Value::Array(spans)) = (holds_rows(key, value), value) {
            return self.enclose(brackets, &self.rows(spans), true, margin);
        }
        let many_lines = spread == Spread::ManyLines || spread == Spread::AsNeeded && !is_simple(value);
        let (inner, inner_margin) = if many_lines {
            (Spread::AsNeeded, format!("{margin}{}", self.indent))
        } else {
            (Spread::OneLine, margin.into())
        };
        let parts: Vec<String> =
            parts.into_iter().map(|(key, value)| self.member(key, value, inner, &inner_margin)).collect();
        self.enclose(brackets, &parts, many_lines, margin)
    }

    pub fn rows(&self, spans: &[Value]) -> Vec<String> {
        // A pair is [x, z]; anything longer begins with its row.
        let row = |span: &Value| span[usize::from(span[2].is_null())].as_f64();
        let write = |spans: &[Value]| {
            let spans: Vec<String> = spans.iter().map(|span| self.value(None, span, Spread::OneLine, "")).collect();
            spans.join(&self.separator(false, ""))
        };
        spans.chunk_by(|one, next| row(one) == row(next)).map(write).collect()
    }

    pub fn separator(&self, many_lines: bool, margin: &str) -> String {
        if many_lines && !self.newline.is_empty() {
            format!(",{}{margin}", self.newline)
        } else {
            format!(",{}", self.space)
        }
    }

    pub fn enclose(&self, [open, close]: [char; 2], parts: &[String], many_lines: bool, margin: &str) -> String {
        let Self { newline, indent, .. } = self;
        let body = parts.join(&self.separator(many_lines, &format!("{margin}{indent}")));
        if many_lines && !parts.is_empty() && !newline.is_empty() {
            format!("{open}{newline}{margin}{indent}{body}{newline}{margin}{close}")
        } else {
            format!("{open}{body}{close}")
        }
    }
}

fn is_simple(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| !item.is_array() && !item.is_object()),
        Value::Object(members) => members.values().all(|member| !member.is_object() && is_simple(member)),
        _ => true,
    }
}
