//! The text in a JSON window, and how it stands to the map.

use std::sync::Arc;

use hillwright_engine::map::text::{Edit, JsonPath, SyntaxError};
use hillwright_engine::map::{Document, ElementId, Map};
use hillwright_engine::shaping::typed;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::open_map::OutsideChange;
use crate::editor::support::Job;

/// An element's JSON, or the map's settings, while it is being typed. It follows the element through other edits.
pub struct TypedJson {
    id: u64,
    /// `None` for the map's settings, and for an element that was gone before the document was opened.
    element: Option<ElementId>,
    /// Where the element is, or last was.
    path: JsonPath,
    /// The version of the map that `path` and `original` belong to.
    map: Arc<Map>,
    original: String,
    /// Call [`Self::judge`] after changing it.
    pub text: String,
    /// Whether the element has been deleted from the map.
    pub is_gone: bool,
    /// Whether the element has been changed on the map since the text began to differ from it.
    pub has_conflict: bool,
    /// None while the text is the original.
    pub verdict: Option<Result<Draft, SyntaxError>>,
    /// Why the text was not applied when that was last asked for.
    pub refusal: Option<String>,
    /// While it runs, `verdict` is on an earlier text.
    judging: Option<Job<Result<Draft, SyntaxError>>>,
}

/// What a window holds, to be kept against a crash.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TypedText {
    pub path: JsonPath,
    /// Whether the element has been deleted, so that `path` may lead to another.
    pub is_gone: bool,
    pub has_conflict: bool,
    pub text: String,
}

impl TypedJson {
    pub fn open(document: &Document<OutsideChange>, path: JsonPath) -> Option<Self> {
        let text = typed::text(document.map(), &path)?;
        Some(Self {
            element: document.ids().get(&path).copied(),
            original: text.clone(),
            is_gone: false,
            ..Self::without_element(document.map(), path, text)
        })
    }

    fn without_element(map: &Arc<Map>, path: JsonPath, text: String) -> Self {
        Self {
            id: fastrand::u64(..),
            element: None,
            path,
            map: map.clone(),
            original: String::new(),
            text,
            is_gone: true,
            has_conflict: false,
            verdict: None,
            refusal: None,
            judging: None,
        }
    }

    /// With text that was being typed when the editor stopped.
    pub fn recovered(
        document: &Document<OutsideChange>,
        TypedText { path, is_gone, has_conflict, text }: TypedText,
    ) -> Self {
        let mut window = match Self::open(document, path.clone()).filter(|_| !is_gone) {
            Some(window) => Self { text, has_conflict, ..window },
            None => Self::without_element(document.map(), path, text),
        };
        window.judge();
        window
    }

    pub fn unapplied_text(&self) -> Option<TypedText> {
        self.has_unapplied_text().then(|| TypedText {
            path: self.path.clone(),
            is_gone: self.is_gone,
            has_conflict: self.has_conflict,
            text: self.text.clone(),
        })
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn path(&self) -> &JsonPath {
        &self.path
    }

    pub fn revert(&mut self) {
        self.text.clone_from(&self.original);
        self.judge();
    }

    pub fn shows(&self, path: &JsonPath) -> bool {
        self.path == *path && !self.is_gone
    }

    /// What applying the text would do, if it is new and valid.
    pub fn edit(&mut self) -> Option<Edit> {
        if self.is_being_judged() {
            self.judge();
        }
        self.verdict.as_ref()?.as_ref().ok()?.edit().ok().cloned()
    }

    /// Whether applying the text would undo nothing that has been done on the map since it was typed.
    pub fn is_free_of_conflict(&self) -> bool {
        !self.is_gone && !self.has_conflict
    }

    pub fn on_applied(&mut self, document: &Document<OutsideChange>) {
        if let Some((list, _)) = self.path.in_list().filter(|_| self.is_gone) {
            let appended = list.index(document.map().list_length(&list).saturating_sub(1));
            self.element = document.ids().get(&appended).copied();
        }
        self.original.clone_from(&self.text);
        self.verdict = None;
    }

    pub fn on_refused(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    pub fn has_unapplied_text(&self) -> bool {
        self.text != self.original
    }

    /// Works out what applying the text would do.
    pub fn judge(&mut self) {
        let is_new = self.has_unapplied_text() || self.is_gone;
        self.refusal = None;
        self.judging = None;
        self.has_conflict &= is_new;
        self.verdict = is_new.then(|| typed::edit(&self.map, &self.path, !self.is_gone, &self.text).map(Draft::of));
    }

    /// The same, but for a long text on another thread.
    pub fn judge_soon(&mut self, context: &egui::Context) {
        /// In bytes.
        const LONG: usize = 32 << 10;
        if self.text.len() < LONG || !self.has_unapplied_text() {
            return self.judge();
        }
        let (map, path, has_place, text) = (self.map.clone(), self.path.clone(), !self.is_gone, self.text.clone());
        self.refusal = None;
        self.judging = Some(Job::start(context, move |_| typed::edit(&map, &path, has_place, &text).map(Draft::of)));
    }

    pub fn is_being_judged(&self) -> bool {
        self.judging.is_some()
    }

    /// Finds the element again in another version of the map. Returns whether there is still anything to show.
    pub fn follow(&mut self, document: &Document<OutsideChange>) -> bool {
        if let Some(verdict) = Job::finished(&mut self.judging) {
            self.verdict = verdict.ok();
        }
        let map = document.map();
        if Arc::ptr_eq(&std::mem::replace(&mut self.map, map.clone()), map) {
            return true;
        }
        if self.path != JsonPath::ROOT {
            let path = self.element.and_then(|id| document.paths().get(&id).copied());
            self.is_gone = path.is_none();
            if let Some(path) = path {
                self.path.clone_from(path);
            }
        }
        match typed::text(map, &self.path).filter(|_| !self.is_gone) {
            None if !self.has_unapplied_text() => return false,
            Some(now) if !self.has_unapplied_text() => {
                self.text.clone_from(&now);
                self.original = now;
            }
            Some(now) if now != self.original => (self.original, self.has_conflict) = (now, true),
            _ => {}
        }
        self.judge();
        true
    }
}
