//! Where each command is found. The menu bar, the shortcuts, the palette and the shortcut sheet all come from here.

use std::sync::LazyLock;

use hillwright_engine::grid::{Direction, Mirror};
use hillwright_engine::map::{Flag, Player};
use hillwright_engine::shaping::Symmetry;
use hillwright_render::export::FORMATS;
use hillwright_render::overlay;
use strum::VariantArray;

use crate::editor::state::{Command, ToolGroup, ToolOptions, ViewMode};
use crate::editor::tools;

pub struct Menu {
    pub name: &'static str,
    pub groups: Vec<MenuGroup>,
}

pub struct MenuGroup {
    /// Makes the group a submenu.
    pub name: Option<&'static str>,
    pub commands: Vec<Command>,
}

pub fn all() -> &'static [Menu] {
    static ALL: LazyLock<Vec<Menu>> = LazyLock::new(build);
    &ALL
}

fn build() -> Vec<Menu> {
    use Command::*;
    let file = vec![
        group([New, Open, OpenByPath]),
        submenu("Examples", [OpenShowcase, OpenExample, OpenFourPlayerExample]),
        group([Save, SaveAs]),
        group([ExportToMyMaps, Playtest]),
        submenu("Playtest options", (1..=8).map(Player).map(PlaytestAs).chain([ChooseGameProgram])),
        submenu("Import", [ImportHeightmap, RemoveHeightmap, ImportTiled, ImportHill, ImportUnderlay, RemoveUnderlay]),
        submenu("Export", FORMATS.iter().copied().map(Export)),
        group([Quit]),
    ];
    let edit = vec![
        group([Undo, Redo]),
        group([Cut, Copy, Paste, Duplicate, Delete, WallUp, SelectAll]),
        submenu("Nudge", Direction::SIDES.map(Nudge)),
        group([TurnClockwise, TurnAnticlockwise, Flip(Mirror::LeftRight), Flip(Mirror::TopBottom), MirrorCopy]),
        group([Freeze, Reroute, PaintWithSelection, SavePreset, SaveStamp, EditJson]),
    ];
    let map = vec![
        group([MapSettings, MapSettingsAsJson, Resize, MakeSymmetric, RerouteAll]),
        group([NextLooseEnd, PreviousLooseEnd, FixAll]),
        group([CompareWithSaved, CompareWithFile]),
        submenu("Symmetry", symmetries()),
        group([UsePalette, SavePalette]),
        group([UseProfiles, Multiplayer, FlagTooSteep, SaveSlopes, SaveSlopesAs, RevertSlopes]),
    ];
    let of_group = |group| tools::in_group(group, &[]).into_iter().map(Use);
    let tools = vec![
        group(of_group(ToolGroup::General)),
        submenu("Hills", of_group(ToolGroup::Hills)),
        submenu("Land and water", of_group(ToolGroup::Land)),
        submenu("Forces", of_group(ToolGroup::Forces)),
        submenu("Props and zones", of_group(ToolGroup::Props)),
        submenu("Ground", of_group(ToolGroup::Ground)),
        submenu("Ink", Flag::ALL.map(UseFlag).into_iter().chain((0..ToolOptions::RECENT_KEYS.len()).map(UseRecent))),
        group([SmallerBrush, LargerBrush, ToggleErase]),
    ];
    let view = vec![
        group([ViewMode::Map, ViewMode::Both, ViewMode::Solid].map(Arrange)),
        submenu("Overlay", overlay::ALL.iter().copied().map(Show)),
        group([Fit, ZoomIn, ZoomOut]),
        submenu("Pan", Direction::SIDES.map(Pan)),
        group([Legend, Grid, ClassesIn3d, ChaseCamera]),
        group([MapAlone, FoldBottom]),
        group([LargerInterface, SmallerInterface, UsualInterface]),
        group([DarkTheme, LightTheme]),
    ];
    vec![
        Menu { name: "File", groups: file },
        Menu { name: "Edit", groups: edit },
        Menu { name: "Map", groups: map },
        Menu { name: "Tools", groups: tools },
        Menu { name: "View", groups: view },
        Menu { name: "Help", groups: vec![group([Palette, Shortcuts, About])] },
    ]
}

pub fn symmetries() -> impl Iterator<Item = Command> {
    [None].into_iter().chain(Symmetry::VARIANTS.iter().copied().map(Some)).map(Command::Symmetry)
}

fn group(commands: impl IntoIterator<Item = Command>) -> MenuGroup {
    MenuGroup { name: None, commands: commands.into_iter().collect() }
}

fn submenu(name: &'static str, commands: impl IntoIterator<Item = Command>) -> MenuGroup {
    MenuGroup { name: Some(name), ..group(commands) }
}
