use hillwright_engine::analysis::{Seen, Sight};
use hillwright_engine::landscape::Landscape;
use hillwright_testkit::*;
use serde_json::json;

#[test]
fn a_wall_casts_a_shadow_that_ends_where_the_geometry_says() {
    let landscape = landscape(&with(drawn("....#..........."), json!({"level_height": 2})));
    // From 3 high over a top 2 high at distance 4, the ray comes down to the ground at 12 and to 1 high at 8.
    let row = |target: f64| {
        let seen = Sight { eye: 3.0, target, range: 14.0 }.viewshed(&landscape, at(0, 0));
        (0..16)
            .map(|x| match seen.get(at(x, 0)) {
                Some(Seen::Visible) => 'o',
                Some(Seen::Hidden) => '-',
                _ => ' ',
            })
            .collect::<String>()
    };
    assert_eq!(row(0.0), "ooooo-------ooo ");
    assert_eq!(row(1.0), "ooooo---ooooooo ");
}

#[test]
fn with_equal_heights_sight_goes_both_ways() {
    let landscape = Landscape::new(parse(SHOWCASE), palette());
    let sight = Sight { eye: 1.5, target: 1.5, range: 200.0 };
    for_cases(300, |random| {
        let [one, other] = [(); 2].map(|()| at(random.i32(0..126), random.i32(0..126)));
        assert_eq!(sight.seen(&landscape, one, other), sight.seen(&landscape, other, one));
    });
}
