//! `hillwright.com`, which a console finds before `hillwright.exe`.
//!
//! A console does not wait for a program that has windows, so its prompt would come back amid the output and the exit code
//! would be lost. It does wait for this one.

use std::process::{Command, exit};
use std::{env, io};

fn main() {
    exit(run().unwrap_or_else(|error| {
        eprintln!("hillwright.exe must be in the same folder as hillwright.com: {error}");
        2
    }))
}

fn run() -> io::Result<i32> {
    let program = env::current_exe()?.with_file_name("hillwright.exe");
    Ok(Command::new(program).args(env::args_os().skip(1)).status()?.code().unwrap_or(2))
}
