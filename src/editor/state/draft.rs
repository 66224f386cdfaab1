use std::sync::{Arc, LazyLock};

use hillwright_engine::map::Map;
use hillwright_engine::map::text::Edit;
use hillwright_engine::shaping::Images;

use crate::editor::support::guarded;

type Recipe = Box<dyn FnOnce() -> Result<Edit, String> + Send>;

/// An edit that is shown and not yet made. It is worked out when first needed, which is usually off the UI thread.
#[derive(Clone)]
pub struct Draft(Arc<LazyLock<Result<Edit, String>, Recipe>>);

impl Draft {
    pub fn new(recipe: impl FnOnce() -> Edit + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(|| guarded(recipe)))))
    }

    pub fn of(edit: Edit) -> Self {
        Self::new(|| edit)
    }

    /// An edit of elements, which does the same to their twins.
    pub fn with_twins(map: &Arc<Map>, edit: impl FnOnce() -> Edit + Send + 'static) -> Self {
        let map = map.clone();
        Self::new(move || Images::from_map(&map).followed(&map, edit()))
    }

    /// Fails if working it out panicked.
    pub fn edit(&self) -> Result<&Edit, &String> {
        LazyLock::force(&self.0).as_ref()
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
