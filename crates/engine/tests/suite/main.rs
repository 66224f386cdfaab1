//! One test program, so that the engine is linked once.

// A helper that fails should fail the test that called it.
#![allow(clippy::unwrap_used)]
// Unlike the engine, its tests read fixtures and print figures.
#![allow(clippy::disallowed_macros, clippy::disallowed_methods)]

mod advice;
mod catalog;
mod comparison;
mod document;
mod fixes;
mod game_editor_rules;
mod game_format;
mod heightmap;
mod hexagrams;
mod loose_ends;
mod masks;
mod new_maps;
mod obstacles;
mod pather;
mod presets;
mod rebuilding;
mod reference;
mod regions;
mod roads;
mod routes;
mod shaping;
mod sight;
mod slopes;
mod step_rule;
mod sure_fixes;
mod symmetry;
mod tactics;
mod towns;
mod transforms;
mod verdicts;
mod walls;
