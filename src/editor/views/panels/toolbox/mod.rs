//! The tools in tabs, each with its palette of pictures.

use crate::editor::tools;
use crate::editor::tools::all::{building, spawn, stamp};
mod chips;
pub mod hexagrams;
mod pictures;

use chips::Chips;
use egui::{Button, RichText, Ui, vec2};
use hexagrams::HexagramPalette;
use hillwright_engine::map::Target;

use crate::editor::state::{Command, EditorContext, ToolGroup, ToolInfo, controls};
use crate::editor::support::widgets;
use crate::editor::tools::Toolset;
use crate::editor::views::theme::size;

const TABS: [(ToolGroup, &str, &str); 5] = [
    (ToolGroup::Hills, "Hills", "Presets, masks and entrances"),
    (ToolGroup::Land, "Land", "Mountains, woods, water and roads"),
    (ToolGroup::Forces, "Forces", "Troops, buildings, walls and towns"),
    (ToolGroup::Props, "Props", "Trees, camps, ruins and zones"),
    (ToolGroup::Ground, "Ground", "Hexagram levels, ramps and flags"),
];

/// The tabs in the order in which a map for `target` needs them. The game ignores the Ground tab's layers.
fn list_tabs(target: Target) -> [(ToolGroup, &'static str, &'static str); TABS.len()] {
    let mut tabs = TABS;
    tabs.sort_by_key(|&(group, ..)| (group == ToolGroup::Ground) != (target == Target::Custom));
    tabs
}

pub struct Toolbox {
    tab: ToolGroup,
    /// That of the map in the last frame. Another brings its own tools forward.
    target: Target,
    /// The tool that was in hand in the last frame. Another brings its tab forward.
    in_hand: ToolInfo,
    /// The tool whose kinds the Forces tab shows.
    forces: ToolInfo,
    hexagrams: HexagramPalette,
    chips: Chips,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tab: ToolGroup::Hills,
            target: Target::StandardOfIron,
            in_hand: ToolInfo::SELECT,
            forces: spawn::INFO,
            hexagrams: HexagramPalette::default(),
            chips: Chips::default(),
        }
    }
}

impl Toolbox {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let tabs = list_tabs(editor.map().target);
        if std::mem::replace(&mut self.target, editor.map().target) != self.target {
            self.tab = tabs[0].0;
        }
        self.follow(editor.settings.tools.tool);
        ui.add_space(size::GAP);
        buttons(ui, editor, tools::in_group(ToolGroup::General, &[]), 4);
        ui.add_space(size::GAP);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 1.0;
            let width = (ui.available_width() / TABS.len() as f32).floor();
            for (group, name, help) in tabs {
                if widgets::tab(ui, name, self.tab == group, width).on_hover_text(help).clicked() {
                    self.tab = group;
                }
            }
        });
        ui.add_space(size::GAP);
        let has_picture = |tool: &ToolInfo| tool.preset.is_some() || tool.group == ToolGroup::Land;
        let (pictured, plain): (Vec<_>, Vec<_>) =
            tools::in_group(self.tab, editor.own.presets).into_iter().partition(has_picture);
        buttons(ui, editor, plain, 2);
        if self.tab == ToolGroup::Ground {
            self.hexagrams.show_inks(ui, editor);
        }
        egui::ScrollArea::vertical().id_salt((self.tab, self.forces.name)).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            ToolGroup::General | ToolGroup::Hills | ToolGroup::Land => self.chips.tools(ui, editor, &pictured),
            ToolGroup::Forces if self.forces == building::INFO => self.chips.buildings(ui, editor),
            ToolGroup::Forces if self.forces == stamp::INFO => self.chips.stamps(ui, editor),
            ToolGroup::Forces => self.chips.troops(ui, editor),
            ToolGroup::Props => self.chips.props(ui, editor),
            ToolGroup::Ground => self.hexagrams.show_chips(ui, editor),
        });
    }

    fn follow(&mut self, tool: ToolInfo) {
        if std::mem::replace(&mut self.in_hand, tool) != tool && tool.group != ToolGroup::General {
            self.tab = tool.group;
        }
        if [spawn::INFO, building::INFO, stamp::INFO].contains(&tool) {
            self.forces = tool;
        }
    }
}

fn buttons(ui: &mut Ui, editor: &mut EditorContext, tools: Vec<ToolInfo>, columns: usize) {
    widgets::in_columns(ui, columns, tools, |ui, tool, width| {
        ui.spacing_mut().button_padding.x = if columns > 2 { 3.0 } else { 6.0 };
        let command = Command::Use(tool);
        let button = Button::new(format!("{} {}", tool.icon, tool.name)).min_size(vec2(width, size::ROW_HEIGHT + 2.0));
        let button = if columns > 2 { button } else { button.right_text("") };
        let help = format!("{}\n{}", controls::tooltip(ui, command), tool.hint);
        editor.control(ui, command, button).accessible_name(format!("{} tool", tool.name)).on_hover_text(help);
    });
}

/// The bar above the canvas: the tool in hand, its options, and how it is used.
pub fn options(ui: &mut Ui, editor: &mut EditorContext, toolset: &mut Toolset) {
    let tool = editor.settings.tools.tool;
    widgets::rest_of(ui).horizontal_centered(|ui| {
        ui.strong(format!("{} {}", tool.icon, chips::name_of(tool, editor)));
        ui.separator();
        ui.scope(|ui| toolset.in_hand_mut().options(ui, editor));
        ui.add_space(size::GAP);
        ui.add(egui::Label::new(RichText::new(tool.hint).small().weak()).truncate());
    });
}
