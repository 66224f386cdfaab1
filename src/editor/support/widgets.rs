//! Small controls that several panels share.

use egui::{Button, Response, RichText, Ui, WidgetText};
use hillwright_engine::checks::Severity;

use crate::editor::support::icons;
use crate::editor::support::theme::size;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak());
}

/// A button that shows only an icon, and still has a name for tooltips and screen readers.
pub fn icon_button(ui: &mut Ui, icon: impl Into<egui::RichText>, name: &str) -> Response {
    ui.add(Button::new(icon.into()).frame_when_inactive(false)).accessible_name(name).on_hover_text(name)
}

/// An input with its label before it.
pub fn labelled(ui: &mut Ui, label: &str, help: &str, input: impl egui::Widget) -> Response {
    let label = ui.label(label).on_hover_text(help);
    ui.add(input).labelled_by(label.id).on_hover_text(help)
}

/// A drop-down list with its label before it.
pub fn choice(ui: &mut Ui, label: &str, help: &str, current: impl Into<WidgetText>, entries: impl FnOnce(&mut Ui)) {
    let list = |ui: &mut Ui| {
        egui::ComboBox::from_id_salt(label).selected_text(current).height(420.0).show_ui(ui, entries).response
    };
    let (name, list) = if ui.layout().prefer_right_to_left() {
        let list = list(ui);
        (ui.label(label), list)
    } else {
        (ui.label(label), list(ui))
    };
    list.labelled_by(name.on_hover_text(help).id).on_hover_text(help);
}

/// A drop-down list that stays open for several clicks, with a field to search it. `entries` is told which names match.
pub fn searchable(
    ui: &mut Ui,
    name: &str,
    current: &str,
    entries: impl FnOnce(&mut Ui, &dyn Fn(&str) -> bool),
) -> Response {
    let list = egui::ComboBox::from_id_salt(name).selected_text(format!("{current:.22}")).height(440.0);
    let id = ui.scope_id().with((name, "search"));
    let shown = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        let kept: Option<String> = ui.data(|data| data.get_temp(id));
        let is_new = kept.is_none() || ui.is_sizing_pass();
        let mut search = kept.unwrap_or_default();
        let input = ui.add(egui::TextEdit::singleline(&mut search).hint_text("Search").desired_width(180.0));
        if is_new || ui.memory(|memory| memory.focused().is_none()) {
            input.request_focus();
        }
        input.accessible_name(format!("Search: {name}"));
        entries(ui, &|entry| matches(&search, entry));
        ui.data_mut(|data| data.insert_temp(id, search));
    });
    if shown.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    shown.response.accessible_name(name)
}

/// Whether a text has every word of a search, in any case.
pub fn matches(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}

/// Takes up all the room that is left, and gives a child in it that can neither stretch nor shrink its panel.
pub fn rest_of(ui: &mut Ui) -> Ui {
    let room = ui.available_rect_before_wrap();
    let mut child = ui.new_child(egui::UiBuilder::new().max_rect(room));
    child.shrink_clip_rect(room.expand(2.0));
    ui.advance_cursor_after_rect(room);
    child
}

pub fn severity(ui: &Ui, severity: Severity) -> RichText {
    match severity {
        Severity::Error => RichText::new(icons::ERROR).color(ui.visuals().error_fg_color),
        Severity::Warning => RichText::new(icons::WARNING).color(ui.visuals().warn_fg_color),
        Severity::Advice => RichText::new(icons::ADVICE).color(ui.visuals().hyperlink_color),
    }
}

pub fn swatch(ui: &mut Ui, colour: egui::Color32) -> egui::Rect {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(12.0, 12.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, colour);
    rect
}

/// A plot that only shows: it neither pans nor zooms.
pub fn still_plot(name: &str) -> egui_plot::Plot<'_> {
    let along = egui_plot::AxisHints::new_x().formatter(|mark, range| axis_label(mark, range, ""));
    let upright = egui_plot::AxisHints::new_y()
        .formatter(|mark, _| egui::emath::format_with_decimals_in_range(mark.value, 0..=3));
    // The base step is 8 points, and a number is left out unless it has twice that.
    let steps =
        |grid: egui_plot::GridInput| [1.0, 10.0, 100.0].map(|times| times * round_step(2.1 * grid.base_step_size));
    // The plots are small, and would get no numbers at the usual spacing.
    egui_plot::Plot::new(name)
        .custom_x_axes(vec![along.label_spacing(24.0..=30.0)])
        .custom_y_axes(vec![upright.label_spacing(9.0..=11.0)])
        .y_grid_spacer(egui_plot::uniform_grid_spacer(steps))
        .grid_color(egui::Color32::from_rgba_unmultiplied(128, 128, 128, 110))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(22.0)
}

/// The next 1, 2 or 5 times a power of ten. With powers of ten alone, a low plot may have no number but 0.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least).unwrap_or(10.0)
}

/// Nothing at the right-hand end, where half of it would be cut off.
pub fn axis_label(mark: egui_plot::GridMark, range: &std::ops::RangeInclusive<f64>, unit: &str) -> String {
    let has_room = range.end() - mark.value > 0.04 * (range.end() - range.start());
    if has_room {
        format!("{}{unit}", egui::emath::format_with_decimals_in_range(mark.value, 0..=2))
    } else {
        String::new()
    }
}

/// One of a row of tabs, at least `width` wide. The open one is underlined.
pub fn tab(ui: &mut Ui, name: &str, is_open: bool, width: f32) -> Response {
    marked_tab(ui, RichText::default(), name, is_open, width)
}

pub fn marked_tab(ui: &mut Ui, mark: RichText, name: &str, is_open: bool, width: f32) -> Response {
    let text = if is_open { RichText::new(name).strong() } else { RichText::new(name).weak() };
    let gap = if mark.is_empty() { "" } else { " " };
    let button =
        Button::new((egui::Atom::grow(), mark, gap, text, egui::Atom::grow())).gap(0.0).frame_when_inactive(false);
    let response = ui.add(button.min_size(egui::vec2(width, size::ROW_HEIGHT + 2.0)));
    let stroke = if is_open {
        egui::Stroke::new(2.0, ui.visuals().hyperlink_color)
    } else {
        ui.visuals().widgets.noninteractive.bg_stroke
    };
    ui.painter().hline(response.rect.x_range(), response.rect.bottom(), stroke);
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_open, format!("{name} tab")));
    response
}

/// Rows of so many equal columns. `add` is told their width.
pub fn in_columns<T>(
    ui: &mut Ui,
    columns: usize,
    items: impl IntoIterator<Item = T>,
    mut add: impl FnMut(&mut Ui, T, f32),
) {
    let width = ((ui.available_width() + size::GAP) / columns as f32 - size::GAP).floor();
    let mut items = items.into_iter().peekable();
    ui.spacing_mut().item_spacing = egui::Vec2::splat(size::GAP);
    while items.peek().is_some() {
        ui.horizontal(|ui| items.by_ref().take(columns).for_each(|item| add(ui, item, width)));
    }
}

pub fn search(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    ui.add(egui::TextEdit::singleline(text).hint_text("Search").desired_width(f32::INFINITY)).accessible_name(name)
}

/// Gives screen readers the words of something that is only painted.
pub fn announce(ui: &Ui, rect: egui::Rect, words: &str) {
    ui.interact(rect, ui.scope_id().with(words), egui::Sense::hover()).accessible_name(words);
}

/// With the middle button, or with Space held.
pub fn is_panning(ui: &Ui, view: &Response) -> bool {
    view.dragged_by(egui::PointerButton::Middle)
        || !ui.text_edit_focused() && ui.input(|input| input.key_down(egui::Key::Space))
}

/// The factor that the wheel or a pinch asks of a view, and where the pointer is.
pub fn wheel_zoom(ui: &Ui, view: &Response) -> Option<(f32, egui::Pos2)> {
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 380.0).exp());
    view.hover_pos().filter(|_| factor != 1.0).map(|position| (factor, position))
}
