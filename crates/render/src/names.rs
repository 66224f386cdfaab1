//! The names of starts, settlements, landmarks and zones.

use std::collections::BTreeMap;

use glam::Vec2;
use hillwright_engine::grid::Rect;
use hillwright_engine::map::kinds::building::Building;
use hillwright_engine::map::kinds::spawn::Spawn;
use hillwright_engine::map::kinds::undead_zone::UndeadZone;
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, MapLayer, Player, ZoneLook};
use hillwright_engine::words;

use crate::colour;
use crate::labels::{Label, PixelBox};
use crate::marks::View;

/// The lists whose names are placed first, after the starts.
const FOREMOST: [&str; 2] = ["settlements", "landmarks"];

/// In pixels: how far a name may go to find room.
const FARTHEST: f32 = 32.0;

impl View {
    /// Those of `elements` that have a name, each beside its place and wholly within the `frame` of pixels. A name that
    /// finds no room among the others and the labels that are `taken` is left out.
    pub fn names<'a>(
        &self,
        elements: impl Iterator<Item = &'a Element>,
        frame: PixelBox,
        taken: &[Label],
    ) -> Vec<Label> {
        /// More could not be read.
        const MOST_TRIED: usize = 300;
        let mut starts: BTreeMap<Player, &Element> = BTreeMap::new();
        let mut places = Vec::new();
        let is_base = |element: &Element| element.get::<Building>().is_some_and(Building::is_barracks);
        let mut built = Vec::new();
        for element in elements {
            if element.kind.layer == MapLayer::Structures {
                let ends = element.data.course().unwrap_or(vec![element.centre]);
                let [one, other] = Rect::around(ends, 2.0).corners().map(|corner| self.pixel(corner));
                built.extend(Some(PixelBox::between(one, other)).filter(|own| own.overlaps(frame)));
            }
            if let Some(player) = element.player.filter(|_| is_base(element) || element.get::<Spawn>().is_some()) {
                let start = starts.entry(player).or_insert(element);
                if !is_base(start) && is_base(element) {
                    *start = element;
                }
            } else if element.kind.layer == MapLayer::Markers && frame.contains(self.pixel(element.centre)) {
                places.extend(element.own_name.as_ref().map(|name| (element, name)));
            }
        }
        places.sort_by_cached_key(|(element, _)| FOREMOST.map(|list| !element.path.starts_with(&JsonPath::of(list))));

        let starts = starts.into_iter().map(|(player, start)| {
            let name = start.own_name.as_ref().filter(|_| is_base(start));
            let text = name.map_or(format!("Player {}", player.0), |name| shortened(name));
            Label::on_plate(self.pixel(start.centre), text, colour::of_player(Some(player)))
        });
        let places = places.into_iter().take(MOST_TRIED).map(|(element, name)| {
            let ink =
                if element.get::<UndeadZone>().is_some() { colour::of_zone(ZoneLook::Undead) } else { colour::INK };
            Label::haloed(self.pixel(element.centre), shortened(name), ink)
        });
        let mut occupied: Vec<PixelBox> = taken.iter().map(Label::bounds).collect();
        let gap = (4.0 * self.scale as f32).clamp(8.0, 40.0);
        let placed = starts.chain(places).filter(|label| frame.contains(label.at)).filter_map(|mut label| {
            let own = label.bounds();
            let is_free =
                |bounds: &PixelBox| frame.covers(*bounds) && occupied.iter().all(|other| !other.overlaps(*bounds));
            let reach = PixelBox { half_size: 3.0 * own.half_size + gap + FARTHEST, ..own };
            let near: Vec<&PixelBox> = built.iter().filter(|other| other.overlaps(reach)).collect();
            // Clear of the town that it names, if it can be.
            let is_clear = |bounds: &PixelBox| near.iter().all(|other| !other.overlaps(*bounds));
            let bounds = around(own, gap).filter(is_clear).chain(around(own, gap)).find(is_free)?;
            occupied.push(bounds);
            label.at = bounds.middle.into();
            Some(label)
        });
        placed.collect()
    }
}

fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 32;
    let name = words::plain(name);
    if name.chars().count() <= MOST_LETTERS { name } else { format!("{name:.*}…", MOST_LETTERS - 1) }
}

/// The places for a name, best first.
fn around(own: PixelBox, gap: f32) -> impl Iterator<Item = PixelBox> {
    const WAYS: [[f32; 2]; 8] =
        [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    let at = move |gap: f32| {
        WAYS.map(|way| PixelBox { middle: own.middle + Vec2::from(way) * (own.half_size + gap), ..own })
    };
    [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().flat_map(move |share| at(gap + share * FARTHEST))
}
