// On Windows, opening the editor shows no console.
#![cfg_attr(feature = "gui", windows_subsystem = "windows")]

use std::process::ExitCode;

use hillwright::cli::{self, Arguments, Failure};

fn main() -> ExitCode {
    // Such a program prints only to a console that it has asked for.
    #[cfg(windows)]
    let has_console = winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok();
    #[cfg(not(windows))]
    let has_console = true;
    env_logger::init_from_env(env_logger::Env::new().filter_or("HILLWRIGHT_LOG", "off"));
    cli::run(|arguments| editor(arguments, has_console))
}

#[cfg(feature = "gui")]
fn editor(arguments: Arguments, has_console: bool) -> Result<(), Failure> {
    hillwright::editor::run(arguments).inspect_err(|failure| {
        if !has_console {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Hillwright");
            message.set_description(failure.to_string()).show();
        }
    })
}

#[cfg(not(feature = "gui"))]
fn editor(_: Arguments, _: bool) -> Result<(), Failure> {
    Err("this build has no editor; `hillwright --help` lists its commands, such as check and render".into())
}
