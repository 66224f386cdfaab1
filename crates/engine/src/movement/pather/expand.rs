//! Expands everything in round brackets: macros, includes, mods and arithmetic.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::syntax::{self, Form, SetNode};
use super::{FileSource, PatherError};
use crate::files::beside;

const DEEPEST_CALL: usize = 32;
/// Brackets of all kinds, once macros stand inside one another. It guards the stack.
const DEEPEST_NESTING: usize = 256;
/// In bytes.
pub const LARGEST_EXPANSION: usize = 16 << 20;

pub fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if bytes.len() > LARGEST_EXPANSION { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> String {
    format!(
        "with its macros and includes expanded, the file is larger than the limit of {} MB",
        LARGEST_EXPANSION >> 20
    )
}

/// A file with nothing left in round brackets.
#[derive(Default)]
pub struct Expanded {
    pub nodes: Vec<SetNode>,
    pub files: Vec<PathBuf>,
    /// The mods that it asked about, in lower case.
    pub mods_asked: BTreeSet<String>,
    contents: Vec<Vec<u8>>,
}

impl Expanded {
    pub fn error(&self, at: &SetNode, cause: impl Into<String>) -> PatherError {
        let mut error = self.error_at(at.file as usize, at.start as usize, cause);
        if let Some(call) = at.called_at.map(|(file, offset)| self.error_at(file as usize, offset as usize, "")) {
            error.cause +=
                &format!(" (in a macro called at {}:{})", call.file.display(), call.line.unwrap_or_default());
        }
        error
    }

    /// The text of a name. Two names in another encoding would both read as the same replacement marks.
    pub fn name<'a>(&self, node: &'a SetNode) -> Result<Option<&'a str>> {
        match node.text() {
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.error(node, "this name is not UTF-8 text; save the file as UTF-8"))
            }
            text => Ok(text),
        }
    }

    pub fn error_at(&self, file: usize, offset: usize, cause: impl Into<String>) -> PatherError {
        let line = self.contents[file][..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
        PatherError { file: self.files[file].clone(), line: Some(line), cause: cause.into() }
    }
}

pub fn expand(bytes: &[u8], path: &Path, mods: &[String], source: &dyn FileSource) -> Result<Expanded, PatherError> {
    let mut expander = Expander {
        mods,
        source,
        macros: HashMap::new(),
        calls: Vec::new(),
        nesting: 0,
        size: bytes.len(),
        result: Expanded::default(),
    };
    let nodes = expander.parse(bytes.to_vec(), path)?;
    expander.calls.push(identity(path, source));
    expander.result.nodes = expander.expand(&nodes)?;
    Ok(expander.result)
}

fn identity(file: &Path, source: &dyn FileSource) -> String {
    format!("file {}", source.identity(file).display())
}

/// The `%name`s of a body, in lower case. Those of a macro that it defines are that macro's own.
fn gather_names(body: &[SetNode], names: &mut BTreeSet<String>) {
    let is_definition =
        |call: &[SetNode]| call.first().and_then(SetNode::text).is_some_and(|head| head.eq_ignore_ascii_case("define"));
    for node in body {
        match &node.form {
            Form::Call(inside) if is_definition(inside) => {}
            Form::Call(inside) | Form::Block(inside) => gather_names(inside, names),
            Form::Word(text) | Form::Quoted(text) => {
                let parts = text.split('%').skip(1).filter(|part| part.starts_with(char::is_alphabetic));
                let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
                names.extend(parts.filter_map(|part| part.split(ends_name).next()).map(str::to_lowercase));
            }
        }
    }
}

struct Expander<'a> {
    mods: &'a [String],
    source: &'a dyn FileSource,
    macros: HashMap<String, Rc<[SetNode]>>,
    /// The macros and files being expanded, outermost first.
    calls: Vec<String>,
    nesting: usize,
    size: usize,
    result: Expanded,
}

/// What each `%name` of a macro stands for.
type MacroArguments = HashMap<String, Vec<SetNode>>;
type Result<T, E = PatherError> = std::result::Result<T, E>;

impl Expander<'_> {
    fn fail<T>(&self, at: &SetNode, cause: impl Into<String>) -> Result<T> {
        Err(self.result.error(at, cause))
    }

    fn parse(&mut self, bytes: Vec<u8>, path: &Path) -> Result<Vec<SetNode>> {
        let file = self.result.files.len();
        let parsed = syntax::parse(&bytes, file as u32);
        self.result.files.push(path.to_owned());
        self.result.contents.push(bytes);
        parsed.map_err(|(offset, cause)| self.result.error_at(file, offset, cause))
    }

    fn grow(&mut self, at: &SetNode, bytes: usize) -> Result<()> {
        self.size += bytes;
        if self.size > LARGEST_EXPANSION { self.fail(at, too_large()) } else { Ok(()) }
    }

    fn expand(&mut self, nodes: &[SetNode]) -> Result<Vec<SetNode>> {
        let mut output = Vec::with_capacity(nodes.len());
        self.nesting += 1;
        for node in nodes {
            match &node.form {
                _ if self.nesting > DEEPEST_NESTING => {
                    return self
                        .fail(node, format!("brackets nest deeper than the limit of {DEEPEST_NESTING} once expanded"));
                }
                Form::Word(_) | Form::Quoted(_) => output.push(node.clone()),
                Form::Block(inside) => output.push(node.with(Form::Block(self.expand(inside)?.into()))),
                Form::Call(inside) => output.extend(self.call(node, inside)?),
            }
        }
        self.nesting -= 1;
        Ok(output)
    }

    fn call(&mut self, at: &SetNode, inside: &[SetNode]) -> Result<Vec<SetNode>> {
        let Some((head, name, rest)) =
            inside.split_first().and_then(|(head, rest)| Some((head, head.text()?.to_lowercase(), rest)))
        else {
            return self.fail(at, "round brackets must begin with the name of a macro");
        };
        self.result.name(head)?;
        let subject = rest.first().map_or(Ok(None), |subject| self.result.name(subject))?;
        match (&head.form, &*name, subject) {
            (Form::Word(_), "define", Some(defined)) => {
                self.macros.insert(defined.to_lowercase(), rest[1..].into());
                Ok(Vec::new())
            }
            (Form::Word(_), "include", Some(file)) => self.include(at, file, &rest[1..]),
            (Form::Word(_), "mod", Some(_)) => self.conditional(at, rest),
            (Form::Word(_), "define" | "include" | "mod", None) => {
                self.fail(at, format!("{name} needs a name after it"))
            }
            (Form::Word(_), "+" | "-" | "*" | "/" | "min" | "max", _) => self.arithmetic(at, &name, rest),
            _ => self.invoke(at, &name, rest),
        }
    }

    fn within(&mut self, at: &SetNode, call: String, body: &[SetNode]) -> Result<Vec<SetNode>> {
        if self.calls.contains(&call) {
            return self.fail(at, format!("the {call} calls itself"));
        }
        if self.calls.len() > DEEPEST_CALL {
            return self.fail(at, format!("macros and includes nest deeper than the limit of {DEEPEST_CALL}"));
        }
        self.calls.push(call);
        let expanded = self.expand(body);
        self.calls.pop();
        expanded
    }

    /// A leading slash stands for the mod's root: the nearest folder above the file in which the path exists.
    fn included_path(&self, at: &SetNode, name: &str) -> PathBuf {
        let file = &self.result.files[at.file as usize];
        let name = name.replace('\\', "/");
        let found = match name.strip_prefix('/') {
            Some(in_mod) => {
                self.source.identity(file).ancestors().skip(1).find_map(|root| self.source.find(&root.join(in_mod)))
            }
            None => self.source.find(&beside(file, &name)),
        };
        found.unwrap_or_else(|| beside(file, &name))
    }

    fn include(&mut self, at: &SetNode, name: &str, given: &[SetNode]) -> Result<Vec<SetNode>> {
        /// What opening a file counts as, so that a flood of tiny includes meets the limit too.
        const OPENING: usize = 1024;
        let path = self.included_path(at, name);
        let bytes = self
            .source
            .read_named(&path, LARGEST_EXPANSION)
            .and_then(within_limit)
            .or_else(|cause| self.fail(at, format!("cannot include {}: {cause}", path.display())))?;
        self.grow(at, bytes.len().max(OPENING))?;
        let mut nodes = self.parse(bytes, &path)?;
        if !given.is_empty() {
            nodes = self.with_arguments(at, &nodes, given)?;
        }
        self.within(at, identity(&path, self.source), &nodes)
    }

    fn conditional(&mut self, at: &SetNode, rest: &[SetNode]) -> Result<Vec<SetNode>> {
        let word = |index: usize| rest.get(index).and_then(SetNode::text).map(str::to_lowercase);
        let (name, wanted, body) = match (word(0), word(1)) {
            (Some(not), Some(name)) if not == "not" => (name, false, &rest[2..]),
            (Some(name), _) if name != "not" => {
                (name.trim_start_matches("not_").to_owned(), !name.starts_with("not_"), &rest[1..])
            }
            _ => return self.fail(at, "mod needs a name after it"),
        };
        self.result.mods_asked.insert(name.clone());
        if self.mods.iter().any(|on| on.eq_ignore_ascii_case(&name)) == wanted {
            self.expand(body)
        } else {
            Ok(Vec::new())
        }
    }

    fn arithmetic(&mut self, at: &SetNode, operator: &str, operands: &[SetNode]) -> Result<Vec<SetNode>> {
        let operands = self.expand(operands)?;
        let mut numbers =
            operands.iter().map(|node| super::read::number(&self.result, node)).collect::<Result<Vec<f64>>>()?;
        if operator == "-" && numbers.len() == 1 {
            numbers.insert(0, 0.0);
        }
        let result = numbers.into_iter().reduce(|left, right| match operator {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "/" => left / right,
            "min" => left.min(right),
            _ => left.max(right),
        });
        match result.filter(|result| result.is_finite()) {
            // Rounded, so that 0.9 × 0.7 reads 0.63.
            Some(result) => Ok(vec![at.with(Form::Word(((result * 1e12).round() / 1e12).to_string().into()))]),
            None => self.fail(at, format!("({operator} …) does not come to a number")),
        }
    }

    fn invoke(&mut self, at: &SetNode, name: &str, given: &[SetNode]) -> Result<Vec<SetNode>> {
        let Some(body) = self.macros.get(name).cloned() else {
            return self.fail(at, format!("there is no macro \"{name}\""));
        };
        let body = self.with_arguments(at, &body, given)?;
        self.within(at, format!("macro \"{name}\""), &body)
    }

    fn with_arguments(&mut self, at: &SetNode, body: &[SetNode], given: &[SetNode]) -> Result<Vec<SetNode>> {
        let mut arguments = self.arguments(given)?;
        let mut used = BTreeSet::new();
        gather_names(body, &mut used);
        // One that is left out stands for nothing.
        for name in used {
            let is_given = name.match_indices('_').any(|(end, _)| arguments.contains_key(&name[..end]));
            if !is_given {
                arguments.entry(name).or_default();
            }
        }
        self.substitute(body, &arguments, at.called_at.unwrap_or((at.file, at.start)))
    }

    /// `key(value)` pairs, and whatever else is given by its position.
    fn arguments(&mut self, mut given: &[SetNode]) -> Result<MacroArguments> {
        let mut arguments = MacroArguments::new();
        let mut position = 0;
        let mut after_args = false;
        while let [first, rest @ ..] = given {
            given = rest;
            match (&first.form, rest.first()) {
                (Form::Word(word), _) if word.eq_ignore_ascii_case("args") && !after_args => after_args = true,
                (Form::Word(key), Some(SetNode { form: Form::Call(value), start, .. }))
                    if *start == first.end || !after_args =>
                {
                    let is_sum = value.len() > 1
                        && value[0].text().is_some_and(|operator| ["+", "-", "*", "/"].contains(&operator));
                    arguments.insert(key.to_lowercase(), self.expand(if is_sum { &rest[..1] } else { value })?);
                    given = &rest[1..];
                }
                _ => {
                    arguments.insert(position.to_string(), self.expand(std::slice::from_ref(first))?);
                    position += 1;
                }
            }
        }
        Ok(arguments)
    }

    fn substitute(&mut self, body: &[SetNode], arguments: &MacroArguments, call: (u32, u32)) -> Result<Vec<SetNode>> {
        let mut output = Vec::with_capacity(body.len());
        for node in body {
            let node = &SetNode { called_at: Some(call), ..node.clone() };
            self.grow(node, node.text().map_or(0, str::len) + 2)?;
            let form = match &node.form {
                Form::Block(inside) => Form::Block(self.substitute(inside, arguments, call)?.into()),
                Form::Call(inside) => Form::Call(self.substitute(inside, arguments, call)?.into()),
                Form::Word(text) | Form::Quoted(text) if !text.contains('%') => node.form.clone(),
                Form::Word(text) => match text.strip_prefix('%').and_then(|key| arguments.get(&key.to_lowercase())) {
                    Some(value) => {
                        output.extend(self.substitute(value, &MacroArguments::new(), call)?);
                        continue;
                    }
                    None => Form::Word(self.fill(node, text, arguments)?),
                },
                Form::Quoted(text) => Form::Quoted(self.fill(node, text, arguments)?),
            };
            output.push(node.with(form));
        }
        Ok(output)
    }

    /// Fills in the `%name`s within a word. A name may end at an underscore, and one that is not given stays.
    fn fill(&mut self, at: &SetNode, text: &str, arguments: &MacroArguments) -> Result<Rc<str>> {
        let mut parts = text.split('%');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let ends_name =
                |length: &usize| part.get(*length..).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
            let named = |length: usize| Some((length, arguments.get(&part[..length].to_lowercase())?));
            let addition = match (1..=part.len().min(64)).rev().filter(ends_name).find_map(named) {
                Some((length, value)) => {
                    value.iter().filter_map(SetNode::text).collect::<Vec<_>>().join(" ") + &part[length..]
                }
                None => format!("%{part}"),
            };
            self.grow(at, addition.len())?;
            filled += &addition;
        }
        Ok(filled.into())
    }
}
