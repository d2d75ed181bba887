//! `/languages`: what the instance offers, and the pair of codes to send it.

use super::language_codes::{Found, OfferedLanguage, find};
use super::request::ApiRequest;
use super::{Client, UpstreamError};
use crate::runtime::{Warning, excerpt};

const ROUTE: &str = "/languages";
/// Enough of an unknown language's name to recognise it.
const MAX_QUOTED_CHARS: usize = 40;

/// A direction of translation, in the codes that are sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// `None` has the instance detect it.
    pub source: Option<String>,
    pub target: String,
    pub warnings: Vec<Warning>,
}

impl Client<'_> {
    /// The instance's languages, which are asked for once.
    pub fn languages(&mut self) -> Result<&[OfferedLanguage], UpstreamError> {
        if self.languages.is_none() {
            let body = self.send(&ApiRequest::get(ROUTE, 0))?;
            self.languages = Some(self.read_languages(&body)?);
        }
        Ok(self.languages.as_deref().unwrap_or_default())
    }

    /// One try, with no retry, at a route that costs nothing of the rate limit.
    pub fn check_ready(&mut self) -> Result<(), UpstreamError> {
        self.start(&ApiRequest::get(ROUTE, 0))?;
        let body = self.next_ended()?.body?;
        self.read_languages(&body).map(drop)
    }

    fn read_languages(&self, body: &[u8]) -> Result<Vec<OfferedLanguage>, UpstreamError> {
        serde_json::from_slice(body)
            .map_err(|_| UpstreamError::unknown_shape(ROUTE, body, self.call.settings))
    }

    /// The codes to send first: as written, until a refusal has made us read the list.
    pub fn pair(&self, source: Option<&str>, target: &str) -> Pair {
        let (source, target) = (source.map(|code| code.trim().into()), target.trim().into());
        let written = Pair { source, target, warnings: Vec::new() };
        let resolved = self.languages.as_deref().and_then(|all| written.resolved(all).ok());
        resolved.unwrap_or(written)
    }

    /// After a 400: mends `pair`'s codes if they were the cause, and else passes the error on.
    pub(super) fn mend_codes(
        &mut self,
        pair: &mut Pair,
        error: UpstreamError,
    ) -> Result<(), UpstreamError> {
        let resolved = match self.languages() {
            Ok(languages) if !languages.is_empty() => pair.resolved(languages)?,
            _ => return Err(error),
        };
        if (&resolved.source, &resolved.target) == (&pair.source, &pair.target) {
            return Err(error);
        }
        *pair = resolved;
        Ok(())
    }
}

impl Pair {
    /// Whether the source is known, and is the target.
    pub fn is_one_language(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.eq_ignore_ascii_case(&self.target))
    }

    fn resolved(&self, all: &[OfferedLanguage]) -> Result<Self, UpstreamError> {
        let mut warnings = self.warnings.clone();
        let mut resolve = |side, asked: &str| {
            let Found { language, is_exact } = find(asked, all).ok_or_else(|| {
                let offered = all.iter().map(|l| format!("{} ({})", l.code, l.name));
                let offered = offered.collect::<Vec<_>>().join(", ");
                UpstreamError::UnknownLanguage {
                    side,
                    asked: excerpt(asked, MAX_QUOTED_CHARS),
                    offered,
                }
            })?;
            if !is_exact {
                let message =
                    format!("This LibreTranslate has no {asked}, so {} was used.", language.code);
                warnings.push(Warning::new("LANGUAGE_FALLBACK", message));
            }
            Ok(language)
        };
        let target = resolve("target", &self.target)?;
        let source = self.source.as_deref().map(|source| resolve("source", source)).transpose()?;
        if let Some(source) = source
            && source.code != target.code
            && !source.targets.contains(&target.code)
        {
            let offered =
                if source.targets.is_empty() { "none".into() } else { source.targets.join(", ") };
            let (from, to) = (source.code.clone(), target.code.clone());
            return Err(UpstreamError::UnknownPair { from, to, offered });
        }
        Ok(Self { source: source.map(|l| l.code.clone()), target: target.code.clone(), warnings })
    }
}
