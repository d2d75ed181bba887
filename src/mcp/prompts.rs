//! Prompts for the common jobs, which clients offer as slash commands.

use super::error::RpcError;
use super::request::Request;
use crate::runtime::Settings;
use rmcp::model::{self, PromptArgument};
use serde_json::Value;

struct Prompt {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    needs_folder: bool,
    inputs: &'static [Input],
    /// Its steps, for a server that may or may not have LibreTranslate write drafts.
    steps: fn(may_spend: bool) -> Vec<&'static str>,
}

/// An argument of a prompt. Its value is given after the steps, under its name.
struct Input {
    name: &'static str,
    description: &'static str,
    /// What stands for it when it is left out. Without this it is required.
    default: Option<&'static str>,
}

const SOME_LOCALE: Input = Input {
    name: "locale",
    description: "A target locale, such as de. Default: all of them.",
    default: Some("each target locale that status_check lists, in turn"),
};

const PROMPTS: [Prompt; 4] = [
    Prompt {
        name: "translate_text",
        title: "Translate a text",
        description: "Translates a text with LibreTranslate, and checks the wording.",
        needs_folder: false,
        inputs: &[
            Input { name: "target", description: "The language to translate to.", default: None },
            Input { name: "text", description: "Plain text, HTML or Markdown.", default: None },
        ],
        steps: |_| vec![TRANSLATE_TEXT],
    },
    Prompt {
        name: "translate_missing",
        title: "Translate what is missing",
        description: "Fills the project's missing and stale translations.",
        needs_folder: true,
        inputs: &[SOME_LOCALE],
        steps: fill,
    },
    Prompt {
        name: "review_machine_text",
        title: "Review machine text",
        description: "Corrects or approves the translations that nobody has looked at.",
        needs_folder: true,
        inputs: &[SOME_LOCALE],
        steps: |_| vec![REVIEW, REPORT],
    },
    Prompt {
        name: "add_language",
        title: "Add a language",
        description: "Adds a target locale to the project, and translates everything into it.",
        needs_folder: true,
        inputs: &[Input {
            name: "locale",
            description: "The new locale, such as pt-BR.",
            default: None,
        }],
        steps: |may_spend| [vec![ADD_LOCALE], fill(may_spend)].concat(),
    },
];

const TRANSLATE_TEXT: &str = "Call translate with the text and the target below, and with format \
    set if it is HTML or Markdown. Read the warnings, correct the wording where it is wrong, and \
    keep every placeholder, tag and link. Answer with the translation.";
const ADD_LOCALE: &str = "Call project_doctor. If there is no config, call project_init with the \
    locale below among its targets. Otherwise add that locale to targetLocales in the config file \
    that the result names, spelled as the other locales are, or ask me to if you cannot edit it.";
const DRAFT: &str = "Call translation_translate_pending for the locale below, and again while its \
    result has remaining. LibreTranslate writes drafts. If it lacks the language, go on without.";
const REVIEW: &str = "Call entries_list for the locale below with state unreviewed and context \
    true. Compare each target with its source, its description, the similar entries and the \
    glossary. Write your corrections with one entries_write, and approve the entries that are \
    right with one review_decide. Approve nothing that you have not read. Repeat until none is left.";
const TRANSLATE_GAPS: &str = "Call entries_list for the locale below with state missing and \
    context true. Translate each source, in the words of the similar entries and the glossary, and \
    keep its placeholders and markup. Write them all with one entries_write, and mend those that \
    it refuses. Repeat until none is left, and then do the same with state stale.";
const REPORT: &str = "Call status_check, and tell me what you changed and what you were unsure of.";

fn fill(may_spend: bool) -> Vec<&'static str> {
    if may_spend {
        vec![DRAFT, REVIEW, TRANSLATE_GAPS, REPORT]
    } else {
        vec![TRANSLATE_GAPS, REPORT]
    }
}

/// A prompt is offered only where the tools that it names are.
fn offered(settings: &Settings) -> impl Iterator<Item = &'static Prompt> {
    PROMPTS.iter().filter(|prompt| !prompt.needs_folder || settings.project_dir.is_some())
}

pub fn listed(settings: &Settings) -> Vec<model::Prompt> {
    let describe_input = |input: &Input| {
        let argument = PromptArgument::new(input.name).with_description(input.description);
        argument.with_required(input.default.is_none())
    };
    let describe = |prompt: &Prompt| {
        let arguments = prompt.inputs.iter().map(describe_input).collect();
        model::Prompt::new(prompt.name, Some(prompt.description), Some(arguments))
            .with_title(prompt.title)
    };
    offered(settings).map(describe).collect()
}

/// The text of the prompt that `request` asks for.
pub fn get(mut request: Request, settings: &Settings) -> Result<String, RpcError> {
    let name = request.take_name()?;
    let prompt = offered(settings).find(|prompt| prompt.name == name);
    let prompt = prompt.ok_or(RpcError::UnknownPrompt(name))?;
    let arguments = request.take_arguments();
    let mut paragraphs: Vec<_> =
        (prompt.steps)(settings.allow_spend).into_iter().map(str::to_owned).collect();
    for input in prompt.inputs {
        paragraphs.push(format!("{}: {}", input.name, input.value(&arguments)?));
    }
    Ok(paragraphs.join("\n\n"))
}

impl Input {
    fn value<'a>(&self, arguments: &'a Value) -> Result<&'a str, RpcError> {
        let invalid = |rule| RpcError::InvalidParams(format!("the argument {} {rule}", self.name));
        match &arguments[self.name] {
            Value::String(given) if !given.trim().is_empty() => Ok(given),
            Value::String(_) | Value::Null => self.default.ok_or_else(|| invalid("is required")),
            _ => Err(invalid("must be a string")),
        }
    }
}
