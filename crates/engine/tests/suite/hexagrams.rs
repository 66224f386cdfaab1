use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::Level;
use hillwright_engine::checks::FixScope;
use hillwright_engine::grid::{CellSet, Mirror, Motion, Point, Rect, Span};
use hillwright_engine::ground::{Hexagram, Palette, Tile};
use hillwright_engine::map::text::{Edit, JsonPath};
use hillwright_engine::shaping::{GroundSelection, Images, ground};
use hillwright_testkit::*;
use serde_json::{Value, json};

fn numbers(is_it: impl Fn(&Tile) -> bool) -> Vec<u8> {
    Hexagram::all().filter(|&hexagram| is_it(&palette()[hexagram])).map(Hexagram::king_wen).collect()
}

#[test]
fn the_palette_has_each_hexagram_once_with_its_meaning() {
    let palette = palette();
    let mut all: Vec<Hexagram> = palette.families.iter().flat_map(|family| family.hexagrams.clone()).collect();
    all.sort();
    assert_eq!(all, Hexagram::all().collect::<Vec<_>>());
    assert_eq!(numbers(|tile| tile.level == Level(1)), [52]);
    assert_eq!(numbers(|tile| tile.level == Level(-1)), [4, 6, 7, 29, 40, 47, 59, 64]);
    assert_eq!(numbers(Tile::is_ramp), [53, 61]);
    assert_eq!(numbers(|tile| tile.is_crag), [18, 22, 26, 27, 41]);
    assert_eq!(numbers(|tile| tile.sink > 0.0), [10, 19, 38, 54, 58, 60]);
    let ramp = Hexagram::new(53).unwrap();
    assert_eq!((ramp.glyph(), &*palette[ramp].name), ('\u{4DF4}', "Wind over Stone"));
    assert_eq!(ramp.lines(), [false, false, true, false, true, true]);
}

#[test]
fn a_later_span_wins() {
    let map = map(&square(8, json!({"hexagrams": [[1, 0, 5, 52], [1, 2, 3, 53]]})));
    assert_eq!([1, 2, 4].map(|x| map.painting.hexagrams.get(at(x, 1))), [Some(52), Some(53), Some(52)]);
}

#[test]
fn a_mix_lays_each_of_its_families_and_never_lays_or_covers_a_level_a_ramp_or_a_crag() {
    let palette = palette();
    let present = map(&drawn("#^~Xm")).painting.hexagrams.clone();
    for mix in &palette.mixes {
        let laid = mix.lay(&palette, &CellSet::of_rect(Rect::sized(40, 40)), &present, 7, |cell| cell);
        assert!(laid.iter().all(|span| !palette[span.value].shapes_ground()), "{}", mix.name);
        assert!((0..4).all(|x| !laid.contains(at(x, 0))), "{}", mix.name);
        assert!((laid.count() as f64 / 1600.0 - mix.cover).abs() < 0.05, "{}", mix.name);
        let used =
            palette.families.iter().filter(|family| laid.iter().any(|span| family.hexagrams.contains(&span.value)));
        assert_eq!(used.map(|family| &family.name).collect::<BTreeSet<_>>(), mix.families.iter().collect());
    }
}

#[test]
fn a_row_is_written_as_glyphs_only_where_that_is_less_than_half_as_long() {
    let noisy = (3..12).map(|x| Span::of(at(x, 1), 1 + x as u8 % 2));
    let plain = [Span { z: 2, from: 0, to: 19, value: 52 }];
    let empty = map(&square(20, json!({})));
    let painted = edited(&empty, &Edit::new("", ground::set_hexagrams(&empty, &noisy.clone().chain(plain).collect())));
    assert_eq!(painted.json(&JsonPath::of("hexagrams")), json!([[1, 3, "䷁䷀䷁䷀䷁䷀䷁䷀䷁"], [2, 0, 19, 52]]));
    assert_eq!(painted.painting.hexagrams, noisy.chain(plain).collect());
    assert_eq!(
        loose_ends(&square(9, json!({"hexagrams": [[1, 3, "䷁x"], [2, 0, "䷁䷴"]]}))),
        ["error[bad-value] hexagrams[0]", "error[dead-ramp] hexagrams[1]"]
    );
}

fn own_palette(hexagrams: Value) -> Arc<Palette> {
    palette_of(&json!({"families": [{"name": "Ours", "hexagrams": hexagrams}]}).to_string()).unwrap()
}

#[test]
fn with_other_meanings_the_rules_and_their_fixes_go_by_those() {
    let palette = own_palette(
        json!([{"kw": 27, "level": 1}, {"kw": 41, "level": -1}, {"kw": 42, "ramp": "up"}, {"kw": 61, "ramp": "up"}]),
    );
    let rows =
        (2..6).flat_map(|z| [[z, 2, 5, 27], [z, 9, 12, 41]]).chain([[9, 3, 3, 42], [9, 8, 8, 53], [9, 10, 12, 52]]);
    let before = checked_with(map(&square(16, json!({"hexagrams": rows.collect::<Vec<_>>()}))), palette.into(), None);
    assert_eq!(
        before.findings.iter().map(|finding| finding.rule).collect::<Vec<_>>(),
        ["dead-ramp", "no-ramp", "no-ramp"]
    );
    let after = before.fix_all(FixScope::new(true, false), || true).checked;
    assert!(after.findings.is_empty() && after.movement().route(at(3, 3), at(10, 3)).is_ok());
    assert_eq!(
        after.map().painting.hexagrams.iter().map(|span| span.value).collect::<BTreeSet<_>>(),
        [27, 41, 42, 52, 53].into()
    );
}

#[test]
fn a_palette_may_have_no_ramp_and_gives_a_hexagram_its_own_name_colour_and_terrain() {
    let palette =
        own_palette(json!([{"kw": 52, "level": 1}, {"kw": 2, "name": "Bog", "colour": [1, 2, 3], "terrain": "swamp"}]));
    let bog = &palette[Hexagram::new(2).unwrap()];
    assert_eq!((&*bog.name, bog.colour, bog.surfacing.name()), ("Bog", [1, 2, 3], "swamp"));
    let checked = checked_with(map(&drawn("#... ...S")), palette.into(), None);
    assert!(checked.errors().next().is_none() && checked.findings.iter().all(|finding| checked.fix(finding).is_none()));
}

#[test]
fn a_fault_in_a_palette_is_told_with_its_line() {
    for (right, wrong, expected) in [
        ("{\"kw\": 34}", "{\"kw\": 1}", "9: families[0].hexagrams[1]: hexagram 1 is listed twice"),
        ("{\"kw\": 34}", "{\"kw\": 65}", "9: families[0].hexagrams[1]: \"kw\" is a King Wen number"),
        ("{\"kw\": 34}", "{\"kw\": 34, \"levle\": 1}", "9: families[0].hexagrams[1].levle: unknown field"),
        ("{\"kw\": 34}", "{\"kw\": 34, \"level\": 1, \"ramp\": \"up\"}", "9: families[0].hexagrams[1]: a ramp takes"),
        ("{\"kw\": 34}", "{\"kw\" 34}", "9: expected colon"),
        ("\"snow\"", "\"slush\"", "5: families[0].terrain: unknown variant `slush`, expected one of `ground`"),
        (
            "232,",
            "300,",
            "6: families[0].colour[0]: invalid value: integer `300`, expected a whole number from 0 to 255",
        ),
        ("[\"Grass\"]", "[\"Gras\"]", "125: mixes[0]: there is no family \"Gras\""),
        ("\"mixes\"", "\"Mixes\"", "124: Mixes: this key is not read"),
    ] {
        let error = palette_of(&PALETTE.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("tiles.json:{expected}")), "{error}");
    }
    assert_eq!(palette_of(&format!("\u{feff}// ours\r\n{}", PALETTE.replace('\n', "\r\n"))).unwrap(), palette());
}

#[test]
fn selected_ground_floats_over_what_it_passes_and_four_turns_bring_it_back() {
    let before = map(&drawn("#^X... #..m.. ...... ......"));
    let put_down = |selection: &GroundSelection| {
        edited(&before, &Edit::new("", selection.changes(&before, &Images::default()))).painting.clone()
    };
    let picture = |picture| map(&drawn(picture)).painting.clone();
    let lifted = GroundSelection::of(&before, CellSet::of_rect(Rect::sized(3, 2)));
    let east = |cells: f64| Motion::Shift(Point::new(cells, 0.0));
    assert_eq!(put_down(&lifted.moved(east(3.0))), picture("...#^X ...#.. ...... ......"));
    assert_eq!(put_down(&lifted.moved(east(5.0)).moved(east(-3.0))), picture("..#^X. ..#m.. ...... ......"));
    assert_eq!(
        put_down(&lifted.moved(Motion::Mirror(Mirror::LeftRight, Point::new(1.0, 0.5)))),
        picture("X^#... ..#m.. ...... ......")
    );
    let turned =
        |selection: GroundSelection, _| selection.moved(Motion::Turn { degrees: 90.0, pivot: selection.pivot() });
    assert_eq!(
        put_down(&turned(lifted.moved(Motion::Shift(Point::new(0.0, 1.0))), 0)),
        picture("##.... .^.m.. .X.... ......")
    );
    assert_eq!(put_down(&(0..4).fold(lifted, turned)), before.painting);
}

#[test]
fn levels_in_too_many_runs_count_as_plain_ground_with_an_error_until_there_are_fewer() {
    let chessboard = |rows: usize| {
        let rows: Vec<Value> = (0..rows).map(|z| json!([z, z % 2, "䷳䷁".repeat(1000)])).collect();
        map(&json!({"grid": {"width": 2001, "height": 1001}, "hexagrams": rows}))
    };
    let [at_limit, past_it] = [1000, 1001].map(chessboard);
    let checked = checked(past_it.clone(), None);
    let messages: Vec<&str> = checked.findings.iter().map(|finding| &*finding.message).collect();
    let message = "The map has 1001000 runs of levels, ramps, crags and flags, past the limit of 1000000, so all of them count as plain ground.";
    assert_eq!(messages, [message]);

    let within = checked.landscape.after(at_limit);
    let heights = [&checked.landscape, &within, &within.after(past_it)].map(|own| own.standing_height(at(0, 0)));
    assert_eq!(heights, [Some(0.0), Some(1.0), Some(0.0)]);
}
