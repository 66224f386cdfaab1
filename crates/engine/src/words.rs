//! Numbers and lists in sentences.

/// "1 cell", "12 cells".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "a, b, c", or for many, the first few "and 12 more".
pub fn some_of(names: &[&str]) -> String {
    const MOST_NAMED: usize = 6;
    if names.len() <= MOST_NAMED + 1 {
        return names.join(", ");
    }
    format!("{} and {} more", names[..MOST_NAMED].join(", "), names.len() - MOST_NAMED)
}

/// A name from a file as a person would write it: "hill_fort" is "Hill fort".
pub fn plain(name: &str) -> String {
    let spaced = name.replace(|letter: char| letter == '_' || letter.is_control(), " ");
    let mut letters = spaced.trim().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
