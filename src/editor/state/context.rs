use std::sync::Arc;

use hillwright_engine::map::Map;
use hillwright_engine::map::text::Edit;
use hillwright_engine::shaping::{HillPreset, Images, Stamp};

use super::action::Action;
use super::draft::Draft;
use super::open_map::OpenMap;
use super::settings::Settings;
use super::view::ViewState;

/// What a panel, dialog or tool works with. It can change how the map is looked at, and only ask to change the map.
pub struct EditorContext<'a> {
    pub open_map: &'a OpenMap,
    pub settings: &'a mut Settings,
    pub view: &'a mut ViewState,
    pub own: OwnLibrary<'a>,
    pub actions: &'a mut Vec<Action>,
    /// Whether actions of an earlier frame are still to be carried out.
    pub is_behind: bool,
}

/// What the user has saved to place again.
#[derive(Clone, Copy)]
pub struct OwnLibrary<'a> {
    pub presets: &'a [HillPreset],
    pub stamps: &'a [Stamp],
}

impl<'a> EditorContext<'a> {
    /// What the symmetry makes of each thing.
    pub fn images(&self) -> Images {
        Images::from_map(self.map())
    }

    /// An edit of elements, which does the same to their twins while symmetry is on.
    pub fn with_twins(&self, edit: impl FnOnce() -> Edit + Send + 'static) -> Draft {
        Draft::with_twins(self.map(), edit)
    }

    pub fn map(&self) -> &'a Arc<Map> {
        self.open_map.map()
    }

    pub fn act_if(&mut self, is_wanted: bool, action: impl Into<Action>) {
        if is_wanted {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// The built-in presets, then the user's own.
    pub fn presets(&self) -> impl Iterator<Item = &'a HillPreset> + use<'a> {
        crate::presets::hills().iter().chain(self.own.presets)
    }
}
