//! The chosen profile: its two slope tables, as bars to drag and numbers to type, its radius and its speeds.

use std::collections::BTreeSet;

use egui::{Color32, DragValue, RichText, Ui, vec2};
use egui_plot::{Bar, BarChart};
use hillwright_engine::ground::Surfacing;
use hillwright_engine::landscape::SlopeBand;
use hillwright_engine::map::Flag;
use hillwright_engine::map::text::number;
use hillwright_engine::movement::{Profile, ProfileEdit, Setting, SlopeDirection, SlopeTable, Speed};
use hillwright_engine::words::counted;
use strum::VariantArray;

use crate::editor::state::{Action, Command, EditorContext};
use crate::editor::support::widgets;

const DIRECTIONS: [(&str, Color32); 2] =
    [("Down", Color32::from_rgb(70, 140, 230)), ("Up", Color32::from_rgb(240, 140, 40))];
const TOO_STEEP: f64 = -1.0;

#[derive(Default)]
pub struct Slopes {
    /// Escape has dropped the drag that is still held.
    is_escaped: bool,
    shows_speeds: bool,
    /// Whether a change to one table is made to the other too.
    is_linked: bool,
    /// The profiles that are to be given these tables.
    heirs: BTreeSet<String>,
}

impl Slopes {
    /// What is dragged is only shown, and becomes one step of the history when it is let go.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let units = &editor.open_map.units;
        let Some(profile) = units.profiles.get(units.check_profiles.main.name()) else { return };
        super::beside_plot(ui, "slopes", 214.0, |ui| self.controls(ui, editor, profile));
        // It has what is being dragged.
        let shown = &units.check_profiles.main;
        let wanted = if self.shows_speeds { speeds(ui, shown) } else { self.slopes(ui, shown) };
        let edits = edits(editor, profile, wanted);
        let (is_held, is_escaped) = ui.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        self.is_escaped |= is_escaped && is_held;
        if !edits.is_empty() && !self.is_escaped {
            let is_dragged = is_held && ui.dragged_id().is_some();
            editor.act(if is_dragged { Action::PreviewSlopes(edits) } else { Action::SetSlopes(edits) });
        }
        self.is_escaped &= is_held;
    }

    fn controls(&mut self, ui: &mut Ui, editor: &mut EditorContext, profile: &Profile) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_speeds, false, "Tables")
                .on_hover_text("What each slope adds to a step's cost");
            ui.selectable_value(&mut self.shows_speeds, true, "Speeds")
                .on_hover_text("Its radius, and its speed on each terrain");
            ui.add(egui::Label::new(RichText::new(profile.name()).strong()).truncate())
                .on_hover_text(profile.summary());
        });
        ui.horizontal(|ui| {
            for (command, name) in
                [(Command::SaveSlopes, "Save"), (Command::SaveSlopesAs, "Save as…"), (Command::RevertSlopes, "Revert")]
            {
                editor
                    .control(ui, command, egui::Button::new(name))
                    .accessible_name(command.label())
                    .on_hover_text(command.label());
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.is_linked, "Link").on_hover_text("Change up and down together");
            self.handing_on(ui, editor, profile);
        });
        editor
            .control(ui, Command::FlagTooSteep, egui::Button::new("Flag what is too steep"))
            .on_hover_text(Command::FlagTooSteep.label());
        let remarks = [
            profile
                .is_vehicle_with_one_table()
                .then(|| "This vehicle has only one table, so it climbs whatever it can roll down.".to_owned()),
            profile.ignores_slope_up.then(|| "With mp on, humans ignore SlopeUp.".to_owned()),
        ];
        for remark in remarks
            .into_iter()
            .flatten()
            .chain(editor.open_map.units.profiles.warnings().iter().map(ToString::to_string))
        {
            ui.label(RichText::new(remark).small().color(ui.visuals().warn_fg_color));
        }
    }

    fn handing_on(&mut self, ui: &mut Ui, editor: &mut EditorContext, profile: &Profile) {
        let others = editor.open_map.units.profiles.iter().filter(|other| other.name() != profile.name());
        let others: Vec<&Profile> = others.collect();
        let list = widgets::searchable(ui, "Apply to", "Apply to…", |ui, matches| {
            let found: Vec<&str> = others.iter().map(|other| other.name()).filter(|name| matches(name)).collect();
            let heirs: Vec<&&Profile> = others.iter().filter(|other| self.heirs.contains(other.name())).collect();
            ui.horizontal(|ui| {
                let apply = egui::Button::new(format!("Apply to {}", counted(heirs.len(), "profile"))).selected(true);
                if ui.add_enabled(!heirs.is_empty(), apply).clicked() {
                    let tables = SlopeDirection::ALL.map(|direction| profile.table(direction));
                    editor.act(Action::SetSlopes(
                        heirs.iter().flat_map(|heir| edits(editor, heir, slope_settings(tables, heir))).collect(),
                    ));
                    self.heirs.clear();
                    ui.close();
                }
                if ui.button("All these").clicked() {
                    self.heirs.extend(found.iter().map(|&name| name.to_owned()));
                }
            });
            for name in found {
                if ui.checkbox(&mut self.heirs.contains(name), name).changed() && !self.heirs.remove(name) {
                    self.heirs.insert(name.to_owned());
                }
            }
        });
        list.on_hover_text("Give other profiles these two tables");
    }

    /// Returns both tables as the controls leave them.
    fn slopes(&self, ui: &mut Ui, profile: &Profile) -> Vec<(Setting, f64)> {
        /// For the heads of the columns, and the two rows of numbers.
        const BELOW_BARS: f32 = 78.0;
        let before = [profile.slope_down, profile.slope_up()].map(Option::unwrap_or_default);
        let mut tables = before;
        let editable = if profile.ignores_slope_up { 1 } else { 2 };
        bars(ui, &mut tables, editable, ui.available_height() - BELOW_BARS);
        numbers(ui, &mut tables, editable);
        for band in SlopeBand::all().filter(|_| self.is_linked) {
            if let Some(cost) =
                (0..2).find(|&side| tables[side][band] != before[side][band]).map(|side| tables[side][band])
            {
                tables.iter_mut().for_each(|table| table.0[band.number()] = cost);
            }
        }
        slope_settings(tables, profile)
    }
}

/// Those that the profile goes by.
fn slope_settings(tables: [SlopeTable; 2], profile: &Profile) -> Vec<(Setting, f64)> {
    let heeded = SlopeDirection::ALL
        .into_iter()
        .zip(tables)
        .filter(|(direction, _)| *direction == SlopeDirection::Down || !profile.ignores_slope_up);
    heeded
        .flat_map(|(direction, table)| SlopeBand::all().map(move |band| (Setting::Slope(direction, band), table[band])))
        .collect()
}

fn edits(editor: &EditorContext, profile: &Profile, wanted: Vec<(Setting, f64)>) -> Vec<ProfileEdit> {
    let mods = &editor.open_map.units.choice.mods;
    let changed = wanted.into_iter().filter(|(setting, value)| profile.get(setting) != Some(*value));
    changed
        .map(|(setting, value)| ProfileEdit { profile: profile.name().to_owned(), setting, value, mods: mods.clone() })
        .collect()
}

/// Returns the radius and the listed speeds as the controls leave them. A dimmed speed is not listed until it is changed.
fn speeds(ui: &mut Ui, profile: &Profile) -> Vec<(Setting, f64)> {
    const COLUMNS: usize = 3;
    let speed = |name: &str, usual: f64| {
        (name.to_owned(), Setting::Speed(name.to_owned()), usual, "1 is full speed, and 0 is closed")
    };
    let mut rows =
        vec![("Radius".to_owned(), Setting::Radius, profile.radius, "The room that it needs, in world units")];
    rows.extend(
        Surfacing::VARIANTS.iter().map(|&surfacing| speed(profile.row_for(surfacing), profile.speed(surfacing))),
    );
    rows.extend(Flag::ALL.map(|flag| speed(flag.field().key, if profile.is_stopped_by(flag) { 0.0 } else { 1.0 })));
    let is_other = |listed: &&Speed| rows.iter().all(|(name, ..)| !name.eq_ignore_ascii_case(&listed.terrain));
    let others: Vec<_> =
        profile.speeds.iter().filter(is_other).map(|listed| speed(&listed.terrain, listed.factor)).collect();
    let mut wanted = Vec::new();
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("speeds").show(ui, |ui| {
            for (index, (name, setting, usual, help)) in rows.into_iter().chain(others).enumerate() {
                let listed = profile.get(&setting);
                let mut value = listed.unwrap_or(usual);
                let label = ui.label(if listed.is_some() { RichText::new(name) } else { RichText::new(name).weak() });
                let input = DragValue::new(&mut value).speed(0.01).range(0.0..=100.0).clamp_existing_to_range(false);
                let input =
                    ui.add(input.update_while_editing(false).custom_formatter(|value, _| number(value).to_string()));
                input.labelled_by(label.id).on_hover_text(help);
                wanted.extend((listed.is_some() || value != usual).then_some((setting, value)));
                if index % COLUMNS == COLUMNS - 1 {
                    ui.end_row();
                }
            }
        });
    });
    wanted
}

fn bars(ui: &mut Ui, tables: &mut [SlopeTable; 2], editable: usize, height: f32) {
    let band_width = f64::from(SlopeBand::DEGREES);
    let tallest = tables.iter().flat_map(|table| table.0).fold(2.0, f64::max);
    let plot = widgets::still_plot("slope tables")
        .height(height.max(40.0))
        .include_x(0.0)
        .include_x(90.0)
        .include_y(TOO_STEEP)
        .include_y(tallest);
    let plot = plot
        .set_margin_fraction(vec2(0.0, 0.05))
        .y_axis_min_width(34.0)
        .show_x(false)
        .show_y(false)
        .show_axes([false, true]);
    let plot = plot.x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [6.0, 6.0, 30.0])).show(ui, |plot| {
        for (side, (table, (name, colour))) in tables.iter().zip(DIRECTIONS).enumerate() {
            let bar = |band: SlopeBand| {
                let middle = f64::from(band.degrees()) + band_width * (0.28 + 0.44 * side as f64);
                Bar::new(middle, table[band].max(TOO_STEEP))
                    .width(0.4 * band_width)
                    .fill(colour.gamma_multiply(if table[band] < 0.0 { 0.3 } else { 1.0 }))
            };
            plot.bar_chart(BarChart::new(name, SlopeBand::all().map(bar).collect()).color(colour));
        }
        let response = plot.response();
        let pointer = response.interact_pointer_pos().filter(|_| response.dragged() || response.clicked())?;
        // The bar that was grabbed, however the pointer strays sideways.
        let grabbed = plot.ctx().input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        Some((plot.plot_from_screen(grabbed).x / band_width, plot.plot_from_screen(pointer).y.min(tallest)))
    });
    plot.response
        .accessible_name("Slope tables")
        .on_hover_text("Drag a bar to set a step's extra cost; below zero is too steep");
    if let Some((place, cost)) = plot.inner.filter(|(place, _)| (0.0..SlopeBand::COUNT as f64).contains(place)) {
        let side = usize::from(place.fract() >= 0.5).min(editable - 1);
        tables[side].0[place as usize] = if cost < -0.25 { TOO_STEEP } else { (cost.max(0.0) * 10.0).round() / 10.0 };
    }
}

fn numbers(ui: &mut Ui, tables: &mut [SlopeTable; 2], editable: usize) {
    let width = ((ui.available_width() - 36.0) / SlopeBand::COUNT as f32 - 1.0).max(14.0);
    let spacing = ui.spacing_mut();
    spacing.item_spacing = vec2(1.0, 2.0);
    spacing.button_padding.x = 0.0;
    spacing.interact_size.x = width;
    ui.horizontal(|ui| {
        let mut head = |width: f32, text: String| {
            ui.add_sized([width, 26.0], egui::Label::new(RichText::new(text).small().weak()).extend())
        };
        head(34.0, "band\nfrom".into());
        for band in SlopeBand::all() {
            head(width, format!("{}\n{}°", band.number(), band.degrees()));
        }
    });
    for (side, (table, (name, colour))) in tables.iter_mut().zip(DIRECTIONS).enumerate() {
        ui.horizontal(|ui| {
            ui.add_sized([34.0, 18.0], egui::Label::new(RichText::new(name).small().color(colour)));
            for (band, cost) in SlopeBand::all().zip(&mut table.0) {
                let input = DragValue::new(cost)
                    .speed(0.02)
                    .range(TOO_STEEP..=1000.0)
                    .clamp_existing_to_range(false)
                    .update_while_editing(false);
                let input =
                    ui.add_enabled(side < editable, input.max_decimals(2).custom_formatter(|cost, _| cost.to_string()));
                let about = format!("{name}, {}° to {}°", band.degrees(), band.degrees() + SlopeBand::DEGREES);
                input.accessible_name(&about).on_hover_text(about);
            }
        });
    }
}
