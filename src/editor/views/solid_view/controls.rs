//! The row of controls above the 3D view.

use egui::Ui;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::fields::LEVEL_HEIGHT;
use hillwright_engine::map::text::{Change, Edit, JsonPath, number};
use hillwright_render::Chase;

use crate::editor::state::{Command, Draft, EditorContext, HeldDraft, controls};
use crate::editor::support::widgets;

#[derive(Default)]
pub struct Controls {
    /// The level height while its slider is held.
    tuning: HeldDraft,
    tuned_height: f64,
}

impl Controls {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, landscape: &Landscape) {
        let classes = editor.control(
            ui,
            Command::ClassesIn3d,
            egui::Button::new("Classes").frame_when_inactive(editor.settings.classes_in_3d),
        );
        classes.on_hover_text(controls::tooltip(ui, Command::ClassesIn3d));
        let is_chased = editor.view.figure.is_chased;
        let switch = ui.selectable_label(is_chased, "Chase camera");
        let switch = switch.on_hover_text("Follow a figure that walks by the chosen profile's rules");
        editor.act_if(switch.clicked(), Command::ChaseCamera);
        if is_chased {
            chase_fields(ui, &mut editor.settings.chase);
        }
        let before = if self.tuning.is_some() { self.tuned_height } else { editor.map().level_height };
        let mut height = before;
        let tallest = 5.0 * editor.map().grid.tile;
        ui.spacing_mut().slider_width = 64.0;
        keep_together(ui, 210.0);
        let slider = egui::Slider::new(&mut height, 0.0..=tallest)
            .clamping(egui::SliderClamping::Edits)
            .max_decimals(2)
            .update_while_editing(false);
        let slider = widgets::labelled(ui, LEVEL_HEIGHT.label, LEVEL_HEIGHT.help, slider);
        if slider.changed() {
            self.tuning.set(
                editor,
                Draft::of(Edit::new("Set level height", [Change::Set(JsonPath::of(LEVEL_HEIGHT.key), number(height))])),
            );
            self.tuned_height = height;
        }
        self.tuning.follow(ui, editor, slider.is_pointer_button_down_on() || slider.dragged());

        let figure = &editor.view.figure;
        if let Some(cell) = figure.cell.filter(|_| figure.is_chased) {
            let hidden = 100.0 * editor.settings.chase.hidden_share(landscape, cell, figure.yaw);
            ui.add(egui::Label::new(format!("The terrain hides {hidden:.0}% of the figure")).extend());
        }
    }
}

/// Begins a new row unless a label and its field fit on this one.
fn keep_together(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
}

fn chase_fields(ui: &mut Ui, chase: &mut Chase) {
    for (label, help, value, range, suffix) in [
        ("Body", "The figure's height, in world units", &mut chase.body_height, 0.1..=100.0, ""),
        ("Pitch", "How far the camera looks down", &mut chase.pitch, 0.0..=89.0, "°"),
        ("Distance", "From the figure, in world units", &mut chase.distance, 0.5..=1000.0, ""),
        ("View", "The field of view, from top to bottom", &mut chase.field_of_view, 5.0..=120.0, "°"),
    ] {
        keep_together(ui, 120.0);
        let speed = if suffix.is_empty() { 0.05 } else { 0.3 };
        widgets::labelled(
            ui,
            label,
            help,
            egui::DragValue::new(value).range(range).suffix(suffix).speed(speed).max_decimals(1),
        );
    }
}
