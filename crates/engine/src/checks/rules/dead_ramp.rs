use crate::checks::checked::MOST_OF_A_RULE;
use crate::checks::finding::Subject;
use crate::checks::ramps::{Repainting, ground_like, last_resort, level_of};
use crate::checks::{CheckedMap, Finding, Fix, Rule, Severity, ramps};
use crate::grid::{Cell, CellSet, Direction, Span};
use crate::ground::{Grade, Hexagram};
use crate::shaping::ground::Entries;

pub const RULE: Rule = Rule { remedies, last_resort, ..Rule::new("dead-ramp", find) };

/// A line of ramp cells that would work if it were one cell long.
struct RampRun {
    cells: Vec<Cell>,
    way: Direction,
    /// The ground before its first cell and after its last.
    ends: [Option<Hexagram>; 2],
}

/// Dead cells that touch are one ramp.
fn find(checked: &CheckedMap) -> Vec<Finding> {
    let mut patches = ramps::with_grade(checked, Grade::Dead).pieces().peekable();
    if patches.peek().is_none() {
        return Vec::new();
    }
    let entries = Entries::of_hexagrams(checked.map());
    let finding = |patch: CellSet| {
        let cell = patch.cells().next()?;
        let problem = match long_runs(checked, &patch).iter().map(|run| run.cells.len()).max() {
            Some(length) => format!("is too long: it runs for {length} cells, and a ramp must be one cell long"),
            None => "leads nowhere: two opposite sides must be one level apart".to_owned(),
        };
        let message = format!("The ramp at {cell} {problem}.");
        Some(RULE.finding(Severity::Error, cell, entries.at(cell), message).about(patch))
    };
    patches.take(MOST_OF_A_RULE + 1).filter_map(finding).collect()
}

/// Those along the axis on which they make up more of the patch, if that is at least half of it.
fn long_runs(checked: &CheckedMap, patch: &CellSet) -> Vec<RampRun> {
    let along = |way: Direction| -> Vec<RampRun> {
        let run_from = |first: Cell| {
            let line = std::iter::successors(Some(first), |cell| Some(cell.step(way)));
            let cells: Vec<Cell> = line.take_while(|&cell| patch.contains(cell)).collect();
            let before = ground_like(checked, first.step(way.opposite()))?;
            let after = ground_like(checked, cells.last()?.step(way))?;
            (level_of(checked, before).0.abs_diff(level_of(checked, after).0) == 1).then_some(RampRun {
                cells,
                way,
                ends: [before, after],
            })
        };
        patch.cells().filter(|cell| !patch.contains(cell.step(way.opposite()))).filter_map(run_from).collect()
    };
    let covered = |runs: &Vec<RampRun>| runs.iter().map(|run| run.cells.len()).sum::<usize>();
    let axes = [Direction::East, Direction::South].map(along).into_iter();
    let is_long = |runs: &Vec<RampRun>| 2 * covered(runs) >= patch.count() && covered(runs) > runs.len();
    axes.filter(is_long).max_by_key(covered).unwrap_or_default()
}

impl RampRun {
    /// The cell to keep that best continues the ground on its flanks; of equals, the one at the plateau or pit.
    fn at_cliff(&self, checked: &CheckedMap) -> usize {
        let flank_level = |cell: Cell, side: Direction| {
            let line = std::iter::successors(Some(cell), |cell| Some(cell.step(side)));
            let on_map = line.take_while(|&cell| checked.landscape.area().contains(cell));
            on_map.filter_map(|cell| ground_like(checked, cell)).map(|own| level_of(checked, own)).next()
        };
        let [before, after] = self.ends.map(|own| level_of(checked, own));
        let flanks: Vec<_> =
            self.cells.iter().map(|&cell| [2, 6].map(|eighths| flank_level(cell, self.way.turned(eighths)))).collect();
        let count = |cells: &[[_; 2]], level| cells.as_flattened().iter().filter(|&&own| own == Some(level)).count();
        let merit = |&kept: &usize| {
            let nearness = if before.0.abs() > after.0.abs() { self.cells.len() - kept } else { kept };
            (count(&flanks[..kept], before) + count(&flanks[kept + 1..], after), nearness)
        };
        (0..self.cells.len()).max_by_key(merit).unwrap_or_default()
    }

    fn trimmed_to(&self, checked: &CheckedMap, kept: usize) -> impl Iterator<Item = Span<Option<Hexagram>>> {
        self.cells.iter().enumerate().map(move |(index, &cell)| {
            let hexagram = match index.cmp(&kept) {
                std::cmp::Ordering::Less => self.ends[0],
                std::cmp::Ordering::Equal => checked.landscape.ground.cells[cell].hexagram,
                std::cmp::Ordering::Greater => self.ends[1],
            };
            Span::of(cell, hexagram)
        })
    }
}

fn remedies(checked: &CheckedMap, finding: &Finding) -> Vec<Fix> {
    let Subject::Cells(patch) = &finding.subject else { return Vec::new() };
    let filled = ramps::filled_in(checked, patch);
    let runs = long_runs(checked, patch);
    let choices: [&dyn Fn(&RampRun) -> usize; 3] = [&|run| run.at_cliff(checked), &|_| 0, &|run| run.cells.len() - 1];
    let trim = |kept: &dyn Fn(&RampRun) -> usize| {
        let trimmed: Repainting = runs.iter().flat_map(|run| run.trimmed_to(checked, kept(run))).collect();
        ramps::fix(checked, "Trim ramp to one cell", &filled.painted(&trimmed))
    };
    let trims = choices.into_iter().filter(|_| !runs.is_empty()).map(trim);
    trims
        .chain([ramps::fix(checked, "Clear ramp", &filled)])
        .chain(ramps::clear_all_touching(checked, finding))
        .collect()
}
