//! `analyse`, `diff` and advice, through the real program.

use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::command_line::Folder;

/// Two rooms with a base in each, and a door 6 wide between them.
pub fn two_rooms() -> Value {
    let wall: Vec<[i32; 3]> = (0..41).filter(|z| !(10..16).contains(z)).map(|z| [z, 39, 41]).collect();
    json!({"grid": {"width": 81, "height": 41}, "no_pass": wall, "structures": [barracks(10, 20, 1), barracks(70, 20, 2)]})
}

#[test]
fn analyse_gives_regions_chokes_bases_and_pairs() {
    let folder = Folder::with(two_rooms().to_string());
    let report = folder.json("analyse --json map.json");
    assert_eq!(
        report["chokes"],
        json!([{"cell": [40, 12], "ends": [[40, 10], [40, 15]], "width": 6, "regions": [0, 1], "kind": "gap"}])
    );
    assert_eq!(report["regions"][0]["cells"], report["regions"][1]["cells"]);
    assert!((report["bases"][1]["territory"].as_f64().unwrap() - 0.5).abs() < 1e-9);
    let pair = &report["pairs"][0];
    assert_eq!(
        [&pair["players"], &pair["width"], &pair["approaches"], &pair["front"]],
        [&json!([1, 2]), &json!(6), &json!(1), &json!(6)]
    );
    assert_eq!(folder.json("analyze --json --widest-choke 5 map.json")["pairs"][0]["front"], Value::Null);
    let text = folder.run("analyse map.json").out;
    assert!(
        text.contains("Fair: ") && text.contains("width 6, approaches 1, front 6\n  the gap at (40, 12), 6 wide"),
        "{text}"
    );
}

#[test]
fn render_draws_regions_and_territory() {
    let folder = Folder::with(two_rooms().to_string());
    let sides = |overlay: &str| {
        assert_eq!(folder.run(&format!("render map.json --size 810 --overlay {overlay} -o out.png")).code, 0);
        let picture = folder.image("out.png").into_rgb8();
        [(200, 350), (600, 350), (405, 145)].map(|(x, y)| picture.get_pixel(x, y).0)
    };
    let [west, east, door] = sides("regions");
    assert!(west != east && door.iter().all(|&channel| channel < 60), "{door:?}");
    let [blue, red, _] = sides("territory");
    assert!(blue[2] > blue[0] + 60 && red[0] > red[2] + 60, "{blue:?} {red:?}");
    assert_eq!(sides("first-to-arrive"), sides("territory"));
}

#[test]
fn advice_is_printed_and_followed_only_when_asked_for_and_fails_nothing() {
    let folder = Folder::with(std::fs::read(data("verdicts/entrance_far_away.json")).unwrap());
    assert_eq!(folder.run("check map.json").out, "");
    let ran = folder.run("check --advice map.json");
    assert!(ran.code == 0 && ran.out.contains("advice[far-entrance]"), "{}", ran.out);
    let finding = &folder.json("check --advice --json map.json")["maps"][0]["findings"][0];
    assert_eq!([&finding["severity"], &finding["sure"]], [&json!("advice"), &json!(false)]);
    assert_eq!(folder.run("fix --warnings map.json -o out.json").out, "");
    assert!(folder.run("fix --advice --guesses --player 1 map.json -o out.json").out.contains("fixed[far-entrance]"));
    assert_eq!(folder.run("check --advice out.json").out, "");
    assert_eq!(hillwright::Battlefield::open(folder.path().join("map.json")).unwrap().advice()[0].rule, "far-entrance");
}

#[test]
fn diff_names_what_changed_draws_it_and_fails_on_new_errors() {
    let folder = Folder::with(two_rooms().to_string());
    let mut shut = two_rooms();
    shut["no_pass"] = (0..41).map(|z| json!([z, 39, 41])).collect();
    shut["structures"].as_array_mut().unwrap().insert(0, json!({"type": "defense_tower", "x": 20, "z": 5}));
    std::fs::write(folder.path().join("shut.json"), shut.to_string()).unwrap();
    let report = folder.json("diff map.json shut.json --json -o out.png");
    assert_eq!(
        report["elements"][1],
        json!({"change": "added", "path": "structures[0]", "title": "defense_tower (structures[0])", "keys": []})
    );
    assert_eq!(
        (report["elements"].as_array().unwrap().len(), &report["cells"]),
        (2, &json!({"opened": 0, "closed": 18 + 25}))
    );
    assert_eq!((&report["findings"]["new"][0]["rule"], &report["findings"]["gone"]), (&json!("cut-off"), &json!([])));
    assert_eq!(folder.image("out.png").width(), 81 * 17);
    assert_eq!(
        ["map.json shut.json", "shut.json map.json", "shut.json shut.json"]
            .map(|maps| folder.run(&format!("diff {maps}")).code),
        [1, 0, 0]
    );
    assert!(folder.run("diff shut.json map.json").out.contains("gone error[cut-off]"));
    assert_eq!(folder.run("diff map.json lost.json").code, 2);
}

#[test]
fn diff_takes_the_empty_file_that_git_gives_for_a_new_or_deleted_map() {
    let folder = Folder::with(two_rooms().to_string());
    std::fs::write(folder.path().join("none"), "").unwrap();
    assert!(folder.run("diff none map.json").out.contains("added barracks (structures[1])"));
    assert!(folder.run("diff map.json none").out.contains("removed barracks (structures[1])"));
}
