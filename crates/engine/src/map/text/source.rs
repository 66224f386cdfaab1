use std::ops::Range;
use std::sync::OnceLock;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::Value;

use super::parse::{BYTE_ORDER_MARK, Parsed, parse};
use super::{JsonPath, Member, Node};

/// Why a text cannot be read, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct SyntaxError {
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl SyntaxError {
    /// An error just after the text `before`.
    pub(crate) fn after(before: &str, cause: impl Into<String>) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default().trim_start_matches(BYTE_ORDER_MARK);
        Self { line: before.matches('\n').count() + 1, column: last_line.chars().count() + 1, cause: cause.into() }
    }
}

/// A JSON text, parsed.
#[derive(Debug)]
pub struct Source {
    text: String,
    parsed: Parsed,
    /// How many lines end before each block of the text.
    lines_before: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn parse(text: String) -> Result<Self, SyntaxError> {
        Self::parse_after(text, None)
    }

    /// The same, at the cost of what differs from an `earlier` version.
    pub(in crate::map) fn parse_after(text: String, earlier: Option<&Self>) -> Result<Self, SyntaxError> {
        let mut parsed = parse(&text, earlier.map(|earlier| (earlier.text(), &earlier.parsed)))?;
        parsed.forgiven.comments.iter_mut().for_each(|comment| *comment = with_its_blanks(&text, comment.clone()));
        Ok(Self { text, parsed, lines_before: OnceLock::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> &Node {
        &self.parsed.root
    }

    /// Each with the blanks before it.
    pub fn comments(&self) -> &[Range<usize>] {
        &self.parsed.forgiven.comments
    }

    pub fn trailing_commas(&self) -> &[Range<usize>] {
        &self.parsed.forgiven.trailing_commas
    }

    pub fn odd_spaces(&self) -> &[Range<usize>] {
        &self.parsed.forgiven.odd_spaces
    }

    pub fn span(&self, node: &Node) -> Range<usize> {
        node.place.within(&self.text)
    }

    pub fn key_span(&self, member: &Member) -> Range<usize> {
        member.key_place.within(&self.text)
    }

    pub fn spelling(&self, node: &Node) -> &str {
        &self.text[self.span(node)]
    }

    pub fn value_of(&self, node: &Node) -> Value {
        node.to_value(&self.text)
    }

    /// The value at `path`; null if there is none.
    pub fn value(&self, path: &JsonPath) -> Value {
        self.root().find(path).map_or(Value::Null, |node| self.value_of(node))
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        /// In bytes. No more line ends than a byte can count, which is what makes counting quick.
        const BLOCK: usize = u8::MAX as usize;
        let ends = |bytes: &[u8]| usize::from(bytes.iter().fold(0_u8, |ends, &byte| ends + u8::from(byte == b'\n')));
        let bytes = self.text.as_bytes();
        let lines_before = self.lines_before.get_or_init(|| {
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += ends(block);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        });
        let offset = offset.min(bytes.len());
        lines_before[offset / BLOCK] + ends(&bytes[offset / BLOCK * BLOCK..offset]) + 1
    }

    /// The line of the value at `path`, or of the nearest ancestor that is there.
    pub fn line_of(&self, path: &JsonPath) -> usize {
        let deepest = path.steps().iter().try_fold(self.root(), |node, step| node.child(step).ok_or(node));
        self.line_at(self.span(deepest.unwrap_or_else(|ancestor| ancestor)).start)
    }

    /// The white space that begins the line of `offset`.
    pub fn indent_at(&self, offset: usize) -> &str {
        // Bounded, because a one-line file would be searched from its start for every element.
        let nearby = &self.text[self.text.floor_char_boundary(offset.saturating_sub(4096))..offset];
        let line = nearby.rsplit_once('\n').map_or("", |(_, line)| line);
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}

/// A comment with the white space that would be left over without it.
fn with_its_blanks(text: &str, comment: Range<usize>) -> Range<usize> {
    let end = text[..comment.end].trim_end().len();
    let ends_line = text[end..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    if ends_line { text[..comment.start].trim_end().len()..end } else { comment.start..end }
}

/// The tokens of a piece of valid text, comments included.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(move || Some((scanner.scan().ok()??, scanner.token_start()..scanner.token_end())))
}
