//! Tries the `action` header on the `subject` header, and answers with how it went.
#![cfg(target_arch = "wasm32")]

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};
use waki::{Client, ErrorCode, Request, Response, handler};

type Outcome = Result<String, Box<dyn Error>>;

#[handler]
fn probe(request: Request) -> Result<Response, ErrorCode> {
    let header = |name| request.header(name).and_then(|value| value.to_str().ok());
    let (Some(action), Some(subject)) = (header("action"), header("subject")) else {
        return Response::builder().status_code(400).build();
    };
    let words = match attempt(action, subject) {
        Ok(found) => format!("ok: {found}"),
        Err(error) => format!("refused: {error}"),
    };
    Response::builder().body(words).build()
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

/// Asks each of `origins`, which spaces separate, and gives the last status.
fn fetch(origins: &str) -> Outcome {
    let mut status = 0;
    for origin in origins.split(' ') {
        status = Client::new().get(&format!("{origin}/languages")).send()?.status_code();
    }
    Ok(status.to_string())
}
