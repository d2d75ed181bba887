//! All the sentences of a job, and the texts that they wait for. Each text is sent once.

use super::case::Case;
use super::ladder::Sentence;
use super::split;
use crate::libretranslate::{Answer, Queue};
use crate::runtime::{Call, Progress};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// A limit below this leaves no room for a sentence.
const MIN_USABLE_CHARS: usize = 10;

enum State {
    /// With the sentences that wait for it.
    Awaited(Vec<usize>),
    Answered(Answer),
}

pub struct Work<'a> {
    call: Call<'a>,
    target: &'a str,
    max_chars: usize,
    pub sentences: Vec<Sentence>,
    /// For each sentence, how many texts it waits for.
    awaiting: Vec<usize>,
    texts: HashMap<Rc<str>, State>,
    waiting: VecDeque<Rc<str>>,
    settled: usize,
}

impl<'a> Work<'a> {
    pub fn new(
        call: Call<'a>,
        target: &'a str,
        max_chars: usize,
        sentences: Vec<Sentence>,
    ) -> Self {
        let (awaiting, texts, waiting) = Default::default();
        let mut work =
            Self { call, target, max_chars, sentences, awaiting, texts, waiting, settled: 0 };
        work.plan();
        work
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.settled, total: self.sentences.len() }
    }

    /// Queues what every unsettled sentence needs next.
    pub fn plan(&mut self) {
        self.texts.retain(|_, state| matches!(state, State::Answered(_)));
        self.waiting.clear();
        self.awaiting = vec![0; self.sentences.len()];
        self.settled = 0;
        for index in 0..self.sentences.len() {
            let wanted = self.advance(index);
            self.waiting.extend(wanted);
        }
    }

    /// Moves one sentence on, and gives the texts that nobody had asked for yet.
    fn advance(&mut self, index: usize) -> Vec<Rc<str>> {
        let (texts, awaiting, mut wanted) =
            (&mut self.texts, &mut self.awaiting[index], Vec::new());
        let mut lookup = |text: &str| {
            let parts = split::to_fit(text, self.max_chars);
            let mut whole = Some(Answer::default());
            for &(part, gap) in &parts {
                let case = if parts.len() == 1 { Case::Sentence } else { Case::of(part, part) };
                let sent = case.for_model(part);
                match texts.get_mut(&*sent) {
                    Some(State::Answered(answer)) if parts.len() == 1 => {
                        return Some(answer.clone());
                    }
                    Some(State::Answered(answer)) => {
                        let text = case.restored(answer.text.clone(), part, self.target);
                        whole.iter_mut().for_each(|whole| whole.text.extend([&*text, gap]));
                        continue;
                    }
                    Some(State::Awaited(sentences)) => sentences.push(index),
                    None => {
                        let part = Rc::<str>::from(sent);
                        texts.insert(part.clone(), State::Awaited(vec![index]));
                        wanted.push(part);
                    }
                }
                *awaiting += 1;
                whole = None;
            }
            whole
        };
        let sentence = &mut self.sentences[index];
        if sentence.settled.is_some() || sentence.advance(self.target, &mut lookup).is_some() {
            self.settled += 1;
        }
        wanted
    }
}

impl Queue for Work<'_> {
    fn waiting(&mut self) -> &mut VecDeque<Rc<str>> {
        &mut self.waiting
    }

    fn answered(&mut self, batch: Vec<(Rc<str>, Answer)>) {
        for (text, answer) in batch {
            let Some(State::Awaited(sentences)) = self.texts.insert(text, State::Answered(answer))
            else {
                continue;
            };
            for index in sentences {
                self.awaiting[index] -= 1;
                if self.awaiting[index] == 0 {
                    // A second try goes first, so that the texts are finished in their order.
                    self.advance(index).into_iter().for_each(|text| self.waiting.push_front(text));
                }
            }
        }
        self.call.report(self.progress());
    }

    fn shorten(&mut self, max_chars: usize) -> bool {
        let is_usable = max_chars >= MIN_USABLE_CHARS;
        if is_usable {
            self.max_chars = max_chars;
            self.plan();
        }
        is_usable
    }
}
