use glam::{Vec2, Vec3, Vec3Swizzles};
use hillwright_engine::grid::{Cell, OnMap, Point};
use hillwright_engine::landscape::Landscape;
use hillwright_render::mesh::Mesh;
use hillwright_render::models::Model;
use hillwright_render::{Camera, Chase, Relief, colour, ground_mesh, mesh, scenery};
use hillwright_testkit::*;
use serde_json::json;

fn terraces() -> std::sync::Arc<Landscape> {
    landscape(&with(drawn("........ .###.~~. .###.~~. ..^..v.. ........"), json!({"level_height": 2})))
}

/// The highest point of the triangles above or below a position.
fn top(mesh: &Mesh, landscape: &Landscape, point: Point) -> f32 {
    let at = Relief(landscape).world(point, 0.0).xz();
    let height = |triangle: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(mesh.vertices[triangle[corner] as usize].position));
        let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (to.xz() - from.xz()).perp_dot(at - from.xz()));
        // It must face upwards, or an engine would not draw it.
        let whole: f32 = shares.iter().sum();
        (whole < -1e-6 && shares.iter().all(|share| share / whole >= -1e-4))
            .then(|| (shares[0] * a.y + shares[1] * b.y + shares[2] * c.y) / whole)
    };
    mesh.indices.chunks(3).filter_map(height).fold(f32::MIN, f32::max)
}

fn in_strips(landscape: &Landscape) -> Mesh {
    let mut whole = Mesh::default();
    landscape.area().strips(mesh::STRIP_ROWS).for_each(|rows| whole.append(&ground_mesh::terrain(landscape, rows)));
    whole
}

#[test]
fn at_the_centre_of_every_cell_but_a_crag_the_mesh_is_at_the_standing_height() {
    for_cases(12, |random| {
        let landscape = Landscape::new(random::map(random, 20..36, 16).into(), palette());
        let mesh = in_strips(&landscape);
        // Under a deck, the deck counts as lying on whatever level is painted there.
        let by_deck =
            |cell: Cell| landscape.terrain.decks().iter().any(|deck| deck.cells.grown_across_corners().contains(cell));
        for cell in landscape.area().cells().filter(|&cell| !landscape.ground.cells[cell].is_crag && !by_deck(cell)) {
            let standing = landscape.standing_height(cell).unwrap();
            assert!((top(&mesh, &landscape, cell.centre()) - standing).abs() < 0.01, "{cell}");
            assert!((Relief(&landscape).height_at(cell.centre()).unwrap() - standing).abs() < 1e-4, "{cell}");
        }
    });
}

#[test]
fn so_it_is_on_a_bridge_and_beside_it() {
    let keys = json!({
        "terrain": [{"type": "flat", "x": 8, "z": 15, "radius": 9, "height": 3}],
        "rivers": [{"start": [12, 0], "end": [20, 29], "width": 5}],
        "bridges": [{"start": [10, 16], "end": [22, 13]}],
    });
    let landscape = landscape(&square(30, keys));
    let mesh = in_strips(&landscape);
    for cell in landscape.area().cells() {
        assert!(
            (top(&mesh, &landscape, cell.centre()) - landscape.standing_height(cell).unwrap()).abs() < 0.01,
            "{cell}"
        );
    }
}

#[test]
fn a_ramp_is_a_plane_between_its_levels_and_a_cliff_is_a_wall() {
    let landscape = terraces();
    let mesh = in_strips(&landscape);
    for (point, height) in [
        ([2.3, 2.75], 1.5),
        ([2.0, 3.45], 0.1),
        ([5.0, 2.6], -1.8),
        ([3.49, 1.0], 2.0),
        ([3.51, 1.0], 0.0),
        ([0.51, 0.51], 2.0),
    ] {
        let heights = [top(&mesh, &landscape, point.into()), Relief(&landscape).height_at(point.into()).unwrap()];
        assert!(heights.iter().all(|own| (own - height).abs() < 1e-4), "{point:?}: {heights:?}");
    }
}

#[test]
fn a_cliff_faces_the_lower_ground_and_is_earth_with_a_lip() {
    let landscape = landscape(&drawn("##..."));
    let vertices = ground_mesh::terrain(&landscape, landscape.area()).vertices;
    let heights = |wanted: colour::Rgb| {
        let heights = vertices.iter().filter(|vertex| vertex.colour == wanted).map(|vertex| vertex.position[1]);
        heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)))
    };
    assert_eq!([heights(colour::LIP), heights(colour::EARTH)], [(0.9, 1.0), (0.0, 0.9)]);
    assert!(
        vertices.iter().filter(|vertex| vertex.colour == colour::EARTH).all(|vertex| vertex.normal == [1.0, 0.0, 0.0])
    );
}

#[test]
fn a_crag_stands_up() {
    let landscape = landscape(&drawn("... .X. ..."));
    assert!(top(&in_strips(&landscape), &landscape, Point::ONE) > 0.8);
}

#[test]
fn a_figure_stands_on_the_surface_of_its_cell() {
    let landscape = terraces();
    let foot = |cell| scenery::figure(&landscape, cell, 1.8).instances["figure"][0].foot.y;
    assert_eq!([foot(at(2, 1)), foot(at(2, 3)), foot(at(7, 4))], [2.0, 1.0, 0.0]);
}

#[test]
fn a_taller_cliff_hides_more_of_the_figure_behind_it() {
    let hidden = |level_height: f64, yaw: f32| {
        let landscape = landscape(&square(
            40,
            json!({"level_height": level_height, "hexagrams": (12..20).map(|z| [z, 10, 30, 52]).collect::<Vec<_>>()}),
        ));
        Chase::default().hidden_share(&landscape, at(20, 10), yaw)
    };
    let shares = [0.0, 1.0, 1.6, 3.0].map(|level_height| hidden(level_height, 0.0));
    assert!(shares[0] == 0.0 && shares[1] > 0.2 && shares[2] > shares[1] + 0.2 && shares[3] == 1.0, "{shares:?}");
    assert_eq!(hidden(3.0, 180.0), 0.0);
}

fn pick(camera: &Camera, landscape: &Landscape, screen: Vec2) -> Option<Cell> {
    camera.ray(screen, 1.6).ground(landscape).map(Point::cell)
}

#[test]
fn picking_finds_the_cell_that_the_camera_draws_there() {
    let landscape = Landscape::new(parse(SHOWCASE), palette());
    let camera = Camera::overview(&landscape);
    for cell in [at(36, 29), at(20, 100), at(110, 60), at(55, 22)] {
        let on_screen: Vec3 = camera.matrix(1.6).project_point3(Relief(&landscape).on_surface(cell.centre()));
        assert_eq!(pick(&camera, &landscape, Vec2::new(on_screen.x, on_screen.y)), Some(cell));
    }
    assert_eq!(pick(&camera, &landscape, Vec2::Y), None);
}

#[test]
fn the_figure_is_most_hidden_at_the_very_foot_of_a_cliff() {
    let landscape = landscape(&square(
        40,
        json!({"level_height": 1.4, "hexagrams": (12..20).map(|z| [z, 10, 30, 52]).collect::<Vec<_>>()}),
    ));
    let shares = [11, 10, 9].map(|z| Chase::default().hidden_share(&landscape, at(20, z), 0.0));
    assert!(shares[0] > 0.6 && shares[0] > shares[1] && shares[1] > shares[2], "{shares:?}");
}

#[test]
fn the_camera_stays_above_ground_however_far_it_zooms() {
    let landscape =
        landscape(&square(40, json!({"terrain": [{"type": "flat", "x": 20, "z": 20, "radius": 19, "height": 9}]})));
    let mut camera = Camera::overview(&landscape);
    let relief = Relief(&landscape);
    let middle = pick(&camera, &landscape, Vec2::ZERO);
    for _ in 0..20 {
        camera.aim_at_ground(&landscape);
        camera.zoom(2.0, &landscape);
    }
    assert!(
        camera.distance == 3.0 && camera.eye().y > relief.on_surface(middle.unwrap().centre()).y + 1.0,
        "{camera:?}"
    );
    assert_eq!(pick(&camera, &landscape, Vec2::ZERO), middle);
}

#[test]
fn a_mesh_in_parts_has_the_same_triangles() {
    let whole = &Model::named("temple").unwrap().mesh;
    let corners = |vertices: &[hillwright_render::mesh::Vertex], indices: &[u32]| -> Vec<[f32; 3]> {
        indices.iter().map(|&index| vertices[index as usize].position).collect()
    };
    assert!(whole.parts(7).count() > 10 && whole.parts(7).all(|(vertices, _)| vertices.len() <= 7 * 3 + 16));
    let joined: Vec<_> = whole.parts(7).flat_map(|(vertices, indices)| corners(vertices, &indices)).collect();
    assert_eq!(joined, corners(&whole.vertices, &whole.indices));
}
