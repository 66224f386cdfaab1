//! A map of any size with as much on it, for its area, as Standard of Iron's Zama.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde_json::{Value, json};

pub fn text(side: i32, random: &mut Rng) -> String {
    let extent = f64::from(side);
    let zamas = (f64::from(side) / 800.0).powi(2);
    let mut scatter = |in_zama: f64, make: &dyn Fn(f64, f64, &mut Rng) -> Value| -> Vec<Value> {
        let coordinate = |random: &mut Rng| (extent * (0.06 + 0.88 * random.f64())).round();
        (0..(in_zama * zamas).round() as usize).map(|_| make(coordinate(random), coordinate(random), random)).collect()
    };
    let winding = |x: f64, z: f64, bends: usize, random: &mut Rng, width: f64| {
        let mut at = [x, z];
        let mut heading = std::f64::consts::TAU * random.f64();
        let mut step = |_| {
            heading += 0.4 * (random.f64() - 0.5);
            at = [at[0] + (15.0 * heading.cos()).round(), at[1] + (15.0 * heading.sin()).round()];
            at
        };
        let course: Vec<[f64; 2]> = (0..bends).map(&mut step).collect();
        json!({"start": [x, z], "waypoints": course, "end": course[bends - 1], "width": width})
    };
    let hills = scatter(11.0, &|x, z, random| {
        let width = f64::from(random.i32(50..150));
        let depth = f64::from(random.i32(50..130));
        let entrances = [-0.5, 0.5].map(|side| json!({"x": x + side * width, "z": z, "radius": 2}));
        json!({"type": "hill", "x": x, "z": z, "width": width, "depth": depth, "height": 2.5, "entrances": entrances})
    });
    let rivers = scatter(2.0, &|x, z, random| winding(x, z, 40, random, 10.0));
    let bridges: Vec<Value> = rivers
        .iter()
        .flat_map(|river| {
            [10, 30].map(|bend| json!({"start": river["waypoints"][bend], "end": river["waypoints"][bend]}))
        })
        .collect();
    let map = json!({
        "grid": {"width": side, "height": side, "tile_size": 1},
        "terrain": hills,
        "rivers": rivers,
        "bridges": bridges,
        "roads": scatter(29.0, &|x, z, random| winding(x, z, 14, random, 4.0)),
        "forests": scatter(8.0, &|x, z, _| json!({"x": x, "z": z, "radius": 30})),
        "spawns": scatter(67.0, &|x, z, random| json!({"type": random.choice(["archer", "spearman"]), "x": x, "z": z, "player_id": random.u8(1..5)})),
        "structures": scatter(102.0, &|x, z, random| match random.bool() {
            true => json!({"type": "home", "x": x, "z": z, "player_id": 2}),
            false => json!({"type": "wall_segment", "start": [x, z], "end": [x + 30.0, z], "player_id": 2}),
        }),
        "world_props": scatter(290.0, &|x, z, random| json!({"type": "tent", "x": x, "z": z, "rotation": random.f64(), "scale": 1, "landmark": "a camp by the road"})),
    });
    format!("{map:#}\n").replace("  ", "    ")
}

pub fn write(folder: &Path, side: i32) -> PathBuf {
    let path = folder.join(format!("generated_{side}.json"));
    std::fs::write(&path, text(side, &mut Rng::with_seed(1))).unwrap();
    path
}
