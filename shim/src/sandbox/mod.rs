//! Runs a guest with what it was granted and nothing else: one origin, named settings, at most one
//! folder, and capped memory and CPU time.

mod budget;
mod code;
mod cpu_time;
mod egress;
mod error;
mod grants;
mod guest_log;
mod idle;
mod imports;
mod instance;
mod memory;
mod notifications;
mod permissions;
mod reply;
mod short_post;
mod sink;
mod ticker;

pub use code::Code;
pub use error::{Fault, SetupError};
pub use grants::{Grants, Limits, MOUNT};
pub use reply::Reply;

use budget::Budget;
use bytes::Bytes;
use cpu_time::{Running, move_when_long};
use egress::Egress;
use grants::Environment;
use http_body_util::BodyExt;
use idle::IdleInstances;
use instance::{Instance, Template};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use ticker::Ticker;
use tokio::runtime::Handle;
use wasmtime_wasi_http::p2::bindings::ProxyPre;

/// One guest, of which each call gets an instance to itself.
pub struct Sandbox {
    template: Template,
    ticker: Ticker,
    idle: Mutex<IdleInstances>,
    long_calls: OnceLock<Handle>,
}

impl Sandbox {
    /// Loads and links the guest. It fails if the guest imports more than the sandbox offers.
    pub fn new(code: Code, grants: Grants, limits: Limits) -> Result<Arc<Self>, SetupError> {
        let component = code.load()?;
        let linked = imports::linker(component.engine())?.instantiate_pre(&component)?;
        let template = Template {
            guest: ProxyPre::new(linked)?,
            egress: Arc::new(Egress::new(&grants, limits)),
            budget: Budget::new(limits.memory_budget_bytes),
            folder: grants.folder,
            limits,
        };
        let idle = Mutex::new(IdleInstances::new(grants.variables));
        let ticker = Ticker::start(component.engine());
        Ok(Arc::new(Self { template, ticker, idle, long_calls: OnceLock::new() }))
    }

    /// Has a call that computes for long go on in `runtime`, and leave its thread to the short ones.
    pub fn move_long_calls_to(&self, runtime: Handle) {
        self.long_calls.get_or_init(|| runtime);
    }

    /// The guest runs while this future, and then the reply's body, is polled. Dropping either stops it.
    pub async fn handle<B>(
        self: &Arc<Self>,
        request: http::Request<B>,
    ) -> Result<http::Response<Reply>, Fault>
    where
        B: hyper::body::Body<Data = Bytes, Error: Into<wasmtime_wasi_http::Error>> + Send + 'static,
    {
        let sandbox = self.clone();
        let request = request.map(|body| body.map_err(Into::into).boxed_unsync());
        let (respond, response) = tokio::sync::oneshot::channel();
        let guest = async move {
            let _ticking = sandbox.ticker.keep_ticking();
            let (mut instance, variables) = sandbox.take_instance().await?;
            instance.handle(request, respond).await?;
            sandbox.keep(instance, &variables);
            Ok(())
        };
        let mut guest: Running = Box::pin(guest);
        if let Some(runtime) = self.long_calls.get() {
            guest = Box::pin(move_when_long(guest, runtime.clone()));
        }
        let response = Reply::awaited(guest, response).await;
        // Sending the reply wakes its client, so the other calls that can run now go first.
        tokio::task::yield_now().await;
        guest_log::flush();
        response
    }

    /// The reply to a JSON-RPC `message`, if it needs one. `version` is the protocol that the client
    /// asked for, and `notify` gets the notifications. Dropping the future stops the guest.
    pub async fn answer(
        &self,
        message: Vec<u8>,
        version: Option<String>,
        notify: impl FnMut(Vec<u8>) + Send + 'static,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let _ticking = self.ticker.keep_ticking();
        let (mut instance, variables) = self.take_instance().await?;
        let reply = instance.answer(message, version, Box::new(notify)).await;
        guest_log::flush();
        if reply.is_ok() {
            self.keep(instance, &variables);
        }
        reply
    }

    /// Changes a granted variable for the calls that start from now on.
    pub fn set_variable(&self, name: &str, value: &str) {
        let mut idle = self.idle();
        let mut variables = Vec::clone(&idle.variables);
        variables.retain(|(own, _)| own != name);
        variables.push((name.into(), value.into()));
        *idle = IdleInstances::new(variables);
    }

    /// An idle instance or else a new one, and the environment that it has.
    async fn take_instance(&self) -> Result<(Instance, Arc<Environment>), Fault> {
        let (variables, kept) = {
            let mut idle = self.idle();
            (idle.variables.clone(), idle.take())
        };
        let instance = match kept {
            Some(instance) => instance,
            // It is boxed, so that the usual call does not carry the state of a start.
            None => Box::pin(Instance::new(&self.template, &variables)).await?,
        };
        Ok((instance, variables))
    }

    fn keep(&self, instance: Instance, variables: &Arc<Environment>) {
        if let Some(instance) = instance.into_idle() {
            self.idle().keep(instance, variables);
        }
    }

    fn idle(&self) -> MutexGuard<'_, IdleInstances> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
