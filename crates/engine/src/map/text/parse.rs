//! From tokens straight to a tree. The parser that comes with the scanner would build a second tree, of twice the size.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::place::CommonEnds;
use super::{Json, Member, Node, Place, SyntaxError};
use crate::memory::make_room;

const DEEPEST_NESTING: usize = 128;
/// Each takes up to 80 bytes of memory. Only a file of one- and two-digit numbers gets this far within the limit on its size.
const MOST_VALUES: usize = 20_000_000;
/// Memory is made sure of for so many.
const VALUES_AT_A_TIME: usize = 1 << 20;
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// What people type and we can still open, though the game cannot.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Forgiven {
    pub comments: Vec<Range<usize>>,
    pub trailing_commas: Vec<Range<usize>>,
    /// Such as the no-break spaces that come with a paste from a web page.
    pub odd_spaces: Vec<Range<usize>>,
}

#[derive(Debug)]
pub(super) struct Parsed {
    pub root: Node,
    pub forgiven: Forgiven,
    /// It holds no more values than this. Those taken over from an earlier version are not counted one by one.
    most_values: usize,
}

/// `earlier` is another version of the text.
pub(super) fn parse(text: &str, earlier: Option<(&str, &Parsed)>) -> Result<Parsed, SyntaxError> {
    if text.len() > Place::LONGEST_TEXT {
        return Err(SyntaxError::after("", "the text is too long"));
    }
    let earlier = earlier.filter(|(_, parsed)| parsed.forgiven == Forgiven::default());
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let scanner = Scanner::new(body, &STRICT);
    let mut parser = Parser {
        text,
        offset: text.len() - body.len(),
        scanner,
        earlier: earlier.map(|(old, Parsed { root, .. })| Earlier {
            text: old,
            root,
            common: CommonEnds::of(old, text),
        }),
        values: 0,
        spare: Spare::default(),
        forgiven: Forgiven::default(),
    };
    let first = parser.next()?.ok_or_else(|| SyntaxError::after(text, "the text is empty"))?;
    let root = parser.value(first, 1)?;
    if parser.next()?.is_some() {
        return Err(parser.error("there is more after the end of the JSON"));
    }
    let most_values = (parser.values + earlier.map_or(0, |(_, parsed)| parsed.most_values)).min(text.len().div_ceil(2));
    if most_values > MOST_VALUES {
        drop(root);
        return parse(text, None);
    }
    Ok(Parsed { root, forgiven: parser.forgiven, most_values })
}

struct Parser<'a> {
    text: &'a str,
    /// Where in it the scanner's text begins.
    offset: usize,
    scanner: Scanner<'a>,
    earlier: Option<Earlier<'a>>,
    /// How many have been begun.
    values: usize,
    spare: Spare,
    forgiven: Forgiven,
}

/// The version before, whose lists and objects are taken over where the edit has left them alone.
struct Earlier<'a> {
    text: &'a str,
    root: &'a Node,
    common: CommonEnds,
}

impl Earlier<'_> {
    /// The value that begins at `start` in the `new` text.
    fn value_at(&self, start: usize, depth: usize, new: &str) -> Option<&Node> {
        /// That of an element's own lists. Deeper ones are as quickly read as found.
        const DEEPEST_SOUGHT: usize = 4;
        if depth > DEEPEST_SOUGHT {
            return None;
        }
        let was = if start < self.common.head { start } else { (start + self.text.len()).checked_sub(new.len())? };
        let node = (1..depth).try_fold(self.root, |node, _| node.child_at(was, self.text))?;
        (node.place.is_true_in(self.common) && node.place.within(new).start == start).then_some(node)
    }
}

/// Room in which lists and objects are gathered. One that grew in place would leave a hole in memory as large as itself.
#[derive(Default)]
struct Spare {
    lists: Vec<Vec<Node>>,
    objects: Vec<Vec<Member>>,
}

impl<'a> Parser<'a> {
    /// Of the last token.
    fn span(&self) -> Range<usize> {
        self.offset + self.scanner.token_start()..self.offset + self.scanner.token_end()
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::new(span, self.text, self.earlier.as_ref().map_or(self.text.len(), |earlier| earlier.common.head))
    }

    fn error_at(&self, offset: usize, cause: impl Into<String>) -> SyntaxError {
        SyntaxError::after(&self.text[..self.text.floor_char_boundary(offset)], cause)
    }

    fn error(&self, cause: impl Into<String>) -> SyntaxError {
        self.error_at(self.span().start, cause)
    }

    fn not_json(&self, offset: usize) -> SyntaxError {
        let rest = self.text[self.text.floor_char_boundary(offset)..].chars();
        let word: String = rest.take_while(|letter| !",]}\r\n".contains(*letter)).take(20).collect();
        self.error_at(offset, format!("{word:?} is not JSON"))
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, SyntaxError> {
        loop {
            let gap_start = self.span().end;
            let scanned = self.scanner.scan();
            if scanned.is_ok() {
                self.note_odd_spaces(gap_start..self.span().start);
            }
            match scanned {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => self.forgiven.comments.push(self.span()),
                Ok(token) => return Ok(token),
                Err(error) => {
                    let offset = self.offset + error.range().start;
                    return Err(match error.kind() {
                        ParseErrorKind::UnexpectedWord | ParseErrorKind::UnexpectedToken => self.not_json(offset),
                        kind => self.error_at(offset, kind.to_string().to_lowercase()),
                    });
                }
            }
        }
    }

    fn note_odd_spaces(&mut self, gap: Range<usize>) {
        let is_plain = |byte: u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        let blanks = &self.text[gap.clone()];
        if !blanks.bytes().all(is_plain) {
            let odd = blanks.match_indices(|letter| !u8::try_from(letter).is_ok_and(is_plain));
            self.forgiven.odd_spaces.extend(odd.map(|(at, space)| gap.start + at..gap.start + at + space.len()));
        }
    }

    fn value(&mut self, first: Token<'a>, depth: usize) -> Result<Node, SyntaxError> {
        let start = self.span().start;
        if matches!(first, Token::OpenBracket | Token::OpenBrace)
            && let Some(kept) = self.earlier.as_ref().and_then(|earlier| earlier.value_at(start, depth, self.text))
        {
            self.offset = kept.place.within(self.text).end;
            self.scanner = Scanner::new(&self.text[self.offset..], &STRICT);
            return Ok(kept.clone());
        }
        self.values += 1;
        if self.values.is_multiple_of(VALUES_AT_A_TIME) {
            make_room(VALUES_AT_A_TIME * size_of::<Member>());
        }
        let json = match first {
            _ if self.values > MOST_VALUES => {
                return Err(self.error(format!("the file holds more than the limit of {MOST_VALUES} values")));
            }
            Token::OpenBracket | Token::OpenBrace if depth > DEEPEST_NESTING => {
                return Err(self.error(format!("lists and objects nest deeper than the limit of {DEEPEST_NESTING}")));
            }
            Token::OpenBracket => Json::List(self.items(
                Token::CloseBracket,
                |spare| &mut spare.lists,
                |parser, first| parser.value(first, depth + 1),
            )?),
            Token::OpenBrace => Json::Object(self.items(
                Token::CloseBrace,
                |spare| &mut spare.objects,
                |parser, key| parser.member(key, depth + 1),
            )?),
            Token::Null => Json::Null,
            Token::Boolean(on) => Json::Bool(on),
            Token::Number(digits) => Json::Number(digits.parse().unwrap_or(f64::NAN)),
            Token::String(text) => Json::Text(text.into()),
            Token::CloseBrace => return Err(self.error("unexpected close brace")),
            Token::CloseBracket => return Err(self.error("unexpected close bracket")),
            Token::Comma => return Err(self.error("unexpected comma")),
            Token::Colon => return Err(self.error("unexpected colon")),
            _ => return Err(self.not_json(start)),
        };
        Ok(Node { place: self.place(start..self.span().end), json })
    }

    fn member(&mut self, key: Token<'a>, depth: usize) -> Result<Member, SyntaxError> {
        let key_place = self.place(self.span());
        let Token::String(key) = key else { return Err(self.error("expected a key in double quotes")) };
        if self.next()? != Some(Token::Colon) {
            return Err(self.error("expected colon after the key"));
        }
        let first = self.next()?.ok_or_else(|| self.error("expected a value after the colon"))?;
        Ok(Member { key: key.into(), key_place, value: self.value(first, depth)? })
    }

    /// From just after an opening bracket to its `closing` one.
    fn items<T>(
        &mut self,
        closing: Token<'a>,
        spare: fn(&mut Spare) -> &mut Vec<Vec<T>>,
        item: impl Fn(&mut Self, Token<'a>) -> Result<T, SyntaxError>,
    ) -> Result<Arc<[T]>, SyntaxError> {
        let opening = self.span().start;
        /// Room for more is given back at once, so that they fit in memory twice.
        const FEW: usize = 1 << 12;
        let mut items = spare(&mut self.spare).pop().unwrap_or_default();
        let mut comma = None;
        loop {
            let last_end = self.span().end;
            let is_item_due = items.is_empty() || comma.is_some();
            match self.next()? {
                None => return Err(self.error_at(opening, "this bracket is never closed")),
                Some(token) if token == closing => break,
                Some(token) if is_item_due => {
                    if items.len() == items.capacity() {
                        make_room(size_of_val(&items[..]));
                    }
                    items.push(item(self, token)?);
                    comma = None;
                }
                Some(Token::Comma) => comma = Some(self.span()),
                Some(Token::CloseBrace | Token::CloseBracket) => {
                    return Err(self.error("this closes the wrong kind of bracket"));
                }
                Some(_) => return Err(self.error_at(last_end, "expected comma")),
            }
        }
        self.forgiven.trailing_commas.extend(comma);
        if items.len() > FEW {
            let items = items.into_boxed_slice();
            make_room(size_of_val(&items[..]));
            return Ok(items.into());
        }
        let exact = items.drain(..).collect();
        spare(&mut self.spare).push(items);
        Ok(exact)
    }
}
