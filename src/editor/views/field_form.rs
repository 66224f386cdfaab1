//! Inputs for the typed fields of one object of the map, or of several at once.

use std::ops::RangeInclusive;

use egui::{DragValue, Key, Response, Ui};
use hillwright_engine::grid::{Coordinates, MapGrid, Motion, Point};
use hillwright_engine::map::catalog::Catalog;
use hillwright_engine::map::fields::{Field, FieldType, Unit, Words};
use hillwright_engine::map::text::{Change, Edit, Json, JsonPath, Node, number};
use hillwright_engine::map::{Element, Map, fields};
use hillwright_engine::shaping;
use serde_json::Value;

use crate::editor::state::{EditorContext, HeldDraft};
use crate::editor::support::{icons, widgets};

/// An object whose fields are shown.
#[derive(Clone)]
pub struct Subject<'a> {
    pub path: JsonPath,
    /// `None` while the file does not have it.
    node: Option<&'a Node>,
    element: Option<&'a Element>,
}

impl<'a> Subject<'a> {
    pub fn at(map: &'a Map, path: JsonPath) -> Self {
        Self { node: map.source.root().find(&path), path, element: None }
    }

    pub fn of(map: &'a Map, element: &'a Element) -> Self {
        Self { element: Some(element), ..Self::at(map, element.path.clone()) }
    }

    fn get(&self, field: Field) -> Option<&'a Node> {
        self.node?.get(field.key).filter(|value| !matches!(value.json, Json::Null))
    }

    fn text(&self, field: Field) -> &'a str {
        self.get(field).and_then(Node::text).unwrap_or_default()
    }

    /// What the game goes by, whether or not the field is there.
    fn number(&self, field: Field, map: &Map) -> f64 {
        self.get(field).and_then(Node::number).filter(|value| value.is_finite()).unwrap_or_else(|| match self.element {
            Some(element) => element.assumed(field, map),
            None if field == fields::LEVEL_HEIGHT => map.level_height,
            None => field.default(),
        })
    }

    fn is_on(&self, field: Field) -> bool {
        self.node.map_or(field.field_type == FieldType::SwitchOnByDefault, |node| field.is_on(node))
    }
}

/// One field of all the subjects. It shows the first one's value, and sets it for all.
struct Row<'a, 'e> {
    editor: &'a mut EditorContext<'e>,
    subjects: &'a [Subject<'e>],
    field: Field,
}

const A_NUMBER: &str = "a number";
/// What a row shows for subjects that differ.
const MIXED: &str = "mixed";

impl<'e> Row<'_, 'e> {
    fn first(&self) -> &Subject<'e> {
        &self.subjects[0]
    }

    fn path(&self) -> JsonPath {
        self.first().path.key(self.field)
    }

    fn is_mixed<T: PartialEq>(&self, value: impl Fn(&Subject) -> T) -> bool {
        self.subjects.iter().any(|subject| value(subject) != value(self.first()))
    }

    fn edit(&self, verb: &str, change: impl Fn(&Subject) -> Change) -> Edit {
        let elements: Vec<&Element> = self.subjects.iter().filter_map(|subject| subject.element).collect();
        let action = format!("{verb} {} of", self.field.label.to_lowercase());
        let name = if elements.is_empty() { format!("{action} the map") } else { shaping::title(&action, &elements) };
        Edit::new(name, self.subjects.iter().map(change))
    }

    fn setting(&self, value: impl Into<Value>) -> Edit {
        let value = value.into();
        self.edit("Set", |subject| Change::Set(subject.path.key(self.field), value.clone()))
    }

    /// Null takes the field out.
    fn set(&mut self, value: impl Into<Value>) {
        let edit = match value.into() {
            Value::Null => self.edit("Unset", |subject| Change::Remove(subject.path.key(self.field))),
            value => self.setting(value),
        };
        self.editor.act(self.editor.with_twins(|| edit));
    }

    /// A new position or rotation takes entrances, points and cells along.
    fn setting_number(&self, old: f64, new: f64) -> Edit {
        let map = self.editor.map();
        let shift = |axis: Point| Motion::Shift(axis * ((new - old) * map.grid.position_unit()));
        let is_sound = self
            .first()
            .get(self.field)
            .is_none_or(|node| node.number().is_some_and(|old| old.abs() <= fields::LARGEST_NUMBER));
        let element = self.first().element.filter(|_| is_sound && self.subjects.len() == 1);
        let motion = element.and_then(|element| match self.field {
            fields::X => Some(shift(Point::X)),
            fields::Z => Some(shift(Point::Y)),
            fields::ROTATION => Some(Motion::Turn { degrees: new - old, pivot: element.centre }),
            _ => None,
        });
        element.zip(motion).map_or_else(
            || self.setting(number(new)),
            |(element, motion)| shaping::transform_exactly(map, &[element], motion),
        )
    }

    fn switch(&mut self, ui: &mut Ui) -> Response {
        let field = self.field;
        let mut is_on = self.first().is_on(field);
        let input = ui
            .add(egui::Checkbox::without_text(&mut is_on).indeterminate(self.is_mixed(|subject| subject.is_on(field))));
        if input.changed() {
            let edit = self.edit("Set", |subject| {
                let path = subject.path.key(field);
                // An object in its place has settings of its own, which must stay.
                Change::Set(
                    if subject.get(field).is_some_and(Node::is_object) { path.key(fields::ENABLED) } else { path },
                    is_on.into(),
                )
            });
            self.editor.act(self.editor.with_twins(|| edit));
        }
        input
    }

    /// The first choice is what an absent word stands for. An empty one takes the field out.
    fn choice(&mut self, ui: &mut Ui, choices: &[&'e str]) -> Response {
        let field = self.field;
        let default = if field == fields::TARGET { self.editor.map().target.name() } else { choices[0] };
        let present = match self.first().get(field) {
            _ if self.is_mixed(|subject| subject.text(field).to_owned()) => MIXED,
            Some(node) if node.number().is_some() => A_NUMBER,
            _ => Some(self.first().text(field)).filter(|text| !text.is_empty()).unwrap_or(default),
        };
        let shown = |word: &'e str| match word {
            "" if field == fields::NATION => "its owner's",
            "" => "none",
            _ => word,
        };
        let list =
            egui::ComboBox::from_id_salt(field.key).selected_text(shown(present)).height(420.0).show_ui(ui, |ui| {
                for &word in choices {
                    if ui.selectable_label(word == present, shown(word)).clicked() {
                        self.set(Some(word).filter(|word| !word.is_empty()));
                    }
                }
                if let FieldType::NumberOr(_, usual) = field.field_type
                    && ui.selectable_label(present == A_NUMBER, A_NUMBER).clicked()
                    && present != A_NUMBER
                {
                    self.set(usual);
                }
            });
        list.response
    }

    fn word_list(&mut self, ui: &mut Ui, words: Words, usual: &[&'static str]) -> Response {
        const MAX_CHECKBOX_ROWS: usize = 9;
        let chosen: Vec<&str> = self
            .first()
            .get(self.field)
            .map_or(usual.to_vec(), |list| list.items().iter().filter_map(Node::text).collect());
        let offered = words.list_offered(&self.editor.map().catalog);
        let others = chosen.iter().copied().filter(|word| !offered.contains(word));
        let all: Vec<&str> = offered.iter().copied().chain(others).collect();
        let column_count = all.len().div_ceil(MAX_CHECKBOX_ROWS);
        let boxes = egui::Grid::new(self.field.key).show(ui, |ui| {
            for (index, &word) in all.iter().enumerate() {
                if index > 0 && index % column_count == 0 {
                    ui.end_row();
                }
                if ui.checkbox(&mut chosen.contains(&word), word).changed() {
                    self.set(
                        all.iter()
                            .copied()
                            .filter(|&other| chosen.contains(&other) != (other == word))
                            .collect::<Value>(),
                    );
                }
            }
        });
        boxes.response
    }
}

/// What is being dragged or typed in a form, and is not in the map yet.
#[derive(Default)]
pub struct FieldForm {
    /// The number being dragged, which is shown as a draft until it is let go.
    dragged: Option<(JsonPath, f64)>,
    held_draft: HeldDraft,
    typed: Option<(JsonPath, String)>,
}

impl FieldForm {
    /// Once in each frame, after the fields have been shown.
    pub fn finish(&mut self, ui: &Ui, editor: &mut EditorContext) {
        self.held_draft.follow(ui, editor, ui.dragged_id().is_some());
        self.dragged.take_if(|_| !self.held_draft.is_some());
        self.typed.take_if(|_| !ui.text_edit_focused());
    }

    /// There must be at least one subject.
    pub fn show<'e>(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext<'e>,
        subjects: &[Subject<'e>],
        fields: impl IntoIterator<Item = Field>,
    ) {
        egui::Grid::new(("fields", &subjects[0].path)).num_columns(2).spacing([8.0, 3.0]).show(ui, |ui| {
            for field in fields {
                let label =
                    ui.label(field.label).on_hover_text(format!("{}\n\"{}\" in the file", field.help, field.key));
                let row = &mut Row { editor, subjects, field };
                let contents = |ui: &mut Ui| {
                    self.input(ui, row).labelled_by(label.id).on_hover_text(field.help);
                    remarks(ui, row);
                };
                // A horizontal layout would start a tall input at the middle of its row, and overlap the rows below.
                if matches!(field.field_type, FieldType::WordList(..)) {
                    ui.vertical(contents);
                } else {
                    ui.horizontal(contents);
                }
                ui.end_row();
            }
        });
    }

    fn input(&mut self, ui: &mut Ui, row: &mut Row) -> Response {
        let (field, map) = (row.field, row.editor.map());
        match field.field_type {
            FieldType::Number(unit, _) => {
                let present = row.first().number(field, map);
                let is_mixed = row.is_mixed(|subject| subject.number(field, map));
                self.number(ui, row, row.path(), unit, (!is_mixed).then_some(present), |row, new| {
                    row.setting_number(present, new)
                })
            }
            FieldType::NumberOr(words, _) => {
                let choice = row.choice(ui, &words.list_offered(&map.catalog));
                let Some(present) = row.first().get(field).and_then(Node::number) else { return choice };
                self.number(ui, row, row.path(), Unit::Share, Some(present), |row, new| row.setting(number(new)))
            }
            FieldType::Numbers(names) => ui.horizontal(|ui| self.numbers(ui, row, names)).response,
            FieldType::Switch | FieldType::SwitchOnByDefault | FieldType::SwitchOr(_) => row.switch(ui),
            FieldType::Text => self.text(ui, row),
            FieldType::Word(words) => row.choice(ui, &words.list_offered(&map.catalog)),
            FieldType::WordList(words, usual) => row.word_list(ui, words, usual),
            FieldType::Type => {
                row.choice(ui, &row.first().element.map_or(vec![""], |element| element.kind.list_types(&map.catalog)))
            }
            FieldType::Style => row.choice(ui, &list_common_styles(row.subjects, &map.catalog)),
            FieldType::Any => ui.weak(if row.first().get(field).is_some() { "set in the JSON" } else { "not set" }),
            _ => ui.weak(row.first().get(field).map_or(0, |list| list.items().len()).to_string()),
        }
    }

    fn numbers(&mut self, ui: &mut Ui, row: &mut Row, names: &[&str]) {
        let Some(given) = row.first().get(row.field).map(Node::items) else {
            // What the game takes for them is not known, so none is written unseen.
            ui.weak("the game's own");
            if ui.button("Set").accessible_name(format!("Set {}", row.field.label.to_lowercase())).clicked() {
                row.set(vec![0.5; names.len()]);
            }
            return;
        };
        let present: Vec<f64> =
            (0..names.len()).map(|index| given.get(index).and_then(Node::number).unwrap_or(0.0)).collect();
        for (index, name) in names.iter().enumerate() {
            let setting = |row: &Row, new: f64| {
                row.setting(
                    present
                        .iter()
                        .enumerate()
                        .map(|(own, &old)| number(if own == index { new } else { old }))
                        .collect::<Value>(),
                )
            };
            ui.weak(*name);
            let input = self.number(ui, row, row.path().index(index), Unit::Plain, Some(present[index]), setting);
            input.accessible_name(format!("{}, {name}", row.field.label)).on_hover_text(*name);
        }
    }

    /// `present` is `None` if the subjects differ.
    fn number(
        &mut self,
        ui: &mut Ui,
        row: &mut Row,
        path: JsonPath,
        unit: Unit,
        present: Option<f64>,
        setting: impl Fn(&Row, f64) -> Edit,
    ) -> Response {
        let dragged = self.dragged.as_ref().filter(|(dragged, _)| *dragged == path).map(|(_, value)| *value);
        let shown = dragged.or(present);
        let before = shown.unwrap_or_else(|| row.first().number(row.field, row.editor.map()));
        let mut value = before;
        let (speed, suffix, range) = dragging(unit, row.editor.map().grid);
        if row.first().get(row.field).is_none() && dragged.is_none() {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().weak_text_color();
        }
        let rounded = |value: f64| if unit.is_whole() { value.round() } else { (value * 1000.0).round() / 1000.0 };
        let was_typed = std::cell::Cell::new(false);
        let input = DragValue::new(&mut value)
            .speed(speed)
            .suffix(match shown {
                None => "",
                Some(1.0) => suffix.trim_end_matches('s'),
                Some(_) => suffix,
            })
            .range(range)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .max_decimals(if unit.is_whole() { 0 } else { 3 })
            .custom_formatter(
                |value, _| if shown.is_some() { number(rounded(value)).to_string() } else { MIXED.into() },
            )
            .custom_parser(|text| text.trim().parse().ok().inspect(|_| was_typed.set(true)));
        let input = ui.add(input);
        let value = rounded(value);
        // For subjects that differ, the first one's own value is a change too.
        let is_new = if present.is_some() {
            input.changed() && value != rounded(before)
        } else {
            input.changed() || was_typed.get() && input.lost_focus()
        };
        if input.dragged() && dragged != Some(value) {
            let edit = setting(row, value);
            let draft = row.editor.with_twins(|| edit);
            self.held_draft.set(row.editor, draft);
            self.dragged = Some((path, value));
        } else if is_new && dragged.is_none() && value.is_finite() {
            let edit = setting(row, value);
            row.editor.act(row.editor.with_twins(|| edit));
        }
        input
    }

    fn text(&mut self, ui: &mut Ui, row: &mut Row) -> Response {
        let (field, path) = (row.field, row.path());
        let is_mixed = row.is_mixed(|subject| subject.text(field).to_owned());
        let present = if is_mixed { "" } else { row.first().text(field) };
        let mut text = self.typed.take_if(|(typed, _)| *typed == path).map_or(present.to_owned(), |(_, text)| text);
        let input = egui::TextEdit::singleline(&mut text).hint_text(if is_mixed { MIXED } else { "" });
        let input = ui.add(input.desired_width((ui.available_width() - 30.0).max(150.0)));
        if input.has_focus() {
            self.typed = Some((path, text));
        } else if text != present && !ui.input(|input| input.key_pressed(Key::Escape)) {
            row.set(Some(text).filter(|text| !text.is_empty()));
        }
        input
    }
}

/// The empty style, and then those that the types of all `subjects` have.
fn list_common_styles<'a>(subjects: &[Subject], catalog: &'a Catalog) -> Vec<&'a str> {
    let find_type = |subject: &Subject| catalog.find_structure(&fields::TYPE.normalized_text(subject.node?));
    let types: Vec<_> = subjects.iter().filter_map(find_type).collect();
    let styles = types.first().into_iter().flat_map(|first| first.styles.keys());
    let common = styles.filter(|&style| types.iter().all(|structure| structure.styles.contains_key(style)));
    [""].into_iter().chain(common.map(String::as_str)).collect()
}

/// After an input: a button that unsets a number with no fixed default, and how tall a hill is really built.
fn remarks(ui: &mut Ui, row: &mut Row) {
    let field = row.field;
    let is_set = row.subjects.iter().any(|subject| subject.get(field).is_some());
    let is_optional = matches!(field.field_type, FieldType::Number(_, None) | FieldType::Numbers(_));
    if is_set
        && is_optional
        && widgets::icon_button(ui, icons::CLEAR, &format!("Unset {}", field.label.to_lowercase())).clicked()
    {
        row.set(Value::Null);
    }
    let map = row.editor.open_map.shown_map();
    let only = row.first().element.filter(|_| field == fields::PEAK && map.grid.is_large() && row.subjects.len() == 1);
    if let Some(built) = only.and_then(|element| map.element(&element.path)?.data.built_height(map.grid)) {
        ui.weak(format!("built {built:.1} high"))
            .on_hover_text("The height that the game gives it on a map of this size");
    }
}

/// The change for a point of dragging, the unit's name, and the range.
fn dragging(unit: Unit, grid: MapGrid) -> (f64, &'static str, RangeInclusive<f64>) {
    let (least, greatest) = unit.possible();
    match unit {
        Unit::Position | Unit::Reach if grid.coordinates == Coordinates::Cells => (0.2, " cells", least..=greatest),
        Unit::Position | Unit::Reach | Unit::Size => (0.2, " units", least..=greatest),
        Unit::Rise | Unit::Level | Unit::TileSize => (0.02, " units", least..=greatest),
        Unit::Degrees | Unit::Facing => (0.5, "°", -360.0..=360.0),
        Unit::Radians => (0.01, " rad", -7.0..=7.0),
        Unit::Factor | Unit::Plain => (0.01, "", least..=greatest),
        Unit::Seconds => (0.2, " seconds", least..=greatest),
        Unit::Share => (0.005, "", 0.0..=1.0),
        Unit::Whole | Unit::Side => (0.1, "", -1.0..=greatest),
        Unit::Seed => (0.1, "", least..=greatest),
    }
}
