//! The text that the game is started on for a playtest.

use super::{Violation, find_loader_refusal};
use crate::map::fields::PLAYER;
use crate::map::text::{Change, Edit};
use crate::map::{Map, MapError, MapLayer, Player};
use crate::words::{counted, listed};

/// Why a map cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum UnplayableMap {
    #[error("the game cannot load it: {0}")]
    Refused(Violation),
    #[error("it has troops or structures for {}, and a skirmish needs them for two", counted(*.0, "player"))]
    TooFewPlayers(usize),
    #[error("it has no player {requested}; its players are {}", listed(available))]
    UnknownPlayer { requested: u32, available: Vec<u32> },
    #[error(transparent)]
    Edit(#[from] MapError),
}

/// Returns the text of `map` in which the human plays the forces of `player`, or by default of the lowest player.
///
/// The game gives the lowest `player_id` to the human, so the two ids are exchanged.
pub fn prepare_text(map: &Map, player: Option<Player>) -> Result<String, UnplayableMap> {
    if let Some(refusal) = find_loader_refusal(map) {
        return Err(UnplayableMap::Refused(refusal));
    }
    let players = Vec::from_iter(map.seats());
    let [lowest, _, ..] = players[..] else { return Err(UnplayableMap::TooFewPlayers(players.len())) };
    let human = player.unwrap_or(lowest);
    if !players.contains(&human) {
        let available = players.iter().map(|player| player.0).collect();
        return Err(UnplayableMap::UnknownPlayer { requested: human.0, available });
    }
    let forces =
        map.elements.iter().filter(|element| matches!(element.kind.layer, MapLayer::Spawns | MapLayer::Structures));
    let changes = forces.filter(|_| human != lowest).filter_map(|element| {
        let (_, Player(new_id)) =
            [(lowest, human), (human, lowest)].into_iter().find(|&(old, _)| element.player == Some(old))?;
        Some(Change::Set(element.path.key(PLAYER), new_id.into()))
    });
    Ok(map.text_after(&Edit::new("Exchange players", changes))?)
}
