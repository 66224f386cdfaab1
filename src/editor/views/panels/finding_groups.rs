//! Findings grouped by their rule, with the controls that filter them.

use std::collections::BTreeMap;

use egui::{Align, Button, Layout, RichText, Ui, UiBuilder, vec2};
use hillwright_engine::checks::{Finding, Severity};
use hillwright_engine::words;
use hillwright_engine::words::counted;

use crate::editor::state::{Command, EditorContext, FindingFilter, controls};
use crate::editor::support::{icons, widgets};
use crate::editor::views::panels::findings;
use crate::editor::views::panels::findings::{FindingList, Manner};
use crate::editor::views::theme::size;

/// A longer group starts folded, unless it is the only one or is of errors.
const MOST_UNFOLDED: usize = 6;

#[derive(Default)]
pub struct FindingGroups {
    /// The groups that have been folded or unfolded by hand, with whether they are open.
    opened: BTreeMap<(Severity, &'static str), bool>,
    /// The finding that the list was last scrolled to.
    followed: Option<Finding>,
}

enum Row<'a> {
    /// With its first finding, how many it has, and whether it is open.
    Group(&'a Finding, usize, bool),
    /// By its place in the list, and its index.
    Finding(usize, usize),
    Accepted(usize),
}

impl FindingGroups {
    /// `filter` is the list's own. It is handed back as the controls have changed it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext,
        list: FindingList,
        filter: &mut FindingFilter,
        severities: &[Severity],
    ) {
        let panel = egui::Panel::right("filters").resizable(false).exact_size(132.0).show_separator_line(false);
        panel
            .frame(egui::Frame::NONE.inner_margin(egui::Margin { left: 8, ..Default::default() }))
            .show(ui, |ui| controls(ui, editor, filter, severities));
        let current = filter.current.as_ref().map(|(_, finding)| finding.clone());
        let is_news = std::mem::replace(&mut self.followed, current.clone()) != current;
        self.opened.extend(current.iter().filter(|_| is_news).map(|finding| ((finding.severity, finding.rule), true)));
        let rows = self.rows(list, filter);
        if rows.is_empty() {
            ui.weak("The filters let none through.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, row) in rows.into_iter().enumerate() {
                let height = if matches!(row, Row::Group(..)) { size::ROW_HEIGHT } else { findings::ROW_HEIGHT };
                let (_, rect) = ui.allocate_space(vec2(ui.available_width() - 8.0, height));
                if matches!(row, Row::Finding(_, index) if current.as_ref() == Some(&list.findings[index])) {
                    ui.painter().rect_filled(rect, size::CORNER, ui.visuals().widgets.inactive.weak_bg_fill);
                    if is_news {
                        ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
                    }
                }
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let ui = &mut ui.new_child(
                    UiBuilder::new().id_salt(number).max_rect(rect).layout(Layout::right_to_left(Align::Center)),
                );
                match row {
                    Row::Group(first, count, is_open) => self.heading(ui, first, count, is_open),
                    Row::Finding(place, index) if list.row(ui, editor, index, Manner::Panel) => {
                        filter.current = Some((place, list.findings[index].clone()))
                    }
                    Row::Finding(..) => {}
                    Row::Accepted(index) => list.accepted_row(ui, editor, index),
                }
            }
        });
    }

    fn rows<'a>(&self, list: FindingList<'a>, filter: &FindingFilter) -> Vec<Row<'a>> {
        let order: Vec<(usize, usize)> = filter.order(list.findings).into_iter().enumerate().collect();
        let group_of = |&(_, index): &(usize, usize)| (list.findings[index].severity, list.findings[index].rule);
        let mut rows = Vec::new();
        for group in order.chunk_by(|one, next| group_of(one) == group_of(next)) {
            let first = &list.findings[group[0].1];
            let starts_open = group.len() <= MOST_UNFOLDED || group.len() == order.len() || first.is_error();
            let is_open = self.opened.get(&group_of(&group[0])).copied().unwrap_or(starts_open);
            rows.push(Row::Group(first, group.len(), is_open));
            rows.extend(group.iter().filter(|_| is_open).map(|&(place, index)| Row::Finding(place, index)));
        }
        rows.extend(
            (0..list.accepted.len()).filter(|&index| filter.passes(&list.accepted[index].0)).map(Row::Accepted),
        );
        rows
    }

    fn heading(&mut self, ui: &mut Ui, first: &Finding, count: usize, is_open: bool) {
        let words = (
            if is_open { "▾" } else { "▸" },
            widgets::severity(ui, first.severity),
            RichText::new(first.rule).strong(),
            RichText::new(count.to_string()).weak(),
        );
        let button = Button::new(words).right_text("").frame_when_inactive(false).min_size(ui.available_size());
        let button = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button)).inner;
        if button
            .accessible_name(format!("{} of {}", counted(count, &first.severity.to_string()), first.rule))
            .clicked()
        {
            self.opened.insert((first.severity, first.rule), !is_open);
        }
    }
}

fn controls(ui: &mut Ui, editor: &mut EditorContext, filter: &mut FindingFilter, severities: &[Severity]) {
    widgets::search(ui, &mut filter.search, "Search the findings")
        .on_hover_text("By rule, or by any word of the message");
    for &severity in severities {
        let mut is_shown = !filter.hidden.contains(&severity);
        if ui.checkbox(&mut is_shown, words::plain(&format!("{severity}s"))).changed()
            && !filter.hidden.remove(&severity)
        {
            filter.hidden.insert(severity);
        }
    }
    ui.horizontal(|ui| {
        for (command, icon) in [(Command::PreviousLooseEnd, icons::UP), (Command::NextLooseEnd, icons::DOWN)] {
            editor
                .control(ui, command, Button::new(icon))
                .accessible_name(command.label())
                .on_hover_text(controls::tooltip(ui, command));
        }
        if !severities.is_empty() {
            editor.button(ui, Command::FixAll);
        }
    });
}
