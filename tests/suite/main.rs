//! One test program, so that the editor is linked once.

// A helper that fails should fail the test that called it.
#![allow(clippy::unwrap_used)]

mod any_file;
mod command_line;
#[cfg(feature = "gui")]
mod editor;
mod exports;
#[cfg(unix)]
mod game;
mod imports;
mod library;
mod own_game;
mod profiles;
mod released;
mod schema;
mod tactics;
mod tiled_import;
mod writing;
