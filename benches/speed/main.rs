//! `cargo bench` times generated maps, and `cargo bench -- MAP...` the maps given. `--only=PART` picks one part.

// A benchmark that cannot run should stop.
#![allow(clippy::unwrap_used)]

mod commands;
mod editing;
mod findings;
mod generated;
mod library;
mod measure;
mod routes;
mod scaling;
mod tactics;
mod window;

use std::path::{Path, PathBuf};

type Part = (&'static str, fn(&Path));

/// Each is given a map.
const OF_A_MAP: [Part; 8] = [
    ("commands", commands::run),
    ("library", library::run),
    ("routes", routes::run),
    ("editing", editing::run),
    ("mixed", editing::run_mixed),
    ("tactics", tactics::run),
    ("findings", findings::run),
    ("window", window::run),
];

/// Each is given a folder for the maps that it makes.
const OF_THEIR_OWN: [Part; 3] = [("typing", window::typing), ("history", scaling::history), ("scaling", scaling::run)];

fn main() {
    let (options, maps): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let only: Vec<&str> = options.iter().filter_map(|option| option.strip_prefix("--only=")).collect();
    let run = |parts: &[Part], path: &Path| {
        for (name, part) in parts.iter().filter(|(name, _)| only.is_empty() || only.contains(name)) {
            println!("\n{name}: {}", path.file_name().unwrap().display());
            part(path);
        }
    };
    let folder = tempfile::tempdir().unwrap();
    println!("{} threads", rayon::current_num_threads());
    if maps.is_empty() {
        for side in [128, 800] {
            run(&OF_A_MAP, &generated::write(folder.path(), side));
        }
        run(&OF_THEIR_OWN, folder.path());
    }
    for map in maps {
        run(&OF_A_MAP, &PathBuf::from(map));
    }
}
