//! The text box of a JSON window.

use std::collections::HashMap;

use egui::text::LayoutJob;
use egui::{Align2, RichText, TextBuffer, Ui, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};
use hillwright_engine::map::text::SyntaxError;

use crate::editor::support::theme::{Colours, size};
use crate::editor::support::widgets;

/// In bytes. Every keystroke lays out all that the box holds, so a longer text is shown a page at a time.
const PAGE: usize = 4 << 10;
/// A text that is not much longer than a page is better kept whole.
const LONGEST_PAGE: usize = 4 * PAGE;

/// Where the pages of a text begin, and where the last one ends.
fn page_breaks(text: &str) -> Vec<usize> {
    if text.len() < LONGEST_PAGE / 2 {
        return vec![0, text.len()];
    }
    let next = |&start: &usize| {
        let rest = &text[start..];
        let page = &rest[..rest.floor_char_boundary(PAGE)];
        let end =
            page.rfind('\n').or(page.rfind(',')).filter(|_| rest.len() > PAGE).map_or(page.len(), |last| last + 1);
        (!rest.is_empty()).then_some(start + end)
    };
    std::iter::successors(Some(0), next).collect()
}

#[derive(Default)]
pub struct JsonText {
    page: usize,
    /// They stay with their words while a page is typed in.
    breaks: Vec<usize>,
    /// What they are of.
    text: String,
    /// How often they have been set anew. A box's own undo must not bring back words that are now on another page.
    cuts: u32,
}

impl JsonText {
    /// Returns whether the text was changed.
    pub fn show(&mut self, ui: &mut Ui, text: &mut String, fault: Option<&SyntaxError>) -> bool {
        if self.breaks.is_empty() || self.text != *text {
            self.cut(text);
        }
        let faulty_page = fault.map(|fault| self.page_of(fault));
        if self.breaks.len() > 2 {
            self.pager(ui, self.breaks.len() - 1, faulty_page);
        }
        let faulty_line = fault.filter(|_| faulty_page == Some(self.page)).map(|fault| fault.line);
        let range = self.breaks[self.page]..self.breaks[self.page + 1];
        let first_line = 1 + text[..range.start].matches('\n').count();
        let mut shown = text[range.clone()].to_owned();
        let room = ui.available_size();
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).id_salt(self.page);
        let id = self.id(ui);
        if !scroll.show(ui, |ui| text_box(ui, id, &mut shown, room, first_line, faulty_line)).inner {
            return false;
        }
        text.replace_range(range.clone(), &shown);
        self.text.clone_from(text);
        self.breaks[self.page + 1..].iter_mut().for_each(|later| *later = *later + shown.len() - range.len());
        if shown.len() > LONGEST_PAGE {
            self.cut(text);
            // Or the next keys would go to the map.
            let id = self.id(ui);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        true
    }

    fn id(&self, ui: &Ui) -> egui::Id {
        ui.make_persistent_id((self.cuts, self.page))
    }

    fn cut(&mut self, text: &str) {
        let before = std::mem::replace(&mut self.breaks, page_breaks(text));
        self.cuts += u32::from(before.len().max(self.breaks.len()) > 2);
        self.page = self.page.min(self.breaks.len() - 2);
        text.clone_into(&mut self.text);
    }

    fn page_of(&self, fault: &SyntaxError) -> usize {
        let line_start: usize = self.text.split_inclusive('\n').take(fault.line - 1).map(str::len).sum();
        let in_line: usize = self.text[line_start..].chars().take(fault.column - 1).map(char::len_utf8).sum();
        self.breaks[1..self.breaks.len() - 1].partition_point(|&start| start <= line_start + in_line)
    }

    fn pager(&mut self, ui: &mut Ui, pages: usize, faulty_page: Option<usize>) {
        ui.horizontal_wrapped(|ui| {
            let mut number = self.page + 1;
            let field = egui::DragValue::new(&mut number).range(1..=pages).suffix(format!(" of {pages}"));
            widgets::labelled(ui, "Page", "A long text is typed in a page at a time, and applied as a whole", field);
            for (label, wanted) in
                [("First", 1), ("Back", number.max(2) - 1), ("Next", pages.min(number + 1)), ("Last", pages)]
            {
                if ui.add_enabled(wanted != self.page + 1, egui::Button::new(label)).clicked() {
                    number = wanted;
                }
            }
            self.page = number - 1;
            if ui.button("Copy all").clicked() {
                ui.copy_text(self.text.clone());
            }
            if let Some(page) = faulty_page.filter(|&page| page != self.page)
                && ui.button(RichText::new("To the error").color(ui.visuals().error_fg_color)).clicked()
            {
                self.page = page;
            }
        });
    }
}

fn coloured(ui: &Ui, text: &str, width: f32) -> LayoutJob {
    let mut job = highlight(ui.ctx(), ui.style(), &CodeTheme::from_style(ui.style()), text, "json");
    job.wrap.max_width = width;
    let mut legible = HashMap::new();
    for section in &mut job.sections {
        let own = section.format.color;
        section.format.color = *legible.entry(own).or_insert_with(|| Colours::of(ui.visuals()).legible(own));
    }
    job
}

fn text_box(
    ui: &mut Ui,
    id: egui::Id,
    text: &mut String,
    room: egui::Vec2,
    first_line: usize,
    faulty_line: Option<usize>,
) -> bool {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let job = coloured(ui, text.as_str(), width);
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let margin = egui::Margin { left: if first_line > 1 { 48 } else { 34 }, ..egui::Margin::same(4) };
    let editor = egui::TextEdit::multiline(text).id(id).code_editor().margin(margin).desired_width(f32::INFINITY);
    let output = editor.min_size(room - vec2(0.0, 4.0)).layouter(&mut layouter).show(ui);
    let mut line = first_line;
    let mut begins_line = true;
    for row in &output.galley.rows {
        let rect = row.rect().translate(output.galley_pos.to_vec2());
        if Some(line) == faulty_line {
            let whole_line = rect.with_min_x(ui.max_rect().left()).with_max_x(ui.max_rect().right());
            ui.painter().rect_filled(whole_line, 0.0, ui.visuals().error_fg_color.gamma_multiply(0.16));
        }
        if begins_line && ui.is_rect_visible(rect) {
            let font = egui::FontId::monospace(size::SMALL_TEXT);
            ui.painter().text(
                rect.left_top() - vec2(8.0, 0.0),
                Align2::RIGHT_TOP,
                line,
                font,
                ui.visuals().weak_text_color(),
            );
        }
        begins_line = row.ends_with_newline;
        line += usize::from(begins_line);
    }
    output.response.response.accessible_name("JSON text").changed()
}
