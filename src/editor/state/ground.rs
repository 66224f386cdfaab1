//! The commands that work on selected ground, and on the elements that are selected with it.

use std::sync::Arc;

use hillwright_engine::grid::{Cell, CellSet, Mirror, Motion, OnMap, Point};
use hillwright_engine::map::text::{Edit, JsonPath};
use hillwright_engine::map::{Element, Flag, Map, Painting, Snippet};
use hillwright_engine::movement::Movement;
use hillwright_engine::shaping::clipboard::{self, Pasted};
use hillwright_engine::shaping::{self, GroundSelection, Images, ground};
use hillwright_engine::words::counted;

use super::{Action, Command, Draft, EditorState, Ink, ToolInfo};

/// The edit that moves ground and elements as one.
pub fn move_with_ground(
    map: &Arc<Map>,
    ground: &GroundSelection,
    paths: &[JsonPath],
    motion: Motion,
    images: &Images,
) -> Draft {
    let (map, ground, paths, images) = (map.clone(), ground.clone(), paths.to_vec(), images.clone());
    Draft::new(move || {
        let motion = keeping_walls_whole(&map, &paths, motion);
        let elements: Vec<&Element> = paths.iter().filter_map(|path| map.element(path)).collect();
        let edit =
            Edit { name: format!("{} ground", motion.verb()), ..shaping::transform_exactly(&map, &elements, motion) };
        with_ground(edit, &ground.moved(motion), &map, &images)
    })
}

fn keeping_walls_whole(map: &Map, paths: &[JsonPath], motion: Motion) -> Motion {
    let elements = paths.iter().filter_map(|path| map.element(path));
    if elements.clone().any(|element| element.data.is_fortification()) {
        shaping::keeping_walls_whole(elements, motion).keeping_even_cells()
    } else {
        motion
    }
}

/// An edit of elements and the putting down of ground, both with their images.
fn with_ground(mut edit: Edit, ground: &GroundSelection, map: &Map, images: &Images) -> Edit {
    edit.changes.extend(ground.changes(map, images));
    images.followed(map, edit)
}

impl EditorState {
    fn images(&self) -> Images {
        Images::from_map(self.map())
    }

    pub(super) fn select_ground(&mut self, cells: CellSet) {
        let map = self.map().clone();
        let is_on_it = |element: &&Element| {
            let places = element.data.course().unwrap_or(vec![element.centre]);
            self.settings.tools.takes_elements
                && self.view.can_edit(element)
                && places.iter().all(|place| cells.contains(place.cell()))
        };
        self.open_map.selection = map.elements.iter().filter(is_on_it).map(|element| element.path.clone()).collect();
        let ground = Some(GroundSelection::of(&map, cells)).filter(|ground| !ground.cells.is_empty());
        self.open_map.ground = ground.map(|ground| (map, ground));
    }

    pub(super) fn move_ground(&mut self, motion: impl FnOnce(&GroundSelection) -> Motion) {
        let Some(ground) = self.open_map.selected_ground() else { return };
        let (paths, motion) = (&self.open_map.selection, motion(&ground));
        let draft = move_with_ground(self.map(), &ground, paths, motion, &self.images());
        let motion = keeping_walls_whole(self.map(), paths, motion);
        let holding = Action::WorkOut(Arc::new(move || Action::HoldGround(ground.moved(motion))));
        self.act(Action::Apply(draft, vec![holding]));
    }

    pub(super) fn delete_ground(&mut self) {
        let Some(ground) = self.open_map.selected_ground() else { return };
        let edit = Edit { name: "Delete ground".into(), ..shaping::delete(&self.open_map.selected()) };
        let (map, images) = (self.map().clone(), self.images());
        let draft = Draft::new(move || with_ground(edit, &ground.emptied(), &map, &images));
        self.act(Action::Apply(draft, vec![Action::Select(Vec::new())]));
    }

    fn selected_painting(&self) -> Arc<Painting> {
        self.open_map.selected_ground().map(|ground| ground.piece).unwrap_or_default()
    }

    pub(super) fn copy(&mut self) {
        match clipboard::copy(self.map(), &self.open_map.selected(), &self.selected_painting()) {
            Ok(text) => self.context.copy_text(text),
            Err(error) => self.complain(format!("That cannot be copied: {error}.")),
        }
    }

    /// What is pasted is selected, and can be moved on without harm to what lies under it.
    pub(super) fn paste(&mut self, name: &str, Pasted { snippets, painting }: Pasted) {
        let ground = (!painting.is_empty()).then(|| GroundSelection::pasted(self.map(), painting));
        let (mut edit, paths) = shaping::place(self.map(), name, snippets);
        edit.changes.extend(ground.iter().flat_map(|ground| ground.changes(self.map(), &self.images())));
        let holding = ground.map(|ground| [Action::HoldGround(ground), Command::Use(ToolInfo::SELECT_GROUND).into()]);
        let sequel = [Action::Select(paths)].into_iter().chain(holding.into_iter().flatten());
        self.act(Action::Apply(Draft::of(edit), sequel.collect()));
    }

    pub(super) fn duplicate(&mut self) {
        let aside = Motion::Shift(Point::splat(4.0));
        let map = self.map().clone();
        let elements = self.editable_selection(&map);
        let snippets = elements.iter().map(|element| Snippet::of(&map, element).moved(aside, map.grid)).collect();
        let painting = self.selected_painting().moved(aside);
        let name = if painting.is_empty() { shaping::title("Duplicate", &elements) } else { "Duplicate ground".into() };
        self.paste(&name, Pasted { snippets, painting });
    }

    pub(super) fn paint_with_selection(&mut self) {
        let piece = self.selected_painting();
        if piece.is_empty() {
            return self.act(Action::Tell("Nothing is painted on the selected ground.".into()));
        }
        self.settings.tools.ink = Ink::pattern(&piece);
        self.actions.extend([Action::Select(Vec::new()), Command::Use(ToolInfo::BRUSH).into()]);
    }

    /// Turns or flips the selected ground, or with none the pattern in hand. Returns whether there was either.
    pub(super) fn reorient_ground(&mut self, motion: impl Fn(&GroundSelection) -> Motion) -> bool {
        match &self.settings.tools.ink {
            _ if self.open_map.ground.is_some() => self.move_ground(motion),
            Ink::Pattern(pattern) if self.settings.tools.tool.takes_ink => {
                let held = GroundSelection::pasted(self.map(), Painting::clone(pattern));
                self.settings.tools.ink = Ink::pattern(&held.moved(motion(&held)).piece);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn flip(&mut self, mirror: Mirror) {
        if !self.reorient_ground(|ground| Motion::Mirror(mirror, ground.cells.bounds().centre())) {
            self.on_selection(|state, map, elements| {
                let reflection = shaping::create_reflection(map, elements, mirror);
                state.act(state.with_twins(shaping::transform(map, elements, reflection)));
            });
        }
    }

    pub(super) fn flag_too_steep(&mut self) {
        let profiles = self.open_map.units.check_profiles.clone();
        let name = profiles.main.name();
        // The flag that stops the fewest others.
        let Some(flag) = [Flag::NoPassHuman, Flag::NoPass].into_iter().find(|&flag| profiles.main.is_stopped_by(flag))
        else {
            return self.act(Action::Tell(format!("No flag stops {name} units.")));
        };
        let landscape = self.open_map.landscape_later();
        self.act(Action::WorkOut(Arc::new(move || {
            flagging(&Movement::new(landscape(), profiles.main.clone(), profiles.buildings()), flag)
        })));
    }
}

/// Flags the cells that are too steep for the unit to climb.
fn flagging(movement: &Movement, flag: Flag) -> Action {
    let map = &movement.landscape.map;
    let is_too_steep = |cell: Cell| movement.is_too_steep_to_climb(cell) && movement.obstacle(cell).is_none();
    let steep = CellSet::of_rect(map.grid.area()).keeping(is_too_steep);
    let changes = ground::set_flags(map, flag, &map.painting.flags[flag].painted(&steep));
    let news = format!("Flagged {} as {}.", counted(steep.count(), "cell"), flag.field().key);
    Action::telling(Edit::new(format!("Flag what is too steep for {}", movement.profile().name()), changes), news)
}
