//! All the sentences of a job, and the texts that they wait for. Each text is sent once.

use super::ask::{Asker, Languages};
use super::case::Case;
use super::ladder::Sentence;
use super::{Examples, punctuation, split};
use crate::language::{Language, is_full_width};
use crate::libretranslate::{Answer, Pair, Query, Queue};
use crate::runtime::{Call, Progress};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, VecDeque};
use std::task::Poll;

/// A limit below this leaves no room for a sentence.
const MIN_USABLE_CHARS: usize = 10;

/// The model's answers so far, which a later call for the same job need not ask for again.
#[derive(Default, Serialize, Deserialize)]
pub struct Answers(Vec<SavedAnswer>);

#[derive(Serialize, Deserialize)]
struct SavedAnswer {
    text: String,
    alternatives: usize,
    answer: Answer,
}

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

enum QueryState {
    /// With the sentences that wait for it.
    Awaited(Vec<usize>),
    Answered(Answer),
}

/// How the sentences of a job are asked for.
pub struct Wording<'a> {
    pub languages: Languages,
    pub examples: Option<&'a Examples>,
    pub alternatives: usize,
    /// The instance's limit for one text.
    pub max_chars: usize,
}

pub struct Work<'a> {
    call: Call<'a>,
    pub wording: Wording<'a>,
    /// The target's code that `wording` was last set for.
    target_code: String,
    pub sentences: Vec<Sentence>,
    /// For each sentence, how many answers it waits for.
    awaiting: Vec<usize>,
    queries: HashMap<Query, QueryState>,
    waiting: VecDeque<Query>,
    finished: usize,
}

impl<'a> Work<'a> {
    pub fn new(
        call: Call<'a>,
        wording: Wording<'a>,
        sentences: Vec<Sentence>,
        pair: &Pair,
    ) -> Self {
        Self {
            call,
            wording,
            target_code: pair.target.clone(),
            sentences,
            awaiting: Vec::new(),
            queries: HashMap::new(),
            waiting: VecDeque::new(),
            finished: 0,
        }
    }

    pub fn load(&mut self, answers: Answers) {
        for SavedAnswer { text, alternatives, answer } in answers.0 {
            let query = Query { text: text.into(), alternatives };
            self.queries.insert(query, QueryState::Answered(answer));
        }
    }

    pub fn take_answers(&mut self) -> Answers {
        let saved = self.queries.drain().filter_map(|(query, state)| match state {
            QueryState::Answered(answer) => Some(SavedAnswer {
                text: query.text.to_string(),
                alternatives: query.alternatives,
                answer,
            }),
            QueryState::Awaited(_) => None,
        });
        Answers(saved.collect())
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.finished, total: self.sentences.len() }
    }

    /// Queues what every unfinished sentence needs next.
    pub fn plan(&mut self) {
        self.queries.retain(|_, state| matches!(state, QueryState::Answered(_)));
        self.waiting.clear();
        self.awaiting = vec![0; self.sentences.len()];
        self.finished = 0;
        for index in 0..self.sentences.len() {
            let wanted = self.advance(index);
            self.waiting.extend(wanted);
        }
    }

    /// Moves one sentence on, and gives the queries that nobody had made yet.
    fn advance(&mut self, index: usize) -> Vec<Query> {
        let Wording { ref languages, examples, alternatives, max_chars } = self.wording;
        let mut store =
            Store { queries: &mut self.queries, sentence: index, awaited: 0, wanted: Vec::new() };
        let mut lookup = |text: &str, alternatives: usize| {
            if text.len() <= max_chars || text.chars().count() <= max_chars {
                store.answer(text, alternatives)
            } else {
                store.answer_in_parts(text, max_chars, languages)
            }
        };
        let mut asker = Asker { languages, examples, alternatives, lookup: &mut lookup };
        if self.sentences[index].advance(&mut asker).is_ready() {
            self.finished += 1;
        }
        self.awaiting[index] += store.awaited;
        store.wanted
    }

    /// A refusal may have mended the codes, as from "German" to `de`.
    fn follow(&mut self, pair: &Pair) {
        if pair.target != self.target_code {
            self.target_code.clone_from(&pair.target);
            self.wording.languages.target = Language::of(&pair.target);
        }
        self.wording.languages.are_same = pair.is_one_language();
    }
}

/// The answers as one sentence sees them. It notes which of them the sentence must wait for.
struct Store<'w> {
    queries: &'w mut HashMap<Query, QueryState>,
    sentence: usize,
    awaited: usize,
    wanted: Vec<Query>,
}

impl Store<'_> {
    fn answer(&mut self, text: &str, alternatives: usize) -> Poll<Answer> {
        let query = Query { text: text.into(), alternatives };
        match self.queries.get_mut(&query) {
            Some(QueryState::Answered(answer)) => return Poll::Ready(answer.clone()),
            Some(QueryState::Awaited(sentences)) => sentences.push(self.sentence),
            None => {
                self.queries.insert(query.clone(), QueryState::Awaited(vec![self.sentence]));
                self.wanted.push(query);
            }
        }
        self.awaited += 1;
        Poll::Pending
    }

    /// The answer to a text past the instance's limit. Its parts have no alternatives in common.
    fn answer_in_parts(
        &mut self,
        text: &str,
        max_chars: usize,
        languages: &Languages,
    ) -> Poll<Answer> {
        let mut whole = String::new();
        let mut is_complete = true;
        for part in split::to_fit(text, max_chars, &languages.source) {
            let case = Case::of(part.text, part.text, languages);
            let Poll::Ready(answer) = self.answer(&case.for_model(part.text, languages), 0) else {
                is_complete = false;
                continue;
            };
            let ended = punctuation::end_like(part.text, answer.text, &languages.target);
            whole += &case.restore(ended, part.text, languages);
            whole += part.gap;
            if part.gap.is_empty() && !part.text.is_ascii() && !whole.ends_with(is_full_width) {
                // A script without spaces was cut, and the target's words need one there.
                whole.push(' ');
            }
        }
        if is_complete {
            Poll::Ready(Answer { text: whole, alternatives: Vec::new() })
        } else {
            Poll::Pending
        }
    }
}

impl Queue for Work<'_> {
    fn waiting(&mut self) -> &mut VecDeque<Query> {
        &mut self.waiting
    }

    fn answered(&mut self, pair: &Pair, batch: Vec<Query>, answers: Vec<Answer>) {
        self.follow(pair);
        for (query, answer) in batch.into_iter().zip(answers) {
            let earlier = self.queries.insert(query, QueryState::Answered(answer));
            let Some(QueryState::Awaited(sentences)) = earlier else { continue };
            for index in sentences {
                self.awaiting[index] -= 1;
                if self.awaiting[index] == 0 {
                    // A second try goes first, so that the texts are finished in their order.
                    for query in self.advance(index) {
                        self.waiting.push_front(query);
                    }
                }
            }
        }
        self.call.report(self.progress());
    }

    fn shorten(&mut self, max_chars: usize) -> bool {
        let is_usable = max_chars >= MIN_USABLE_CHARS;
        if is_usable {
            self.wording.max_chars = max_chars;
            self.plan();
        }
        is_usable
    }
}
