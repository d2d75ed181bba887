//! Runs jobs: finds the source language, has the sentences translated, and writes the layouts.

use super::check::MARKUP;
use super::ladder::Sentence;
use super::passages::{self, Plan};
use super::work::Work;
use super::{Flaw, Glossary, Outcome, Translation};
use crate::libretranslate::{Answer, Client, Order, Queue, UpstreamError, Usage};
use crate::message::Layout;
use crate::runtime::{Call, Progress, Warning};
use std::collections::VecDeque;
use std::ops::BitOr;
use std::rc::Rc;

/// Prose enough to tell its language.
const SAMPLE_CHARS: usize = 1000;

pub struct Job<'a> {
    /// `None` detects it, once for the whole job.
    pub source: Option<&'a str>,
    pub target: &'a str,
    pub glossary: &'a Glossary,
    pub alternatives: usize,
}

/// It remembers the instance's codes, limits and pace, so keep one for a whole call.
pub struct Translator<'a> {
    call: Call<'a>,
    client: Client<'a>,
    is_unescaped: bool,
}

impl<'a> Translator<'a> {
    pub fn new(call: Call<'a>) -> Self {
        Self { call, client: Client::new(call), is_unescaped: false }
    }

    /// Plain text has no escapes. Where it holds tags or placeholders, the model may add none.
    pub fn unescaped(self, is_unescaped: bool) -> Self {
        Self { is_unescaped, ..self }
    }

    pub fn usage(&self) -> Usage {
        self.client.usage()
    }

    pub fn translate(&mut self, job: &Job, layouts: &[Layout]) -> Outcome {
        let mut sentences = Vec::new();
        let plans: Vec<_> =
            layouts.iter().map(|layout| Plan::new(layout, job.glossary, &mut sentences)).collect();
        for (plan, layout) in plans.iter().zip(layouts).filter(|_| self.is_unescaped) {
            let text = layout.original();
            let has_markup = MARKUP.iter().any(|mark| text.contains(mark));
            for sentence in &mut sentences[plan.sentences.clone()] {
                sentence.refuses_markup = has_markup;
            }
        }
        let sample = if job.source.is_none() { sample(&sentences) } else { String::new() };
        let mut work = Work::new(self.call, job.target, self.client.max_chars(), sentences);
        let mut order = self.order(job, false);

        let mut sent = self
            .detect(&mut order, &mut work, &sample)
            .and_then(|()| self.client.translate(&mut order, &mut work));
        // Only in English do a capital and an accent mark a word as a name.
        if order.pair.source.as_deref() == Some("en")
            && work.sentences.iter_mut().map(Sentence::mask_lost_names).fold(false, BitOr::bitor)
        {
            work.plan();
            sent = sent.and_then(|()| self.client.translate(&mut order, &mut work));
        }
        let (mut texts, mut refused) = write_all(&plans, &work.sentences);
        let fallen =
            refused.iter().filter(|&&number| work.sentences[number].fall_to_pieces()).count();
        if fallen > 0 {
            work.plan();
            sent = sent.and_then(|()| self.client.translate(&mut order, &mut work));
            (texts, refused) = write_all(&plans, &work.sentences);
        }

        let mut outcome = outcome(order, &sample, sent, work.progress());
        let is_same_language = outcome.source.eq_ignore_ascii_case(&outcome.target);
        let finish = |(plan, text): (&Plan, String)| {
            let own = &work.sentences[plan.sentences.clone()];
            let most = own
                .iter()
                .try_fold(0, |most, s| Some(s.settled.as_ref()?.versions.len().max(most)))?;
            let mut translation = Translation { text, ..Translation::default() };
            for version in 1..most {
                let mut refused = Vec::new();
                let other = plan.write(&work.sentences, version, &mut refused);
                if refused.is_empty()
                    && other != translation.text
                    && !translation.alternatives.contains(&other)
                {
                    translation.alternatives.push(other);
                }
            }
            for (flaw, count, first) in
                passages::flaws(&work.sentences, plan.sentences.clone(), &refused)
            {
                if !(is_same_language && flaw == Flaw::Untranslated) {
                    translation.flaws.push(flaw);
                    translation.warnings.push(flaw.warning(count, &first));
                }
            }
            Some(translation)
        };
        outcome.translations = plans.iter().zip(texts).map(finish).collect();
        outcome
    }

    /// Sends `text` as it is, and passes the answer on unchecked.
    pub fn translate_raw(&mut self, job: &Job, text: &str, is_html: bool) -> Outcome {
        let mut raw = Raw { waiting: [text.into()].into(), answer: None };
        let mut order = self.order(job, is_html);
        let sent = self.client.translate(&mut order, &mut raw);
        let mut outcome = outcome(order, text, sent, Progress { done: 0, total: 1 });
        let translation = |Answer { text, alternatives }| Translation {
            text,
            alternatives,
            ..Translation::default()
        };
        outcome.translations = vec![raw.answer.map(translation)];
        outcome
    }

    fn order(&self, job: &Job, is_html: bool) -> Order {
        let pair = self.client.pair(job.source, job.target);
        Order { pair, alternatives: job.alternatives, is_html, detected: None }
    }

    /// One plain text is detected along with its translation, which saves a request.
    fn detect(
        &mut self,
        order: &mut Order,
        work: &mut Work,
        sample: &str,
    ) -> Result<(), UpstreamError> {
        let is_one_plain_text =
            work.waiting().len() == 1 && work.sentences.iter().all(Sentence::is_plain);
        if !sample.is_empty() && !is_one_plain_text {
            order.detected = self.client.detect(&[sample])?.pop();
            order.pair.source = order.detected.as_ref().map(|found| found.language.clone());
        }
        Ok(())
    }
}

/// The start of the prose, without its tokens.
fn sample(sentences: &[Sentence]) -> String {
    let chars =
        sentences.iter().flat_map(|s| s.cells.iter().filter_map(|cell| cell.char()).chain([' ']));
    chars.take(SAMPLE_CHARS).collect()
}

/// Each layout's bytes, and in rising order the sentences that could not be written.
fn write_all(plans: &[Plan], sentences: &[Sentence]) -> (Vec<String>, Vec<usize>) {
    let mut refused = Vec::new();
    let texts = plans.iter().map(|plan| plan.write(sentences, 0, &mut refused)).collect();
    refused.sort_unstable();
    (texts, refused)
}

fn outcome(
    order: Order,
    sample: &str,
    sent: Result<(), UpstreamError>,
    progress: Progress,
) -> Outcome {
    let Order { pair, detected, .. } = order;
    let (source, target, mut warnings) =
        (pair.source.unwrap_or("auto".into()), pair.target, pair.warnings);
    warnings.extend(detected.as_ref().and_then(|found| found.doubt(sample, "the text")));
    if source.eq_ignore_ascii_case(&target) {
        let message =
            format!("The source and the target are both {target}, so nothing was translated.");
        warnings.push(Warning::new("SAME_LANGUAGE", message));
    }
    Outcome {
        translations: Vec::new(),
        error: sent.err(),
        source,
        target,
        detected,
        warnings,
        progress,
    }
}

struct Raw {
    waiting: VecDeque<Rc<str>>,
    answer: Option<Answer>,
}

impl Queue for Raw {
    fn waiting(&mut self) -> &mut VecDeque<Rc<str>> {
        &mut self.waiting
    }

    fn answered(&mut self, mut batch: Vec<(Rc<str>, Answer)>) {
        self.answer = batch.pop().map(|(_, answer)| answer);
    }

    fn shorten(&mut self, _max_chars: usize) -> bool {
        false
    }
}
