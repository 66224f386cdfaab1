//! Export to My Maps.

use std::sync::Arc;

use egui::{Button, TextEdit, Ui};
use hillwright_engine::words::counted;

use crate::editor::state::{EditorContext, FileAction, MyMapsExport};
use crate::editor::support::widgets;
use crate::game::install::Installation;

/// Returns whether the dialog is finished.
pub fn show(ui: &mut Ui, editor: &mut EditorContext, form: &mut MyMapsExport) -> bool {
    let map = editor.map();
    let input = TextEdit::singleline(&mut form.name).desired_width(f32::INFINITY);
    let input = ui.horizontal(|ui| widgets::labelled(ui, "Name in the game", "What My Maps lists it as", input)).inner;
    super::focus_if_free(&input);
    let is_same_map = form.source.replace(map.clone()).is_some_and(|source| Arc::ptr_eq(&source, map));
    form.installation.take_if(|_| input.changed() || !is_same_map);
    let prepared = form.installation.get_or_insert_with(|| {
        let home = editor.open_map.home.as_deref();
        let installation = Installation::prepare(map, home, form.name.trim(), form.directory.as_deref());
        installation.map(Arc::new).map_err(|error| error.to_string())
    });
    let installation = match prepared {
        Ok(installation) if installation.violations.is_empty() => installation,
        Ok(installation) => return show_refusal(ui, "The game would omit this map:", &installation.violations),
        Err(cause) => return show_refusal(ui, "The map cannot be exported:", std::slice::from_ref(cause)),
    };

    ui.weak(installation.path.to_string_lossy());
    let error_count = editor.open_map.checked().map(|checked| checked.errors().count());
    let is_replacing = installation.path.exists();
    let mut warn = |warning: String| ui.colored_label(ui.visuals().warn_fg_color, warning);
    if is_replacing {
        warn("My Maps has a map of this name, which will be replaced.".into());
    }
    let verb = if is_replacing { "Replace" } else { "Export" };
    // Enter is pressed from habit, so it confirms neither errors nor a replacement.
    let answer = match error_count {
        Some(0) if !is_replacing => super::confirm(ui, verb, true),
        Some(0) => super::buttons(ui, Button::new(verb), true),
        Some(count) => {
            warn(format!("The map has {}, and will not play as it was drawn.", counted(count, "error")));
            super::buttons(ui, Button::new(format!("{verb} anyway")), true)
        }
        None => {
            warn("The map has not been checked yet.".into());
            super::buttons(ui, Button::new(format!("{verb} anyway")), true)
        }
    };
    editor.act_if(answer == Some(true), FileAction::Install(installation.clone()));
    answer.is_some()
}

fn show_refusal(ui: &mut Ui, heading: &str, causes: &[String]) -> bool {
    ui.colored_label(ui.visuals().error_fg_color, heading);
    for cause in causes {
        ui.label(format!("• {cause}"));
    }
    super::confirm(ui, "Export", false).is_some()
}
