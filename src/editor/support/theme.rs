//! Every colour, size and space of the window, for both themes. The map's own colours are the renderer's.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme, Visuals, vec2,
};
use hillwright_render::colour::{self as map_colours, Rgb};

/// In points.
pub mod size {
    pub const TOOLBOX_WIDTH: f32 = 268.0;
    pub const SIDE_WIDTH: f32 = 262.0;
    pub const BOTTOM_HEIGHT: f32 = 190.0;
    /// Of the bar of options, and of the bottom panel when it is folded.
    pub const BAR_HEIGHT: f32 = 30.0;
    /// In a window lower than this, the bottom panel starts folded.
    pub const LOW_WINDOW: f32 = 800.0;
    pub const ROW_HEIGHT: f32 = 21.0;
    /// Between chips, and between the buttons of a group.
    pub const GAP: f32 = 3.0;
    /// Between the canvas's edge and what floats on it.
    pub const INSET: f32 = 10.0;
    pub const CORNER: u8 = 4;
    pub const TEXT: f32 = 12.5;
    pub const SMALL_TEXT: f32 = 11.0;
    pub const HEADING: f32 = 16.0;
}

/// The least that text may have, by WCAG's measure.
const LEAST_CONTRAST: f32 = 4.5;

/// What is selected or being drawn, on the map. It stands out from all of the map's own colours.
pub const SELECTION: Color32 = colour(map_colours::SELECTION);
/// The outline of the cells that a brush would paint.
pub const BRUSH: Color32 = colour([200, 0, 160]);

pub struct Colours {
    pub panel: Color32,
    pub window: Color32,
    pub field: Color32,
    /// Behind the map.
    pub backdrop: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub chosen: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong_text: Color32,
    pub weak_text: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub link: Color32,
}

const DARK: Colours = Colours {
    panel: colour([34, 37, 42]),
    window: colour([41, 44, 50]),
    field: colour([23, 25, 28]),
    backdrop: colour([21, 23, 26]),
    control: colour([51, 55, 62]),
    hovered: colour([62, 67, 76]),
    chosen: colour([36, 74, 132]),
    line: colour([58, 62, 70]),
    text: colour([218, 221, 226]),
    strong_text: colour([250, 251, 253]),
    weak_text: colour([186, 191, 200]),
    error: colour([255, 150, 142]),
    warning: colour([244, 190, 92]),
    link: colour([134, 188, 255]),
};

const LIGHT: Colours = Colours {
    panel: colour([245, 244, 240]),
    window: colour([252, 251, 248]),
    field: colour([255, 255, 255]),
    backdrop: colour([218, 217, 212]),
    control: colour([230, 229, 224]),
    hovered: colour([220, 219, 213]),
    chosen: colour([192, 216, 250]),
    line: colour([204, 203, 198]),
    text: colour([38, 38, 42]),
    strong_text: colour([8, 8, 12]),
    weak_text: colour([88, 88, 94]),
    error: colour([176, 24, 24]),
    warning: colour([132, 78, 0]),
    link: colour([16, 84, 180]),
};

impl Colours {
    pub fn of(visuals: &Visuals) -> &'static Self {
        if visuals.dark_mode { &DARK } else { &LIGHT }
    }

    /// Any colour, taken towards the text's own until it can be read in a field.
    pub fn legible(&self, ink: Color32) -> Color32 {
        let mut nearer = (0..10_u8).map(|tenths| ink.lerp_to_gamma(self.text, f32::from(tenths) / 10.0));
        nearer.find(|&ink| contrast(ink, self.field) >= LEAST_CONTRAST).unwrap_or(self.text)
    }

    fn apply(&self, visuals: &mut Visuals) {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.window;
        visuals.window_stroke.color = self.line;
        visuals.extreme_bg_color = self.field;
        visuals.selection.bg_fill = self.chosen;
        visuals.selection.stroke = Stroke::new(1.0, self.strong_text);
        visuals.error_fg_color = self.error;
        visuals.warn_fg_color = self.warning;
        visuals.hyperlink_color = self.link;
        visuals.weak_text_color = Some(self.weak_text);
        // A blinking cursor would keep the window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = self.text;
        widgets.noninteractive.bg_stroke.color = self.line;
        for (state, fill, ink) in [
            (&mut widgets.inactive, self.control, self.text),
            (&mut widgets.hovered, self.hovered, self.strong_text),
            (&mut widgets.active, self.hovered, self.strong_text),
            (&mut widgets.open, self.control, self.text),
        ] {
            state.weak_bg_fill = fill;
            state.bg_fill = self.hovered;
            state.fg_stroke.color = ink;
            state.corner_radius = CornerRadius::same(size::CORNER);
        }
    }
}

pub const fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn rgb(colour: Color32) -> Rgb {
    [colour.r(), colour.g(), colour.b()]
}

fn contrast(one: Color32, other: Color32) -> f32 {
    map_colours::contrast(rgb(one), rgb(other))
}

/// Dark or light, whichever shows on a fill.
pub fn ink_on(fill: Color32) -> Color32 {
    colour(map_colours::ink_on(rgb(fill)))
}

pub fn small_font() -> FontId {
    FontId::proportional(size::SMALL_TEXT)
}

pub fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let files: [(&str, &[u8]); 3] = [
        ("text", hillwright_render::labels::FONT),
        ("icons", include_bytes!("../../../assets/fonts/Phosphor.ttf")),
        ("symbols", include_bytes!("../../../assets/fonts/Symbols.ttf")),
    ];
    fonts.font_data.extend(files.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))));
    fonts.families.entry(FontFamily::Proportional).or_default().splice(..0, files.map(|(name, _)| name.to_owned()));
    context.set_fonts(fonts);
    // A press on the map changes the selection, so a field being typed in must hand in its value just then.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);

    // The commands do that, so that it is in the menus.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [Theme::Dark, Theme::Light] {
        context.style_mut_of(theme, |style| {
            let sizes = [
                (TextStyle::Body, size::TEXT),
                (TextStyle::Button, size::TEXT),
                (TextStyle::Small, size::SMALL_TEXT),
                (TextStyle::Heading, size::HEADING),
            ];
            style.text_styles.extend(sizes.map(|(text_style, points)| (text_style, FontId::proportional(points))));
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(6.0, 3.0);
            style.spacing.interact_size.y = size::ROW_HEIGHT;
            // Always in sight, or nothing would say that a list goes on.
            style.spacing.scroll.dormant_handle_opacity = 0.5;
            style.interaction.selectable_labels = false;
            Colours::of(&style.visuals).apply(&mut style.visuals);
        });
    }
}

pub fn choose(context: &egui::Context, dark: bool) {
    let theme = if dark { Theme::Dark } else { Theme::Light };
    if context.options(|options| options.theme_preference != theme.into()) {
        context.set_theme(theme);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_text_can_be_read_on_what_it_is_written_on() {
        let context = egui::Context::default();
        install(&context);
        for theme in [Theme::Dark, Theme::Light] {
            let visuals = &context.style_of(theme).visuals;
            let widgets = &visuals.widgets;
            let quiet =
                [visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, widgets.inactive.weak_bg_fill];
            let lively = [widgets.hovered.weak_bg_fill, widgets.active.weak_bg_fill, visuals.selection.bg_fill];
            let plain = [
                visuals.text_color(),
                visuals.weak_text_color(),
                visuals.strong_text_color(),
                visuals.selection.stroke.color,
            ];
            let coloured = [visuals.error_fg_color, visuals.warn_fg_color, visuals.hyperlink_color];
            for (inks, fills) in [(&plain[..], &quiet[..]), (&plain, &lively), (&coloured, &quiet)] {
                for (ink, fill) in inks.iter().flat_map(|&ink| fills.iter().map(move |&fill| (ink, fill))) {
                    assert!(contrast(ink, fill) >= LEAST_CONTRAST, "{theme:?}: {ink:?} on {fill:?}");
                }
            }
            let colours = Colours::of(visuals);
            assert!(contrast(colours.legible(colours.field), colours.field) >= LEAST_CONTRAST);
        }
    }
}
