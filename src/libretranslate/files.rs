//! `/translate_file`, for the formats that only LibreTranslate can open.

use super::rejection::Rejection;
use super::request::{ApiRequest, RequestBody};
use super::{Client, Pair, UpstreamError};
use crate::runtime::Warning;
use serde_json::Value;
use std::hash::{BuildHasher, RandomState};

const ROUTE: &str = "/translate_file";
/// A translated document is about as large as its source, which is limited to less.
const MAX_DOCUMENT_BYTES: usize = 128 << 20;

impl Client<'_> {
    /// Uploads a file, and gives its translation with any warnings about the languages.
    pub fn translate_file(
        &mut self,
        file_name: &str,
        bytes: &[u8],
        source: Option<&str>,
        target: &str,
    ) -> Result<(Vec<u8>, Vec<Warning>), UpstreamError> {
        let mut pair = self.pair(source, target);
        let body = loop {
            match self.send(&self.upload(file_name, bytes, &pair)) {
                Err(error) if error.rejection() == Some(&Rejection::Invalid) => {
                    self.mend_codes(&mut pair, error)?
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
        let mut downloader = Client::with_answer_limit(self.call, MAX_DOCUMENT_BYTES);
        Ok((downloader.send(&ApiRequest::get(&route, 1))?, pair.warnings))
    }

    fn upload(&self, file_name: &str, bytes: &[u8], pair: &Pair) -> ApiRequest {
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
        let bytes = [head.as_bytes(), bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let content_type = format!("multipart/form-data; boundary={boundary}");
        ApiRequest {
            route: ROUTE.into(),
            body: Some(RequestBody { content_type, bytes }),
            units: 1,
        }
    }
}
