//! The instances that are kept for the next calls.

use super::grants::Environment;
use super::instance::Instance;
use std::sync::Arc;
use std::thread::{self, ThreadId};

/// A burst beyond this pays for fresh ones.
const MAX_IDLE_INSTANCES: usize = 32;

pub struct IdleInstances {
    /// The environment that each of them has.
    pub variables: Arc<Environment>,
    instances: Vec<IdleInstance>,
}

struct IdleInstance {
    instance: Instance,
    last_thread: ThreadId,
}

impl IdleInstances {
    pub fn new(variables: Environment) -> Self {
        Self { variables: Arc::new(variables), instances: Vec::new() }
    }

    /// This thread's latest if there is one, since its memory is still in this core's caches.
    pub fn take(&mut self) -> Option<Instance> {
        let this_thread = thread::current().id();
        let own = self.instances.iter().rposition(|idle| idle.last_thread == this_thread);
        let index = own.or(self.instances.len().checked_sub(1))?;
        Some(self.instances.remove(index).instance)
    }

    /// A guest reads its environment once, so an instance with older `variables` is not kept.
    pub fn keep(&mut self, instance: Instance, variables: &Arc<Environment>) {
        if Arc::ptr_eq(variables, &self.variables) && self.instances.len() < MAX_IDLE_INSTANCES {
            self.instances.push(IdleInstance { instance, last_thread: thread::current().id() });
        }
    }
}
