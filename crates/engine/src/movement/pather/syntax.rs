//! The bracket syntax. It is parsed as bytes, since comments in real files are in all sorts of encodings.

use std::ops::Range;
use std::rc::Rc;

use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::stream::Location;
use winnow::token::{take_till, take_while};
use winnow::{LocatingSlice, ModalResult, Parser};

const DEEPEST_NESTING: usize = 128;

#[derive(Clone, Debug)]
pub struct SetNode {
    pub form: Form,
    /// Its index among the files read.
    pub file: u32,
    pub start: u32,
    pub end: u32,
    /// The file and offset of the outermost macro call that it came out of.
    pub called_at: Option<(u32, u32)>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Word(Rc<str>),
    Quoted(Rc<str>),
    /// `{ … }`: data.
    Block(Rc<[SetNode]>),
    /// `( … )`: a macro call, a definition, an include, a mod or arithmetic.
    Call(Rc<[SetNode]>),
}

impl SetNode {
    pub fn with(&self, form: Form) -> Self {
        Self { form, ..*self }
    }

    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> Option<&str> {
        if let Form::Word(text) | Form::Quoted(text) = &self.form { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        self.text()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A block's key, in lower case, and the rest of it.
    pub fn block(&self) -> Option<(String, &[SetNode])> {
        let Form::Block(nodes) = &self.form else { return None };
        let (key, rest) = nodes.split_first()?;
        Some((key.text()?.to_lowercase(), rest))
    }
}

type Input<'a> = LocatingSlice<&'a [u8]>;

/// Fails with the offset and the cause.
pub fn parse(bytes: &[u8], file: u32) -> Result<Vec<SetNode>, (usize, &'static str)> {
    if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
        return Err((at, "this is not plain text; save the file as UTF-8"));
    }
    let mut input = LocatingSlice::new(bytes);
    let parsed = (opt("\u{feff}".as_bytes()), |input: &mut Input| nodes(input, file, 0)).parse_next(&mut input);
    let at = input.current_token_start();
    match parsed {
        Ok((_, nodes)) if at == bytes.len() => Ok(nodes),
        Ok(_) => Err((at, "this bracket closes nothing")),
        Err(error) => {
            let cause = error.into_inner().ok().and_then(|error| error.context().next().cloned());
            Err((at, if let Some(StrContext::Label(cause)) = cause { cause } else { "this cannot be read" }))
        }
    }
}

fn fail<T>(cause: &'static str) -> ModalResult<T> {
    let mut error = ContextError::new();
    error.push(StrContext::Label(cause));
    Err(ErrMode::Cut(error))
}

fn gap(input: &mut Input) -> ModalResult<()> {
    let comment = (b';', take_till(0.., b"\r\n")).void();
    repeat(0.., alt((take_while(1.., |byte: u8| byte.is_ascii_whitespace()).void(), comment))).parse_next(input)
}

fn nodes(input: &mut Input, file: u32, depth: usize) -> ModalResult<Vec<SetNode>> {
    gap(input)?;
    repeat(0.., (|input: &mut Input| node(input, file, depth), gap).map(|(node, ())| node)).parse_next(input)
}

fn node(input: &mut Input, file: u32, depth: usize) -> ModalResult<SetNode> {
    let text = |bytes: &[u8]| Rc::from(String::from_utf8_lossy(bytes));
    let opening = *input;
    let form = match input.first() {
        Some(b'{' | b'(') if depth >= DEEPEST_NESTING => return fail("brackets nest deeper than the limit of 128"),
        Some(b'{') => enclosed(input, *b"{}", file, depth)?
            .map(Form::Block)
            .ok_or("a } is missing from this block, or from one inside it"),
        Some(b'(') => enclosed(input, *b"()", file, depth)?.map(Form::Call).ok_or("this ( is not closed by a )"),
        Some(b'"') => {
            let quoted = opt(delimited(b'"', take_till(0.., b"\"\n"), b'"')).parse_next(input)?;
            quoted.map(|quoted| Form::Quoted(text(quoted))).ok_or("this quote is not closed on its line")
        }
        _ => Ok(Form::Word(text(take_till(1.., b" \t\r\n\x0c{}();\"").parse_next(input)?))),
    };
    match form {
        Ok(form) => Ok(SetNode {
            form,
            file,
            start: opening.current_token_start() as u32,
            end: input.current_token_start() as u32,
            called_at: None,
        }),
        Err(cause) => {
            *input = opening;
            fail(cause)
        }
    }
}

/// None if the closing bracket is missing.
fn enclosed(input: &mut Input, [open, close]: [u8; 2], file: u32, depth: usize) -> ModalResult<Option<Rc<[SetNode]>>> {
    let (_, inside, closed) =
        (open, |input: &mut Input| nodes(input, file, depth + 1), opt(close)).parse_next(input)?;
    Ok(closed.map(|_| inside.into()))
}
