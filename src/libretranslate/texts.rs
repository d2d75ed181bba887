//! `/translate`: a queue of texts, sent in batches that fit the instance's limits and its speed.

use super::rejection::Rejection;
use super::request::ApiRequest;
use super::{Client, Detection, Pair, UpstreamError};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::VecDeque;
use std::num::NonZero;
use std::rc::Rc;
use std::time::Duration;

const ROUTE: &str = "/translate";
/// A text that no model translates as it does any text of a user's.
const CONTROL_TEXT: &str = "Seven green bicycles stand in the rain.";
/// The model's cost of starting on a text, however short.
const TEXT_OVERHEAD_BYTES: usize = 20;
/// So many texts failing alone, with no success between, show that the instance is at fault.
const MAX_FAILURES_IN_A_ROW: usize = 3;

/// What all the texts of a queue are sent with.
pub struct TextOptions {
    pub pair: Pair,
    pub is_html: bool,
    /// Set when the instance was left to detect the source, which then holds for all that follows.
    pub detected: Option<Detection>,
}

/// One text to translate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Query {
    pub text: Rc<str>,
    /// How many other translations to ask for.
    pub alternatives: usize,
}

/// What the instance gave for one text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<String>,
}

/// The texts to send. Taking in an answer may add more.
pub trait Queue {
    /// The texts that are still to be sent, in order.
    fn waiting(&mut self) -> &mut VecDeque<Query>;
    /// Takes one answer for each of `batch`, which was sent with `pair`.
    fn answered(&mut self, pair: &Pair, batch: Vec<Query>, answers: Vec<Answer>);
    /// Cuts every text to at most `max_chars`, or says that it cannot.
    fn shorten(&mut self, max_chars: usize) -> bool;
}

/// The body of a request.
#[derive(Serialize)]
struct Fields<'a> {
    q: Texts<'a>,
    source: &'a str,
    target: &'a str,
    format: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives: Option<NonZero<usize>>,
}

/// One text goes bare, since not every instance takes a list.
#[derive(Serialize)]
#[serde(untagged)]
enum Texts<'a> {
    One(&'a str),
    Several(Vec<&'a str>),
}

/// A batch in flight.
struct SentBatch {
    id: usize,
    queries: Vec<Query>,
}

/// A batch that the instance did not translate. Its texts lead the queue again.
struct FailedBatch {
    texts: usize,
    longest_chars: usize,
    alternatives: usize,
    error: UpstreamError,
}

/// Texts that failed together, and are sent alone to find the one at fault.
#[derive(Default)]
struct Suspects {
    left: usize,
    failures_in_a_row: usize,
    first_error: Option<UpstreamError>,
}

impl Client<'_> {
    /// The longest text that the instance is known to take.
    pub fn max_chars(&self) -> usize {
        self.limits.max_chars
    }

    /// Empties `queue`. A text that the instance fails on is left out, and its error comes last.
    pub fn translate(
        &mut self,
        options: &mut TextOptions,
        queue: &mut dyn Queue,
    ) -> Result<(), UpstreamError> {
        let mut suspects = Suspects::default();
        while let Some(failed) = self.send_until_failure(options, queue, &mut suspects)? {
            if self.learn_limit(&failed, queue) {
                continue;
            }
            let mended = match failed.error.rejection() {
                Some(Rejection::Invalid) => self.mend_codes(&mut options.pair, failed.error),
                _ => self.prepare_retry(failed.error),
            };
            let Err(error) = mended else { continue };
            if !error.may_lie_in_the_text() {
                return Err(error);
            }
            if failed.alternatives > 0 && !self.limits.takes_alternatives {
                // Some instances have no alternatives, and do not say that this is the cause.
                self.limits.max_alternatives = 0;
            } else if failed.texts > 1 {
                suspects.left = failed.texts;
            } else {
                queue.waiting().pop_front();
                suspects.failures_in_a_row += 1;
                if suspects.failures_in_a_row >= MAX_FAILURES_IN_A_ROW {
                    return Err(error);
                }
                suspects.first_error.get_or_insert(error);
            }
        }
        suspects.first_error.map_or(Ok(()), Err)
    }

    /// Says whether the failure named a limit that the next try can keep.
    fn learn_limit(&mut self, failed: &FailedBatch, queue: &mut dyn Queue) -> bool {
        match failed.error.rejection() {
            Some(&Rejection::OverLimit { size, limit })
                if size == failed.texts && (1..failed.texts).contains(&limit) =>
            {
                self.limits.max_texts = limit;
            }
            Some(&Rejection::OverLimit { size, limit }) => {
                let max_chars = limit_in_chars(size, limit, failed.longest_chars);
                if max_chars >= self.limits.max_chars || !queue.shorten(max_chars) {
                    return false;
                }
                self.limits.max_chars = max_chars;
            }
            Some(Rejection::NoArrays) if failed.texts > 1 => self.limits.max_texts = 1,
            Some(&Rejection::TooManyAlternatives { limit }) if limit < failed.alternatives => {
                self.limits.max_alternatives = limit;
            }
            _ => return false,
        }
        true
    }

    /// Sends until the queue is empty, or until a batch has failed and the others have ended.
    fn send_until_failure(
        &mut self,
        options: &mut TextOptions,
        queue: &mut dyn Queue,
        suspects: &mut Suspects,
    ) -> Result<Option<FailedBatch>, UpstreamError> {
        let mut sent: Vec<SentBatch> = Vec::new();
        let mut unanswered: Vec<Query> = Vec::new();
        let mut first_failure = None;
        loop {
            while first_failure.is_none() && self.has_room() && !queue.waiting().is_empty() {
                let queries = self.take_batch(queue.waiting(), suspects);
                let request = self.request(options, &queries);
                let id = self.start(&request).inspect_err(|_| self.abandon())?;
                sent.push(SentBatch { id, queries });
            }
            if sent.is_empty() {
                break;
            }
            let ended = self.next_ended()?;
            let Some(at) = sent.iter().position(|batch| batch.id == ended.id) else { continue };
            let batch = sent.remove(at).queries;
            match ended.body.and_then(|body| self.read(&body, &batch, options)) {
                Ok(answers) => {
                    suspects.failures_in_a_row = 0;
                    self.account(&batch, ended.took);
                    queue.answered(&options.pair, batch, answers);
                }
                Err(error) => {
                    let alternatives = self.alternatives_for(&batch);
                    let lengths = batch.iter().map(|query| query.text.chars().count());
                    let longest_chars = lengths.max().unwrap_or_default();
                    let failed =
                        FailedBatch { texts: batch.len(), longest_chars, alternatives, error };
                    first_failure.get_or_insert(failed);
                    unanswered.extend(batch);
                }
            }
        }
        for query in unanswered.into_iter().rev() {
            queue.waiting().push_front(query);
        }
        Ok(first_failure)
    }

    /// The next texts that fit in one request. A request has one number of alternatives.
    fn take_batch(&self, waiting: &mut VecDeque<Query>, suspects: &mut Suspects) -> Vec<Query> {
        let most =
            if suspects.left > 0 { 1 } else { self.limits.max_texts.min(self.pace.max_units()) };
        suspects.left = suspects.left.saturating_sub(1);
        let alternatives = waiting.front().map(|query| query.alternatives);
        let mut bytes = 0;
        let fitting = waiting.iter().take(most).take_while(|query| {
            bytes += weight(query);
            bytes <= self.limits.batch_bytes && Some(query.alternatives) == alternatives
        });
        let count = fitting.count().max(1);
        waiting.drain(..count).collect()
    }

    fn alternatives_for(&self, batch: &[Query]) -> usize {
        batch.first().map_or(0, |query| query.alternatives.min(self.limits.max_alternatives))
    }

    fn request(&self, options: &TextOptions, batch: &[Query]) -> ApiRequest {
        let q = match batch {
            [query] => Texts::One(&query.text),
            _ => Texts::Several(batch.iter().map(|query| &*query.text).collect()),
        };
        let fields = Fields {
            q,
            source: options.pair.source.as_deref().unwrap_or("auto"),
            target: &options.pair.target,
            format: if options.is_html { "html" } else { "text" },
            alternatives: NonZero::new(self.alternatives_for(batch)),
        };
        ApiRequest::json(ROUTE, fields, batch.len(), self.call.settings)
    }

    fn read(
        &mut self,
        body: &[u8],
        batch: &[Query],
        options: &mut TextOptions,
    ) -> Result<Vec<Answer>, UpstreamError> {
        let settings = self.call.settings;
        let unknown = || UpstreamError::unknown_shape(ROUTE, body, settings);
        let json: Value = serde_json::from_slice(body).map_err(|_| unknown())?;
        if let Some(bare) = json.as_str() {
            self.refuse_notice(bare, batch, options)?;
        }
        let answer = |text: &Value, alternatives: &Value| {
            let alternatives = alternatives.as_array().into_iter().flatten();
            let alternatives = alternatives.filter_map(|a| a.as_str().or(a["text"].as_str()));
            let asked = self.alternatives_for(batch);
            Some(Answer {
                text: text.as_str()?.into(),
                alternatives: alternatives.take(asked).map(String::from).collect(),
            })
        };
        let answers: Option<Vec<_>> = match json.get("translatedText").unwrap_or(&json) {
            Value::Array(texts) => {
                (0..).zip(texts).map(|(at, text)| answer(text, &json["alternatives"][at])).collect()
            }
            text => answer(text, &json["alternatives"]).map(|answer| vec![answer]),
        };
        let answers = answers.filter(|answers| answers.len() == batch.len()).ok_or_else(unknown)?;
        if options.pair.source.is_none() {
            options.detected = Detection::read(&json["detectedLanguage"]);
            options.pair.source = options.detected.as_ref().map(|found| found.language.clone());
        }
        Ok(answers)
    }

    /// Some implementations answer with a bare string, and so do some pages that say "under
    /// maintenance". A page gives itself away by answering another text alike. That costs a request,
    /// so it is tried only on suspicion, or where the answer could end up in a file.
    fn refuse_notice(
        &mut self,
        bare: &str,
        batch: &[Query],
        options: &TextOptions,
    ) -> Result<(), UpstreamError> {
        let settings = self.call.settings;
        self.limits.gave_one_string_for_many |= batch.len() > 1;
        let is_worth_a_request =
            self.limits.gave_one_string_for_many || settings.project_dir.is_some();
        if self.limits.has_real_bare_answers || !is_worth_a_request {
            return Ok(());
        }
        let control = [Query { text: CONTROL_TEXT.into(), alternatives: 0 }];
        let request = self.request(options, &control);
        // This client may have other requests in flight.
        let answer = Client::new(self.call).send(&request)?;
        if serde_json::from_slice(&answer).is_ok_and(|answer: String| answer == bare) {
            return Err(UpstreamError::same_answer(ROUTE, bare, settings));
        }
        self.limits.has_real_bare_answers = true;
        Ok(())
    }

    fn account(&mut self, batch: &[Query], took: Duration) {
        self.limits.takes_alternatives |= self.alternatives_for(batch) > 0;
        self.usage.requests += 1;
        self.usage.characters +=
            batch.iter().map(|query| query.text.chars().count()).sum::<usize>();
        self.limits.learn_speed(batch.iter().map(weight).sum(), took);
    }
}

/// LibreTranslate counts characters, and LTEngine counts bytes. A `size` above the length of the
/// longest text shows the second, and then the limit shrinks in proportion.
fn limit_in_chars(size: usize, limit: usize, longest_chars: usize) -> usize {
    if size <= longest_chars {
        return limit;
    }
    ((limit as u64).saturating_mul(longest_chars as u64) / size as u64) as usize
}

/// The work that `query` is for the model, in bytes of text.
fn weight(query: &Query) -> usize {
    query.text.len() + TEXT_OVERHEAD_BYTES
}
