//! A guest that tries to leave the shim's sandbox. All that it aims at is the test's own.

use crate::common::*;
use host_test::*;
use http_body_util::{BodyExt, Full};
use libretranslate_mcp::sandbox::{Code, Fault, Grants, Limits, Sandbox};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

static PROBE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/probe.cwasm"));
static SOCKETS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sockets.cwasm"));
const LIMITS: Limits = Limits {
    memory_bytes: 32 << 20,
    cpu_time: PATIENCE,
    call_time: None,
    request_time: PATIENCE,
    memory_budget_bytes: 256 << 20,
    requests_in_flight: 4,
};

#[allow(unsafe_code, reason = "the bytes are the build script's own")]
fn code(bytes: &'static [u8]) -> Code {
    // SAFETY: `precompile` made both guests.
    unsafe { Code::new(bytes, false) }
}

fn grants(upstream: &Upstream) -> Grants {
    Grants {
        origin: upstream.url(),
        proxy: None,
        variables: vec![("GRANTED".into(), "yes".into())],
        folder: None,
    }
}

fn probe(grants: Grants) -> Arc<Sandbox> {
    Sandbox::new(code(PROBE), grants, LIMITS).unwrap()
}

async fn attempt(sandbox: &Arc<Sandbox>, action: &str, subject: &str) -> Result<String, Fault> {
    let request =
        http::Request::get("http://localhost/").header("action", action).header("subject", subject);
    let response = sandbox.handle(request.body(Full::default()).unwrap()).await?;
    Ok(String::from_utf8(response.collect().await?.to_bytes().into()).unwrap())
}

#[tokio::test]
async fn only_the_granted_origin_is_reached() {
    let [granted, other_port] = [(); 2].map(|()| Upstream::start(healthy));
    let (sandbox, address) = (probe(grants(&granted)), granted.address());
    for origin in [
        other_port.url(),
        format!("https://{address}"),
        format!("ftp://{address}"),
        format!("http://{address}@{}", other_port.address()),
    ] {
        assert_holds(&attempt(&sandbox, "fetch", &origin).await.unwrap(), &["refused: "]);
    }
    assert_holds(
        &attempt(&sandbox, "fetch", &other_port.url()).await.unwrap(),
        &["HttpRequestDenied"],
    );
    assert_eq!(attempt(&sandbox, "fetch", &granted.url()).await.unwrap(), "ok: 200");
    assert_eq!((granted.connections(), other_port.connections()), (1, 0));
}

/// Other systems have one loopback address.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn another_host_on_the_same_port_is_not_reached() {
    let granted = Upstream::start(healthy);
    let other = std::net::TcpListener::bind(("127.0.0.2", granted.address().port())).unwrap();
    let origin = format!("http://{}", other.local_addr().unwrap());
    let answer = attempt(&probe(grants(&granted)), "fetch", &origin).await.unwrap();
    assert_holds(&answer, &["HttpRequestDenied"]);
    other.set_nonblocking(true).unwrap();
    assert_eq!(other.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

/// The figure in docs/architecture.md.
#[tokio::test]
async fn waki_has_one_request_in_flight_where_the_product_has_four() {
    let (ours, most) = counting_upstream(Duration::from_millis(200));
    let text: String = (0..1000).map(|line| format!("A line called {}.\n", word(line))).collect();
    stdio(&ours.url(), &[]).call("translate", to_german(&text)).unwrap();
    assert_eq!(most.load(Ordering::SeqCst), 4);

    let (wakis, most) = counting_upstream(Duration::from_millis(200));
    let origins = vec![wakis.url(); 4].join(" ");
    assert_eq!(attempt(&probe(grants(&wakis)), "fetch", &origins).await.unwrap(), "ok: 200");
    assert_eq!((wakis.requests().len(), most.load(Ordering::SeqCst)), (4, 1));
}

#[test]
fn a_guest_that_imports_sockets_does_not_link() {
    let refusal = Sandbox::new(code(SOCKETS), grants(&Upstream::start(healthy)), LIMITS).err();
    assert_holds(&refusal.unwrap().to_string(), &["wasi:sockets"]);
}

#[tokio::test]
async fn no_file_is_reached_but_in_the_granted_folder() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("a.txt", "Granted.")]));
    let private = folder.path("../outside/private.txt").canonicalize().unwrap();
    folder.link("relative", "../outside/private.txt");
    folder.link("absolute", &private);
    folder.link("door", "../outside");
    let with = probe(Grants { folder: Some(folder.path("")), ..grants(&upstream) });
    let (without, before, real) =
        (probe(grants(&upstream)), folder.snapshot(), folder.path("a.txt"));
    for (sandbox, path) in [
        (&without, "/project/a.txt"),
        (&without, real.to_str().unwrap()),
        (&with, private.to_str().unwrap()),
        (&with, "/project/../outside/private.txt"),
        (&with, "/project/relative"),
        (&with, "/project/absolute"),
        (&with, "/project/door/private.txt"),
        (&with, "/project/door/new.txt"),
    ] {
        for action in ["read", "write"] {
            let answer = attempt(sandbox, action, path).await.unwrap();
            assert!(answer.starts_with("refused: "), "{action} {path}: {answer}");
        }
    }
    assert_eq!(folder.snapshot(), before);
    assert_eq!(attempt(&with, "read", "/project/a.txt").await.unwrap(), "ok: Granted.");
    attempt(&with, "write", "/project/b.txt").await.unwrap();
    assert_eq!(folder.read("b.txt"), "written");
}

#[tokio::test]
async fn the_guest_sees_only_the_granted_variables_and_no_arguments() {
    assert!(std::env::vars_os().count() > 0);
    let sandbox = probe(grants(&Upstream::start(healthy)));
    assert_eq!(
        attempt(&sandbox, "environment", "").await.unwrap(),
        r#"ok: [("GRANTED", "yes")] 0"#
    );
}

#[tokio::test]
async fn a_trap_or_too_much_memory_costs_one_call() {
    let sandbox = probe(grants(&Upstream::start(healthy)));
    let (beside, trapped, greedy) = tokio::join!(
        attempt(&sandbox, "sleep", "200"),
        attempt(&sandbox, "trap", ""),
        attempt(&sandbox, "allocate", "64"),
    );
    assert!(matches!(trapped, Err(Fault::Trap(_))), "{trapped:?}");
    assert!(matches!(greedy, Err(Fault::Memory(_))), "{greedy:?}");
    assert_eq!(beside.unwrap(), "ok: awake");
    assert_eq!(attempt(&sandbox, "allocate", "16").await.unwrap(), "ok: 16777216");
}

#[tokio::test]
async fn computing_is_capped_and_waiting_is_not() {
    let limits = Limits { cpu_time: Duration::from_secs(1), ..LIMITS };
    let sandbox = Sandbox::new(code(PROBE), grants(&Upstream::start(healthy)), limits).unwrap();
    let mut spinning = std::pin::pin!(attempt(&sandbox, "spin", ""));
    // On this one thread, the second call ends first only if the busy one makes way.
    tokio::select! {
        biased;
        ended = &mut spinning => panic!("it starved the other call: {ended:?}"),
        beside = attempt(&sandbox, "environment", "") => assert!(beside.is_ok()),
    }
    assert!(matches!(spinning.await, Err(Fault::CpuTime(_))));
    assert_eq!(attempt(&sandbox, "sleep", "1500").await.unwrap(), "ok: awake");
}

#[tokio::test]
async fn a_long_call_moves_to_the_other_runtime_and_is_still_capped_and_stopped_there() {
    let other = tokio::runtime::Builder::new_multi_thread().enable_all().build().unwrap();
    let moved_calls = || other.metrics().num_alive_tasks();
    let limits = Limits { cpu_time: Duration::from_secs(2), ..LIMITS };
    let sandbox = Sandbox::new(code(PROBE), grants(&Upstream::start(healthy)), limits).unwrap();
    sandbox.move_long_calls_to(other.handle().clone());
    assert!(matches!(attempt(&sandbox, "spin", "").await, Err(Fault::CpuTime(_))));
    eventually("the capped call is gone", || moved_calls() == 0);

    // With no limit in reach, only dropping the call can stop it.
    let limits = Limits { cpu_time: PATIENCE * 2, ..LIMITS };
    let sandbox = Sandbox::new(code(PROBE), grants(&Upstream::start(healthy)), limits).unwrap();
    sandbox.move_long_calls_to(other.handle().clone());
    let has_moved = async {
        while moved_calls() == 0 {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        ended = attempt(&sandbox, "spin", "") => panic!("it never moved: {ended:?}"),
        () = has_moved => {}
    }
    eventually("the dropped call is gone", || moved_calls() == 0);
    other.shutdown_background();
}
