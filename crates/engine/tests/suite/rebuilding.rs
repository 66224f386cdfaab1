//! Building again after an edit, and calling that off.

use hillwright_engine::interruption::{StopSwitch, unless_stopped};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::{Value, json};

/// Each overlaps the next, and has its entrance in the south.
fn row_of_hills() -> Value {
    let hill =
        |x: i32| json!({"type": "hill", "x": x, "z": 30, "radius": 13, "height": 2, "entrances": [{"x": x, "z": 43}]});
    square(120, json!({"terrain": [hill(20), hill(40), hill(60), hill(80), hill(100)]}))
}

#[test]
fn a_hill_that_is_laid_again_only_in_part_keeps_its_crown_open() {
    let mut landscape = Landscape::new(map(&row_of_hills()), palette());
    let hill = |index: usize| JsonPath::of("terrain").index(index);
    for change in [
        Change::Set(hill(0).key("height"), 3.into()),
        Change::Remove(hill(1)),
        Change::Set(hill(3).key("z"), 32.into()),
    ] {
        landscape = landscape.after(edited(&landscape.map, &Edit::new("", [change])));
        assert!(landscape.terrain.cells == Landscape::new(landscape.map.clone(), palette()).terrain.cells);
        assert_eq!(landscape.terrain.class(at(60, 30)), Some(Class::Crown));
    }
}

#[test]
fn a_build_is_called_off_only_while_its_switch_is_on() {
    let switch = StopSwitch::default();
    let obeyed = switch.clone();
    let threads = rayon::ThreadPoolBuilder::new().start_handler(move |_| obeyed.obey()).build().unwrap();
    let is_built = |is_on: bool| {
        switch.set(is_on);
        unless_stopped(|| threads.install(|| checked(map(&row_of_hills()), None))).is_some()
    };
    assert_eq!([false, true, false].map(is_built), [true, false, true]);
}
