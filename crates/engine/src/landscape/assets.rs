use std::sync::Arc;

use crate::game::Listing;
use crate::ground::Palette;
use crate::terrain::Heightmap;

/// What has been read for a map from other files.
#[derive(Clone)]
pub struct Assets {
    pub palette: Arc<Palette>,
    /// It counts only while the map names one, which gives its range.
    pub heightmap: Option<Arc<Heightmap>>,
    pub listing: Listing,
}

impl From<Arc<Palette>> for Assets {
    fn from(palette: Arc<Palette>) -> Self {
        Self { palette, heightmap: None, listing: Listing::default() }
    }
}

/// The very same ones, which is quick to tell.
impl PartialEq for Assets {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.palette, &other.palette)
            && self.listing == other.listing
            && self.heightmap.as_ref().map(Arc::as_ptr) == other.heightmap.as_ref().map(Arc::as_ptr)
    }
}
