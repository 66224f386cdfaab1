//! What a stroke does to a hill, on the map or in its projection.

use std::sync::Arc;

use hillwright_engine::grid::Motion;
use hillwright_engine::map::Element;
use hillwright_engine::map::text::Edit;
use hillwright_engine::shaping::{Images, hill};
use hillwright_engine::terrain::{Hill, RaisedHill};

use super::stroke::BrushStroke;
use crate::editor::state::{BrushKind, Draft, EditorContext};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HillLayer {
    #[default]
    Body,
    Entrances,
}

impl HillLayer {
    pub const fn brush(self) -> BrushKind {
        match self {
            Self::Body => BrushKind::Broad,
            Self::Entrances => BrushKind::Fine,
        }
    }
}

/// With symmetry on, the hill's twins become its images.
pub fn hill_draft(editor: &EditorContext, element: &Element, layer: HillLayer, stroke: &BrushStroke) -> Option<Draft> {
    let map = editor.map().clone();
    let mut stroke = stroke.on_map(map.grid, &Images::default());
    let mut twins: Vec<(Motion, Element, Arc<RaisedHill>)> = Vec::new();
    let painted = stroke.cells.clone();
    for (image, twin) in editor.images().twins_of(&map, element) {
        if twin.path == element.path {
            stroke.cells = stroke.cells.painted(&image.motion.cells(&painted));
        } else if twins.iter().all(|(_, other, _)| other.path != twin.path) {
            twins.extend(editor.open_map.raised(twin).map(|raised| (image.motion, twin.clone(), raised)));
        }
    }
    let source: Hill = element.get().cloned()?;
    let raised = editor.open_map.raised(element)?;
    let element = element.clone();

    Some(Draft::new(move || {
        let (part, present) = match layer {
            HillLayer::Body => ("body", raised.body.painted().clone()),
            HillLayer::Entrances => ("entrances", hill::entrance_cells(&source, map.grid)),
        };
        let cells = stroke.applied_to(&present);
        let own_change = match layer {
            HillLayer::Body => hill::paint_body(&map, &element, &raised, &cells),
            HillLayer::Entrances => hill::paint_entrances(&map, &element, &source, &cells),
        };
        let twin_changes =
            twins.into_iter().filter(|_| cells != present).filter_map(|(mirror, twin, twin_raised)| match layer {
                HillLayer::Body => hill::paint_twin_body(&map, &twin, &twin_raised, &raised, &cells, mirror),
                HillLayer::Entrances => hill::paint_entrances(&map, &twin, twin.get()?, &mirror.cells(&cells)),
            });
        let verb = if stroke.erases { "Erase" } else { "Paint" };
        Edit::new(format!("{verb} {part} of {}", element.name), own_change.into_iter().chain(twin_changes))
    }))
}
