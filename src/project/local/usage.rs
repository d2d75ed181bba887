//! What a run sent, and the budget that it is held to.

use crate::project::Config;
use crate::project::config::BudgetBehavior;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// LibreTranslate counts no tokens, so they are estimated.
const CHARACTERS_PER_TOKEN: usize = 4;

// What a run sent, as results and the run status give it.
#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunUsage {
    /// Sent to LibreTranslate.
    #[serde(skip_serializing_if = "Option::is_none")]
    characters: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requests: Option<usize>,
    input_tokens: usize,
    output_tokens: usize,
}

/// Characters and requests, as they are counted while a run goes on.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub sent: usize,
    pub received: usize,
    pub requests: usize,
}

// The config's `maxTokens`, and how much of it a run has used.
#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Budget {
    pub(crate) max_tokens: usize,
    pub(crate) behavior: BudgetBehavior,
    /// False where the tokens are an estimate.
    pub(crate) supported: bool,
    pub(crate) tokens_used: usize,
    pub(crate) exceeded: bool,
}

// Whether a run reached its budget.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BudgetState {
    Within,
    StoppedBeforeCeiling,
    Reached,
}

/// The tokens that so many characters are taken for.
pub fn tokens(characters: usize) -> usize {
    characters.div_ceil(CHARACTERS_PER_TOKEN)
}

impl Traffic {
    /// Adds the traffic of one more request or batch.
    pub fn add(&mut self, more: Self) {
        self.sent += more.sent;
        self.received += more.received;
        self.requests += more.requests;
    }

    /// The same figures, as results give them.
    pub fn usage(self) -> RunUsage {
        RunUsage {
            characters: Some(self.sent),
            requests: Some(self.requests),
            input_tokens: tokens(self.sent),
            output_tokens: tokens(self.received),
        }
    }
}

impl Budget {
    /// The budget that the config sets, if any.
    pub(crate) fn of(config: &Config) -> Option<Self> {
        config.max_tokens.map(|max_tokens| Self {
            max_tokens: max_tokens.get(),
            behavior: config.budget_behavior,
            supported: false,
            tokens_used: 0,
            exceeded: false,
        })
    }

    /// Whether `more` tokens may be spent. After one refusal, none may.
    pub(crate) fn admits(&mut self, more: usize) -> bool {
        if self.behavior == BudgetBehavior::Warn {
            return true;
        }
        self.exceeded |= self.tokens_used.saturating_add(more) > self.max_tokens;
        !self.exceeded
    }

    /// Takes note of all that the run has sent and received `so_far`.
    pub(crate) fn count(&mut self, so_far: Traffic) {
        self.tokens_used = tokens(so_far.sent) + tokens(so_far.received);
        self.exceeded |= self.tokens_used >= self.max_tokens;
    }

    /// Whether the run reached it.
    pub fn standing(&self) -> BudgetState {
        if !self.exceeded {
            BudgetState::Within
        } else if self.behavior == BudgetBehavior::Stop && self.tokens_used < self.max_tokens {
            BudgetState::StoppedBeforeCeiling
        } else {
            BudgetState::Reached
        }
    }
}
