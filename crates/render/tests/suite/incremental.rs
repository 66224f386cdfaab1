//! Working out only what an edit touches must give exactly what working out everything does.

use std::sync::Arc;

use hillwright_engine::analysis::Sight;
use hillwright_engine::checks::{CheckedMap, Inputs};
use hillwright_engine::grid::Point;
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{Document, Map};
use hillwright_engine::shaping;
use hillwright_render::{Colouring, OverlayChoice, Raster, RasterCache, Shading, overlay};
use hillwright_testkit::{random, *};
use image::{GenericImage, RgbaImage};

fn assert_same(kept: &CheckedMap, fresh: &CheckedMap) {
    let own = &kept.landscape;
    let other = &fresh.landscape;
    assert!(
        own.terrain.cells == other.terrain.cells,
        "terrain differs in {:?}",
        own.terrain.cells.differences(&other.terrain.cells)
    );
    assert!(
        own.ground.cells == other.ground.cells
            && own.surface == other.surface
            && own.obstacles.blocked == other.obstacles.blocked
    );
    for cell in own.area().cells() {
        let facts = |checked: &CheckedMap| {
            let movement = checked.movement();
            (
                movement.can_stand(cell),
                movement.in_field(cell),
                hillwright_engine::Direction::ALL.map(|way| movement.can_step(cell, cell.step(way))),
            )
        };
        assert_eq!(facts(kept), facts(fresh), "at {cell}");
    }
    assert_eq!(kept.findings, fresh.findings);
}

/// A map and its picture, kept up to date as the editor does it.
struct Follower {
    checked: CheckedMap,
    overlay: OverlayChoice,
    shading: Shading,
    scale: f32,
    cache: RasterCache,
    picture: RgbaImage,
}

impl Follower {
    fn new(checked: CheckedMap, random: &mut Choices) -> Self {
        let overlay = random.choice(overlay::ALL).unwrap().starting_at(Some(at(20, 20)), Sight::default());
        let shading = Shading::new(overlay, &checked.analysis);
        let scale = random.choice([0.5, 1.0, 3.0]).unwrap();
        Self { checked, overlay, shading, scale, cache: RasterCache::default(), picture: RgbaImage::default() }
    }

    /// Follows to this map and profile, and holds the result against a fresh build of them.
    fn assert_follows(&mut self, map: &Arc<Map>, profile: Option<&str>) {
        let fresh = checked(parse(map.text()), profile);
        let check_profiles = fresh.check_profiles.clone();
        let next = self.checked.after(Inputs { map: map.clone(), check_profiles, ..self.checked.inputs() });
        self.shading = self.shading.after(self.overlay, self.checked.movement(), &next.analysis);
        self.checked = next;
        assert_same(&self.checked, &fresh);

        let raster = Raster { area: map.grid.area(), scale: self.scale, colouring: Colouring::Relief };
        let whole = raster.paint(raster.area, &fresh.landscape, &Shading::new(self.overlay, &fresh.analysis).tints);
        if self.picture.dimensions() != whole.dimensions() {
            self.picture = RgbaImage::new(whole.width(), whole.height());
        }
        for (pixels, patch) in self.cache.follow(Some(raster), &self.checked.landscape, &self.shading.tints) {
            self.picture.copy_from(&patch, pixels.west as u32, pixels.north as u32).unwrap();
        }
        assert!(self.picture == whole, "the picture differs under {:?}", self.overlay);
    }
}

#[test]
fn after_any_edits_and_undos_the_state_and_the_picture_equal_a_fresh_build() {
    for_cases(16, |random| {
        let profile = random.choice([None, Some("vehicle")]).unwrap();
        let mut document: Document = Document::new(random::map(random, 60..140, 8).into());
        let mut follower = Follower::new(checked(document.map().clone(), profile), random);
        for _ in 0..20 {
            if random.u8(0..4) == 0 {
                document.go_to(document.position().saturating_sub(1), None);
            } else {
                document.apply(&random::edit(random, document.map())).unwrap();
            }
            follower.assert_follows(document.map(), profile);
        }
    });
}

#[test]
fn so_they_do_across_resizes_and_changes_of_profile() {
    for_cases(16, |random| {
        let mut map = Arc::new(random::map(random, 60..140, 16));
        let mut profile = None;
        let mut follower = Follower::new(checked(map.clone(), profile), random);
        for _ in 0..10 {
            let edit = match random.u8(0..3) {
                0 => random::edit(random, &map),
                1 => shaping::resize(&map, random.i32(60..140), random.i32(60..140), Point::new(0.5, 1.0)),
                _ => Edit::new("Nothing", []),
            };
            if !edit.changes.is_empty() {
                map = Arc::new(map.edited(&edit).unwrap());
            }
            if edit.changes.is_empty() || random.bool() {
                profile = random.choice([None, Some("heavy"), Some("infantry"), Some("vehicle")]).unwrap();
            }
            follower.assert_follows(&map, profile);
        }
    });
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for_cases(4, |random| {
        let map = Arc::new(random::map(random, 128..160, 40));
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| checked(map.clone(), Some("vehicle")))
        };
        assert_same(&on(1), &on(5));
    });
}

#[test]
fn an_edit_keeps_the_hills_that_it_does_not_touch() {
    let before = checked(parse(SHOWCASE), None);
    let after = before.with_map(parse(&SHOWCASE.replace(r#"{"x": 39, "z": 66}"#, r#"{"x": 39, "z": 68}"#)));
    let pairs = || before.landscape.terrain.hills().zip(after.landscape.terrain.hills());
    assert_eq!(pairs().filter(|(before, after)| !Arc::ptr_eq(before, after)).count(), 1);
    assert!(pairs().all(|(before, after)| Arc::ptr_eq(&before.body, &after.body)));
}
