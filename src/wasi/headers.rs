//! Headers, between the `http` crate's type and WASI's.

use wasip2::http::types::Fields;

pub fn to_fields(headers: &http::HeaderMap) -> Fields {
    let entry = |(name, value): (&http::HeaderName, &http::HeaderValue)| {
        (name.as_str().to_owned(), value.as_bytes().to_vec())
    };
    Fields::from_list(&headers.iter().map(entry).collect::<Vec<_>>())
        .unwrap_or_else(|_| Fields::new())
}

pub fn from_fields(fields: &Fields) -> http::HeaderMap {
    let header = |(name, value): (String, Vec<u8>)| {
        Some((http::HeaderName::try_from(name).ok()?, http::HeaderValue::try_from(value).ok()?))
    };
    let mut headers = http::HeaderMap::new();
    for (name, value) in fields.entries().into_iter().filter_map(header) {
        if headers.try_append(name, value).is_err() {
            break;
        }
    }
    headers
}
