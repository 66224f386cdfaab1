//! Reads a parsed text the way the game does: whatever is absent or of the wrong type gets its default.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::catalog::Catalog;
use super::fields::{self as key, Field};
use super::kinds::{self, marker, wildlife};
use super::text::{JsonPath, Node, Source};
use super::validator::Validator;
use crate::MapError;
use crate::grid::{Coordinates, LONGEST_SIDE, MapGrid, Symmetry};
use crate::map::{Acceptance, Element, ElementData, Entry, Kind, Links, MOST_ELEMENTS, Map, Painting, Player, Target};
use crate::terrain::cells_kept_for;

pub(super) fn read(text: String, catalog: &Arc<Catalog>, earlier: Option<&Map>) -> Result<Map, MapError> {
    let source = Source::parse_after(text, earlier.map(|earlier| &earlier.source))?;
    let root = source.root();
    check_is_map(root)?;
    let grid = read_grid(root)?;
    let target = Target::from_root(root);
    let known = key::root();
    let mut markers = Vec::new();
    for member in root.members_that_count().filter(|member| !known.iter().any(|field| field.key == &*member.key)) {
        find_markers(&member.value, &|| JsonPath::of(member.key.to_string()), &mut markers);
    }
    let count = markers.len() + kinds::lists().map(|list| list.items(root).len()).sum::<usize>();
    if count > MOST_ELEMENTS {
        return Err(MapError::TooLarge(format!("the map has more than the limit of {MOST_ELEMENTS} elements")));
    }

    let mut validator = Validator::new(&source, grid, catalog, target);
    validator.root(&known);
    let mut elements = Vec::with_capacity(count);
    let is_read_alike =
        |earlier: &&Map| (earlier.grid, earlier.target) == (grid, target) && Arc::ptr_eq(&earlier.catalog, catalog);
    let mut kept = earlier.filter(is_read_alike).map_or_else(Vec::new, flawless_elements).into_iter();
    let root_entry = Entry { node: root, grid, catalog };
    for list in kinds::lists() {
        let kept = kept.next().unwrap_or_default();
        for (index, entry) in root_entry.objects(list) {
            if let Some(&Some((node, element))) = kept.get(index)
                && node.is_shared_with(entry.node)
            {
                elements.push(element.clone());
                continue;
            }
            let path = JsonPath::of(list).index(index);
            let kind = kinds::of_entry(list, &entry.type_name());
            let data = if validator.element(entry, &path, kind) { (kind.read)(entry) } else { None };
            elements.push(element(entry, path, kind, data));
        }
    }
    exclude_entries_over_limit(&mut elements, &mut validator, root_entry);
    elements.extend(markers.into_iter().map(|(path, node)| {
        let entry = Entry { node, ..root_entry };
        let kind = if wildlife::is_range(&path) { wildlife::KIND } else { marker::KIND };
        element(entry, path, kind, (kind.read)(entry))
    }));

    Ok(Map {
        name: key::NAME.text(root).to_owned(),
        grid,
        target,
        symmetry: key::SYMMETRY.text(root).parse().ok().filter(|symmetry: &Symmetry| symmetry.fits(grid)),
        catalog: catalog.clone(),
        elements,
        list_starts: Default::default(),
        peaks: Default::default(),
        painting: Painting::read(&source, grid, earlier),
        level_height: key::LEVEL_HEIGHT.possible(root).unwrap_or(grid.tile),
        links: Links::read(root),
        accepted: Acceptance::all_in(root),
        is_basis_in_doubt: validator.is_basis_in_doubt,
        flaws: validator.finish(),
        source,
    })
}

/// For each list, its items that need not be read again while they stay as they are. A flaw's line may have moved.
fn flawless_elements(map: &Map) -> Vec<Vec<Option<(&Node, &Element)>>> {
    let flawed: BTreeSet<_> = map.flaws.iter().filter_map(|flaw| flaw.path.steps().get(..2)).collect();
    let are_all_noted = map.flaws.len() < MOST_ELEMENTS;
    let mut elements = map.elements.iter();
    let mut with_element = |node| {
        let element = Node::is_object(node).then(|| elements.next())??;
        (are_all_noted && !flawed.contains(element.path.steps())).then_some((node, element))
    };
    kinds::lists().map(|list| list.items(map.source.root()).iter().map(&mut with_element).collect()).collect()
}

/// Hills and mountains each keep heights for the box round them, so many large ones would not fit in memory.
fn exclude_entries_over_limit(elements: &mut [Element], validator: &mut Validator, root: Entry) {
    const MOST_CELLS: usize = 4 * (LONGEST_SIDE as usize).pow(2);
    let mut total = 0;
    for own in elements.iter_mut().filter(|element| element.kind.list == key::TERRAIN) {
        let cells = own.data.feature().map_or(0, |feature| cells_kept_for(feature, root.grid));
        if total + cells <= MOST_CELLS {
            total += cells;
        } else if let Some(node) = root.node.find(&own.path) {
            let problem =
                format!("takes the boxes round hills and mountains beyond the limit of {MOST_CELLS} cells in all");
            validator.leave_out(own.path.clone(), &format!("{problem}, so it is left out"));
            *own = element(Entry { node, ..root }, own.path.clone(), own.kind, None);
        }
    }
}

fn check_is_map(root: &Node) -> Result<(), MapError> {
    if !root.is_object() {
        return Err(MapError::NotAMap("a map is an object, in { and }"));
    }
    let lists =
        kinds::lists().chain([key::GRID, key::COORDINATES, key::HEXAGRAMS, key::HEIGHTMAP]).map(|field| field.key);
    let mut telling = lists.chain(kinds::ALL.iter().filter_map(|kind| Some(kind.old_list?.key)));
    if telling.any(|known| root.members().iter().any(|member| member.key.eq_ignore_ascii_case(known))) {
        Ok(())
    } else {
        Err(MapError::NotAMap("it has no \"grid\", \"terrain\" or \"spawns\""))
    }
}

fn read_grid(root: &Node) -> Result<MapGrid, MapError> {
    let size = |field: Field| root.get(key::GRID.key).and_then(|grid| field.possible(grid)).unwrap_or(field.default());
    let width = size(key::GRID_WIDTH);
    let depth = size(key::GRID_DEPTH);
    if width.max(depth) > LONGEST_SIDE.into() {
        let limit = LONGEST_SIDE;
        return Err(MapError::TooLarge(format!(
            "the grid is {width} × {depth} cells, past the limit of {limit} × {limit}"
        )));
    }
    let is_world = key::COORDINATES.text(root).trim().eq_ignore_ascii_case("world");
    let coordinates = if is_world { Coordinates::World } else { Coordinates::Cells };
    Ok(MapGrid { width: width as i32, depth: depth as i32, tile: size(key::TILE_SIZE), coordinates })
}

/// Every object in a list that has a position. Paths are built only for those, since most values have none.
fn find_markers<'a>(node: &'a Node, path: &dyn Fn() -> JsonPath, found: &mut Vec<(JsonPath, &'a Node)>) {
    for (index, item) in node.items().iter().enumerate() {
        if key::X.given(item).is_none() || key::Z.given(item).is_none() {
            find_markers(item, &|| path().index(index), found);
        } else if found.len() <= MOST_ELEMENTS {
            found.push((path().index(index), item));
        }
    }
    for member in node.members_that_count() {
        find_markers(&member.value, &|| path().key(member.key.to_string()), found);
    }
}

fn element(entry: Entry, path: JsonPath, kind: &'static Kind, data: Option<Arc<dyn ElementData>>) -> Element {
    let data = data.unwrap_or_else(|| marker::Marker::read(entry));
    let text = |field: Field| Some(field.text(entry.node)).filter(|text| !text.is_empty()).map(str::to_owned);
    let sort = || {
        if kind == marker::KIND {
            text(key::TYPE).or_else(|| Some(path.in_list()?.0.to_string()))
        } else if kind == wildlife::KIND {
            Some(wildlife::name(&path))
        } else if kind.type_list.is_some() {
            text(key::TYPE)
        } else {
            data.name()
        }
    };
    let name = text(key::ID).or_else(sort).unwrap_or_else(|| kind.noun.to_owned()).replace(char::is_control, " ");
    let player = key::PLAYER.given(entry.node).and_then(Player::of);
    let own_name = text(key::NAME).or_else(|| text(key::ID));
    Element { name, own_name, centre: data.middle().unwrap_or_else(|| entry.centre()), path, kind, data, player }
}
