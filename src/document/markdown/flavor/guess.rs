//! Tells a page's flavor from its syntax.

use super::Flavor;
use crate::document::markdown::rules::{admonitions, mdx};
use crate::document::markdown::scan::{CODE_INDENT, Fence, indent};

/// Of flavors that a page shows signs of, the first wins. MDX is last, as it knows no other's syntax.
const PRECEDENCE: [Flavor; 7] = [
    Flavor::Hugo,
    Flavor::Myst,
    Flavor::Mkdocs,
    Flavor::Vitepress,
    Flavor::Jekyll,
    Flavor::Obsidian,
    Flavor::Mdx,
];

impl Flavor {
    /// The flavor whose own syntax `text` holds outside its code. That syntax is never translated,
    /// so a page and its translation get the same guess.
    pub fn guess(text: &str) -> Option<Self> {
        let mut shown = [false; PRECEDENCE.len()];
        let mut code: Option<Fence> = None;
        // A line with a deeper indent may be code too.
        for line in text.lines().filter(|line| indent(line) < CODE_INDENT).map(str::trim_ascii) {
            if let Some(fence) = code {
                if fence.is_closed_by(line) {
                    code = None;
                }
                continue;
            }
            code = Fence::of_code(line);
            for (is_shown, flavor) in shown.iter_mut().zip(PRECEDENCE) {
                *is_shown = *is_shown || (flavor.definition().is_telltale)(line);
            }
        }
        shown.iter().position(|&is_shown| is_shown).map(|index| PRECEDENCE[index])
    }
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

pub fn is_hugo(line: &str) -> bool {
    starts_with_any(line, &["{{<", "{{%"])
}

pub fn is_myst(line: &str) -> bool {
    let is_directive = Fence::starting(line).is_some_and(|fence| {
        let name = line
            .trim_start_matches(fence.sign)
            .strip_prefix('{')
            .and_then(|rest| rest.split_once('}'));
        // R Markdown puts the name of a language there.
        name.is_some_and(|(name, _)| {
            name.len() > 2 && name != "python" && !name.contains(['.', ' ', ','])
        })
    });
    is_directive || line.starts_with('(') && line.ends_with(")=")
}

pub fn is_mkdocs(line: &str) -> bool {
    admonitions::after_indented_opener(line).is_some() || line.starts_with("--8<--")
}

pub fn is_vitepress(line: &str) -> bool {
    starts_with_any(
        line,
        &[
            "<script setup",
            "<<< @",
            "<<< .",
            "::: tip",
            "::: info",
            "::: details",
            "::: code-group",
        ],
    )
}

pub fn is_jekyll(line: &str) -> bool {
    starts_with_any(line, &["{% highlight", "{% include", "{% raw", "{: .", "{:.", "{:toc"])
}

pub fn is_obsidian(line: &str) -> bool {
    line.starts_with("![[")
}

pub fn is_mdx(line: &str) -> bool {
    mdx::is_module_code(line)
}
