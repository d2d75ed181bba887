//! What a run sent, and the budget that it is held to.

use crate::project::Config;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// LibreTranslate counts no tokens, so they are estimated.
const CHARACTERS_PER_TOKEN: usize = 4;

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Sent to LibreTranslate.
    #[serde(skip_serializing_if = "Option::is_none")]
    characters: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requests: Option<usize>,
    input_tokens: usize,
    output_tokens: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub sent: usize,
    pub received: usize,
    pub requests: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BudgetBehavior {
    #[default]
    Warn,
    Stop,
}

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

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Within,
    StoppedBeforeCeiling,
    Reached,
}

pub fn tokens(characters: usize) -> usize {
    characters.div_ceil(CHARACTERS_PER_TOKEN)
}

impl Traffic {
    pub fn add(&mut self, more: Self) {
        self.sent += more.sent;
        self.received += more.received;
        self.requests += more.requests;
    }

    pub fn usage(self) -> Usage {
        Usage {
            characters: Some(self.sent),
            requests: Some(self.requests),
            input_tokens: tokens(self.sent),
            output_tokens: tokens(self.received),
        }
    }
}

impl Budget {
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

    pub(crate) fn count(&mut self, so_far: Traffic) {
        self.tokens_used = tokens(so_far.sent) + tokens(so_far.received);
        self.exceeded |= self.tokens_used >= self.max_tokens;
    }

    pub fn standing(&self) -> Standing {
        match self.behavior {
            _ if !self.exceeded => Standing::Within,
            BudgetBehavior::Stop if self.tokens_used < self.max_tokens => {
                Standing::StoppedBeforeCeiling
            }
            _ => Standing::Reached,
        }
    }
}
