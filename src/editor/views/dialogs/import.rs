//! A picture as a mask hill, previewed on the map.

use std::sync::Arc;

use egui::{Context, DragValue, Slider};
use hillwright_engine::grid::{MapGrid, OnMap};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Map, MapLayer, kinds};
use hillwright_engine::shaping;
use hillwright_render::tracing::Tracing;
use image::RgbaImage;

use crate::editor::state::{Action, Draft, EditorContext};
use crate::editor::support::widgets;

pub struct ImportWindow {
    picture: Arc<RgbaImage>,
    tracing: Tracing,
    height: f64,
    /// With what it was made from.
    draft: Option<(Tracing, f64, Arc<Map>, Draft)>,
}

impl ImportWindow {
    pub fn new(picture: RgbaImage, grid: MapGrid) -> Self {
        let width = (picture.width() as i32).min(grid.width.min(grid.depth) / 2).max(1);
        let tracing = Tracing { centre: grid.middle().cell(), width, threshold: 128, inverted: false };
        Self { picture: Arc::new(picture), tracing, height: 3.0, draft: None }
    }

    pub fn id() -> egui::Id {
        egui::Id::unique("picture as a hill")
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, context: &Context, editor: &mut EditorContext) -> bool {
        let grid = editor.map().grid;
        let list = JsonPath::of(kinds::hill::KIND.list);
        let mut is_open = true;
        let new = list.index(editor.map().list_length(&list));
        let window = egui::Window::new("Picture as a hill")
            .id(Self::id())
            .collapsible(false)
            .resizable(false)
            .default_pos([310.0, 50.0]);
        window.show(context, |ui| {
            egui::Grid::new("import").num_columns(2).show(ui, |ui| {
                let tracing = &mut self.tracing;
                widgets::labelled(
                    ui,
                    "Threshold",
                    "What is darker than this becomes hill",
                    Slider::new(&mut tracing.threshold, 1..=255),
                );
                ui.end_row();
                widgets::labelled(
                    ui,
                    "Light is hill",
                    "Take the light parts and not the dark",
                    egui::Checkbox::without_text(&mut tracing.inverted),
                );
                ui.end_row();
                for (label, help, value, most) in [
                    ("Cells wide", "How much of the map the picture covers", &mut tracing.width, grid.width),
                    ("Middle x", "Where the picture's middle goes", &mut tracing.centre.x, grid.width),
                    ("Middle z", "Where the picture's middle goes", &mut tracing.centre.z, grid.depth),
                ] {
                    widgets::labelled(ui, label, help, DragValue::new(value).range(1..=most).speed(0.3));
                    ui.end_row();
                }
                widgets::labelled(
                    ui,
                    "Hill height",
                    "In world units",
                    DragValue::new(&mut self.height).range(0.1..=100.0).speed(0.05),
                );
            });
            let draft = self.draft(editor.map());
            let has_cells = editor.open_map.shown_map().element(&new).is_some();
            let refusal = editor
                .view
                .refusal(MapLayer::Terrain)
                .or_else(|| (!has_cells).then(|| "Nothing in the picture passes the threshold.".into()));
            ui.weak(refusal.as_deref().unwrap_or("The map shows the hill."));
            ui.horizontal(|ui| {
                let added =
                    ui.add_enabled(refusal.is_none(), egui::Button::new("Add the hill").selected(true)).clicked();
                is_open = !added && !ui.button("Cancel").clicked();
                editor.act(if added { Action::placing(draft, vec![new]) } else { Action::Preview(draft) });
            });
        });
        is_open
    }

    fn draft(&mut self, map: &Arc<Map>) -> Draft {
        let tracing = self.tracing;
        let height = self.height;
        self.draft.take_if(|(old_tracing, old_height, old_map, _)| {
            (*old_tracing, *old_height) != (tracing, height) || !Arc::ptr_eq(old_map, map)
        });
        let picture = self.picture.clone();
        let own_map = map.clone();
        let recipe = move || {
            let cells = Some(tracing.cells(&picture, own_map.grid.area())).filter(|cells| !cells.is_empty());
            shaping::place(
                &own_map,
                "Import a picture as a hill",
                cells.map(|cells| kinds::hill::new_mask(&cells, height, own_map.grid).with_an_entrance(own_map.grid)),
            )
            .0
        };
        self.draft.get_or_insert_with(|| (tracing, height, map.clone(), Draft::new(recipe))).3.clone()
    }
}
