//! The kinds of loose end, a module for each. What two of them share is in the folder above.

mod ambiguous_ramp;
mod bad_crossing;
mod bad_entrance;
mod bad_footing;
mod bad_patrol;
mod bad_value;
mod cut_off;
mod dangling_id;
mod dead_gate;
mod dead_ramp;
mod empty_shape;
mod flagged_ramp;
mod ignored_key;
mod missing_key;
mod needs_mod;
mod no_entrance;
mod no_ramp;
mod one_way;
mod sealed_ground;
mod sealed_hill;
mod short_bridge;
mod stale_accepted;
mod walled_in;

use super::Rule;

/// In the order in which findings of one severity are listed.
pub(super) const ALL: &[Rule] = &[
    bad_value::RULE,
    empty_shape::RULE,
    ignored_key::RULE,
    missing_key::RULE,
    needs_mod::RULE,
    dangling_id::RULE,
    dead_ramp::RULE,
    ambiguous_ramp::RULE,
    no_ramp::RULE,
    flagged_ramp::RULE,
    sealed_hill::RULE,
    bad_entrance::RULE,
    no_entrance::RULE,
    short_bridge::RULE,
    bad_crossing::RULE,
    dead_gate::RULE,
    cut_off::RULE,
    bad_footing::RULE,
    walled_in::RULE,
    bad_patrol::RULE,
    sealed_ground::RULE,
    one_way::RULE,
    stale_accepted::RULE,
];
