//! The documented library, used as a game would use it.

use std::fs;

use hillwright::{Battlefield, Cell, Error, MapError, Profiles, Refusal};
use hillwright_engine::grid::{Direction, Rect};
use hillwright_testkit::{data, drawn, for_cases, random};

#[test]
fn a_map_is_opened_with_the_profiles_that_it_names() {
    let field = Battlefield::open(data("harm/save_as/maps/a.json")).unwrap().refuse_errors().unwrap();
    assert_eq!((field.size(), field.tile_size(), field.profiles().first().name()), ((20, 20), 1.0, "cart"));
    assert_eq!(field.movement("cart").unwrap().route(Cell::new(1, 1), Cell::new(4, 1)).unwrap().cost, 3.0);
    assert!(field.movement("light").is_none());
}

#[test]
fn opening_says_whether_the_map_or_its_profiles_are_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    assert!(matches!(Battlefield::open(&path), Err(Error::Map(MapError::Io(_)))));
    fs::copy(data("harm/save_as/maps/a.json"), &path).unwrap();
    assert!(matches!(Battlefield::open(&path), Err(Error::Pather(error)) if error.file.ends_with("units.set")));
}

#[test]
fn other_profiles_decide_both_steps_and_findings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pather.set");
    fs::write(&path, "{Profile light {Terrain \"ground\" 1 (mod dry \"swamp\" 0)}}").unwrap();
    let field = |mods: &[String]| {
        Battlefield::parse(&drawn("SS.m.S").to_string()).unwrap().with_profiles(Profiles::open(&path, mods).unwrap())
    };
    let step = |field: &Battlefield| field.movement("light").unwrap().step(Cell::new(2, 0), Cell::new(3, 0));
    assert_eq!((step(&field(&[])), field(&[]).findings().len()), (Ok(1.0), 0));

    let dry = field(&["dry".into()]);
    assert!(matches!(step(&dry), Err(Refusal::Blocked(_))));
    assert!(matches!(dry.refuse_errors(), Err(Error::LooseEnds(errors)) if errors[0].path() == "spawns[2]"));
}

#[test]
fn setting_ground_gives_what_reading_it_would() {
    for_cases(48, |choices| {
        let mut field = Battlefield::parse(random::map(choices, 4..20, 6).text()).unwrap();
        let profile = choices.choice(["infantry", "vehicle", "light"]).unwrap();
        let mut following = field.movement(profile).unwrap();
        let (width, depth) = field.size();
        for _ in 0..choices.i32(1..60) {
            let cell = Cell::new(choices.i32(0..width.min(8)), choices.i32(0..depth.min(8)));
            field
                .set_ground(cell, choices.choice([None, Some(52), Some(53), Some(29), Some(61), Some(26)]).unwrap())
                .unwrap();
            if choices.bool() {
                field.update(&mut following);
            }
        }
        field.update(&mut following);
        let read = Battlefield::parse(&field.text()).unwrap();
        let fresh = read.movement(profile).unwrap();
        for cell in Rect::sized(width, depth).cells() {
            assert_eq!(
                (field.ground(cell), field.standing_height(cell)),
                (read.ground(cell), read.standing_height(cell))
            );
            for next in Direction::ALL.map(|way| cell.step(way)) {
                assert_eq!(following.step(cell, next), fresh.step(cell, next), "{cell} to {next}");
            }
        }
        let messages = |field: &Battlefield| field.findings().iter().map(ToString::to_string).collect::<Vec<_>>();
        assert_eq!(messages(&field), messages(&read));
    });
}
