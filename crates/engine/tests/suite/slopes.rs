//! Writing edited slopes into a `pather.set`.

use std::path::Path;

use hillwright_engine::ProfileSet;
use hillwright_engine::landscape::SlopeBand;
use hillwright_engine::movement::SlopeDirection::{Down, Up};
use hillwright_engine::movement::{ProfileEdit, Setting, SlopeDirection};
use hillwright_testkit::*;

const TABLE: &str = "0 0 0 0 0  1 1 1 -1 -1  -1 -1 -1 -1 -1";

fn edit(profile: &str, direction: SlopeDirection, band: u8, cost: f64) -> ProfileEdit {
    ProfileEdit {
        profile: profile.into(),
        setting: Setting::Slope(direction, band.try_into().unwrap()),
        value: cost,
        mods: Vec::new(),
    }
}

fn written(text: &str, edits: &[ProfileEdit]) -> String {
    String::from_utf8(profiles(text).with_edits(edits, &Fixtures).unwrap().bytes().to_vec()).unwrap()
}

/// The slopes that differ between two texts under some mods. It fails if anything else does.
fn differences(before: &[u8], after: &[u8], path: &Path, mods: &[&str]) -> Vec<ProfileEdit> {
    let mods: Vec<String> = mods.iter().map(ToString::to_string).collect();
    let [before, after] =
        [before, after].map(|bytes| ProfileSet::parse(bytes.to_vec(), path, &mods, &Fixtures).unwrap());
    assert_eq!(before.iter().count(), after.iter().count());
    let mut found = Vec::new();
    for (old, new) in before.iter().zip(after.iter()) {
        assert_eq!((old.name(), old.summary()), (new.name(), new.summary()));
        for direction in SlopeDirection::ALL {
            let changed = SlopeBand::all().filter(|&band| old.table(direction)[band] != new.table(direction)[band]);
            found.extend(
                changed.map(|band| edit(old.name(), direction, band.number() as u8, new.table(direction)[band])),
            );
        }
    }
    found
}

#[test]
fn a_radius_or_speed_is_changed_where_it_stands_or_else_added() {
    let set = |profile: &str, setting, value| ProfileEdit { profile: profile.into(), setting, value, mods: Vec::new() };
    let speed = |terrain: &str| Setting::Speed(terrain.into());
    let text = "(define \"m\" {Radius 2} {Terrain \"swamp\" 0.3 0.1})\n{Profile a {Radius 1} {Terrain \"ground\" 1}}\n{Profile b (\"m\")}";
    let edits = [
        set("a", Setting::Radius, 1.5),
        set("a", speed("ground"), 0.8),
        set("a", speed("water"), 0.2),
        set("b", speed("swamp"), 0.0),
    ];
    assert_eq!(
        written(text, &edits).lines().skip(1).collect::<Vec<_>>(),
        [
            "{Profile a {Radius 1.5} {Terrain \"ground\" 0.8} {Terrain \"water\" 0.2}}",
            "{Profile b (\"m\") {Terrain \"swamp\" 0 0.1}}"
        ]
    );
}

#[test]
fn many_profiles_that_come_from_one_macro_are_edited_at_once() {
    let calls: String = (0..80).map(|number| format!("(\"unit\" name(u{number}))\n")).collect();
    let text = format!("(define \"unit\" {{Profile \"%name\" {{Height {TABLE}}}}})\n{{Pathers\n{calls}}}");
    let edits: Vec<ProfileEdit> = (0..80).step_by(2).map(|number| edit(&format!("u{number}"), Up, 3, 0.5)).collect();
    assert_eq!(differences(text.as_bytes(), written(&text, &edits).as_bytes(), Path::new("p.set"), &[]), edits);
}

#[test]
fn a_number_that_is_spelt_out_is_all_that_changes() {
    let read = ProfileSet::open(&data("pather/pather.set"), &[], &Fixtures).unwrap();
    let written = read.with_edits(&[edit("human", Up, 6, 7.0)], &Fixtures).unwrap();
    let differing: Vec<_> = read.bytes().iter().zip(written.bytes()).filter(|(old, new)| old != new).collect();
    assert_eq!((written.bytes().len(), differing), (read.bytes().len(), vec![(&b'2', &b'7')]));
}

#[test]
fn a_table_of_both_directions_is_changed_where_it_stands_and_the_other_direction_gets_its_own() {
    let text = format!("{{Profile \"a\"\r\n  {{Height {TABLE}}} ; both\r\n}}\r\n");
    let steeper = TABLE.replacen('1', "3", 1);
    assert_eq!(
        written(&text, &[edit("a", Down, 5, 3.0)]),
        format!("{{Profile \"a\"\r\n  {{Height {steeper}}} ; both\r\n  {{SlopeUp {TABLE}}}\r\n}}\r\n")
    );
    assert_eq!(written(&text, &[edit("a", Down, 5, 3.0), edit("a", Up, 5, 3.0)]), text.replace(TABLE, &steeper));
}

#[test]
fn a_profile_from_a_macro_keeps_what_each_mod_gives_it() {
    let text = harmful("mod_frozen.set");
    let under = |edit: &ProfileEdit, mods| {
        differences(text.as_bytes(), written(&text, std::slice::from_ref(edit)).as_bytes(), Path::new(""), mods)
    };
    let down = edit("tiger", Down, 6, 4.0);
    let up = edit("tiger", Up, 6, 4.0);
    assert_eq!([under(&down, &[]), under(&down, &["mp"])], [[down.clone()], [down.clone()]]);
    // With `mp` on, uphill has a table of its own, which was not the one edited.
    assert_eq!([under(&up, &[]), under(&up, &["mp"])], [vec![up.clone()], vec![]]);
}

#[test]
fn any_edit_to_any_profile_changes_no_other_number_under_any_mods() {
    let path = data("pather/pather.set");
    let nested = format!(
        "(define \"t\" {TABLE}) (define \"p\" {{Profile %0 (mod a (mod b {{Radius 2}})) {{Height (\"t\")}}}})
        {{Profile own {{Height (\"t\")}} (mod b {{SlopeUp {TABLE}}})}} (\"p\" args made) (mod a {{Profile late}})"
    );
    let files = [
        std::fs::read(&path).unwrap(),
        built_in_profiles().bytes().to_vec(),
        harmful("mod_frozen.set").into(),
        nested.into(),
        b"{Radius 2} ; no tables yet".to_vec(),
    ];
    let choices: [&[&str]; 5] = [&[], &["mp"], &["a"], &["b"], &["a", "b"]];
    for_cases(60, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        for cost in [5.0, 6.0, 7.0] {
            let seen = random.choice(choices).unwrap();
            let mods: Vec<String> = seen.iter().map(ToString::to_string).collect();
            let read = ProfileSet::parse(bytes.clone(), &path, &mods, &Fixtures).unwrap();
            let name = random.choice(read.iter().map(|profile| profile.name()).collect::<Vec<_>>()).unwrap();
            let wanted = edit(name, random.choice(SlopeDirection::ALL).unwrap(), random.u8(0..15), cost);
            let written =
                read.with_edits(&[ProfileEdit { mods, ..wanted.clone() }], &Fixtures).unwrap().bytes().to_vec();
            for mods in choices {
                let changed = differences(&bytes, &written, &path, mods);
                assert!(
                    changed == [wanted.clone()] || mods != seen && changed.is_empty(),
                    "{changed:?} under {mods:?}"
                );
            }
            bytes = written;
        }
    });
}
