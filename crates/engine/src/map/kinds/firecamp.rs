//! An entry of `firecamps`. It is a prop whose type, scale and rotation are not read.

use std::sync::Arc;

use super::prop::{FIRECAMP, INTENSITY, LIGHT_RADIUS, PERSISTENT, Prop};
use crate::map::fields::{ID, X, Z, fields};
use crate::map::{ElementData, Entry, Kind, MapLayer};

fields! {
    LIST = "firecamps", "Camp fires", Elements, "They block as props do.";
}

pub const KIND: &Kind = &Kind {
    fields: &[X, Z, INTENSITY, LIGHT_RADIUS, PERSISTENT, ID],
    pick_order: 1,
    ..Kind::new("firecamp", LIST, MapLayer::Props, read)
};

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Prop::from_built_in(FIRECAMP, entry.centre(), entry.catalog)))
}
