//! JSON text with the place of every value in it, and edits that rewrite no more of it than they must.

mod edit;
mod layout;
mod parse;
mod path;
mod path_map;
mod place;
mod rewrite;
mod source;
mod tree;
mod typed;

pub use edit::{Change, Edit, Splice, number};
pub use layout::pretty;
pub use path::{JsonPath, Step};
pub use path_map::PathMap;
pub use place::Place;
pub use rewrite::EditError;
pub use source::{Source, SyntaxError};
pub use tree::{Json, Member, Node};
