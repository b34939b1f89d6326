//! What is waiting for the designer's attention.

use std::collections::VecDeque;

use super::{PathRequest, Question};

#[derive(Default)]
pub struct Prompts {
    questions: VecDeque<Question>,
    /// The latest thing worth saying that needs no answer.
    pub notice: Option<Notice>,
    /// A path that the window should ask for, and hand back in an action.
    pub path_request: Option<PathRequest>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub(super) fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: false }
    }

    pub(super) fn problem(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: true }
    }
}

impl Prompts {
    /// The one to be answered first.
    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub fn ask(&mut self, question: Question) {
        if !self.questions.iter().any(|asked| asked.is_repeated_by(&question)) {
            self.questions.push_back(question);
        }
    }

    pub(super) fn take_question(&mut self) -> Option<Question> {
        self.questions.pop_front()
    }

    /// Returns whether there were any such.
    pub(super) fn withdraw(&mut self, is_moot: fn(&Question) -> bool) -> bool {
        let count = self.questions.len();
        self.questions.retain(|question| !is_moot(question));
        self.questions.len() < count
    }

    pub(super) fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::problem(text));
    }
}
