//! Printing. Names and values come from files, which must not be able to steer the terminal or forge a line.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// On the standard error, if that is a terminal.
static SPINNER: LazyLock<ProgressBar> =
    LazyLock::new(|| ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_message("Working"));

/// Shows that `work` is going on, once it has taken a second.
pub fn with_spinner<T>(work: impl FnOnce() -> T) -> T {
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = Duration::from_secs(1);
            while waiting.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                let style = ProgressStyle::with_template("{spinner} {msg}, for {elapsed} so far. Ctrl+C stops it.")
                    .expect("the template is valid");
                SPINNER.set_style(style.tick_chars("|/-\\ "));
                if SPINNER.is_hidden() {
                    SPINNER.set_draw_target(ProgressDrawTarget::stderr());
                }
                SPINNER.tick();
                wait = Duration::from_millis(150);
            }
            SPINNER.finish_and_clear();
        });
        let _finished = finished;
        LazyLock::force(&SPINNER);
        work()
    })
}

/// What the spinner says is being done.
pub fn stage(words: impl Display) {
    SPINNER.set_message(escaped(words));
}

/// The standard output, a line at a time.
pub struct Output(io::BufWriter<QuietWhenClosed>);

impl Output {
    pub fn new() -> Self {
        Self(io::BufWriter::new(QuietWhenClosed(io::stdout())))
    }

    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{}", escaped(line))
    }

    /// For text of our own, of many lines.
    pub fn raw(&mut self) -> &mut impl Write {
        &mut self.0
    }
}

/// A line on the standard error.
pub fn remark(line: impl Display) {
    // If nobody reads it, there is nobody to tell.
    _ = SPINNER.suspend(|| writeln!(io::stderr(), "hillwright: {}", escaped(line)));
}

/// With control characters spelt as JSON spells them, so that a line of JSON keeps its meaning.
fn escaped(text: impl Display) -> String {
    let mut escaped = String::new();
    for letter in text.to_string().chars() {
        let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// A reader that stops early, such as `head`, is no failure, and must not hide the verdict.
struct QuietWhenClosed(io::Stdout);

impl Write for QuietWhenClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match SPINNER.suspend(|| self.0.write(bytes)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(bytes.len()),
            outcome => outcome,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.0.flush() {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }
}
