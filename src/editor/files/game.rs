//! Export to My Maps, and playtests.

use std::path::Path;
use std::sync::Arc;

use hillwright_engine::game::playtest::prepare_text;
use hillwright_engine::map::Player;

use super::FileHandler;
use crate::editor::state::{Action, FileAction, MyMapsExport, Prompt, Purpose, Question, TypedJson};
use crate::editor::support::Job;
use crate::game::install::Installation;
use crate::game::playtest::{Playtest, PlaytestError};
use crate::game::program;

const STARTED: &str = "The game has started";

fn report_playtest_error(error: &PlaytestError) -> Action {
    let message = format!("Playtest: {error}\n\n{}", error.output_lines().join("\n"));
    let question = Question::new("Cannot run the game", message.trim_end());
    let choose_program = FileAction::Pick(Purpose::GameProgram { starts_playtest: true });
    Prompt::from(question.choice("Choose another program…", choose_program).or("Close")).into()
}

impl FileHandler<'_> {
    pub(super) fn ask_to_install(&mut self) {
        self.state.apply_typed(TypedJson::is_free_of_conflict);
        let name = self.state.map().name.clone();
        let directory = self.files.host.my_maps.clone();
        self.state.ask(Prompt::MyMaps(MyMapsExport { name, directory, source: None, installation: None }));
    }

    pub(super) fn install(&mut self, installation: Arc<Installation>) {
        self.start_job(Some(super::EXPORTING), move |_| {
            Some(match installation.write() {
                Ok(()) => Action::Tell(format!(
                    "Exported {}. In the game it is under Skirmish > My Maps.",
                    installation.path.display()
                )),
                Err(cause) => Action::Complain(format!("Nothing was exported: {cause}.")),
            })
        });
    }

    pub(super) fn use_game_program(&mut self, path: &Path, starts_playtest: bool) {
        let executable = match program::find_executable(path) {
            Ok(executable) => executable,
            Err(cause) => {
                let error = PlaytestError::CannotStart { program: path.to_owned(), cause: cause.into() };
                return self.state.act(report_playtest_error(&error));
            }
        };
        match program::store_path(&self.files.host.data, &executable) {
            Ok(()) if starts_playtest => self.start_playtest(),
            Ok(()) => self.state.notice = Some(format!("Playtests now start {}.", executable.display())),
            Err(cause) => {
                let directory = self.files.host.data.display();
                self.state.complain(format!("The game's path cannot be stored in {directory}: {cause}."))
            }
        }
    }

    pub(super) fn start_playtest(&mut self) {
        self.state.apply_typed(TypedJson::is_free_of_conflict);
        let map = self.state.map().clone();
        let player = self.state.view.find_playtest_player(&map);
        let data_directory = self.files.host.data.clone();
        self.start_job(Some("Starting the game"), move |_| {
            Some(match (prepare_text(&map, player), program::load_path(&data_directory)) {
                (Err(cause), _) => Action::Complain(format!("The map cannot be played: {cause}.")),
                (Ok(_), None) => FileAction::Pick(Purpose::GameProgram { starts_playtest: true }).into(),
                (Ok(text), Some(program)) => match Playtest::start(&program, &text, &data_directory) {
                    Ok(playtest) => FileAction::WatchPlaytest(playtest).into(),
                    Err(error) => report_playtest_error(&error),
                },
            })
        });
    }

    pub(super) fn watch_playtest(&mut self, playtest: Playtest) {
        let player = self.state.view.find_playtest_player(self.state.map());
        let as_player = player.map_or(String::new(), |Player(number)| format!(", with you as player {number}"));
        let has_typed_text = self.state.json.iter().any(TypedJson::has_unapplied_text);
        let omission =
            if has_typed_text { " The text in a JSON window could not be applied, and is not in it." } else { "" };
        self.state.notice = Some(format!("{STARTED}{as_player}.{omission}"));
        self.files.playtests.push(Job::start(&self.state.context, move |_| playtest.wait()));
    }

    /// Reports the games that have ended with an error.
    pub(super) fn poll_playtests(&mut self) {
        self.files.playtests.retain(|job| {
            let Some(result) = job.poll() else { return true };
            let has_failed = !matches!(result, Ok(Ok(())));
            self.state.notice.take_if(|notice| has_failed && notice.starts_with(STARTED));
            self.state.actions.extend(match result {
                Ok(outcome) => outcome.err().as_ref().map(report_playtest_error),
                Err(panic) => Some(Action::Complain(panic)),
            });
            false
        });
    }
}
