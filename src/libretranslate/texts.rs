//! `/translate`: a queue of texts, sent in batches that fit the instance's limits and its speed.

use super::error::Refusal;
use super::{Client, Detection, Pair, UpstreamError};
use serde::Serialize;
use serde_json::Value;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

const ROUTE: &str = "/translate";
/// Batches are sized to take about this long, so that progress shows and a deadline loses little.
const BATCH_TIME: Duration = Duration::from_secs(3);
/// About ten sentences, until an answer has shown the instance's speed.
const FIRST_BATCH_BYTES: usize = 800;
/// A fast instance gains nothing from more.
const MAX_BATCH_BYTES: usize = 32_000;
/// The model's cost of starting on a text, however short.
const TEXT_OVERHEAD_BYTES: usize = 20;
/// So many texts failing alone, with no success between, show that the instance is at fault.
const MAX_FAILURES_IN_A_ROW: usize = 3;

/// What was sent to be translated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Usage {
    pub characters: usize,
    pub requests: usize,
}

pub(super) struct Limits {
    /// Whether a request has been accepted.
    pub is_proven: bool,
    max_chars: usize,
    max_texts: usize,
    max_alternatives: usize,
    batch_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            is_proven: false,
            max_chars: usize::MAX,
            max_texts: usize::MAX,
            max_alternatives: usize::MAX,
            batch_bytes: FIRST_BATCH_BYTES,
        }
    }
}

pub struct Order {
    pub pair: Pair,
    pub alternatives: usize,
    pub is_html: bool,
    /// Set when the instance was left to detect the source, which then holds for all that follows.
    pub detected: Option<Detection>,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub text: String,
    pub alternatives: Vec<String>,
}

/// The texts to send. Taking in an answer may add more.
pub trait Queue {
    fn waiting(&mut self) -> &mut VecDeque<Rc<str>>;
    fn answered(&mut self, batch: Vec<(Rc<str>, Answer)>);
    /// Cuts every text to at most `max_chars`, or says that it cannot.
    fn shorten(&mut self, max_chars: usize) -> bool;
}

/// Texts that failed together, and are sent alone to find the one at fault.
#[derive(Default)]
struct Suspects {
    left: usize,
    failures_in_a_row: usize,
    first_error: Option<UpstreamError>,
}

impl Client<'_> {
    pub fn max_chars(&self) -> usize {
        self.limits.max_chars
    }

    /// Empties `queue`. A text that the instance fails on is left out, and its error comes last.
    pub fn translate(
        &mut self,
        order: &mut Order,
        queue: &mut dyn Queue,
    ) -> Result<(), UpstreamError> {
        let mut suspects = Suspects::default();
        while let Some((batch, error)) = self.send_until_refused(order, queue, &mut suspects)? {
            let lone = batch == 1;
            match error.refusal() {
                Some(&Refusal::OverLimit { size, limit })
                    if size == batch && (1..batch).contains(&limit) =>
                {
                    self.limits.max_texts = limit;
                }
                Some(&Refusal::OverLimit { limit, .. })
                    if limit < self.limits.max_chars && queue.shorten(limit) =>
                {
                    self.limits.max_chars = limit;
                }
                Some(&Refusal::TooManyAlternatives { limit })
                    if limit < order.alternatives.min(self.limits.max_alternatives) =>
                {
                    self.limits.max_alternatives = limit;
                }
                refusal => {
                    let outcome = match refusal {
                        Some(Refusal::Invalid) => self.mend(&mut order.pair, error),
                        _ => self.slow_down(error),
                    };
                    match outcome {
                        Ok(()) => {}
                        Err(error) if !error.may_lie_in_the_text() => return Err(error),
                        Err(_) if !lone => suspects.left = batch,
                        Err(error) => {
                            queue.waiting().pop_front();
                            suspects.failures_in_a_row += 1;
                            if suspects.failures_in_a_row >= MAX_FAILURES_IN_A_ROW {
                                return Err(error);
                            }
                            suspects.first_error.get_or_insert(error);
                        }
                    }
                }
            }
        }
        suspects.first_error.map_or(Ok(()), Err)
    }

    /// Gives the first refusal and the size of its batch, whose texts then lead the queue again.
    fn send_until_refused(
        &mut self,
        order: &mut Order,
        queue: &mut dyn Queue,
        suspects: &mut Suspects,
    ) -> Result<Option<(usize, UpstreamError)>, UpstreamError> {
        let mut sent: Vec<(usize, Vec<Rc<str>>)> = Vec::new();
        let mut refused: Vec<(Vec<Rc<str>>, UpstreamError)> = Vec::new();
        loop {
            while refused.is_empty() && self.has_room() && !queue.waiting().is_empty() {
                let batch = self.take_batch(queue.waiting(), suspects);
                let ask = self.json(ROUTE, self.body(order, &batch), batch.len());
                sent.push((self.start(&ask).inspect_err(|_| self.abandon())?, batch));
            }
            if sent.is_empty() {
                break;
            }
            let ended = self.next()?;
            let Some((_, batch)) = sent.extract_if(.., |(id, _)| *id == ended.id).next() else {
                continue;
            };
            match ended.body.and_then(|body| self.read(&body, batch.len(), order)) {
                Ok(answers) => {
                    suspects.failures_in_a_row = 0;
                    self.account(&batch, ended.took);
                    queue.answered(batch.into_iter().zip(answers).collect());
                }
                Err(error) => refused.push((batch, error)),
            }
        }
        for text in refused.iter().flat_map(|(batch, _)| batch).rev() {
            queue.waiting().push_front(text.clone());
        }
        Ok(refused.into_iter().next().map(|(batch, error)| (batch.len(), error)))
    }

    fn take_batch(&self, waiting: &mut VecDeque<Rc<str>>, suspects: &mut Suspects) -> Vec<Rc<str>> {
        let most =
            if suspects.left > 0 { 1 } else { self.limits.max_texts.min(self.pace.max_units()) };
        suspects.left = suspects.left.saturating_sub(1);
        let mut bytes = 0;
        let fitting = waiting.iter().take(most).take_while(|text| {
            bytes += weight(text);
            bytes <= self.limits.batch_bytes
        });
        let count = fitting.count().max(1);
        waiting.drain(..count).collect()
    }

    fn body(&self, order: &Order, batch: &[Rc<str>]) -> Value {
        let q = match batch {
            [text] => Value::from(&**text),
            _ => batch.iter().map(|text| &**text).collect(),
        };
        let mut body = Value::from_iter([
            ("q", q),
            ("source", order.pair.source.as_deref().unwrap_or("auto").into()),
            ("target", order.pair.target.as_str().into()),
            ("format", if order.is_html { "html" } else { "text" }.into()),
        ]);
        if let alternatives @ 1.. = order.alternatives.min(self.limits.max_alternatives) {
            body["alternatives"] = alternatives.into();
        }
        body
    }

    fn read(
        &self,
        body: &[u8],
        count: usize,
        order: &mut Order,
    ) -> Result<Vec<Answer>, UpstreamError> {
        let unknown = || UpstreamError::unknown_shape(ROUTE, body, self.call.settings);
        let json: Value = serde_json::from_slice(body).map_err(|_| unknown())?;
        let answer = |text: &Value, alternatives: &Value| {
            let alternatives = alternatives.as_array().into_iter().flatten();
            let alternatives = alternatives.filter_map(|a| a.as_str().or(a["text"].as_str()));
            Some(Answer {
                text: text.as_str()?.into(),
                alternatives: alternatives.take(order.alternatives).map(String::from).collect(),
            })
        };
        let answers: Option<Vec<_>> = match json.get("translatedText").unwrap_or(&json) {
            Value::Array(texts) => {
                (0..).zip(texts).map(|(at, text)| answer(text, &json["alternatives"][at])).collect()
            }
            text => answer(text, &json["alternatives"]).map(|answer| vec![answer]),
        };
        let answers = answers.filter(|answers| answers.len() == count).ok_or_else(unknown)?;
        if order.pair.source.is_none() {
            order.detected = Detection::read(&json["detectedLanguage"]);
            order.pair.source = order.detected.as_ref().map(|found| found.language.clone());
        }
        Ok(answers)
    }

    fn account(&mut self, batch: &[Rc<str>], took: Duration) {
        self.usage.requests += 1;
        self.usage.characters += batch.iter().map(|text| text.chars().count()).sum::<usize>();
        let bytes: usize = batch.iter().map(|text| weight(text)).sum();
        let fitting = (bytes as f64 * BATCH_TIME.div_duration_f64(took)) as usize;
        // One quick answer may have come from the instance's cache, so the size at most doubles.
        self.limits.batch_bytes =
            fitting.min(2 * self.limits.batch_bytes).clamp(1, MAX_BATCH_BYTES);
    }
}

fn weight(text: &str) -> usize {
    text.len() + TEXT_OVERHEAD_BYTES
}
