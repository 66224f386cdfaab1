//! Everything that can be asked for by name.

use egui::{Key, KeyboardShortcut, Modifiers};
use hillwright_engine::grid::{Direction, Mirror};
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::map::{Element, Flag, Player, kinds};
use hillwright_engine::shaping::Symmetry;
use hillwright_engine::terrain::Road;
use hillwright_render::Overlay;
use hillwright_render::export::Format;

use super::open_map::OpenMap;
use super::settings::ViewMode;
use super::tool_info::ToolInfo;
use super::tool_options::ToolOptions;

/// An action that has a label, and perhaps a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenByPath,
    OpenShowcase,
    OpenExample,
    OpenFourPlayerExample,
    Save,
    SaveAs,
    Export(Format),
    ExportToMyMaps,
    /// As the player that was chosen last, or else the lowest.
    Playtest,
    PlaytestAs(Player),
    ChooseGameProgram,
    ImportHeightmap,
    RemoveHeightmap,
    UsePalette,
    SavePalette,
    ImportTiled,
    ImportHill,
    ImportUnderlay,
    RemoveUnderlay,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    WallUp,
    SelectAll,
    Nudge(Direction),
    LongNudge(Direction),
    TurnClockwise,
    TurnAnticlockwise,
    Flip(Mirror),
    PaintWithSelection,
    FlagTooSteep,
    UseFlag(Flag),
    UseHexagram(Hexagram),
    /// By its place among the recent ones.
    UseRecent(usize),
    /// The figure that the camera chases, as an arrow key would.
    Steer(Direction),
    MirrorCopy,
    Freeze,
    SavePreset,
    SaveStamp,
    Reroute,
    RerouteAll,
    EditJson,
    MapSettings,
    MapSettingsAsJson,
    MakeSymmetric,
    Resize,
    FixAll,
    CompareWithSaved,
    CompareWithFile,
    Symmetry(Option<Symmetry>),
    UseProfiles,
    Multiplayer,
    SaveSlopes,
    SaveSlopesAs,
    RevertSlopes,
    Use(ToolInfo),
    SmallerBrush,
    LargerBrush,
    ToggleErase,
    Show(Overlay),
    Arrange(ViewMode),
    Fit,
    ZoomIn,
    ZoomOut,
    Pan(Direction),
    MapAlone,
    FoldBottom,
    ClassesIn3d,
    ChaseCamera,
    /// Calls off the work that the status bar shows.
    Stop,
    LargerInterface,
    SmallerInterface,
    UsualInterface,
    NextLooseEnd,
    PreviousLooseEnd,
    Legend,
    Grid,
    DarkTheme,
    LightTheme,
    Palette,
    Shortcuts,
    About,
}

impl Command {
    pub fn label(self) -> String {
        self.entry().0
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        self.entry().1
    }

    fn entry(self) -> (String, Option<KeyboardShortcut>) {
        let with = |modifiers: Modifiers| move |key: Key| Some(KeyboardShortcut::new(modifiers, key));
        let plain = with(Modifiers::NONE);
        let shift = with(Modifiers::SHIFT);
        let alt = with(Modifiers::ALT);
        let control = with(Modifiers::COMMAND);
        let control_shift = with(Modifiers::COMMAND | Modifiers::SHIFT);
        let (label, shortcut): (&str, _) = match self {
            Self::New => ("New…", control(Key::N)),
            Self::Open => ("Open…", control(Key::O)),
            Self::OpenByPath => ("Open by typed path…", control_shift(Key::O)),
            Self::OpenShowcase => ("Showcase", None),
            Self::OpenExample => ("Twin Bridges, for two players", None),
            Self::OpenFourPlayerExample => ("Four Fords, for four players", None),
            Self::Save => ("Save", control(Key::S)),
            Self::SaveAs => ("Save as…", control_shift(Key::S)),
            Self::Export(format) => (&format!("{}…", format.name), None),
            Self::ExportToMyMaps => ("Export to My Maps…", None),
            Self::Playtest => ("Playtest", plain(Key::F5)),
            Self::PlaytestAs(Player(number)) => (&format!("Playtest as player {number}"), None),
            Self::ChooseGameProgram => ("Choose the game's program…", None),
            Self::ImportHeightmap => ("Heightmap…", None),
            Self::RemoveHeightmap => ("Remove the heightmap", None),
            Self::UsePalette => ("Use a palette…", None),
            Self::SavePalette => ("Make a palette file…", None),
            Self::ImportTiled => ("Hexagrams from Tiled…", None),
            Self::ImportHill => ("Picture as a hill…", None),
            Self::ImportUnderlay => ("Picture to trace over…", None),
            Self::RemoveUnderlay => ("Remove the traced picture", None),
            Self::Quit => ("Quit", control(Key::Q)),
            Self::Undo => ("Undo", control(Key::Z)),
            Self::Redo => ("Redo", control_shift(Key::Z)),
            Self::Cut => ("Cut", control(Key::X)),
            Self::Copy => ("Copy", control(Key::C)),
            Self::Paste => ("Paste", control(Key::V)),
            Self::Duplicate => ("Duplicate", control(Key::D)),
            Self::Delete => ("Delete", plain(Key::Delete)),
            Self::WallUp => ("Delete the gate and close the wall", shift(Key::Backspace)),
            Self::SelectAll => ("Select all", control(Key::A)),
            Self::Nudge(way) => (&format!("Nudge {}", way.name()), arrow_key(way).and_then(plain)),
            Self::LongNudge(way) => (&format!("Nudge far {}", way.name()), None),
            Self::TurnClockwise => ("Turn clockwise", plain(Key::Z)),
            Self::TurnAnticlockwise => ("Turn anticlockwise", shift(Key::Z)),
            Self::Flip(Mirror::TopBottom) => ("Flip top–bottom", shift(Key::V)),
            Self::Flip(_) => ("Flip left–right", shift(Key::H)),
            Self::PaintWithSelection => ("Paint with the selection", control(Key::B)),
            Self::FlagTooSteep => ("Flag what is too steep for this profile", None),
            Self::UseFlag(flag @ Flag::NoPass) => (flag.field().label, plain(Key::N)),
            Self::UseFlag(flag @ Flag::NoPassHuman) => (flag.field().label, shift(Key::N)),
            Self::UseHexagram(hexagram) => (&format!("Hexagram {}", hexagram.king_wen()), None),
            Self::UseRecent(place) => {
                (&format!("Recent hexagram {}", place + 1), plain(ToolOptions::RECENT_KEYS[place]))
            }
            Self::Steer(way) => (&format!("Steer {}", way.name()), None),
            Self::MirrorCopy => ("Mirror a copy", control(Key::M)),
            Self::Freeze => ("Freeze into a mask", None),
            Self::SavePreset => ("Save as a preset…", None),
            Self::EditJson => ("Edit JSON…", control(Key::E)),
            Self::MapSettings => ("Map settings…", control(Key::Comma)),
            Self::MapSettingsAsJson => ("Map settings as JSON…", None),
            Self::SaveStamp => ("Save as a stamp…", None),
            Self::Reroute => ("Reroute", None),
            Self::RerouteAll => ("Reroute all roads", None),
            Self::Resize => ("Resize…", None),
            Self::FixAll => ("Fix all", control_shift(Key::F)),
            Self::CompareWithSaved => ("Compare with the saved map", None),
            Self::CompareWithFile => ("Compare with a file…", None),
            Self::Symmetry(symmetry) => (symmetry.map_or("No symmetry", Symmetry::name), None),
            Self::MakeSymmetric => ("Make symmetric…", None),
            Self::UseProfiles => ("Use a pather.set…", None),
            Self::Multiplayer => ("mp mod", None),
            Self::SaveSlopes => ("Save slopes", None),
            Self::SaveSlopesAs => ("Save slopes as…", None),
            Self::RevertSlopes => ("Revert slopes", None),
            Self::Use(tool) => (tool.name, tool.shortcut),
            Self::SmallerBrush => ("Smaller brush", plain(Key::OpenBracket)),
            Self::LargerBrush => ("Larger brush", plain(Key::CloseBracket)),
            Self::ToggleErase => ("Brush erases", plain(Key::X)),
            Self::Show(overlay) => (overlay.name, Key::from_name(&overlay.key.to_string()).and_then(alt)),
            Self::Arrange(ViewMode::Map) => ("Map", plain(Key::F2)),
            Self::Arrange(ViewMode::Both) => ("Map and 3D", plain(Key::F3)),
            Self::Arrange(ViewMode::Solid) => ("3D", plain(Key::F4)),
            Self::Fit => ("Fit the map", plain(Key::Home)),
            Self::ZoomIn => ("Zoom in", plain(Key::Plus)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::Pan(way) => (&format!("Pan {}", way.name()), arrow_key(way).and_then(control)),
            Self::MapAlone => ("Only the map", plain(Key::F11)),
            Self::FoldBottom => ("Fold the bottom panel", control(Key::J)),
            Self::ChaseCamera => ("Chase camera", None),
            Self::Stop => ("Stop", None),
            Self::ClassesIn3d => ("Map colours in 3D", plain(Key::F6)),
            Self::LargerInterface => ("Larger interface", control(Key::Plus)),
            Self::SmallerInterface => ("Smaller interface", control(Key::Minus)),
            Self::UsualInterface => ("Usual interface size", control(Key::Num0)),
            Self::NextLooseEnd => ("Next loose end", plain(Key::F8)),
            Self::PreviousLooseEnd => ("Previous loose end", shift(Key::F8)),
            Self::Legend => ("Legend", None),
            Self::Grid => ("Grid lines", control(Key::G)),
            Self::DarkTheme => ("Dark theme", None),
            Self::LightTheme => ("Light theme", None),
            Self::Palette => ("Command palette…", control(Key::K)),
            Self::Shortcuts => ("Shortcuts", plain(Key::F1)),
            Self::About => ("About", None),
        };
        (label.to_owned(), shortcut)
    }

    /// Whether its shortcut belongs to the editor even while text is being typed.
    pub fn works_while_typing(self) -> bool {
        matches!(
            self,
            Self::New
                | Self::Open
                | Self::Save
                | Self::SaveAs
                | Self::Playtest
                | Self::Quit
                | Self::Palette
                | Self::Shortcuts
                | Self::NextLooseEnd
                | Self::PreviousLooseEnd
        )
    }

    /// Whether it changes the map at once, which would drop a line that is being clicked out.
    pub fn edits_immediately(self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Redo
                | Self::Cut
                | Self::Paste
                | Self::Duplicate
                | Self::Delete
                | Self::WallUp
                | Self::Nudge(_)
                | Self::LongNudge(_)
                | Self::TurnClockwise
                | Self::TurnAnticlockwise
                | Self::Flip(_)
                | Self::MirrorCopy
                | Self::FixAll
        )
    }

    pub fn is_possible(self, open_map: &OpenMap) -> bool {
        let is_hill = |element: &&Element| element.kind == kinds::hill::KIND;
        match self {
            Self::Undo => open_map.document.position() > 0,
            Self::Redo => open_map.document.can_redo(),
            Self::MirrorCopy | Self::SaveStamp => !open_map.selection.is_empty(),
            Self::Cut | Self::Copy | Self::Duplicate | Self::Delete | Self::Nudge(_) | Self::LongNudge(_) => {
                !open_map.selection.is_empty() || open_map.selected_cells().is_some()
            }
            Self::PlaytestAs(player) => open_map.map().seats().contains(&player),
            Self::PaintWithSelection => open_map.selected_cells().is_some(),
            Self::SavePalette => open_map.map().links.palette.is_none(),
            Self::RemoveHeightmap => open_map.map().links.heightmap.is_some(),
            Self::Symmetry(Some(symmetry)) => symmetry.fits(open_map.map().grid),
            Self::Reroute => open_map.selected().iter().any(|element| element.kind == kinds::road::KIND),
            Self::RerouteAll => open_map.map().all::<Road>().next().is_some(),
            Self::Freeze => open_map.selected().iter().any(is_hill),
            Self::SavePreset => open_map.only_selected().filter(is_hill).is_some(),
            Self::WallUp => open_map.only_selected().is_some_and(|element| element.get::<WallGate>().is_some()),
            Self::EditJson => open_map.only_selected().is_some(),
            Self::FixAll => open_map.may_have_sure_fix(),
            Self::SaveSlopes | Self::RevertSlopes => open_map.units.has_edited_slopes(),
            _ => true,
        }
    }
}

fn arrow_key(way: Direction) -> Option<Key> {
    match way {
        Direction::East => Some(Key::ArrowRight),
        Direction::South => Some(Key::ArrowDown),
        Direction::West => Some(Key::ArrowLeft),
        Direction::North => Some(Key::ArrowUp),
        Direction::SouthEast | Direction::SouthWest | Direction::NorthWest | Direction::NorthEast => None,
    }
}
