//! Tries the `action` header on the `subject` header, and answers with how it went.
#![cfg(target_arch = "wasm32")]

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};
use wasip2::http::outgoing_handler;
use wasip2::http::types::{
    Fields, IncomingRequest, OutgoingBody, OutgoingRequest, OutgoingResponse, ResponseOutparam,
    Scheme,
};

struct Probe;

#[allow(unsafe_code, reason = "generated bindings")]
mod export {
    use super::Probe;

    wasip2::http::proxy::export!(Probe);
}

type Outcome = Result<String, Box<dyn Error>>;

impl wasip2::exports::http::incoming_handler::Guest for Probe {
    fn handle(request: IncomingRequest, respond: ResponseOutparam) {
        let header = |name| String::from_utf8(request.headers().get(name).concat());
        let (Ok(action), Ok(subject)) = (header("action"), header("subject")) else { return };
        let words = match attempt(&action, &subject) {
            Ok(found) => format!("ok: {found}"),
            Err(error) => format!("refused: {error}"),
        };
        let response = OutgoingResponse::new(Fields::new());
        let Ok(body) = response.body() else { return };
        ResponseOutparam::set(respond, Ok(response));
        _ = body.write().map(|stream| stream.blocking_write_and_flush(words.as_bytes()));
        _ = OutgoingBody::finish(body, None);
    }
}

fn attempt(action: &str, subject: &str) -> Outcome {
    match action {
        "fetch" => fetch(subject),
        "read" => Ok(fs::read_to_string(subject)?),
        "write" => Ok(fs::write(subject, "written").map(|()| subject.into())?),
        "environment" => Ok(format!("{:?} {:?}", Vec::from_iter(env::vars()), env::args().len())),
        "allocate" => Ok(black_box(vec![1_u8; subject.parse::<usize>()? << 20]).len().to_string()),
        "spin" => loop {
            black_box(());
        },
        "sleep" => {
            std::thread::sleep(std::time::Duration::from_millis(subject.parse()?));
            Ok("awake".into())
        }
        "trap" => std::process::abort(),
        _ => Err("no such action".into()),
    }
}

fn fetch(origin: &str) -> Outcome {
    let (scheme, authority) = origin.split_once("://").ok_or("no scheme")?;
    let scheme = match scheme {
        "http" => Scheme::Http,
        "https" => Scheme::Https,
        other => Scheme::Other(other.into()),
    };
    let request = OutgoingRequest::new(Fields::new());
    request.set_scheme(Some(&scheme)).map_err(|()| "bad scheme")?;
    request.set_authority(Some(authority)).map_err(|()| "bad authority")?;
    request.set_path_with_query(Some("/languages")).map_err(|()| "bad path")?;
    let response = outgoing_handler::handle(request, None)?;
    response.subscribe().block();
    Ok(response.get().and_then(Result::ok).ok_or("no response")??.status().to_string())
}
