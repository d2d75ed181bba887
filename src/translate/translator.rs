//! Runs jobs: finds the source language, has the sentences translated, and writes the layouts.

use super::ask::Languages;
use super::ladder::Sentence;
use super::outcome::FlawTally;
use super::passages::{Joiner, SplitLayout, Splitter};
use super::work::{Wording, Work};
use super::{Answers, Examples, Flaw, Glossary, Outcome, Translation, cells, check};
use crate::language::Language;
use crate::libretranslate::{
    Answer, Client, Pair, Query, Queue, TextOptions, UpstreamError, Usage,
};
use crate::message::Layout;
use crate::runtime::{Call, Progress};
use std::collections::VecDeque;
use std::rc::Rc;

/// Prose enough to tell its language.
const SAMPLE_CHARS: usize = 1000;

/// What to translate some layouts into.
pub struct Job<'a> {
    /// `None` detects it, once for the whole job.
    pub source: Option<&'a str>,
    pub target: &'a str,
    pub glossary: &'a Glossary,
    /// How many other translations of each layout to give.
    pub alternatives: usize,
}

/// It remembers the instance's codes, limits and pace, so keep one for a whole call.
pub struct Translator<'a> {
    call: Call<'a>,
    client: Client<'a>,
    is_unescaped: bool,
    examples: Option<Rc<Examples>>,
}

impl<'a> Translator<'a> {
    pub fn new(call: Call<'a>) -> Self {
        Self { call, client: Client::new(call), is_unescaped: false, examples: None }
    }

    /// Plain text has no escapes. Where it holds tags or placeholders, the model may add none.
    pub fn unescaped(self, is_unescaped: bool) -> Self {
        Self { is_unescaped, ..self }
    }

    /// Words the next jobs as `examples` are worded. They must be of those jobs' two languages.
    pub fn follow(&mut self, examples: Option<Rc<Examples>>) {
        self.examples = examples.filter(|examples| !examples.is_empty());
    }

    /// What has been sent so far.
    pub fn usage(&self) -> Usage {
        self.client.usage()
    }

    /// Translates the prose of `layouts`, and keeps all else. An error ends the job, and the outcome
    /// then has the layouts that were finished.
    pub fn translate(&mut self, job: &Job, layouts: &[Layout]) -> Outcome {
        self.run(job, layouts, None)
    }

    /// As `translate`, but sends nothing that `answers` holds, and adds to it all that comes back.
    pub fn translate_resuming(
        &mut self,
        job: &Job,
        layouts: &[Layout],
        answers: &mut Answers,
    ) -> Outcome {
        self.run(job, layouts, Some(answers))
    }

    /// Sends `text` as it is, and passes the answer on unchecked.
    pub fn translate_raw(&mut self, job: &Job, text: &str, is_html: bool) -> Outcome {
        let query = Query { text: text.into(), alternatives: job.alternatives };
        let mut raw = RawText { waiting: [query].into(), answer: None };
        let mut options = self.options(job, is_html);
        let sent = self.client.translate(&mut options, &mut raw);
        let mut outcome = Outcome::new(options, text, sent.err(), Progress { done: 0, total: 1 });
        let translation = |Answer { text, alternatives }| Translation {
            text,
            alternatives,
            ..Translation::default()
        };
        outcome.translations = vec![raw.answer.map(translation)];
        outcome
    }

    fn options(&self, job: &Job, is_html: bool) -> TextOptions {
        TextOptions { pair: self.client.pair(job.source, job.target), is_html, detected: None }
    }

    fn run(&mut self, job: &Job, layouts: &[Layout], mut saved: Option<&mut Answers>) -> Outcome {
        let mut options = self.options(job, false);
        let examples = self.examples.clone();
        let wording = Wording {
            languages: languages_of(&options.pair),
            examples: examples.as_deref(),
            alternatives: job.alternatives,
            max_chars: self.client.max_chars(),
        };
        let mut splitter = Splitter {
            glossary: job.glossary,
            examples: wording.examples,
            source: &wording.languages.source,
            sentences: Vec::new(),
        };
        let split: Vec<_> = layouts.iter().map(|layout| splitter.split(layout)).collect();
        let mut sentences = splitter.sentences;
        if self.is_unescaped {
            refuse_new_markup(layouts, &split, &mut sentences);
        }
        let sample = if job.source.is_none() { sample(&sentences) } else { String::new() };

        let mut work = Work::new(self.call, wording, sentences, &options.pair);
        if let Some(saved) = &mut saved {
            work.load(std::mem::take(*saved));
        }
        let mut sent = self.send_all(&mut options, &mut work, &sample);
        let mut written = Written::of(&split, &work);
        if written.send_refused_to_pieces(&mut work.sentences) {
            work.plan();
            sent = sent.and_then(|()| self.client.translate(&mut options, &mut work));
            written = Written::of(&split, &work);
        }
        if let Some(saved) = saved {
            *saved = work.take_answers();
        }

        let mut outcome = Outcome::new(options, &sample, sent.err(), work.progress());
        let finish = |(layout, text)| translation(layout, text, &work, &written.refused);
        outcome.translations = split.iter().zip(written.texts).map(finish).collect();
        outcome
    }

    fn send_all(
        &mut self,
        options: &mut TextOptions,
        work: &mut Work,
        sample: &str,
    ) -> Result<(), UpstreamError> {
        work.plan();
        // One plain text is detected along with its translation, which saves a request.
        let is_one_plain_text =
            work.waiting().len() == 1 && work.sentences.iter().all(Sentence::is_plain);
        if !sample.is_empty() && !is_one_plain_text {
            options.detected = self.client.detect(&[sample])?.pop();
            options.pair.source = options.detected.as_ref().map(|found| found.language.clone());
            work.wording.languages = languages_of(&options.pair);
            work.plan();
        }
        self.client.translate(options, work)?;

        let source = options.pair.source.as_deref().map(Language::of).unwrap_or_default();
        let mut has_lost_names = false;
        for sentence in &mut work.sentences {
            has_lost_names |= sentence.mask_lost_names(&source);
        }
        if has_lost_names {
            work.plan();
            self.client.translate(options, work)?;
        }
        Ok(())
    }
}

fn languages_of(pair: &Pair) -> Languages {
    Languages {
        source: pair.source.as_deref().map(Language::of).unwrap_or_default(),
        target: Language::of(&pair.target),
        are_same: pair.is_one_language(),
    }
}

fn refuse_new_markup(layouts: &[Layout], split: &[SplitLayout], sentences: &mut [Sentence]) {
    for (layout, split) in layouts.iter().zip(split) {
        let has_markup = check::has_markup(&layout.original());
        for sentence in &mut sentences[split.sentences.clone()] {
            sentence.refuses_markup = has_markup;
        }
    }
}

/// The start of the prose, without its tokens.
fn sample(sentences: &[Sentence]) -> String {
    let prose = sentences
        .iter()
        .flat_map(|sentence| sentence.cells.iter().filter_map(|cell| cell.char()).chain([' ']));
    prose.take(SAMPLE_CHARS).collect()
}

/// The layouts of a job, written with the best version of each sentence.
struct Written {
    texts: Vec<String>,
    /// In rising order, the sentences whose passages could not be written.
    refused: Vec<usize>,
}

impl Written {
    fn of(split: &[SplitLayout], work: &Work) -> Self {
        let mut joiner = Joiner::new(&work.sentences, 0, &work.wording.languages.target);
        let texts = split.iter().map(|layout| joiner.join(layout)).collect();
        joiner.refused.sort_unstable();
        Self { texts, refused: joiner.refused }
    }

    /// Says whether any sentence is to be translated again.
    fn send_refused_to_pieces(&self, sentences: &mut [Sentence]) -> bool {
        let mut has_fallen = false;
        for &number in &self.refused {
            has_fallen |= sentences[number].fall_to_pieces();
        }
        has_fallen
    }
}

/// `None` while a sentence of `layout` is unfinished.
fn translation(
    layout: &SplitLayout,
    text: String,
    work: &Work,
    refused: &[usize],
) -> Option<Translation> {
    let languages = &work.wording.languages;
    let mut versions = 0;
    let mut tally = FlawTally::default();
    for number in layout.sentences.clone() {
        let sentence = &work.sentences[number];
        let translated = sentence.translated.as_ref()?;
        versions = versions.max(translated.versions.len());
        let is_refused = refused.binary_search(&number).is_ok();
        let flaws = if is_refused { &[Flaw::Untranslated] } else { &translated.flaws[..] };
        for &flaw in flaws {
            let words = cells::text(&sentence.cells);
            // In a longer text, some single words are rightly the same in both languages.
            let is_one_word_of_many =
                layout.sentences.len() > 1 && words.is_ascii() && !words.trim().contains(' ');
            if flaw != Flaw::Untranslated || !(languages.are_same || is_one_word_of_many) {
                tally.add(flaw, words);
            }
        }
    }
    let mut translation = tally.into_translation(text);
    for version in 1..versions {
        let mut joiner = Joiner::new(&work.sentences, version, &languages.target);
        let other = joiner.join(layout);
        let is_new = other != translation.text && !translation.alternatives.contains(&other);
        if is_new && joiner.refused.is_empty() {
            translation.alternatives.push(other);
        }
    }
    Some(translation)
}

/// The queue of one text that is sent as it is.
struct RawText {
    waiting: VecDeque<Query>,
    answer: Option<Answer>,
}

impl Queue for RawText {
    fn waiting(&mut self) -> &mut VecDeque<Query> {
        &mut self.waiting
    }

    fn answered(&mut self, _pair: &Pair, _batch: Vec<Query>, mut answers: Vec<Answer>) {
        self.answer = answers.pop();
    }

    fn shorten(&mut self, _max_chars: usize) -> bool {
        false
    }
}
