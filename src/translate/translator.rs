//! Runs jobs: finds the source language, has the sentences translated, and writes the layouts.

use super::languages::Languages;
use super::passages::{SplitLayout, Splitter};
use super::queue::{QuerySettings, SentenceQueue};
use super::results::JoinedLayouts;
use super::sentence::Sentence;
use super::{Examples, Glossary, Outcome, SavedAnswers, Translation, flaws};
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

/// Translates layouts through LibreTranslate. It learns the instance's codes, limits and pace as it
/// goes, so keep one for a whole call.
pub struct Translator<'a> {
    call: Call<'a>,
    client: Client<'a>,
    is_plain_text: bool,
    examples: Option<Rc<Examples>>,
}

impl<'a> Translator<'a> {
    /// A translator that keeps to the deadline of `call`, and reports its progress there.
    pub fn new(call: Call<'a>) -> Self {
        Self { call, client: Client::new(call), is_plain_text: false, examples: None }
    }

    /// Says whether the next jobs are plain text. That has no escapes, so where it holds tags or
    /// placeholders, one that the model adds could not be told from them, and is a flaw.
    pub fn set_plain_text(&mut self, is_plain_text: bool) {
        self.is_plain_text = is_plain_text;
    }

    /// Has the next jobs worded as `examples` are. They must be of those jobs' two languages.
    pub fn set_examples(&mut self, examples: Option<Rc<Examples>>) {
        self.examples = examples.filter(|examples| !examples.is_empty());
    }

    /// What has been sent so far.
    pub fn usage(&self) -> Usage {
        self.client.usage()
    }

    /// Translates the prose of `layouts`, and keeps every other byte.
    ///
    /// Each sentence is sent with its tags and placeholders hidden, and tried again in a safer way
    /// if the answer damages one. What is still wrong then is in the `flaws` of its translation. An
    /// error of LibreTranslate's ends the job, and the outcome has that error and the layouts that
    /// were finished.
    pub fn translate(&mut self, job: &Job, layouts: &[Layout]) -> Outcome {
        self.run(job, layouts, None)
    }

    /// As `translate`, but sends nothing that `answers` holds, and adds to it all that comes back.
    pub fn translate_resuming(
        &mut self,
        job: &Job,
        layouts: &[Layout],
        answers: &mut SavedAnswers,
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

    fn run(
        &mut self,
        job: &Job,
        layouts: &[Layout],
        mut saved: Option<&mut SavedAnswers>,
    ) -> Outcome {
        let mut options = self.options(job, false);
        let examples = self.examples.clone();
        let settings = QuerySettings {
            languages: Languages::of(&options.pair),
            examples: examples.as_deref(),
            alternatives: job.alternatives,
            max_chars: self.client.max_chars(),
        };
        let (layouts, sentences) = self.split(job, layouts, &settings);
        let sample =
            if job.source.is_none() { detection_sample(&sentences) } else { String::new() };
        let mut queue = SentenceQueue::new(self.call, settings, sentences, &options.pair);
        if let Some(saved) = &mut saved {
            queue.load(std::mem::take(*saved));
        }

        let mut sent = self.send_all(&mut options, &mut queue, &sample);
        let mut joined = JoinedLayouts::of(&layouts, &queue);
        if joined.retry_unwritable_in_pieces(&mut queue.sentences) {
            queue.plan();
            sent = sent.and_then(|()| self.client.translate(&mut options, &mut queue));
            joined = JoinedLayouts::of(&layouts, &queue);
        }

        if let Some(saved) = saved {
            *saved = queue.take_answers();
        }
        let mut outcome = Outcome::new(options, &sample, sent.err(), queue.progress());
        outcome.translations = joined.into_translations(&layouts, &queue);
        outcome
    }

    /// Each of `layouts` taken apart, and the sentences of them all.
    fn split<'l>(
        &self,
        job: &Job,
        layouts: &'l [Layout],
        settings: &QuerySettings,
    ) -> (Vec<SplitLayout<'l>>, Vec<Sentence>) {
        let mut splitter = Splitter {
            glossary: job.glossary,
            examples: settings.examples,
            source: &settings.languages.source,
            sentences: Vec::new(),
        };
        let mut split_layouts = Vec::new();
        for layout in layouts {
            let split = splitter.split(layout);
            if self.is_plain_text && flaws::has_markup(&layout.original()) {
                for sentence in &mut splitter.sentences[split.sentences.clone()] {
                    sentence.refuses_markup = true;
                }
            }
            split_layouts.push(split);
        }
        (split_layouts, splitter.sentences)
    }

    /// Has every sentence translated. `sample` is empty unless the source is to be detected.
    fn send_all(
        &mut self,
        options: &mut TextOptions,
        queue: &mut SentenceQueue,
        sample: &str,
    ) -> Result<(), UpstreamError> {
        queue.plan();
        // One plain text is detected along with its translation, which saves a request.
        let is_one_plain_text =
            queue.waiting().len() == 1 && queue.sentences.iter().all(Sentence::is_plain);
        if !sample.is_empty() && !is_one_plain_text {
            options.detected = self.client.detect(&[sample])?.pop();
            options.pair.source = options.detected.as_ref().map(|found| found.language.clone());
            queue.settings.languages = Languages::of(&options.pair);
            queue.plan();
        }
        self.client.translate(options, queue)?;
        self.retry_lost_names(options, queue)
    }

    /// Which words are foreign names depends on the source language, which may be known only now.
    fn retry_lost_names(
        &mut self,
        options: &mut TextOptions,
        queue: &mut SentenceQueue,
    ) -> Result<(), UpstreamError> {
        let source = options.pair.source.as_deref().map(Language::of).unwrap_or_default();
        let mut has_lost_names = false;
        for sentence in &mut queue.sentences {
            has_lost_names |= sentence.mask_lost_names(&source);
        }
        if has_lost_names {
            queue.plan();
            self.client.translate(options, queue)?;
        }
        Ok(())
    }
}

/// The start of the prose, without its tokens, from which the source language is detected.
fn detection_sample(sentences: &[Sentence]) -> String {
    let prose = sentences
        .iter()
        .flat_map(|sentence| sentence.cells.iter().filter_map(|cell| cell.char()).chain([' ']));
    prose.take(SAMPLE_CHARS).collect()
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
