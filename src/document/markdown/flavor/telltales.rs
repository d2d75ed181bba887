//! For each flavor, whether a line outside code holds syntax that only this flavor has.

use crate::document::markdown::rules::{admonitions, mdx};
use crate::document::markdown::scan::Fence;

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

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}
