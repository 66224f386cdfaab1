use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hillwright");

/// Prints the median, the 95th percentile and the longest of some times in milliseconds, and returns the median.
pub fn report(name: &str, mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    let [median, high, longest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {name:46} median {median:8.2} ms   p95 {high:8.2} ms   max {longest:8.2} ms");
    median
}

pub fn once<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64() * 1000.0
}

/// `ONLY_TIME` picks one thing out, to profile it.
pub fn is_wanted(name: &str) -> bool {
    std::env::var("ONLY_TIME").ok().is_none_or(|only| name.contains(&only))
}

pub fn time<T>(name: &str, runs: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    if !is_wanted(name) {
        return f64::NAN;
    }
    report(name, (0..runs).map(|run| once(|| work(run))).collect())
}

pub struct Cost {
    pub milliseconds: f64,
    /// The peak, if GNU time is there to tell.
    pub megabytes: Option<f64>,
}

/// The median of some runs of the real program, in a folder of its own. `MAP` among the words stands for the map.
pub fn process(words: &str, map: &Path, runs: usize) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let map = std::path::absolute(map).unwrap();
    let run = |command: &mut Command| {
        let words = words.split(' ').map(|word| if word == "MAP" { map.as_os_str() } else { word.as_ref() });
        command.args(words).current_dir(&folder).stdout(Stdio::null()).output()
    };
    let mut times: Vec<f64> = (0..runs)
        .map(|_| once(|| assert_ne!(run(&mut Command::new(PROGRAM)).unwrap().status.code(), Some(2))))
        .collect();
    times.sort_by(f64::total_cmp);
    let timed = run(Command::new("/usr/bin/time").args(["-f", "%M", PROGRAM])).ok();
    let kilobytes = timed.and_then(|timed| String::from_utf8_lossy(&timed.stderr).lines().last()?.parse::<f64>().ok());
    Cost { milliseconds: times[runs / 2], megabytes: kilobytes.map(|kilobytes| kilobytes / 1024.0) }
}

/// The same, printed.
pub fn command(words: &str, map: &Path, runs: usize) -> Cost {
    let cost = process(words, map, runs);
    println!("  {words:46} median {:8.2} ms   peak {}", cost.milliseconds, in_megabytes(cost.megabytes));
    cost
}

pub fn in_megabytes(megabytes: Option<f64>) -> String {
    megabytes.map_or("not measured on this system".into(), |megabytes| format!("{megabytes:.1} MB"))
}

/// A line of this process's status on Linux, such as `VmRSS:`, in megabytes.
pub fn own_memory(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse::<f64>().ok()?
            / 1024.0,
    )
}
