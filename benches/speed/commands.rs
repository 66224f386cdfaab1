//! Each command, as a whole process.

use std::path::Path;

use crate::measure::{self, Cost};

const ALL: [&str; 13] = [
    "check MAP",
    "check MAP --advice",
    "check MAP --json",
    "fix MAP -o out.json --warnings",
    "analyse MAP",
    "diff MAP MAP",
    "route MAP --from 2,2 --to 120,120",
    "export MAP -o out.png --layer height",
    "export MAP -o out.nav.json",
    "export MAP -o out.tmj",
    "export MAP -o out.glb",
    "render MAP -o out.png",
    "render MAP -o out.png --3d",
];

pub fn run(map: &Path) {
    costs(map, 5);
}

pub fn costs(map: &Path, runs: usize) -> [(&'static str, Cost); ALL.len()] {
    ALL.map(|words| (words, measure::command(words, map, runs)))
}
