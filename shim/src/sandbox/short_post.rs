//! A POST that has arrived whole and needs no stream. It crosses into the guest in one call, where
//! `wasi:http` takes twenty.

use super::error::Fault;
use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, stream};
use http::{HeaderMap, HeaderName, Method, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use hyper::body::{Body, Frame};
use libretranslate_mcp_component::runtime::HeaderList;
use wasmtime::component::TypedFunc;
use wasmtime_wasi_http::{DEFAULT_FORBIDDEN_HEADERS, WasiBody};

/// A message without this asks for no notifications ahead of its reply.
const PROGRESS_TOKEN: &[u8] = b"progressToken";

/// A path, headers and a body.
pub type ShortPost = (String, HeaderList, Vec<u8>);
/// A status, headers and a body.
type WholeResponse = (u16, HeaderList, Vec<u8>);
/// The export `post` of `wit/world.wit`.
pub type PostFunc = TypedFunc<ShortPost, (WholeResponse,)>;

/// The arguments for `post`, if `request` suits it. It waits for nothing, so that a client without a
/// token is refused before its body comes. Otherwise `request` keeps all of its body.
pub fn take(request: &mut Request<WasiBody>) -> Option<ShortPost> {
    // To read the body of a client that expects "100 Continue" is to ask for it.
    if request.method() != Method::POST || request.headers().contains_key(header::EXPECT) {
        return None;
    }
    let arrived = request.body_mut().frame().now_or_never()??;
    if let Some(bytes) = arrived.as_ref().ok().and_then(Frame::data_ref)
        && request.body().is_end_stream()
        && memchr::memmem::find(bytes, PROGRESS_TOKEN).is_none()
    {
        return Some((request.uri().path().into(), header_list(request.headers()), bytes.to_vec()));
    }
    let rest = BodyStream::new(std::mem::take(request.body_mut()));
    *request.body_mut() = StreamBody::new(stream::iter([arrived]).chain(rest)).boxed_unsync();
    None
}

fn header_list(headers: &HeaderMap) -> HeaderList {
    let shown = headers.iter().filter(|(name, _)| !DEFAULT_FORBIDDEN_HEADERS.contains(name));
    shown.map(|(name, value)| (name.as_str().into(), value.as_bytes().into())).collect()
}

/// As in `wasi:http`, a guest may set no header that steers the connection.
pub fn response((status, headers, body): WholeResponse) -> Result<Response<Bytes>, Fault> {
    let mut response = Response::new(body.into());
    *response.status_mut() = StatusCode::from_u16(status).map_err(|_| Fault::NoAnswer)?;
    for (name, value) in headers {
        let (Ok(name), Ok(value)) = (HeaderName::try_from(name), value.try_into()) else {
            return Err(Fault::NoAnswer);
        };
        if DEFAULT_FORBIDDEN_HEADERS.contains(&name) {
            return Err(Fault::NoAnswer);
        }
        response.headers_mut().append(name, value);
    }
    Ok(response)
}
