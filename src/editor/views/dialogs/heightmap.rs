//! Importing a heightmap. The map behind the prompt shows what it would do.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use egui::{DragValue, Ui};
use hillwright_engine::grid::{Coordinates, LONGEST_SIDE, MapGrid};
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{HeightmapLink, Map};
use hillwright_engine::shaping::new_custom_map;
use hillwright_engine::terrain::ByteOrder;

use crate::disk::links;
use crate::editor::state::{Action, Destination, Draft, EditorContext, HeightmapImport};
use crate::editor::support::widgets;

/// In points.
const THUMBNAIL: u32 = 150;

/// Returns whether it is done with.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, form: &mut HeightmapImport) -> bool {
    let (width, depth) = form.heightmap.0.dimensions();
    thumbnail(ui, form);
    ui.weak(format!("{}, {width} × {depth} pixels", form.file.file_name().unwrap_or_default().display()));
    if form.layout.byte_order == Some(ByteOrder::Big) {
        ui.weak("It is read as big-endian, since as little-endian it is noise.");
    }
    let before = form.range;
    egui::Grid::new("range").num_columns(2).show(ui, |ui| {
        for (label, height) in ["Black is", "White is"].into_iter().zip(&mut form.range) {
            let input = DragValue::new(height)
                .range(-HeightmapLink::TALLEST..=HeightmapLink::TALLEST)
                .speed(0.1)
                .max_decimals(2);
            widgets::labelled(ui, label, "A height, in world units", input.suffix(" units high"));
            ui.end_row();
        }
    });
    ui.weak("It is stretched over the whole map, and reloads when it changes. Standard of Iron ignores it.");
    form.draft.take_if(|_| before != form.range);
    if form.draft.is_none() {
        match naming(form, editor.open_map.home.as_deref()) {
            Ok(edit) => form.draft = Some(Draft::of(edit)),
            Err(error) => {
                editor.act(Action::Complain(error.to_string()));
                return true;
            }
        }
    }
    if ui.button("New map from it").on_hover_text("An empty map with a cell for each pixel").clicked() {
        editor.act(map_of(form).map_or_else(
            |error| Action::Complain(error.to_string()),
            |map| Destination::Map(Arc::new(map), None).into(),
        ));
        return true;
    }
    let answer = super::confirm(ui, "Lay it under this map", true);
    match (answer, form.draft.clone()) {
        (None, Some(draft)) => {
            editor.actions.extend([Action::Preview(draft), Action::PreviewHeightmap(form.heightmap.clone())])
        }
        (Some(true), Some(draft)) => editor.act(draft),
        _ => {}
    }
    answer.is_some()
}

fn thumbnail(ui: &mut Ui, form: &mut HeightmapImport) {
    let texture = form.thumbnail.get_or_insert_with(|| {
        let (width, depth) = form.heightmap.0.dimensions();
        let size = [width, depth].map(|side| (side * THUMBNAIL / width.max(depth)).max(1));
        let small = image::imageops::thumbnail(&form.heightmap.0, size[0], size[1]);
        let greys = small.pixels().map(|pixel| (pixel[0] >> 8) as u8);
        ui.load_texture(
            "heightmap",
            egui::ColorImage::from_gray_iter(size.map(|side| side as usize), greys),
            Default::default(),
        )
    });
    ui.image(&*texture);
}

fn naming(form: &HeightmapImport, home: Option<&Path>) -> Result<Edit, Box<dyn Error>> {
    let link = HeightmapLink { file: links::name_for(&form.file, home)?, range: form.range, layout: form.layout };
    Ok(Edit::new("Import a heightmap", [link.written()]))
}

fn map_of(form: &HeightmapImport) -> Result<Map, Box<dyn Error>> {
    let (width, depth) = form.heightmap.0.dimensions();
    let pixels_to_a_cell = (width.max(depth) - 1).div_ceil(LONGEST_SIDE as u32 - 1).max(1);
    let [width, depth] = [width, depth].map(|side| ((side - 1) / pixels_to_a_cell + 1) as i32);
    let name = form.file.file_stem().unwrap_or_default().to_string_lossy();
    Ok(new_custom_map(&name, MapGrid { width, depth, tile: 1.0, coordinates: Coordinates::Cells })?
        .edited(&naming(form, None)?)?)
}
