//! A trap that rolls boulders from one place onto another.

use std::sync::Arc;

use crate::grid::{MapGrid, Point, Segment};
use crate::map::fields::{ID, Words, fields};
use crate::map::{
    Element, ElementData, Entry, Handle, HandleDrag, HandleStyle, Kind, Map, MapLayer, Outline, Snippet, Symbol,
    ZoneLook,
};

const TRIGGERS: Words = Words::Game {
    groups: &[&["zone"], &["ai", "ai_defender"], &["scripted"], &["claim", "claimable"]],
    fallback: "takes it as zone",
};

fields! {
    LIST = "rockfall_traps", "Rockfall traps", Elements, "Boulders that are rolled onto troops.";
    RELEASE = "release", "Release", Spot, "Where the boulders start.";
    TARGET = "target", "Target", Spot, "Where they land.";
    RADIUS = "radius", "Radius", Number(Size, Some(8.0)), "Of the zone round the target.";
    TRIGGER = "trigger", "Trigger", Word(TRIGGERS), "What sets it off.";
    OWNER = "owner_id", "Owner", Number(Whole, Some(-1.0)), "The player whom it spares.";
    BOULDERS = "boulders", "Boulders", Number(Whole, Some(5.0)), "How many are let go.";
    DAMAGE = "damage", "Damage", Number(Whole, Some(40.0)), "Of each boulder.";
    BOULDER_RADIUS = "boulder_radius", "Boulder radius", Number(Size, Some(0.55)), "From 0.3 to 2.5.";
    SPREAD = "spread", "Spread", Number(Size, Some(6.0)), "How far apart the boulders roll.";
    INTERVAL = "interval", "Interval", Number(Seconds, Some(0.4)), "Between two boulders.";
    CASUALTY_FRACTION = "casualty_fraction", "Casualties", Number(Share, Some(0.22)), "The share of a troop that a hit kills.";
    MIN_TARGETS = "ai_min_targets", "Fewest targets", Number(Whole, Some(2.0)), "For which a computer player releases it.";
    REARM = "rearm", "Rearm", Number(Seconds, Some(0.0)), "The time until it works again.";
}

#[rustfmt::skip]
pub const KIND: &Kind = &Kind {
    fields: &[
        ID, RELEASE, TARGET, RADIUS, TRIGGER, OWNER, BOULDERS, BOULDER_RADIUS, SPREAD, INTERVAL, DAMAGE,
        CASUALTY_FRACTION, REARM, MIN_TARGETS,
    ],
    pick_order: 3,
    required: &[RELEASE, TARGET],
    ..Kind::new("rockfall trap", LIST, MapLayer::Markers, read)
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rockfall {
    /// From the release to the target.
    fall: Segment,
    /// In cells.
    radius: f64,
}

pub fn new(fall: Segment, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).with(RELEASE, grid.pair(fall.start)).with(TARGET, grid.pair(fall.end))
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let fall = Segment { start: entry.spot(RELEASE)?, end: entry.spot(TARGET)? };
    Some(Arc::new(Rockfall { fall, radius: RADIUS.number(entry.node).max(0.0) / entry.grid.tile }))
}

impl ElementData for Rockfall {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Line { points: vec![self.fall.start, self.fall.end], width: 2.0 }
    }

    fn middle(&self) -> Option<Point> {
        Some(self.fall.at(0.5))
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![
            Symbol::Zone { centre: self.fall.end, radius: self.radius, look: ZoneLook::Rockfall },
            Symbol::Rockfall(self.fall),
        ]
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        vec![
            Handle::of_field(RELEASE, HandleStyle::Point, self.fall.start),
            Handle::of_field(TARGET, HandleStyle::Point, self.fall.end),
            Handle::of_radius(RADIUS, self.fall.end, self.radius),
        ]
    }

    fn drag(&self, _: &Element, map: &Map, drag: &HandleDrag, snippet: &mut Snippet) {
        drag.set_radius(self.fall.end, snippet, map.grid);
    }
}
