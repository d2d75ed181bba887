use super::error::Refusal;
use super::{Client, UpstreamError};
use crate::language::Language;
use crate::runtime::Warning;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const ROUTE: &str = "/detect";
/// More text does not make the detector surer.
const MAX_SAMPLE_BYTES: usize = 2000;
/// Below this many letters the detector is often wrong, and confident all the same.
const MIN_RELIABLE_LETTERS: usize = 15;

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
        let (mut waiting, mut sent): (Vec<_>, _) = ((0..texts.len()).rev().collect(), Vec::new());
        while !(waiting.is_empty() && sent.is_empty()) {
            while let Some(index) = waiting.pop_if(|_| self.has_room()) {
                let text = texts[index].trim();
                let sample = &text[..text.floor_char_boundary(max_bytes)];
                sent.push((self.start(&self.json(ROUTE, json!({ "q": sample }), 1))?, index));
            }
            let ended = self.next()?;
            let Some((_, index)) = sent.extract_if(.., |(id, _)| *id == ended.id).next() else {
                continue;
            };
            match ended.body {
                Ok(body) => {
                    let found =
                        serde_json::from_slice(&body).ok().and_then(|v| Detection::read(&v));
                    let unknown = || UpstreamError::unknown_shape(ROUTE, &body, self.call.settings);
                    detections[index] = Some(found.ok_or_else(unknown)?);
                }
                Err(error) => {
                    match error.refusal() {
                        Some(&Refusal::OverLimit { limit, .. })
                            if (1..max_bytes).contains(&limit) =>
                        {
                            max_bytes = limit;
                        }
                        _ => self.slow_down(error)?,
                    }
                    self.abandon();
                    waiting.extend(sent.drain(..).map(|(_, index)| index).chain([index]));
                }
            }
        }
        Ok(detections.into_iter().flatten().collect())
    }
}
