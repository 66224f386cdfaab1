//! Random input of every kind must never panic, and must all be undoable.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use hillwright::editor::App;
use hillwright_testkit::{Choices, SHOWCASE, for_cases};

use super::{CONTROL, Editor};

/// What would leave this map or write a file, whose prompts the monkey is kept from answering.
const FORBIDDEN: [&str; 6] =
    ["Path", "Create", "Discard changes", "Discard the rest", "Save anyway", "Open by typed path…"];

fn somewhere(editor: &Editor, random: &mut Choices) -> Pos2 {
    if random.u8(0..3) > 0 {
        editor.screen((random.i32(-5..131), random.i32(-5..131)))
    } else {
        pos2(1280.0 * random.f32(), 28.0 + 690.0 * random.f32())
    }
}

fn act(editor: &mut Editor, random: &mut Choices) {
    let button = random
        .choice([[PointerButton::Primary; 4].as_slice(), &[PointerButton::Secondary, PointerButton::Middle]].concat())
        .unwrap();
    let held =
        random.choice([Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT]).unwrap();
    let position = somewhere(editor, random);
    match random.u8(0..12) {
        0..3 => editor.harness.key_press_modifiers(held, *random.choice(Key::ALL).unwrap()),
        3 => editor.harness.key_press(
            random
                .choice([Key::V, Key::Escape, Key::Enter, Key::Delete, Key::Home, Key::F2, Key::B, Key::G, Key::Num2])
                .unwrap(),
        ),
        4 => editor.harness.key_press_modifiers(
            CONTROL,
            random.choice([Key::A, Key::D, Key::M, Key::Z, Key::Y, Key::E, Key::Enter]).unwrap(),
        ),
        5 => editor.harness.event(
            random
                .choice([
                    Event::Text("7".into()),
                    Event::Cut,
                    Event::Paste(r#"{"type": "hill"}"#.into()),
                    Event::Zoom(2.0),
                    Event::PointerGone,
                ])
                .unwrap(),
        ),
        6 => [true, false, true, false].into_iter().for_each(|pressed| editor.button(position, button, pressed, held)),
        7 => editor.button(position, button, random.bool(), held),
        _ => {
            let way: Vec<Pos2> = (0..random.u8(1..4))
                .map(|step| position + vec2(random.f32() - 0.5, random.f32() - 0.5) * 90.0 * f32::from(step))
                .collect();
            editor.harness.hover_at(position);
            editor.button(position, button, true, held);
            way.iter().for_each(|&position| editor.harness.hover_at(position));
            editor.button(way[way.len() - 1], button, false, held);
        }
    }
    editor.harness.run_steps(2);
    assert!(!editor.shows("Background work failed"));
    let is_forbidden = |label: String| FORBIDDEN.contains(&&*label);
    while editor.harness.query_all_by(|node| node.label().is_some_and(is_forbidden)).next().is_some() {
        editor.key(Key::Escape);
    }
}

/// Returns how many edits it made.
fn let_loose(monkey: impl FnOnce(&mut Editor)) -> usize {
    let mut editor = Editor::on(SHOWCASE);
    monkey(&mut editor);
    let_go(&mut editor);
    let edits = editor.app().history().len();
    (0..edits).for_each(|_| editor.harness.key_press_modifiers(CONTROL, Key::Z));
    editor.settle();
    assert_eq!(editor.map().text(), SHOWCASE);
    edits
}

fn let_go(editor: &mut Editor) {
    for button in [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle] {
        editor.button(Pos2::ZERO, button, false, Modifiers::NONE);
    }
    (0..3).for_each(|_| editor.key(Key::Escape));
}

fn monkeys(usual: u32) -> u32 {
    std::env::var("MONKEYS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn after_a_monkey_undoing_everything_gives_the_original_bytes() {
    let edits = std::cell::Cell::new(0);
    for_cases(monkeys(2), |random| {
        edits.set(edits.get() + let_loose(|editor| (0..250).for_each(|_| act(editor, random))));
    });
    assert!(edits.get() > 20, "the monkey made only {edits:?} edits");
}

#[test]
fn so_it_does_after_a_monkey_has_had_every_tool_and_edited_what_that_made() {
    let [tools, edits] = ["Tools", "Edit"].map(App::commands);
    let edits: Vec<&String> = edits.iter().filter(|name| !name.contains('…')).collect();
    for_cases(monkeys(1), |random| {
        // Edits such as Duplicate multiply the elements, so each few tools start from the original map.
        let run_tools = |tools: &[String]| {
            let_loose(|editor| {
                for tool in tools {
                    editor.command(tool);
                    let mut cell = || (random.i32(-3..129), random.i32(-3..129));
                    editor.drag(&[cell(), cell()]);
                    editor.double_tap(cell());
                    editor.command(random.choice(&edits).unwrap());
                    act(editor, random);
                    let_go(editor);
                }
            })
        };
        let made: usize = tools.chunks(6).map(run_tools).sum();
        assert!(made > tools.len() / 2, "the monkey made only {made} edits");
    });
}
