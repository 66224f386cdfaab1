//! Names, crowds, colours and models.

use glam::{Mat3, Vec3};
use hillwright_engine::grid::Point;
use hillwright_engine::map::Player;
use hillwright_engine::map::catalog::Catalog;
use hillwright_render::colour::{self, Rgb};
use hillwright_render::labels::{Label, PixelBox};
use hillwright_render::marks::View;
use hillwright_render::models::Model;
use hillwright_render::{Shading, Tint, overlay};
use hillwright_testkit::*;
use serde_json::{Value, json};

fn texts(labels: &[Label]) -> Vec<&str> {
    labels.iter().map(|label| &*label.text).collect()
}

#[test]
fn starts_and_places_carry_their_names() {
    let map = map(&square(
        200,
        json!({
            "undead_zones": [{"id": "crypt", "x": 150, "z": 150}],
            "landmarks": [{"id": "a", "name": "Old mill", "x": 50, "z": 150}, {"x": 90, "z": 90}],
            "settlements": [{"id": "hill_fort", "x": 150, "z": 50}],
            "spawns": [{"type": "archer", "x": 30, "z": 30, "player_id": 1}],
            "structures": [{"type": "barracks", "id": "roman_camp", "x": 90, "z": 30, "player_id": 2}],
        }),
    ));
    let names = View { origin: Point::ZERO, scale: 2.0 }.names(
        map.elements.iter(),
        PixelBox::between([0.0; 2], [400.0; 2]),
        &[],
    );
    assert_eq!(texts(&names), ["Player 1", "Roman camp", "Hill fort", "Old mill", "Crypt"]);
}

#[test]
fn names_never_overlap_or_leave_the_frame() {
    for_cases(20, |random| {
        let place = |index: i32| json!({"id": "ab".repeat(1 + index as usize % 9), "x": random.i32(0..100), "z": random.i32(0..100)});
        let map = map(&square(100, json!({"landmarks": (0..60).map(place).collect::<Value>()})));
        let frame = PixelBox::between([0.0; 2], [300.0; 2]);
        let names = View { origin: Point::ZERO, scale: 3.0 }.names(map.elements.iter(), frame, &[]);
        assert!(names.len() > 20);
        for (index, name) in names.iter().enumerate() {
            assert!(
                frame.covers(name.bounds())
                    && names[..index].iter().all(|other| !other.bounds().overlaps(name.bounds()))
            );
        }
    });
}

#[test]
fn troops_and_findings_that_crowd_are_counted_until_there_is_room_for_each() {
    let troop = |(x, player): (i32, i32)| json!({"type": "archer", "x": x, "z": 9, "player_id": player});
    let spawns = [(10, 1), (12, 1), (14, 1), (16, 1), (11, 2), (13, 2), (15, 2), (90, 1)].map(troop);
    let checked =
        checked(map(&square(100, json!({"spawns": spawns, "hexagrams": [[50, 50, 50, 53], [50, 54, 54, 53]]}))), None);
    for (scale, counts, marks) in [(1.0, &["4", "3", "2"][..], 1 + 2), (8.0, &[], 8 + 4)] {
        let view = View { origin: Point::ZERO, scale };
        let mut figures = view.elements(checked.map().elements.iter(), checked.map().grid);
        figures.add(view.findings(checked.findings.iter()));
        assert_eq!((&texts(&figures.labels)[..], figures.marks.len()), (counts, marks));
    }
}

/// How far apart two colours are, at the least, for those who lack the cones for red or for green. The matrices are those of
/// Machado, Oliveira and Fernandes (2009).
fn apart_without_red_and_green(one: Rgb, other: Rgb) -> f32 {
    const DICHROMATS: [[[f32; 3]; 3]; 2] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ];
    let apart = |rows: &[[f32; 3]; 3]| {
        let seen = |colour: Rgb| {
            (Mat3::from_cols_array_2d(rows).transpose() * Vec3::from(colour.map(colour::linear_light)))
                .max(Vec3::ZERO)
                .powf(1.0 / 2.2)
        };
        255.0 * seen(one).distance(seen(other))
    };
    DICHROMATS.iter().map(apart).fold(f32::MAX, f32::min)
}

#[test]
fn an_overlays_tints_can_be_told_apart_without_red_and_green() {
    let checked = checked(parse(include_str!("../../../../assets/maps/four_fords.json")), None);
    let on_ground =
        |tint: Tint| colour::mix(colour::of_class(Default::default()), tint.colour, f32::from(tint.strength) / 255.0);
    assert!(apart_without_red_and_green([200, 90, 40], [130, 130, 40]) < 20.0);
    for overlay in overlay::ALL {
        let legend = Shading::new(overlay.starting_at(Some(at(60, 60)), Default::default()), &checked.analysis).legend;
        for (index, (tint, meaning)) in legend.iter().enumerate() {
            for (other, other_meaning) in legend[..index].iter().filter(|(other, _)| other.pattern == tint.pattern) {
                let apart = apart_without_red_and_green(on_ground(*tint), on_ground(*other));
                assert!(apart >= 20.0, "{}: {meaning} and {other_meaning} are {apart} apart", overlay.name);
            }
        }
    }
}

#[test]
fn a_label_can_be_read_on_any_players_colour() {
    for plate in (1..=8).map(|number| colour::of_player(Some(Player(number)))) {
        assert!(colour::contrast(Label::on_plate([0.0; 2], "1".into(), plate).ink, plate) >= 4.5);
    }
}

#[test]
fn every_type_has_a_model_that_looks_like_no_other() {
    let catalog = Catalog::built_in();
    let troops = catalog.troops.values().filter(|troop| troop.spawns && troop.commander.is_none());
    let models = (troops.chain([&catalog.troops["carthage_maharbal"]]).map(|troop| Model::for_troop(troop)))
        .chain(catalog.structures.values().map(|structure| Model::for_structure(structure)))
        .chain(catalog.props.values().map(|prop| Model::for_prop(prop)));
    let fallbacks = ["figure", "crate"].map(|name| Model::named(name).unwrap().portrait([0, 0, 255], 48));
    let mut portraits = Vec::from(fallbacks);
    for model in models {
        let (name, portrait) = (model.name, model.portrait([0, 0, 255], 48));
        assert!(
            portrait.pixels().filter(|pixel| pixel[3] > 0).count() > 100 && !portraits.contains(&portrait),
            "{name}"
        );
        portraits.push(portrait);
    }
}
