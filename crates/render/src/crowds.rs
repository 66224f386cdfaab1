//! Marks that would lie on top of one another are drawn as one, with a count.

use std::collections::HashMap;

use hillwright_engine::grid::{Cell, OnMap, Point, Rect};

pub struct Crowd<T> {
    pub members: Vec<(Point, T)>,
}

impl<T> Crowd<T> {
    pub fn middle(&self) -> Point {
        self.members.iter().map(|(at, _)| at).sum::<Point>() / self.members.len() as f64
    }
}

/// Each member joins the earliest crowd whose first member is within `reach`, and which it `belongs` with.
pub fn gather<T>(
    members: impl Iterator<Item = (Point, T)>,
    reach: f64,
    belongs: impl Fn(&T, &T) -> bool,
) -> Vec<Crowd<T>> {
    let mut crowds: Vec<Crowd<T>> = Vec::new();
    let mut by_square: HashMap<Cell, Vec<usize>> = HashMap::new();
    for (at, member) in members {
        let square = (at / reach).cell();
        let near = Rect::of(square).grown(1).cells().filter_map(|square| by_square.get(&square)).flatten().copied();
        let takes = |&index: &usize| {
            let (first_at, first) = &crowds[index].members[0];
            first_at.distance(at) <= reach && belongs(first, &member)
        };
        match near.filter(takes).min() {
            Some(index) => crowds[index].members.push((at, member)),
            None => {
                by_square.entry(square).or_default().push(crowds.len());
                crowds.push(Crowd { members: vec![(at, member)] });
            }
        }
    }
    crowds
}
