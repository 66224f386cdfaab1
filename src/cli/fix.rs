use std::io::Write;
use std::path::PathBuf;

use hillwright_engine::checks::{Finding, FixScope};
use hillwright_engine::words::counted;

use super::{Failure, LoadedMap, Output, ProfileChoice, Verdict};
use crate::disk::export::{ExportTarget, check_map_name};
use crate::disk::links;

#[derive(clap::Args)]
pub struct FixCommand {
    /// The map
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    /// Where to write the mended map; it may be the map itself
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Fix warnings too
    #[arg(long)]
    warnings: bool,
    /// Follow the advice too
    #[arg(long)]
    advice: bool,
    /// Also make the fixes that may not be what was meant
    #[arg(long)]
    guesses: bool,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

impl FixCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        let subject = LoadedMap::open(&self.map, &self.profile_choice)?;
        check_map_name(&self.output)?;
        let original = subject.checked();
        let outcome =
            original.fix_all(FixScope { advice: self.advice, ..FixScope::new(self.warnings, self.guesses) }, || true);
        let map = outcome.checked.map();
        let moved = map.edited(&links::relink(map, Some(&self.map), &self.output)?)?;
        ExportTarget { path: &self.output, inputs: &subject.linked_files }.write(moved.text().as_bytes())?;

        let input = self.map.display();
        let output = self.output.display();
        for (finding, fix) in &outcome.fixes {
            // The fixes before it may have moved its line.
            let is_it = |old: &&Finding| (old.rule, &old.message) == (finding.rule, &finding.message);
            let line = original.findings.iter().find(is_it).unwrap_or(finding).line;
            let rule = finding.rule;
            let message = &finding.message;
            let name = &fix.edit.name;
            let caution = if fix.is_sure() { "" } else { " That was a guess." };
            out.line(format!("{input}:{line}: fixed[{rule}]: {message} {name}.{caution}"))?;
        }
        for error in outcome.checked.errors() {
            let is_new = original.errors().all(|old| old.rule != error.rule);
            let origin = if is_new { " What was fixed had hidden this." } else { "" };
            out.line(format!("{output}:{error}{origin}"))?;
        }
        if outcome.guesses_left > 0 {
            out.raw().flush()?;
            super::remark(format!(
                "{} left could be fixed by a guess, which --guesses would make",
                counted(outcome.guesses_left, "loose end")
            ));
        }
        Ok(if outcome.checked.errors().next().is_some() { Verdict::Faulty } else { Verdict::Fine })
    }
}
