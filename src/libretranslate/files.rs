//! `/translate_file`, for the formats that only LibreTranslate can open.

use super::client::Ask;
use super::error::Refusal;
use super::{Client, Pair, UpstreamError};
use crate::runtime::Warning;
use http::HeaderValue;
use serde_json::Value;
use std::hash::{BuildHasher, RandomState};

const ROUTE: &str = "/translate_file";
/// A translated document is about as large as its source, which is limited to less.
const MAX_DOCUMENT_BYTES: usize = 128 << 20;

impl Client<'_> {
    pub fn translate_file(
        &mut self,
        file_name: &str,
        bytes: &[u8],
        source: Option<&str>,
        target: &str,
    ) -> Result<(Vec<u8>, Vec<Warning>), UpstreamError> {
        let mut pair = self.pair(source, target);
        let body = loop {
            match self.ask(&self.upload(file_name, bytes, &pair)) {
                Err(error) if error.refusal() == Some(&Refusal::Invalid) => {
                    self.mend(&mut pair, error)?
                }
                body => break body?,
            }
        };
        let json: Value = serde_json::from_slice(&body).unwrap_or_default();
        // Behind a proxy the link names the wrong host, so only its last part is used.
        let name = json["translatedFileUrl"].as_str().and_then(|url| url.rsplit('/').next());
        let is_plain = |name: &&str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        let unknown = || UpstreamError::unknown_shape(ROUTE, &body, self.call.settings);
        let route = format!("/download_file/{}", name.filter(is_plain).ok_or_else(unknown)?);
        let download = Ask { route, body: None, units: 1 };
        Ok((Client::taking(self.call, MAX_DOCUMENT_BYTES).ask(&download)?, pair.warnings))
    }

    fn upload(&self, file_name: &str, bytes: &[u8], pair: &Pair) -> Ask {
        let boundary = format!("boundary-{:016x}", RandomState::new().hash_one(()));
        let part =
            |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
        let key = self.call.settings.api_key.as_deref().map(|key| ("api_key", key));
        let source = pair.source.as_deref().unwrap_or("auto");
        let fields = [("source", source), ("target", &pair.target)].into_iter().chain(key);
        let mut head: String =
            fields.map(|(name, value)| format!("{}\r\n\r\n{value}\r\n", part(name))).collect();
        // The instance needs only the ending, and need not learn the name.
        let ending = file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        head += &format!("{}; filename=\"document.{}\"\r\n", part("file"), ending.escape_default());
        head += "Content-Type: application/octet-stream\r\n\r\n";
        let body = [head.as_bytes(), bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let content_type =
            HeaderValue::try_from(format!("multipart/form-data; boundary={boundary}"));
        Ask { route: ROUTE.into(), body: content_type.ok().map(|kind| (kind, body)), units: 1 }
    }
}
