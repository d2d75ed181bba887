//! `/detect`: the language of a text, and when to doubt it.

use super::rejection::Rejection;
use super::request::ApiRequest;
use super::{Client, UpstreamError};
use crate::language::Language;
use crate::runtime::Warning;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

const ROUTE: &str = "/detect";
/// More text does not make the detector surer.
const MAX_SAMPLE_BYTES: usize = 2000;
/// Below this many letters the detector is often wrong, and confident all the same.
const MIN_RELIABLE_LETTERS: usize = 15;

/// The language that LibreTranslate takes a text for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Detection {
    pub language: String,
    /// From 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

impl Detection {
    /// The best of a ranked list, or the single object that other implementations give.
    pub(super) fn read(value: &Value) -> Option<Self> {
        match value {
            Value::Array(ranked) => Self::read(ranked.first()?),
            _ => Self::deserialize(value).ok(),
        }
    }

    /// Why this detection of `text`, which the caller knows as `name`, is not to be trusted.
    pub fn doubt(&self, text: &str, name: &str) -> Option<Warning> {
        // A letter of a script of its own tells more than a Latin one.
        let letters = text.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8);
        let (code, cause) = if self.confidence == Some(0.0) {
            ("DETECTION_FAILED", "could not be detected (confidence 0)")
        } else if Language::of(&self.language).is_contradicted_by(text) {
            ("DETECTION_UNRELIABLE", "is uncertain, since the text is mostly in another script")
        } else if letters.take(MIN_RELIABLE_LETTERS).sum::<usize>() < MIN_RELIABLE_LETTERS {
            ("DETECTION_UNRELIABLE", "is uncertain, since the text is very short")
        } else {
            return None;
        };
        let message =
            format!("The language of {name} {cause}. It was taken for {}.", self.language);
        Some(Warning::new(code, message))
    }
}

impl Client<'_> {
    /// One request a text, since LibreTranslate merges the texts of an array into one ranking.
    pub fn detect(&mut self, texts: &[&str]) -> Result<Vec<Detection>, UpstreamError> {
        let detections = self.detect_each(texts);
        self.abandon();
        detections
    }

    fn detect_each(&mut self, texts: &[&str]) -> Result<Vec<Detection>, UpstreamError> {
        let mut detections = vec![None; texts.len()];
        let mut max_bytes = MAX_SAMPLE_BYTES;
        let mut waiting: VecDeque<usize> = (0..texts.len()).collect();
        // The index of each request's text, by the request's id.
        let mut sent = BTreeMap::new();
        while !waiting.is_empty() || !sent.is_empty() {
            while self.has_room()
                && let Some(index) = waiting.pop_front()
            {
                sent.insert(self.start(&self.detect_request(texts[index], max_bytes))?, index);
            }
            let ended = self.next_ended()?;
            let Some(index) = sent.remove(&ended.id) else { continue };
            let error = match ended.body {
                Ok(body) => {
                    detections[index] = Some(self.read_detection(&body)?);
                    continue;
                }
                Err(error) => error,
            };
            self.abandon();
            waiting.push_front(index);
            waiting.extend(std::mem::take(&mut sent).into_values());
            match error.rejection() {
                Some(&Rejection::OverLimit { limit, .. }) if (1..max_bytes).contains(&limit) => {
                    max_bytes = limit;
                }
                _ => self.prepare_retry(error)?,
            }
        }
        Ok(detections.into_iter().flatten().collect())
    }

    fn detect_request(&self, text: &str, max_bytes: usize) -> ApiRequest {
        let text = text.trim();
        let sample = &text[..text.floor_char_boundary(max_bytes)];
        ApiRequest::json(ROUTE, json!({ "q": sample }), 1, self.call.settings)
    }

    fn read_detection(&self, body: &[u8]) -> Result<Detection, UpstreamError> {
        let json = serde_json::from_slice(body).unwrap_or_default();
        Detection::read(&json)
            .ok_or_else(|| UpstreamError::unknown_shape(ROUTE, body, self.call.settings))
    }
}
