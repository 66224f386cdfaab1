use std::path::PathBuf;

use hillwright_engine::checks::{Advice, Finding, Fix};
use hillwright_engine::map::Acceptance;
use serde_json::{Value, json};

use super::{Failure, LoadedMap, Output, ProfileChoice, Verdict, complain};

#[derive(clap::Args)]
pub struct CheckCommand {
    /// The maps
    #[arg(required = true, value_name = "MAP", value_hint = clap::ValueHint::FilePath)]
    maps: Vec<PathBuf>,
    /// Print JSON, which also names each finding's fix
    #[arg(long)]
    json: bool,
    /// Also list what plays badly and is not broken; it never changes the exit code
    #[arg(long)]
    advice: bool,
    #[command(flatten)]
    profile_choice: ProfileChoice,
}

impl CheckCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Verdict, Failure> {
        let mut verdict = Verdict::Fine;
        let mut reports = Vec::new();
        for path in &self.maps {
            let file = path.display().to_string();
            // One map that cannot be read does not keep the others from being checked.
            let checked = match LoadedMap::open(path, &self.profile_choice) {
                Ok(subject) => subject.checked(),
                Err(failure) => {
                    verdict = complain(&failure);
                    reports.push(json!({"file": file, "findings": [], "accepted": [], "error": failure.to_string()}));
                    continue;
                }
            };
            verdict = verdict.max(if checked.errors().next().is_some() { Verdict::Faulty } else { Verdict::Fine });
            let advice = if self.advice { checked.advice() } else { Advice::default() };
            let findings = [&checked.findings[..], &advice.findings].concat();
            let accepted = [&checked.accepted[..], &advice.accepted].concat();
            if self.json {
                let findings: Vec<Value> = findings.iter().zip(checked.fixes(&findings)).map(describe).collect();
                let accepted: Vec<Value> = accepted.iter().map(describe_accepted).collect();
                reports.push(json!({"file": file, "findings": findings, "accepted": accepted}));
            } else {
                for finding in &findings {
                    out.line(format!("{file}:{finding}"))?;
                }
                for (Finding { line, rule, message, .. }, Acceptance { why, .. }) in &accepted {
                    let why = if why.is_empty() { String::new() } else { format!(" ({why})") };
                    out.line(format!("{file}:{line}: accepted[{rule}]: {message}{why}"))?;
                }
            }
        }
        if self.json {
            out.line(json!({"maps": reports}))?;
        }
        Ok(verdict)
    }
}

fn describe_accepted((finding, acceptance): &(Finding, Acceptance)) -> Value {
    json!({"rule": finding.rule, "cell": finding.cell.unwrap_or_default(), "path": finding.path(), "line": finding.line, "message": finding.message, "why": acceptance.why})
}

fn describe((finding, fix): (&Finding, Option<Fix>)) -> Value {
    let mut description = crate::reports::finding(finding);
    description["fix"] = json!(fix.as_ref().map(|fix| &fix.edit.name));
    description["sure"] = json!(fix.as_ref().map(Fix::is_sure));
    description
}
