//! A palette, a heightmap and a `pather.set` of one's own.

use std::fs;

use egui::{Key, Modifiers, PointerButton};
use hillwright_testkit::{PALETTE, at, drawn, with};
use image::{ImageBuffer, Luma};
use serde_json::json;

use super::{CONTROL, Editor};

fn height(editor: &Editor, x: i32) -> f32 {
    editor.app().shown().unwrap().landscape.standing_height(at(x, 0)).unwrap()
}

#[test]
fn a_missing_palette_is_told_and_one_that_appears_or_changes_is_taken_up() {
    let mut editor = Editor::on(&with(drawn("m.^."), json!({"palette": "tiles.json"})).to_string());
    assert!(editor.shows("The palette cannot be read") && editor.loose_ends().is_empty());
    for level in [2, -1] {
        let text = PALETTE.replace("{\"kw\": 51}", &format!("{{\"kw\": 51, \"level\": {level}}}"));
        fs::write(editor.folder.join("tiles.json"), text).unwrap();
        editor.wait_until("the palette", |editor| height(editor, 0) == level as f32);
    }
    fs::write(editor.folder.join("tiles.json"), "{\n]").unwrap();
    editor.wait_until("the fault", |editor| editor.shows("tiles.json:2"));
    assert_eq!(height(&editor, 0), -1.0);
}

#[test]
fn a_chips_menu_changes_its_meaning_in_a_palette_file_and_undo_takes_that_back() {
    let mut editor = Editor::on(&drawn("m...").to_string());
    let choose = |editor: &mut Editor, chip: &str, item: &str| {
        let chip = editor.reach(|own| own == chip).unwrap();
        editor.drag_on_screen(&[chip], PointerButton::Secondary, Modifiers::NONE);
        editor.click(item);
    };
    choose(&mut editor, "51 Thunder over Mud: variety", "Plateau, level +1");
    editor.give_path("tiles.json");
    assert_eq!((editor.json("/palette"), height(&editor, 0)), (json!("tiles.json"), 1.0));
    choose(&mut editor, "51 Thunder over Mud: level +1, plateau", "Name, colour and terrain…");
    editor.enter("Tile name", "Dyke");
    assert_eq!(
        editor.on_disk("tiles.json"),
        PALETTE.replace("{\"kw\": 51}", "{\"kw\": 51, \"level\": 1, \"name\": \"Dyke\"}")
    );
    editor.press(CONTROL, Key::Z);
    editor.press(CONTROL, Key::Z);
    assert_eq!((editor.on_disk("tiles.json"), height(&editor, 0)), (PALETTE.to_owned(), 0.0));
}

fn write_heights(editor: &Editor, heights: [u16; 3]) {
    ImageBuffer::from_fn(21, 12, |x, _| Luma([heights[x as usize / 7]]))
        .save(editor.folder.join("valley.png"))
        .unwrap();
}

#[test]
fn a_heightmap_is_previewed_imported_reloaded_and_its_steep_cells_flagged() {
    let mut editor = Editor::on_square(21, json!({}));
    write_heights(&editor, [0, 0, u16::MAX]);
    editor.command("import heightmap");
    editor.give_path("valley.png");
    editor.type_into("White is", "6");
    editor.key(Key::Tab);
    assert!(
        height(&editor, 20) == 6.0 && editor.app().history().is_empty() && editor.shows("Standard of Iron ignores")
    );
    editor.click("Lay it under this map");
    assert_eq!(editor.json("/heightmap"), json!({"file": "valley.png", "range": [0, 6]}));
    write_heights(&editor, [u16::MAX, 0, 0]);
    editor.wait_until("the new heights", |editor| height(editor, 0) == 6.0);
    editor.click("Profile");
    editor.enter("Search: Profile", "vehi");
    editor.command("flag what is too steep");
    assert_eq!((editor.json("/no_pass/0"), editor.map().painting.flags.no_pass.count()), (json!([0, 6, 7]), 42));
}

#[test]
fn a_new_map_from_a_heightmap_names_it_from_wherever_it_is_saved() {
    let mut editor = Editor::on_square(30, json!({}));
    write_heights(&editor, [0, 0, u16::MAX]);
    editor.press(CONTROL, Key::N);
    editor.click("Start from a heightmap…");
    editor.give_path("valley.png");
    editor.click("New map from it");
    editor.press(CONTROL, Key::S);
    editor.give_path("new.json");
    assert_eq!(
        [editor.json("/grid/width"), editor.json("/grid/height"), editor.json("/heightmap/file")],
        [json!(21), json!(12), json!("valley.png")]
    );
    assert!(height(&editor, 20) > 0.0);
}

#[test]
fn radius_and_speeds_are_edited_and_linked_tables_are_applied_to_other_profiles() {
    let mut editor = Editor::on_square(20, json!({"pather": "p.set"}));
    let profiles =
        ["cart", "tank_a", "tank_b", "mule"].map(|name| format!("{{Profile {name} {{Radius 1}}}}\n")).concat();
    fs::write(editor.folder.join("p.set"), profiles).unwrap();
    editor.click("Slopes tab");
    editor.wait_until("the profiles", |editor| editor.shows("cart"));
    editor.click("Link");
    editor.enter("Up, 30° to 36°", "-1");
    editor.click("Apply to");
    editor.type_into("Search: Apply to", "tank");
    editor.click("All these");
    editor.click("Apply to 2 profiles");
    editor.click("Speeds");
    editor.enter("Radius", "2.5");
    editor.enter("water", "0.4");
    editor.press(CONTROL, Key::S);
    let table = "{SlopeDown 0 0 0 0 0  -1 0 0 0 0  0 0 0 0 0}";
    let expected = format!(
        "{{Profile cart {{Radius 2.5}} {table} {{Terrain \"water\" 0.4}}}}\n{{Profile tank_a {{Radius 1}} {table}}}\n\
         {{Profile tank_b {{Radius 1}} {table}}}\n{{Profile mule {{Radius 1}}}}\n"
    );
    assert_eq!(editor.on_disk("p.set"), expected);
}

#[test]
fn hexagrams_come_back_from_tiled_in_one_undo_step() {
    let mut editor = Editor::on(&drawn("#.. ...").to_string());
    let layer = json!({"name": "hexagram", "width": 3, "height": 2, "data": [0, 53, 52, 0, 0, 52]});
    let tiled =
        json!({"width": 3, "height": 2, "layers": [layer], "tilesets": [{"firstgid": 1, "name": "hillwright"}]});
    fs::write(editor.folder.join("edited.tmj"), tiled.to_string()).unwrap();
    editor.command("hexagrams from tiled");
    editor.give_path("edited.tmj");
    editor.wait_until("the import", |editor| editor.shows("4 cells changed"));
    editor.assert_drawn(".^# ..#");
    editor.press(CONTROL, Key::Z);
    editor.assert_drawn("#.. ...");
}
