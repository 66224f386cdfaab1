//! What lies between two bases, and what each has within reach.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::analysis::{Analysis, Finish, Regions, Tactics, WIDEST_CHOKE};
use hillwright_engine::map::Player;
use hillwright_engine::movement::{Buildings, Movement, Route};
use hillwright_testkit::*;
use serde_json::{Value, json};

use crate::regions::{any_ground, walked};

fn tactics_of(map: &Value) -> Arc<Tactics> {
    checked(hillwright_testkit::map(map), None).analysis.tactics(WIDEST_CHOKE)
}

/// Width, approaches and front.
fn divide(map: &Value) -> Option<(Option<u32>, usize, u32)> {
    tactics_of(map).pairs[0].divide.as_ref().map(|divide| (divide.width, divide.approaches.len(), divide.front.cost))
}

/// Three rooms in a row, with doors 3 and 6 wide in the first wall, and one 12 wide in the second.
fn three_rooms(bases: [i32; 2]) -> Value {
    let rooms = drawn_large(
        "..........X..........X..........
         .....................X..........
         ..........X..........X..........
         ..........X.....................
         ..........X.....................
         ..........X.....................
         ..........X.....................
         .....................X..........
         .....................X..........
         ..........X..........X..........",
        3,
    );
    with(rooms, json!({"structures": [barracks(bases[0], 15, 1), barracks(bases[1], 15, 2)]}))
}

#[test]
fn width_approaches_and_front_are_of_the_chokes_between_two_bases() {
    assert_eq!(divide(&three_rooms([10, 48])), Some((Some(6), 2, 9)));
    assert_eq!(divide(&three_rooms([10, 85])), Some((Some(6), 1, 9)));
    assert_eq!(divide(&three_rooms([48, 85])), Some((Some(12), 1, 12)));
    assert_eq!(divide(&three_rooms([7, 22])), None);
    let sealed = with(drawn_large("..X.. ..X..", 10), json!({"structures": [barracks(8, 10, 1), barracks(40, 10, 2)]}));
    assert_eq!((divide(&sealed), tactics_of(&sealed).pairs[0].cost), (Some((None, 0, 0)), None));
}

#[test]
fn each_approach_is_drawn_through_chokes_of_its_own() {
    let checked = checked(hillwright_testkit::map(&three_rooms([10, 48])), None);
    let tactics = checked.analysis.tactics(WIDEST_CHOKE);
    let rows = |route: &Route| route.cells.iter().find(|cell| cell.x == 31).unwrap().z / 3;
    assert_eq!(tactics.approaches(&tactics.pairs[0], checked.movement()).iter().map(rows).collect::<Vec<_>>(), [7, 1]);
}

#[test]
fn closing_a_front_separates_the_two_sides_and_no_choke_of_it_can_be_spared() {
    let parted = std::cell::Cell::new(0);
    for_cases(200, |random| {
        let movement = any_ground(random);
        let regions = Regions::of(&movement, WIDEST_CHOKE);
        let [Some(from), Some(to)] = [(); 2].map(|()| random.choice(0..regions.regions.len().min(5))) else { return };
        let Some(front) = regions.cut(&[from], &[to], |choke| choke.width) else { return };
        let joins = |is_shut: &dyn Fn(usize) -> bool| {
            let shut = regions
                .chokes
                .iter()
                .enumerate()
                .filter(|(index, _)| is_shut(*index))
                .map(|(_, choke)| choke.cells.clone());
            walked(&movement, [regions.regions[from].centre], &shut.collect()).contains(&regions.regions[to].centre)
        };
        assert!(!joins(&|choke| front.chokes.contains(&choke)));
        assert_eq!(front.cost, front.chokes.iter().map(|&choke| regions.chokes[choke].width).sum::<u32>());
        // A choke that ends on a ramp is taken to join all that it touches, which may be more than it does.
        if regions.chokes.iter().any(|choke| choke.regions.len() > 2) {
            return;
        }
        for &spared in &front.chokes {
            assert!(
                joins(&|choke| choke != spared && front.chokes.contains(&choke)),
                "{:?} on {}",
                regions.chokes[spared],
                movement.landscape.map.text()
            );
        }
        let ways = regions.cut(&[from], &[to], |_| 1).unwrap().ways;
        assert_eq!(ways.concat().len(), ways.concat().into_iter().collect::<BTreeSet<_>>().len());
        for way in &ways {
            assert!(joins(&|choke| !way.contains(&choke)), "{way:?} of {:?}", regions.chokes);
        }
        if let Some(width) = regions.widest_way(&[from], &[to]) {
            assert!(
                joins(&|choke| regions.chokes[choke].width < width)
                    && !joins(&|choke| regions.chokes[choke].width <= width)
            );
            parted.set(parted.get() + 1);
        }
    });
    assert!(parted.get() > 20, "only {} cases had a choke to close", parted.get());
}

#[test]
fn a_gate_is_a_choke_whoever_is_asking() {
    let wall =
        |from: i32, to: i32| json!({"type": "wall_segment", "start": [30, from], "end": [30, to], "player_id": 2});
    let gate = json!({"type": "wall_gate", "x": 30, "z": 30, "rotation": 90, "player_id": 2});
    let map =
        square(61, json!({"structures": [barracks(10, 30, 1), barracks(50, 30, 2), wall(0, 26), wall(34, 60), gate]}));
    for (buildings, has_way) in [(Buildings::Block, true), (Buildings::BlockFor(Player(1)), false)] {
        let movement = Movement::new(landscape(&map), built_in_profiles().first().clone(), buildings);
        let tactics = Analysis::new(Arc::new(movement)).tactics(WIDEST_CHOKE);
        let pair = &tactics.pairs[0];
        assert_eq!((pair.cost.is_some(), pair.divide.as_ref().unwrap().front.cost), (has_way, 1));
    }
}

#[test]
fn seats_are_compared_by_territory_and_by_the_way_to_each_prize() {
    let with_neutral_at = |x: i32| {
        let ore = json!([{"type": "iron_ore", "x": 40, "z": 60}]);
        tactics_of(&square(
            81,
            json!({"structures": [barracks(10, 40, 1), barracks(70, 40, 2), barracks(x, 40, 0)], "world_props": ore}),
        ))
    };
    let even = with_neutral_at(40);
    assert_eq!(even.verdict(), "Fair: no seat is a fifth better off in territory, neutral base and ore.");
    assert!(
        even.standings
            .iter()
            .all(|standing| (standing.values[0].1.unwrap() - standing.values[1].1.unwrap()).abs() < 1e-9)
    );
    assert_eq!(
        [at(2, 30), at(77, 30)].map(|cell| even.territory.finishes.get(cell).unwrap()),
        [1, 2].map(|number| Finish::First(Player(number)))
    );
    assert_eq!(with_neutral_at(30).verdict(), "Uneven: the nearest neutral base costs player 1 8, and player 2 28.");
}

#[test]
fn the_second_best_route_passes_an_obstacle_on_its_other_side() {
    let second = |picture: &str| {
        let analysis = Analysis::new(Arc::new(movement(&drawn_large(picture, 10), "light")));
        let best = analysis.movement().route(at(2, 12), at(47, 12)).unwrap();
        let second = analysis.second_route(&best)?;
        let steps = second.cells.windows(2).map(|step| analysis.movement().step(step[0], step[1]).unwrap());
        assert!((steps.sum::<f64>() - second.cost).abs() < 1e-9 && second.cost >= best.cost);
        assert_eq!([second.cells.first(), second.cells.last()], [best.cells.first(), best.cells.last()]);
        second.cells.iter().find(|cell| cell.x == 25).map(|cell| cell.z)
    };
    assert_eq!(second("..... ..X.. ..X.. ....."), Some(30));
    assert_eq!(second("..X.. ..... ..X.. ..... ..X.. ....."), Some(30));
    assert_eq!(second("..X.. ..... ..X.."), None);
    assert_eq!(second("..... ..... ....."), None);
}

#[test]
fn another_way_over_the_same_bridge_is_no_second_route() {
    let keys = json!({"rivers": [{"start": [26, -5], "end": [34, 65], "width": 5}], "bridges": [{"start": [24, 30], "end": [36, 30]}]});
    let analysis = Analysis::new(Arc::new(movement(&square(61, keys), "light")));
    assert_eq!(analysis.second_route(&analysis.movement().route(at(5, 40), at(55, 36)).unwrap()), None);
}
