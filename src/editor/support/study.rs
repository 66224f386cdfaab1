//! Slow work on a question that keeps changing.

use std::sync::{Arc, Weak};

use super::job::{Job, JobHandle};

/// Stands in a question for something that is the same only if it is the very same.
pub struct Same<T>(pub Arc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The same, for a cache that must not keep it alive.
pub struct Identity<T>(Weak<T>);

impl<T> Identity<T> {
    pub fn of(value: &Arc<T>) -> Self {
        Self(Arc::downgrade(value))
    }
}

impl<T> PartialEq for Identity<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// Answers one question at a time in the background, and keeps the last answer until it has the next.
pub struct Study<Question, Answer> {
    answer: Option<Answer>,
    /// The last that was worked on to the end, whether or not that failed.
    answered: Option<Question>,
    /// With its question, unless it has been called off.
    job: Option<(Option<Question>, Job<Option<Answer>>)>,
}

impl<Question, Answer> Default for Study<Question, Answer> {
    fn default() -> Self {
        Self { answer: None, answered: None, job: None }
    }
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Study<Question, Answer> {
    /// In each frame, with what is wanted now. Fails once if the work did.
    pub fn follow(
        &mut self,
        context: &egui::Context,
        wanted: Option<Question>,
        work: fn(Question, &JobHandle) -> Answer,
    ) -> Result<(), String> {
        if let Some((question, job)) = &mut self.job {
            if question.take_if(|question| Some(&*question) != wanted.as_ref()).is_some() {
                job.call_off();
            }
            let Some(result) = job.poll() else { return Ok(()) };
            if let Some((Some(question), _)) = self.job.take() {
                self.answered = Some(question);
                self.answer = None;
                self.answer = result?;
                context.request_repaint();
            }
        }
        if let Some(question) = wanted.filter(|question| self.answered.as_ref() != Some(question)) {
            self.forget_question();
            let asked = Some(question.clone());
            self.job = Some((asked, Job::start(context, move |job| job.threads().run(|| work(question, job)))));
        }
        Ok(())
    }

    /// For one that will not be asked again. It may hold a whole version of the map.
    pub fn forget_question(&mut self) {
        self.answered = None;
    }

    /// It may be to an earlier question.
    pub fn latest(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub fn answer_to(&self, question: &Question) -> Option<&Answer> {
        self.latest().filter(|_| self.answered.as_ref() == Some(question))
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}
