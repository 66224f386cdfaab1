use egui::{Align, Layout, RichText, Ui};
use hillwright_engine::grid::Cell;
use hillwright_engine::ground::Grade;
use hillwright_engine::terrain::Dressing;
use hillwright_engine::words::counted;
use hillwright_render::overlay::Decoration;

use crate::editor::state::{Command, EditorContext, Shown};
use crate::editor::support::{InputPacer, Progress};

pub fn show(ui: &mut Ui, editor: &mut EditorContext, zoom: f64, progress: Option<Progress>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let open_map = editor.open_map;
        let grid = editor.map().grid;
        let state = match &open_map.file {
            _ if open_map.is_changed() => "unsaved changes",
            _ if open_map.has_typed_text => "JSON not applied",
            _ if open_map.has_unsaved_work() => "unsaved slopes",
            Some(_) => "saved",
            None => "no file yet",
        };
        ui.label(RichText::new(format!("{state}  ·  {} × {}  ·  {:.0}%", grid.width, grid.depth, 100.0 * zoom)).weak())
            .on_hover_text("At 100% a cell is one point wide");
        if let Some(Progress { name, done, can_stop }) = progress {
            if can_stop {
                let button = ui.small_button(Command::Stop.label());
                InputPacer::keep_open(ui.ctx(), button.rect);
                editor.act_if(button.clicked(), Command::Stop);
            }
            match done {
                Some(done) => ui
                    .add(egui::ProgressBar::new(done).desired_width(150.0).text(format!("{name}…")))
                    .accessible_name(name),
                None => ui.label(format!("{name}…")) | ui.spinner(),
            };
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let cell = editor.view.hovered.zip(open_map.shown.as_ref()).and_then(|(cell, shown)| describe(cell, shown));
            let hint =
                RichText::new("Point at a cell to have it described. F1 lists the keys; Ctrl+K finds any command.")
                    .weak();
            ui.add(egui::Label::new(cell.map_or(hint, RichText::new)).truncate());
        });
    });
}

fn describe(cell: Cell, shown: &Shown) -> Option<String> {
    let landscape = &shown.checked.landscape;
    let movement = shown.checked.movement();
    let shading = &shown.shading;
    let terrain = landscape.terrain.cells.get(cell)?;
    let ground = landscape.ground.cells[cell];
    let surface_cell = landscape.surface[cell];
    let unit = movement.profile().name();
    let footing = if !movement.can_stand(cell) {
        movement.why_not_stand(cell).to_string()
    } else if !movement.in_field(cell) {
        "out of reach".to_owned()
    } else if movement.is_too_steep_to_climb(cell) {
        "too steep to climb".to_owned()
    } else {
        "walkable".to_owned()
    };
    let parts = [
        Some(format!("x {}  z {}", cell.x, cell.z)),
        Some(terrain.class.name().to_owned()),
        (terrain.dressing != Dressing::None).then(|| terrain.dressing.to_string()),
        ground.hexagram.map(|hexagram| {
            let tile = &landscape.ground.palette[hexagram];
            let meaning = match ground.grade {
                Grade::Ramp { up, .. } => format!("ramp rising {}", up.name()),
                Grade::Dead => "dead ramp".to_owned(),
                Grade::Ambiguous => "ambiguous ramp".to_owned(),
                Grade::Flat(_) => tile.meaning(),
            };
            format!("{} {}: {meaning}", hexagram.glyph(), tile.name)
        }),
        Some(format!("height {:.1}", if surface_cell.height.abs() < 0.05 { 0.0 } else { surface_cell.height })),
        Some(format!("slope {}° (band {})", surface_cell.degrees, surface_cell.band().number())),
        Some(format!("{unit}: {footing}")),
        match &shading.decoration {
            Some(Decoration::Chokes { regions, .. }) => {
                regions.at(cell).map(|id| format!("region {id}, of {}", counted(regions.size(&[id]), "cell")))
            }
            _ => None,
        },
        shading.cost(cell).map(|cost| format!("cost {cost:.1}")),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "))
}
