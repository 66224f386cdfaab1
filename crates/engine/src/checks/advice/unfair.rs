use crate::analysis::{Base, Measure, Standing};
use crate::checks::{CheckedMap, Finding, Rule, Severity};
use crate::map::{Map, Player};

pub const RULE: Rule = Rule::new("unfair", find);

fn find(checked: &CheckedMap) -> Vec<Finding> {
    let bases = Base::all(checked.movement());
    if bases.len() < 2 || !checked.is_skirmish() || is_set_piece(checked.map(), &bases) {
        return Vec::new();
    }
    let territory = checked.analysis.territory();
    let counts = |standing: &&Standing| [Measure::Territory, Measure::NeutralBase].contains(&standing.measure);
    let (slighted, causes): (Vec<Player>, Vec<String>) =
        territory.standings.iter().filter(counts).filter_map(Standing::imbalance).unzip();
    let finding = |base: &Base| {
        let message = format!("The seats are uneven: {}.", causes.join("; "));
        RULE.finding(Severity::Advice, base.cell(), base.element.path.clone(), message)
    };
    bases.iter().find(|base| slighted.first() == Some(&base.player)).map(finding).into_iter().collect()
}

/// Whether the seats start with armies so unlike that the map cannot be meant to be even.
fn is_set_piece(map: &Map, bases: &[Base]) -> bool {
    let armies =
        || bases.iter().map(|base| map.spawns().filter(|(troop, _)| troop.player == Some(base.player)).count());
    armies().min().zip(armies().max()).is_some_and(|(least, most)| most > 2 * least + 8)
}
