//! One instance of the guest, and its calls.

use super::budget::Budget;
use super::cpu_time::within;
use super::egress::{Egress, Hooks, whole};
use super::error::Fault;
use super::grants::{Environment, Limits, MOUNT};
use super::guest_log;
use super::imports::State;
use super::memory::Limiter;
use super::notifications::{Listener, Notifications};
use super::reply::Respond;
use super::short_post::{self, PostFunc};
use super::sink::Sink;
use std::path::PathBuf;
use std::sync::Arc;
use wasmtime::component::{ResourceTable, TypedFunc};
use wasmtime::{Store, UpdateDeadline};
use wasmtime_wasi::{FsPerms, WasiCtx};
use wasmtime_wasi_http::p2::bindings::http::types::Scheme;
use wasmtime_wasi_http::p2::bindings::{Proxy, ProxyPre};
use wasmtime_wasi_http::{WasiBody, WasiHttpCtx, WasiHttpView};

/// Memory never shrinks, so an instance that grew past this is dropped after its call.
const MAX_KEPT_MEMORY_BYTES: usize = 4 << 20;
/// wasmtime keeps the options of each outgoing request until the instance is dropped.
const MAX_KEPT_CALLS: usize = 10_000;

/// What every instance of a sandbox is made from.
pub struct Template {
    pub guest: ProxyPre<State>,
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    pub egress: Arc<Egress>,
    pub budget: Arc<Budget>,
}

/// The export `answer` of `wit/world.wit`.
type AnswerFunc = TypedFunc<(Vec<u8>, Option<String>), (Option<Vec<u8>>,)>;

pub struct Instance {
    store: Store<State>,
    guest: Proxy,
    /// These two are `None` for a guest that has only the incoming handler.
    answer: Option<AnswerFunc>,
    post: Option<PostFunc>,
    notifications: Notifications,
    limits: Limits,
    calls: usize,
}

impl Instance {
    pub async fn new(template: &Template, variables: &Environment) -> wasmtime::Result<Self> {
        let mut wasi = WasiCtx::builder();
        // File operations run in line: it is faster, and a cancelled call has none left running.
        wasi.envs(variables).stderr(Sink(guest_log::append)).allow_blocking_current_thread(true);
        let notifications = Notifications::default();
        let stdout = notifications.clone();
        wasi.stdout(Sink(move |bytes: &[u8]| stdout.write(bytes)));
        if let Some(folder) = &template.folder {
            wasi.preopened_dir(folder, MOUNT, FsPerms::ReadWrite)?;
        }
        let state = State {
            wasi: wasi.build(),
            http: WasiHttpCtx::new(),
            table: ResourceTable::new(),
            hooks: Hooks::new(template.egress.clone()),
            memory: Limiter::new(template.limits.memory_bytes, template.budget.clone()),
        };
        let mut store = Store::new(template.guest.engine(), state);
        store.limiter_async(|state| &mut state.memory);
        store.epoch_deadline_callback(|_| {
            Ok(UpdateDeadline::YieldCustom(1, Box::pin(tokio::task::yield_now())))
        });
        let exports = template.guest.instance_pre().instantiate_async(&mut store).await?;
        let guest = Proxy::new(&mut store, &exports)?;
        let answer = exports.get_typed_func(&mut store, "answer").ok();
        let post = exports.get_typed_func(&mut store, "post").ok();
        Ok(Self { store, guest, answer, post, notifications, limits: template.limits, calls: 0 })
    }

    pub async fn handle(
        &mut self,
        mut request: http::Request<WasiBody>,
        respond: Respond,
    ) -> Result<(), Fault> {
        self.begin_call();
        if let Some(post) = self.post
            && let Some(arguments) = short_post::take(&mut request)
        {
            let posting = post.call_async(&mut self.store, arguments);
            let ended = within(self.limits.cpu_time, posting).await;
            let (response,) = self.outcome(ended)?;
            // It fails only when the client has left.
            _ = respond.send(Ok(short_post::response(response)?.map(whole)));
            return Ok(());
        }
        let request = self.store.data_mut().http().new_incoming_request(Scheme::Http, request)?;
        let response = self.store.data_mut().http().new_response_outparam(respond)?;
        let handler = self.guest.wasi_http_incoming_handler();
        let handling = handler.call_handle(&mut self.store, request, response);
        let ended = within(self.limits.cpu_time, handling).await;
        self.outcome(ended)
    }

    pub async fn answer(
        &mut self,
        message: Vec<u8>,
        version: Option<String>,
        listener: Listener,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let answer = self.answer.ok_or(Fault::NoAnswer)?;
        self.begin_call();
        self.notifications.start(listener);
        let answering = answer.call_async(&mut self.store, (message, version));
        let ended = within(self.limits.cpu_time, answering).await;
        self.notifications.stop();
        self.outcome(ended).map(|(reply,)| reply)
    }

    fn begin_call(&mut self) {
        self.calls += 1;
        let deadline = self.limits.call_time.map(|time| tokio::time::Instant::now() + time);
        self.store.data_mut().memory.begin_call(deadline);
        self.store.data_mut().hooks.begin_call(deadline);
        self.store.set_epoch_deadline(1);
    }

    /// `ended` is `None` if the guest ran out of CPU time.
    fn outcome<T>(&mut self, ended: Option<wasmtime::Result<T>>) -> Result<T, Fault> {
        let ended = ended.ok_or(Fault::CpuTime(self.limits.cpu_time))?;
        ended.map_err(|trap| self.store.data_mut().memory.take_denial().unwrap_or(trap.into()))
    }

    /// The instance, ready for another call, if it is worth keeping.
    pub fn into_idle(mut self) -> Option<Self> {
        let memory = &mut self.store.data_mut().memory;
        if self.calls >= MAX_KEPT_CALLS || memory.used() > MAX_KEPT_MEMORY_BYTES {
            return None;
        }
        memory.leave_budget();
        Some(self)
    }
}
