use std::sync::Arc;

use egui::{Key, Ui};
use hillwright_engine::grid::{Cell, CellSet, Motion, OnMap, Point};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::catalog::NameList;
use hillwright_engine::map::kinds::prop::{self, Prop};
use hillwright_engine::map::{Element, MapLayer, Snippet};
use hillwright_engine::shaping;
use hillwright_engine::shaping::Images;
use hillwright_engine::terrain::{Class, Dressing};

use crate::editor::state::{BrushKind, Draft, EditorContext, ToolGroup, ToolInfo};
use crate::editor::support::{icons, widgets};
use crate::editor::tools::gestures::paint::Paint;
use crate::editor::tools::{BrushStroke, Proposal, options};

pub const INFO: ToolInfo = ToolInfo::new(ToolGroup::Props, "Strew", icons::STREW, Key::K, "Drag over open ground.")
    .with_shift()
    .with_brush(BrushKind::Broad)
    .changing(MapLayer::Props);

pub struct StrewTool {
    /// In cells.
    spacing: i32,
    /// That of the stroke in hand.
    landscape: Option<Arc<Landscape>>,
}

impl Default for StrewTool {
    fn default() -> Self {
        Self { spacing: 5, landscape: None }
    }
}

impl Paint for StrewTool {
    fn info(&self) -> ToolInfo {
        INFO
    }

    fn propose(&self, stroke: &BrushStroke, editor: &EditorContext) -> Option<Proposal> {
        let map = editor.map();
        if stroke.erases {
            let cells = stroke.on_map(map.grid, &editor.images()).cells;
            let props = map.all::<Prop>().filter(|(_, prop)| cells.contains(prop.centre.cell()));
            let props: Vec<&Element> = props.map(|(element, _)| element).collect();
            return (!props.is_empty()).then(|| Proposal::of(Draft::of(shaping::delete(&props))));
        }
        let landscape = self.landscape.as_ref()?;
        let props = self.strewn(&editor.settings.tools.prop, stroke, landscape, &editor.images());
        (!props.is_empty()).then(|| Proposal::adding(editor, &editor.settings.tools.prop, props))
    }

    fn begin(&mut self, dab: BrushStroke, editor: &mut EditorContext) -> Option<BrushStroke> {
        self.landscape = (!dab.erases).then(|| editor.open_map.landscape()).flatten();
        Some(dab)
    }

    fn let_go(&mut self) {
        self.landscape = None;
    }

    fn options(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let type_names = editor.map().catalog.list_names(NameList::Props);
        options::kind(ui, &mut editor.settings.tools.prop, &type_names);
        widgets::labelled(
            ui,
            "Apart",
            "About how many cells lie between two",
            egui::DragValue::new(&mut self.spacing).range(2..=30).speed(0.1),
        );
        options::brush(ui, editor);
        options::erase(ui, editor);
    }
}

impl StrewTool {
    /// One at a random place in each square of a grid, so that those already strewn stay as the stroke grows.
    fn strewn(&self, type_name: &str, stroke: &BrushStroke, landscape: &Landscape, images: &Images) -> Vec<Snippet> {
        let grid = landscape.map.grid;
        let square_of = |cell: Cell| Cell::new(cell.x / self.spacing, cell.z / self.spacing);
        let squares: CellSet = stroke.cells.within(grid.area()).cells().map(square_of).collect();
        let is_free = |cell: Cell| {
            let terrain = landscape.terrain.cells.get(cell).filter(|terrain| terrain.dressing != Dressing::Road);
            terrain.is_some_and(|terrain| matches!(terrain.class, Class::Ground | Class::Crown | Class::Wood))
                && landscape.is_clear(cell)
        };
        let prop = |square: Cell| {
            let mut random = fastrand::Rng::with_seed(
                stroke.seed ^ ((square.x as u64) << 32 | square.z as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15),
            );
            let within = Point::new(random.f64(), random.f64()) * 0.8;
            let centre = ((square.centre() + within) * f64::from(self.spacing) * 10.0).round() / 10.0;
            let scale = f64::from(random.u8(85..=115)) / 100.0;
            let turn = Motion::Turn { degrees: random.i32(0..360).into(), pivot: centre };
            (stroke.cells.contains(centre.cell()) && images.points(centre).all(|point| is_free(point.cell())))
                .then(|| prop::new(type_name, centre, scale, grid).moved(turn, grid))
        };
        squares.cells().filter_map(prop).collect()
    }
}
