use std::collections::HashMap;
use std::sync::Arc;

use hillwright_engine::analysis::Finish;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::Player;
use hillwright_engine::movement::Buildings;
use hillwright_engine::{Cell, Direction, Movement, Refusal};
use hillwright_testkit::{random, *};
use serde_json::json;

/// The plainest search there is, over nothing but the public step function.
fn plain_search(movement: &Movement, start: Cell) -> HashMap<Cell, f64> {
    let mut costs = HashMap::from([(start, 0.0)]);
    let mut pending = std::collections::VecDeque::from([start]);
    while let Some(cell) = pending.pop_front() {
        for next in Direction::ALL.map(|way| cell.step(way)) {
            assert_eq!(movement.can_step(cell, next), movement.step(cell, next).is_ok());
            let Ok(cost) = movement.step(cell, next).map(|step| costs[&cell] + step) else { continue };
            if costs.get(&next).is_none_or(|&known| cost < known - 1e-12) {
                costs.insert(next, cost);
                pending.push_back(next);
            }
        }
    }
    costs
}

fn assert_close(one: Option<f64>, other: Option<f64>) {
    assert!(
        one.is_some() == other.is_some() && (one.unwrap_or(0.0) - other.unwrap_or(0.0)).abs() < 1e-8,
        "{one:?} and {other:?}"
    );
}

#[test]
fn routes_reach_flow_and_the_field_all_agree_with_a_plain_search() {
    let odd = profiles(
        r#"{Radius 1.1} {Terrain "swamp" 0.03 "road" 2 "no_pass" 1} {Height 0 .5 7 2 1  1 1 -1 1 1  1 1 1 1 1} {SlopeUp 0 1 -1 40 1  -1 1 1 1 1  1 1 1 1 1}"#,
    );
    let found = std::cell::Cell::new(0);
    let refused = std::cell::Cell::new(0);
    for_cases(60, |random| {
        let landscape = Arc::new(Landscape::new(random::map(random, 16..34, 16).into(), palette()));
        for profile in built_in_profiles().iter().chain(odd.iter()) {
            let movement = Movement::new(landscape.clone(), profile.clone(), Buildings::Block);
            let open: Vec<Cell> = landscape.area().cells().filter(|&cell| movement.can_stand(cell)).collect();
            let Some((&start, &goal)) = random.choice(&open).zip(random.choice(&open)) else { continue };
            let plain = plain_search(&movement, start);
            let reach = movement.reach(start);
            let flow = movement.flow(goal);
            landscape.area().cells().for_each(|cell| assert_close(reach.cost(cell), plain.get(&cell).copied()));
            assert_close(flow.cost(start), plain.get(&goal).copied());

            match movement.route(start, goal) {
                Ok(route) => {
                    assert_close(Some(route.cost), plain.get(&goal).copied());
                    assert_eq!((route.cells[0], route.cells[route.cells.len() - 1]), (start, goal));
                    assert_close(
                        Some(route.cells.windows(2).map(|step| movement.step(step[0], step[1]).unwrap()).sum()),
                        Some(route.cost),
                    );
                    let along_flow: Vec<Cell> =
                        std::iter::successors(Some(start), |&cell| Some(cell.step(flow.direction(cell)?))).collect();
                    assert_close(
                        Some(along_flow.windows(2).map(|step| movement.step(step[0], step[1]).unwrap()).sum()),
                        Some(route.cost),
                    );
                    found.set(found.get() + 1);
                }
                Err(stop) => {
                    assert!(!plain.contains_key(&goal) && plain.contains_key(&stop.nearest));
                    assert_eq!(movement.step(stop.nearest, stop.refused), Err(stop.reason));
                    refused.set(refused.get() + 1);
                }
            }
            let Some(&home) = open.iter().find(|&&cell| movement.in_field(cell)) else {
                panic!("there is open ground and no field")
            };
            let there = movement.reach(home);
            let back = movement.flow(home);
            open.iter()
                .for_each(|&cell| assert_eq!(movement.in_field(cell), there.cost(cell).and(back.cost(cell)).is_some()));
        }
    });
    assert!(found.get() > 100 && refused.get() > 20, "the maps must try both: {found:?} and {refused:?}");
}

#[test]
fn a_vehicle_drives_straight_down_a_40_degree_slope_and_goes_round_on_the_way_up() {
    // A table with a face of 40° to the south, and a long gentle spur to the east.
    let table = json!({"type": "flat", "x": 30, "z": 30, "radius": 20, "height": 4.5, "taper": 0.4});
    let spur =
        json!({"type": "flat", "x": 38, "z": 30, "width": 70, "depth": 16, "height": 4.5, "taper": 0.8, "raise": true});
    let map = square(80, json!({"terrain": [table, spur]}));
    let vehicle = movement(&map, "vehicle");
    let landscape = landscape(&map);
    let top = at(28, 36);
    let foot = at(28, 56);
    let steepest = |cells: &[Cell]| cells.iter().map(|&cell| landscape.surface[cell].degrees).max().unwrap();
    let down = vehicle.route(top, foot).unwrap();
    let up = vehicle.route(foot, top).unwrap();
    assert_eq!((down.length, steepest(&down.cells)), (20.0, 39));
    assert!(up.length > 2.0 * down.length, "{}", up.length);
}

#[test]
fn infantry_walk_round_a_cliff() {
    let route = movement(&drawn("..... .###. .###. ....."), "infantry").route(at(0, 2), at(4, 2)).unwrap();
    assert_eq!(route.cells, [at(0, 2), at(0, 3), at(1, 3), at(2, 3), at(3, 3), at(4, 3), at(4, 2)]);
}

#[test]
fn with_no_route_the_nearest_approach_and_the_failing_step_are_told() {
    let movement = movement(&drawn("...X. ...X. ...X."), "light");
    let stop = movement.route(at(0, 0), at(4, 1)).unwrap_err();
    assert_eq!(stop.to_string(), "it gets as near as (2, 1); the step to (3, 1) is blocked by a crag");
    assert_eq!(movement.route(at(3, 0), at(0, 0)).unwrap_err().to_string(), "the start, (3, 0), is blocked by a crag");
    assert_eq!(movement.route(at(0, 0), at(-5, 0)).unwrap_err().reason, Refusal::OutOfBounds);
}

#[test]
fn the_field_is_where_most_spawns_stand_and_then_the_largest() {
    let in_field = |picture| [0, 4].map(|x| movement(&drawn(picture), "light").in_field(at(x, 0)));
    assert_eq!(
        [in_field("SX..."), in_field(".X..."), in_field("SX..S")],
        [[true, false], [false, true], [false, true]]
    );
}

#[test]
fn territory_found_block_by_block_goes_to_whoever_a_plain_search_finds_first() {
    let woods: Vec<_> = (0..40).map(|n| json!({"x": n * 97 % 560, "z": n * 211 % 560, "radius": 25})).collect();
    let rivers = [200, 300].map(|x| json!({"start": [x, 30 + x / 10], "end": [x - 60, 540], "width": 5}));
    let starts = [(at(20, 250), 1), (at(530, 300), 2)];
    let spawns = starts.map(|(cell, player)| json!({"type": "archer", "x": cell.x, "z": cell.z, "player_id": player}));
    let checked = checked(map(&square(560, json!({"forests": woods, "rivers": rivers, "spawns": spawns}))), None);
    let territory = checked.analysis.territory();
    let reaches = starts.map(|(cell, _)| checked.movement().reach(cell));
    for cell in checked.landscape.area().cells() {
        let costs = reaches[0].cost(cell).zip(reaches[1].cost(cell));
        let finish = |(one, other): (f64, f64)| match one.min(other) / one.max(other) {
            0.97.. => Finish::DeadHeat,
            _ => Finish::First(Player(if one < other { 1 } else { 2 })),
        };
        assert_eq!(territory.finishes.get(cell), costs.map(finish), "{cell}: {costs:?}");
    }
    let to_other_base = [&territory.players[0].1[1], &territory.players[1].1[0]];
    assert_eq!(to_other_base, [&reaches[0].cost(starts[1].0), &reaches[1].cost(starts[0].0)]);
}
