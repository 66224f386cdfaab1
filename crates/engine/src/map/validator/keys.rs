//! Keys that the game skips or refuses.

use std::collections::HashSet;

use serde_json::Value;

use super::{LazyPath, Validator};
use crate::map::fields::Field;
use crate::map::text::{Change, Edit, Json, JsonPath, Member, Node};
use crate::map::{Certainty, Fault, Fix, OldList, fields, resembles, same_letters};

impl Validator<'_> {
    /// Whether a later duplicate of the key at `index` counts instead of it.
    pub(super) fn is_overridden(&mut self, object: &Node, index: usize, place: LazyPath) -> bool {
        let members = object.members();
        let member = &members[index];
        let is_twin = |other: &&Member| other.key == member.key;
        let Some(last) = members[index + 1..].iter().rfind(is_twin) else { return false };
        if members[..index].iter().any(|other| is_twin(&other)) {
            return true;
        }
        let earlier = || members.windows(2).filter(|pair| is_twin(&&pair[0]) && !std::ptr::eq(&pair[0], last));
        let source = self.source;
        let start = |member: &Member| source.key_span(member).start;
        let removals = earlier().map(|pair| Change::Replace(start(&pair[0])..start(&pair[1]), String::new()));
        let fix = Fix::new(
            Edit::new("Remove the earlier key", removals),
            Certainty::sure_if(earlier().all(|pair| self.are_equal(&pair[0], last))),
        );
        let key = &member.key;
        let line = self.source.line_at(start(last));
        let message = format!("\"{key}\" is given again on line {line}, and the game reads only the last one.");
        self.report(Fault::IgnoredKey, place().key(key.to_string()), message, Some(fix));
        self.point_at(start(member));
        true
    }

    fn are_equal(&self, one: &Member, other: &Member) -> bool {
        self.source.value_of(&one.value) == self.source.value_of(&other.value)
    }

    /// Reports a key that is another spelling of a known one.
    pub(super) fn unknown_key(
        &mut self,
        object: &Node,
        member: &Member,
        place: LazyPath,
        mut known: impl Iterator<Item = &'static str>,
    ) {
        let Some(right) = known.find(|key| same_letters(key, &member.key)) else { return };
        let path = place().key(member.key.to_string());
        let wrong = member.key.escape_debug();
        let spellings = || object.members().iter().filter(|other| same_letters(&other.key, right));
        let kept = spellings().rfind(|other| &*other.key == right).or(spellings().next_back()).unwrap_or(member);
        let edit = if kept.key == member.key {
            rename(&path, right)
        } else {
            Edit::new(format!("Remove \"{wrong}\""), [Change::Remove(path.clone())])
        };
        let fix = Fix::new(edit, Certainty::sure_if(spellings().all(|other| self.are_equal(other, kept))));
        let message = format!("The game skips \"{wrong}\": it reads only \"{right}\".");
        self.report(Fault::IgnoredKey, path, message, Some(fix));
    }

    /// Reports a key that is a slip for an absent one, if its value would do for that.
    pub(super) fn slipped_key(&mut self, object: &Node, member: &Member, place: LazyPath, known: &[Field]) {
        let is_meant = |field: &&Field| {
            let is_slip = resembles(&member.key, field.key) && !same_letters(&member.key, field.key);
            is_slip && object.get(field.key).is_none() && field.could_hold(&member.value)
        };
        if let Some(field) = known.iter().find(is_meant) {
            let path = place().key(member.key.to_string());
            self.flaws.pop_if(|flaw| flaw.path == path);
            self.slip(path, &member.key, field.key, Certainty::Guess);
        }
    }

    /// Reports the key at `path`, which stands in the place of `right`.
    pub(super) fn slip(&mut self, path: JsonPath, wrong: &str, right: &str, certainty: Certainty) {
        let fix = Fix::new(rename(&path, right), certainty);
        let message = format!("The game skips \"{}\": it reads only \"{right}\".", wrong.escape_debug());
        self.report(Fault::IgnoredKey, path, message, Some(fix));
    }

    pub(super) fn old_lists(&mut self) {
        for kind in crate::map::kinds::ALL {
            let Some(OldList { key, is_refused }) = kind.old_list else { continue };
            let home = kind.list.key;
            let fault = if is_refused { Fault::BadValue } else { Fault::IgnoredKey };
            let verdict = if is_refused { "The game refuses a file with" } else { "The game skips" };
            let Some(list) = self.source.root().get(key) else { continue };
            let moved = list.items().iter().map(|item| {
                let mut entry = self.source.value_of(item);
                if let (Value::Object(entry), Some(default_type)) = (&mut entry, kind.only_type) {
                    entry.entry(fields::TYPE.key).or_insert(default_type.into());
                }
                Change::Append(JsonPath::of(home), entry)
            });
            let mend =
                Edit::new(format!("Move entries to \"{home}\""), moved.chain([Change::Remove(JsonPath::of(key))]));
            let root = self.source.root();
            let is_given_twice = root.members().iter().filter(|member| &*member.key == key).count() > 1;
            let at_home: HashSet<Value> =
                root.get(home).map_or(&[][..], Node::items).iter().map(|entry| self.source.value_of(entry)).collect();
            let is_there_already = list.items().iter().any(|entry| at_home.contains(&self.source.value_of(entry)));
            let fix = Fix::sure(mend).doubted_if(is_given_twice || is_there_already);
            let message = format!("{verdict} \"{key}\" at its root: they belong in \"{home}\".");
            self.report(
                fault,
                JsonPath::of(key),
                message,
                (list.is_list() || matches!(list.json, Json::Null)).then_some(fix),
            );
        }
    }
}

pub(super) fn rename(path: &JsonPath, key: &str) -> Edit {
    Edit::new(format!("Rename to \"{key}\""), [Change::Rename(path.clone(), key.to_owned())])
}
