//! Telling what a misspelt name was meant to be.

use super::Certainty;

/// Whether two words differ only in case and in how their parts are joined.
pub fn same_letters(one: &str, other: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other)) && !is_switched_off(one) && !is_switched_off(other)
}

/// An underscore at either end is how people switch a key off.
fn is_switched_off(key: &str) -> bool {
    key.starts_with(['_', '-']) || key.ends_with(['_', '-'])
}

/// Whether `word` is another spelling of `key`, or a slip for it.
pub fn resembles(word: &str, key: &str) -> bool {
    // Nearly all pairs end here, and every key of every element is asked about. A slip brings one new letter at most.
    let is_new = |letter: &u8| !key.as_bytes().iter().any(|own| own.eq_ignore_ascii_case(letter));
    let bare = word.trim();
    if word.is_ascii() && (bare.len().abs_diff(key.len()) > 1 || bare.bytes().filter(is_new).count() > 1) {
        return same_letters(word, key);
    }
    let is_swap =
        word.len() == key.len() && strsim::osa_distance(word, key) == 1 && strsim::levenshtein(word, key) == 2;
    let is_typo = !is_switched_off(word) && nearest(word, [key]) == Some((key, Certainty::Sure));
    same_letters(word, key) || is_swap || is_typo
}

/// The known name that `word` was probably meant to be.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, Certainty)> {
    /// A shorter name with a wrong letter is often a word of its own, as `hall` is.
    const SHORTEST_SURE: usize = 6;
    let word: String = word.trim().to_lowercase().chars().take(64).collect();
    let is_part_of = |name: &str| word.len() > 3 && name.split('_').any(|part| part == word);
    let mut likely: Vec<(usize, &str)> = known
        .into_iter()
        .map(|name| (if same_letters(&word, name) { 0 } else { strsim::damerau_levenshtein(&word, name) }, name))
        .filter(|&(slips, name)| slips <= (word.len() / 3).max(1) && slips < name.len() || is_part_of(name))
        .collect();
    likely.sort_by_key(|&(slips, _)| slips);
    let &(slips, name) = likely.first()?;
    let has_rival = likely.get(1).is_some_and(|&(other_slips, _)| other_slips <= slips);
    // So is one with another first letter, as `fountain` is.
    let is_typo = slips == 1 && name.len() >= SHORTEST_SURE && word.chars().next() == name.chars().next();
    Some((name, Certainty::sure_if(!has_rival && (slips == 0 || is_typo))))
}
