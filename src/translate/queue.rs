//! The sentences of a job, and the texts that they wait for.
//!
//! A sentence may need several tries, and many sentences share one request. So no sentence sends
//! anything itself: it looks its text up here, and is pending until the answer has come. Each text
//! is sent once.

use super::ask::Asker;
use super::case::Case;
use super::languages::Languages;
use super::sentence::Sentence;
use super::{Examples, punctuation, split};
use crate::language::{Language, is_full_width};
use crate::libretranslate::{Answer, Pair, Query, Queue};
use crate::runtime::{Call, Progress};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::task::Poll;

/// A limit below this leaves no room for a sentence.
const MIN_USABLE_CHARS: usize = 10;

/// The model's answers so far, which a later call for the same job need not ask for again.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedAnswers(Vec<SavedAnswer>);

#[derive(Serialize, Deserialize)]
struct SavedAnswer {
    text: String,
    alternatives: usize,
    answer: Answer,
}

impl SavedAnswers {
    /// Whether no answer has come yet.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

enum QueryState {
    /// The numbers of the sentences that wait for the answer.
    Awaited(Vec<usize>),
    Answered(Answer),
}

/// How the sentences of a job are asked for.
pub struct QuerySettings<'a> {
    pub languages: Languages,
    pub examples: Option<&'a Examples>,
    pub alternatives: usize,
    /// The instance's limit for one text.
    pub max_chars: usize,
}

/// What the client takes texts from, and gives the answers to.
pub struct SentenceQueue<'a> {
    call: Call<'a>,
    pub settings: QuerySettings<'a>,
    /// The code of the target language in `settings`, to notice when the client has corrected it.
    target_code: String,
    pub sentences: Vec<Sentence>,
    /// For each sentence, how many answers it waits for.
    awaiting: Vec<usize>,
    queries: HashMap<Query, QueryState>,
    /// The texts that have not been sent yet.
    waiting: VecDeque<Query>,
    finished: usize,
}

impl<'a> SentenceQueue<'a> {
    pub fn new(
        call: Call<'a>,
        settings: QuerySettings<'a>,
        sentences: Vec<Sentence>,
        pair: &Pair,
    ) -> Self {
        Self {
            call,
            settings,
            target_code: pair.target.clone(),
            sentences,
            awaiting: Vec::new(),
            queries: HashMap::default(),
            waiting: VecDeque::new(),
            finished: 0,
        }
    }

    /// Takes in the answers of an earlier call, whose texts are then not sent again.
    pub fn load(&mut self, answers: SavedAnswers) {
        for SavedAnswer { text, alternatives, answer } in answers.0 {
            let query = Query { text: text.into(), alternatives };
            self.queries.insert(query, QueryState::Answered(answer));
        }
    }

    /// All answers so far, for a later call to `load`.
    pub fn take_answers(&mut self) -> SavedAnswers {
        let saved = self.queries.drain().filter_map(|(query, state)| match state {
            QueryState::Answered(answer) => Some(SavedAnswer {
                text: query.text.to_string(),
                alternatives: query.alternatives,
                answer,
            }),
            QueryState::Awaited(_) => None,
        });
        SavedAnswers(saved.collect())
    }

    /// How many of the sentences are finished.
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
        let QuerySettings { ref languages, examples, alternatives, max_chars } = self.settings;
        let mut answers = AnswerLookup {
            queries: &mut self.queries,
            sentence: index,
            awaited: 0,
            wanted: Vec::new(),
        };
        let mut lookup = |text: &str, alternatives: usize| {
            if text.len() <= max_chars || text.chars().count() <= max_chars {
                answers.answer(text, alternatives)
            } else {
                answers.answer_in_parts(text, max_chars, languages)
            }
        };
        let mut asker = Asker { languages, examples, alternatives, lookup: &mut lookup };
        if self.sentences[index].advance(&mut asker).is_ready() {
            self.finished += 1;
        }
        self.awaiting[index] += answers.awaited;
        answers.wanted
    }

    /// The client corrects a code that the instance refuses, as from "German" to `de`.
    fn update_languages(&mut self, pair: &Pair) {
        if pair.target != self.target_code {
            self.target_code.clone_from(&pair.target);
            self.settings.languages.target = Language::of(&pair.target);
        }
        self.settings.languages.are_same = pair.is_one_language();
    }
}

/// Looks answers up for one sentence, and notes those that it must wait for.
struct AnswerLookup<'w> {
    queries: &'w mut HashMap<Query, QueryState>,
    sentence: usize,
    /// How many answers the sentence lacks.
    awaited: usize,
    /// The texts that no other sentence has asked for.
    wanted: Vec<Query>,
}

impl AnswerLookup<'_> {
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

    /// The answer to a text that is too long for the instance, joined from those to its parts. It
    /// has no alternatives.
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

impl Queue for SentenceQueue<'_> {
    fn waiting(&mut self) -> &mut VecDeque<Query> {
        &mut self.waiting
    }

    fn answered(&mut self, pair: &Pair, batch: Vec<Query>, answers: Vec<Answer>) {
        self.update_languages(pair);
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
        if max_chars < MIN_USABLE_CHARS {
            return false;
        }
        self.settings.max_chars = max_chars;
        self.plan();
        true
    }
}
