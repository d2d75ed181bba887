//! Runs a guest with what it was granted and nothing else: one origin, named settings, at most one
//! folder, and capped memory and CPU time.

mod code;
mod egress;
mod instance;
mod permissions;
mod reply;
mod ticker;

pub use code::Code;
pub use reply::Reply;

use bytes::Bytes;
use egress::Egress;
use instance::{Instance, State};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use ticker::Ticker;
use wasmtime_wasi_http::p2::bindings::ProxyPre;

/// Where the guest finds the granted folder.
pub const MOUNT: &str = "/project";
/// Instances kept for the next calls. A burst beyond this pays for fresh ones.
const MAX_IDLE_INSTANCES: usize = 32;

#[derive(Clone)]
pub struct Grants {
    /// Scheme, host and port.
    pub origin: String,
    pub variables: Vec<(String, String)>,
    pub folder: Option<PathBuf>,
}

/// For one call.
#[derive(Clone, Copy)]
pub struct Limits {
    pub memory_bytes: usize,
    pub cpu_time: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("Cannot open the project folder {}: {cause}.", .path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("The component cannot be loaded: {0:#}")]
    Load(#[from] wasmtime::Error),
}

/// The end of one call. The others go on.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("The sandbox stopped this call at its memory limit of {} MiB. Send less at a time.", .0 >> 20)]
    Memory(usize),
    #[error("The sandbox stopped this call after {} s of CPU time. Send less at a time.", .0.as_secs_f32())]
    CpuTime(Duration),
    #[error("The sandbox stopped this call: {}.", .0.root_cause())]
    Trap(#[from] wasmtime::Error),
    #[error("The component gave no whole answer.")]
    NoAnswer,
}

pub struct Sandbox {
    guest: ProxyPre<State>,
    grants: Grants,
    limits: Limits,
    egress: Arc<Egress>,
    ticker: Ticker,
    idle: Mutex<Vec<Instance>>,
}

impl Sandbox {
    pub fn new(code: Code, grants: Grants, limits: Limits) -> Result<Arc<Self>, SetupError> {
        let component = code.load()?;
        let guest =
            ProxyPre::new(instance::linker(component.engine())?.instantiate_pre(&component)?)?;
        let (egress, ticker) =
            (Arc::new(Egress::new(&grants.origin)), Ticker::start(component.engine()));
        Ok(Arc::new(Self { guest, grants, limits, egress, ticker, idle: Mutex::default() }))
    }

    /// The guest runs while this future, and then the reply's body, is polled. Dropping either stops it.
    pub async fn handle<B>(
        self: &Arc<Self>,
        request: http::Request<B>,
    ) -> Result<http::Response<Reply>, Fault>
    where
        B: hyper::body::Body<Data = Bytes, Error: Into<wasmtime_wasi_http::Error>> + Send + 'static,
    {
        let (sandbox, (respond, response)) = (self.clone(), tokio::sync::oneshot::channel());
        let guest = async move {
            let _ticking = sandbox.ticker.keep_ticking();
            let idle = sandbox.idle().pop();
            let mut instance = match idle {
                Some(instance) => instance,
                None => Instance::new(&sandbox).await?,
            };
            instance.call(request, respond, sandbox.limits).await?;
            let mut idle = sandbox.idle();
            if instance.is_worth_keeping() && idle.len() < MAX_IDLE_INSTANCES {
                idle.push(instance);
            }
            Ok(())
        };
        Reply::awaited(Box::pin(guest), response).await
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Instance>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
