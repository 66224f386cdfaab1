//! Prompts, which wait for an answer, and windows, which leave the map in reach.

mod heightmap;
mod import;
mod json;
mod json_text;
mod my_maps;
mod palette;
mod path;
mod question;
mod settings;
mod shortcuts;
mod size;
mod symmetric;
mod tile;

use egui::{Context, Key, Ui};
use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::map::Acceptance;
use hillwright_engine::map::text::Edit;
pub use import::ImportWindow;
pub use json::JsonWindow;
pub use settings::SettingsWindow;

use crate::editor::state::{EditorContext, FileAction, Prompt, Saving};
use crate::editor::support::widgets;
use crate::editor::views::panels;

/// Returns whether the prompt is done with.
pub fn show(context: &Context, editor: &mut EditorContext, prompt: &mut Prompt) -> bool {
    let (name, width) = match prompt {
        Prompt::Question(question) => (question.title, 420.0),
        Prompt::Errors(_) => ("The map has errors", 760.0),
        Prompt::Path(dialog) => (dialog.purpose.title(), 560.0),
        Prompt::New(_) => ("New map", 400.0),
        Prompt::MyMaps(_) => ("Export to My Maps", 460.0),
        Prompt::MakeSymmetric(_) => ("Make the map symmetric", 280.0),
        Prompt::Heightmap(_) => ("Import a heightmap", 250.0),
        Prompt::Tile(..) => ("Change a hexagram", 320.0),
        Prompt::StampName(_) => ("Save as a stamp", 320.0),
        Prompt::Resize(_) => ("Resize the map", 340.0),
        Prompt::Accept { finding, .. } if finding.severity == Severity::Advice => ("Set this advice aside", 460.0),
        Prompt::Accept { .. } => ("Accept this loose end", 460.0),
        Prompt::PresetName(_) => ("Save as a preset", 320.0),
        Prompt::Palette(_) => ("Commands", 460.0),
        Prompt::Shortcuts => ("Keys and mouse", 900.0),
    };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16.0);
    let mut modal =
        egui::Modal::new(egui::Id::unique(name)).frame(frame).backdrop_color(egui::Color32::from_black_alpha(70));
    // These grow and shrink as one types, so they hang from the top and do not jump about.
    if matches!(prompt, Prompt::Palette(_) | Prompt::Path(_) | Prompt::New(_) | Prompt::MyMaps(_) | Prompt::Resize(_)) {
        modal =
            modal.area(egui::Modal::default_area(egui::Id::unique(name)).anchor(egui::Align2::CENTER_TOP, [0.0, 90.0]));
    }
    // Beside the map, which shows what it would do.
    if matches!(prompt, Prompt::MakeSymmetric(_) | Prompt::Heightmap(_)) {
        let area = egui::Modal::default_area(egui::Id::unique(name)).anchor(egui::Align2::LEFT_TOP, [0.0, 60.0]);
        modal = modal.area(area).backdrop_color(egui::Color32::TRANSPARENT);
    }
    let closes_easily = matches!(prompt, Prompt::Palette(_) | Prompt::Shortcuts);
    let response = modal.show(context, |ui| {
        ui.set_width(width);
        let is_mended = matches!(prompt, Prompt::Errors(_)) && is_free_of_errors(editor);
        ui.heading(if is_mended { "Ready to save" } else { name });
        ui.add_space(6.0);
        match prompt {
            Prompt::Question(asked) => question::show(ui, editor, asked),
            Prompt::Errors(saving) => errors(ui, editor, saving),
            Prompt::Path(form) => path::show(ui, editor, form),
            Prompt::New(form) => size::new_map(ui, editor, form),
            Prompt::MyMaps(form) => my_maps::show(ui, editor, form),
            Prompt::Resize(form) => size::resize(ui, editor, form),
            Prompt::Accept { finding, why } => accept(ui, editor, finding, why),
            Prompt::MakeSymmetric(form) => symmetric::show(ui, editor, form),
            Prompt::Heightmap(form) => heightmap::show(ui, editor, form),
            Prompt::Tile(hexagram, entry) => tile::show(ui, editor, *hexagram, entry),
            Prompt::PresetName(preset) => {
                let is_taken = editor.own.presets.iter().any(|own| own.name == preset.name);
                let answer = ask_name(ui, "Preset", &mut preset.name, is_taken);
                editor.act_if(answer == Some(true), FileAction::SavePreset(preset.clone()));
                answer.is_some()
            }
            Prompt::StampName(stamp) => {
                let is_taken = editor.own.stamps.iter().any(|own| own.name == stamp.name);
                let answer = ask_name(ui, "Stamp", &mut stamp.name, is_taken);
                editor.act_if(answer == Some(true), FileAction::SaveStamp(stamp.clone()));
                answer.is_some()
            }
            Prompt::Palette(form) => palette::show(ui, editor, form),
            Prompt::Shortcuts => shortcuts::show(ui),
        }
    });
    let is_dismissed = response.should_close() && (closes_easily || !response.backdrop_response.clicked());
    let is_done = response.inner || is_dismissed;
    if is_done {
        context.request_repaint();
    }
    is_done
}

/// A row of a confirming button and Cancel. Enter confirms, if that is possible. Gives the answer, once there is one.
fn confirm(ui: &mut Ui, verb: &str, is_possible: bool) -> Option<bool> {
    let is_entered = is_possible && ui.input(|input| input.key_pressed(Key::Enter));
    buttons(ui, egui::Button::new(verb).selected(true), is_possible).or(is_entered.then_some(true))
}

fn buttons(ui: &mut Ui, confirming: egui::Button, is_possible: bool) -> Option<bool> {
    ui.add_space(8.0);
    let buttons = ui.horizontal(|ui| {
        let confirmed = ui.add_enabled(is_possible, confirming).clicked();
        let cancelled = ui.button("Cancel").clicked();
        (confirmed || cancelled).then_some(confirmed)
    });
    buttons.inner
}

/// Takes the keyboard unless something else in the prompt has it.
fn focus_if_free(input: &egui::Response) {
    if input.ctx.memory(|memory| memory.focused().is_none()) && !input.lost_focus() {
        input.request_focus();
    }
}

fn is_free_of_errors(editor: &EditorContext) -> bool {
    editor.open_map.checked().is_some_and(|checked| checked.errors().next().is_none())
}

/// These return whether the prompt is done with.
fn errors(ui: &mut Ui, editor: &mut EditorContext, saving: &Saving) -> bool {
    let is_mended = is_free_of_errors(editor);
    ui.label(if is_mended { "All are mended." } else { "As it is, it will not play as it was drawn." });
    let went = ui.allocate_ui(egui::vec2(ui.available_width(), 260.0), |ui| panels::list_errors(ui, editor)).inner;
    // Enter is pressed from habit, and must not wave errors through.
    let answer =
        if is_mended { confirm(ui, "Save", true) } else { buttons(ui, egui::Button::new("Save anyway"), true) };
    if answer == Some(true) {
        editor.act(FileAction::Save(Saving { despite_errors: true, ..saving.clone() }));
    }
    went || answer.is_some()
}

fn accept(ui: &mut Ui, editor: &mut EditorContext, finding: &Finding, why: &mut String) -> bool {
    ui.label(&finding.message);
    let outcome =
        if finding.is_error() { "stops no save, and is never fixed" } else { "is listed apart, and never fixed" };
    ui.weak(format!("The map will say that this is meant. It then {outcome}."));
    let input = egui::TextEdit::singleline(why).desired_width(f32::INFINITY);
    focus_if_free(&ui.horizontal(|ui| widgets::labelled(ui, "Why", "For whoever reads the map next", input)).inner);
    let answer = confirm(ui, "Accept it", true);
    if answer == Some(true) {
        let entry = Acceptance::added(finding.rule, finding.cell.unwrap_or_default(), why.trim());
        editor.act(Edit::new(format!("Accept {}", finding.rule), [entry]));
    }
    answer.is_some()
}

/// For a preset or a stamp. Gives the answer, once there is one.
fn ask_name(ui: &mut Ui, noun: &str, name: &mut String, is_taken: bool) -> Option<bool> {
    let input = egui::TextEdit::singleline(name);
    focus_if_free(
        &ui.horizontal(|ui| widgets::labelled(ui, &format!("{noun} name"), "What the toolbox calls it", input)).inner,
    );
    confirm(
        ui,
        &format!("{} {}", if is_taken { "Replace" } else { "Save" }, noun.to_lowercase()),
        !name.trim().is_empty(),
    )
}
