//! From an edit to new loose ends and a new picture, through the editor's own worker.

use std::path::Path;
use std::sync::Arc;

use hillwright::editor::{Draft, Request, Worker};
use hillwright_engine::checks::{CheckedMap, Inputs};
use hillwright_engine::grid::{CellSet, Motion, OnMap, Point, Rect};
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::Map;
use hillwright_engine::map::text::Edit;
use hillwright_engine::shaping::{self, ground, hill};
use hillwright_engine::terrain::Terrain;
use hillwright_render::{Colouring, Raster, overlay};
use hillwright_testkit::checked;

use crate::measure::{in_megabytes, is_wanted, once, own_memory, report, time};

/// The whole map, and a close-up of about 1,000 × 700 pixels.
struct Screen {
    worker: Worker,
    request: Request,
    checked: Arc<CheckedMap>,
}

impl Screen {
    fn new(Inputs { map, assets, check_profiles }: Inputs, centre: Point) -> Self {
        let half_size = Point::new(125.0, 88.0);
        let area = Rect::around([centre - half_size, centre + half_size], 0.0).intersection(map.grid.area());
        let request = Request {
            map,
            draft: None,
            assets,
            check_profiles,
            overlay: overlay::DEFAULT.into(),
            hidden: Default::default(),
            classes_in_3d: false,
            close_up: Some(Raster { area, scale: 4.0, colouring: Colouring::Relief }),
            baseline: None,
            route: None,
            wants_second_route: false,
            compared: Vec::new(),
            wants_3d: false,
        };
        let mut worker = Worker::new(Default::default());
        let checked = worker.answer(request.clone()).unwrap().shown.checked;
        Self { worker, request, checked }
    }

    /// Each edit is made to the map that the one before it gave.
    fn time(mut self, name: &str, runs: usize, edit: impl Fn(usize, &CheckedMap) -> Edit) {
        let edited = |run: usize| {
            let time = once(|| {
                let draft = Some(Draft::of(edit(run, &self.checked)));
                let request = Request { map: self.checked.map().clone(), draft, ..self.request.clone() };
                self.checked = self.worker.answer(request).unwrap().shown.checked;
            });
            self.worker.tidy();
            time
        };
        if is_wanted(name) {
            report(name, (0..runs).map(edited).collect());
        }
    }
}

pub fn run(path: &Path) {
    edits(&hillwright_testkit::open(path));
}

/// With another hexagram on every cell.
pub fn run_mixed(path: &Path) {
    let map = hillwright_testkit::open(path);
    let palette = hillwright_testkit::palette();
    let random = palette.mixes.iter().find(|mix| mix.name == "Random mix").unwrap();
    let mut mixed = map.clone();
    time("the Random mix over the whole map", 1, |_| {
        let laid = random.lay(&palette, &CellSet::of_rect(map.grid.area()), &map.painting.hexagrams, 1, |cell| cell);
        mixed = hillwright_testkit::edited(&map, &Edit::new("", [ground::paint(&laid)]));
    });
    println!("  {:46} {} KB", "its text", mixed.text().len() / 1000);
    edits(&mixed);
    println!("  {:46} {}", "the most memory so far", in_megabytes(own_memory("VmHWM:")));
}

fn edits(map: &Arc<Map>) {
    time("terrain build", 30, |_| Terrain::build(map.grid, &map.features()));
    let checked = checked(map.clone(), None);
    let largest = checked.hills().enumerate().max_by_key(|(_, (.., raised))| raised.body.footprint.count());
    let centre = largest.map_or(map.grid.middle(), |(_, (element, ..))| element.centre);
    let afresh = || Inputs { map: Arc::new(Map::parse(map.text()).unwrap()), ..checked.inputs() };
    time("full rebuild and check", 15, |_| CheckedMap::new(afresh()));
    time("full rebuild, check and picture", 15, |_| Screen::new(afresh(), centre));

    let screen = || Screen::new(checked.inputs(), centre);
    if let Some((index, (_, source, raised))) = largest {
        let edge: Vec<_> =
            raised.body.footprint.grown().erased(&raised.body.footprint).within(map.grid.area()).cells().collect();
        let spot = |run: usize| edge[run * 7919 % edge.len()];
        screen().time("mask dab on the largest hill", 100, |run, checked| {
            let (element, _, raised) = checked.hills().nth(index).unwrap();
            let cells = raised.body.painted().painted(&CellSet::disc(spot(run).centre(), 3.4));
            Edit::new("", hill::paint_body(checked.map(), element, raised, &cells))
        });
        let own = hill::entrance_cells(source, map.grid);
        // Each dab raises a whole new ramp, and the next takes it away again.
        screen().time("entrance dab on the largest hill", 100, |run, checked| {
            let (element, source, _) = checked.hills().nth(index).unwrap();
            let cells = own.painted(&(run % 2 == 0).then(|| spot(run)).into_iter().collect());
            Edit::new("", hill::paint_entrances(checked.map(), element, source, &cells))
        });
        screen().time("one frame of dragging the largest hill", 100, |run, checked| {
            let by = Point::new(if run / 10 % 2 == 0 { 2.0 } else { -2.0 }, 0.0);
            shaping::transform(checked.map(), &[checked.hills().nth(index).unwrap().0], Motion::Shift(by))
        });
    }
    screen().time("hexagram dab", 100, |run, _| {
        let dab = CellSet::disc(centre + Point::towards(4.0 * run as f64) * 80.0, 3.4);
        Edit::new("", [ground::paint(&dab.filter_map(|()| Hexagram::new(52)))])
    });
    screen().time("nudging everything", 15, |_, checked| {
        let all: Vec<_> = checked.map().elements.iter().collect();
        shaping::transform(checked.map(), &all, Motion::Shift(Point::new(1.0, 0.0)))
    });
}
