//! Reading a large map's new text takes longer than a frame, so that is done on another thread before the action is carried out.

use std::sync::Arc;

use hillwright_engine::ground::{Overrun, Palette};
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{Map, MapError, Pending};
use hillwright_engine::memory;

use super::{Action, Command, EditorState};
use crate::editor::support::Job;

/// In bytes. Less is read in about a millisecond or two.
const LARGE_TEXT: usize = 256 << 10;
/// In cells. One edit can fill such a map with that much text.
const LARGE_AREA: usize = 1 << 20;

/// What an action is going to need.
#[derive(Default)]
pub enum Rehearsed {
    Edit(Result<Option<Pending>, MapError>),
    /// The version that a step through the history leads to.
    Version(Arc<Map>),
    Action(Box<Action>),
    #[default]
    Nothing,
}

/// The edit worked out, if it keeps to the limits. `shown` may be its result already.
pub(super) fn pending(
    map: &Map,
    edit: &Edit,
    shown: &Arc<Map>,
    palette: &Palette,
) -> Result<Option<Pending>, MapError> {
    let pending = memory::unless_short(|| Pending::of(map, edit, Some(shown)));
    let pending = pending.ok_or_else(|| MapError::TooLarge(memory::NOT_ENOUGH.into()))??;
    match pending.as_ref().and_then(|pending| Overrun::caused(map, &pending.result, palette)) {
        Some(overrun) => Err(MapError::TooLarge(format!("the map would have {overrun}"))),
        None => Ok(pending),
    }
}

impl EditorState {
    /// `None` if the action is quick enough as it is.
    pub fn rehearse(&self, action: &Action) -> Option<Job<Rehearsed>> {
        let map = self.map().clone();
        if map.text().len() < LARGE_TEXT && map.grid.area().area() < LARGE_AREA {
            return None;
        }
        let document = &self.open_map.document;
        let position = match action {
            Action::Apply(draft, _) => {
                let (draft, shown) = (draft.clone(), self.open_map.shown_map().clone());
                let palette = self.open_map.palette().clone();
                return Some(Job::start(&self.context, move |_| {
                    draft
                        .edit()
                        .map_or(Rehearsed::Nothing, |edit| Rehearsed::Edit(pending(&map, edit, &shown, &palette)))
                }));
            }
            Action::WorkOut(recipe) => {
                let recipe = recipe.clone();
                return Some(Job::start(&self.context, move |_| Rehearsed::Action(recipe().into())));
            }
            Action::Run(Command::Undo) => document.position().checked_sub(1)?,
            Action::Run(Command::Redo) => document.position() + 1,
            Action::JumpInHistory(position) => *position,
            _ => return None,
        };
        let text = document.text_at(position)?;
        Some(Job::start(&self.context, move |_| {
            map.with_text(text).map(Arc::new).map_or(Rehearsed::Nothing, Rehearsed::Version)
        }))
    }
}
