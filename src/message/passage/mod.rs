//! Turns a string's tree into a layout. The top of the string is one passage, in which each choice
//! is a token, and each branch of that choice is a passage inside the token.

mod groups;
mod place;

use super::dialect::icu;
use super::syntax::Syntax;
use super::tree::{self, ArgumentOrder, Branch, Choice, Frame, Node, NodeKind};
use super::{Inline, Layout, Part, Role, Token, count, protect};
use groups::{Fragment, InlineGroup};
use place::{MessagePlace, Speller};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// The layout of `text`, whose tree is `nodes`.
pub fn layout(syntax: &Syntax, text: &str, nodes: &[Node]) -> Layout {
    let speller = Speller { syntax: Rc::new(syntax.clone()), branch_of: None };
    MessageLevel { speller, frame: Frame::default(), text }.layout("", 0..text.len(), nodes)
}

/// The layout of text that comes from no catalog. ICU's plural and select branches are prose in it.
pub fn plain_text_layout(text: &str) -> Layout {
    icu_layout(text).unwrap_or_else(|| {
        let mut layout = Layout::default();
        layout.prose(text, protect::inlines(text), protect::verbatim());
        layout
    })
}

/// The layout of `text` if it is a valid ICU message that has a plural, select or selectordinal.
pub fn icu_layout(text: &str) -> Option<Layout> {
    if !text.contains('{') || !(text.contains("plural") || text.contains("select")) {
        return None;
    }
    let (syntax, nodes) = [&icu::FORMAT_JS, &icu::CLASSIC].into_iter().find_map(|definition| {
        let syntax = Syntax::lenient(definition);
        let nodes = syntax.parse(text).ok()?;
        Some((syntax, nodes))
    })?;
    if tree::has_choice(&nodes) { Some(layout(&syntax, text, &nodes)) } else { None }
}

/// The top of a string, or the body of one branch.
struct MessageLevel<'a> {
    speller: Speller,
    frame: Frame,
    /// The whole string.
    text: &'a str,
}

impl MessageLevel<'_> {
    /// The layout of `span`, whose tree is `nodes`. `stem` is the start of a word that it finishes.
    fn layout(&self, stem: &str, span: Range<usize>, nodes: &[Node]) -> Layout {
        let groups = groups::groups(stem, nodes);
        if !groups.iter().any(InlineGroup::has_prose) {
            return self.without_prose(stem, span, nodes);
        }
        let original = [stem, &self.text[span]].concat();
        let turns = groups.iter().enumerate().filter_map(|(i, group)| Some((i, self.turn(group)?)));
        let place = MessagePlace {
            speller: self.speller.clone(),
            frame: self.frame,
            original: original.clone(),
            turns: BTreeMap::from_iter(turns),
        };
        let inlines = groups.iter().map(|group| self.inline(group)).collect();
        let mut layout = Layout::default();
        layout.prose(&original, inlines, Rc::new(place));
        layout
    }

    /// Copies a level that has no words of its own, but for those in its choices.
    fn without_prose(&self, stem: &str, span: Range<usize>, nodes: &[Node]) -> Layout {
        let mut layout = Layout::copied(stem);
        let mut at = span.start;
        for node in nodes {
            if let Some(choice) = node.choice() {
                layout.copy(&self.text[at..node.span.start]);
                self.add_choice(node, choice, "", &mut layout);
                at = node.span.end;
            }
        }
        layout.copy(&self.text[at..span.end]);
        layout
    }

    /// Appends `choice` to `layout`: its syntax as bytes to copy, and each branch as prose.
    fn add_choice(&self, node: &Node, choice: &Choice, stem: &str, layout: &mut Layout) {
        let count_ids = count::of_choice(choice);
        let mut at = node.span.start;
        for branch in &choice.branches {
            layout.copy(&self.text[at..branch.body.start]);
            let speller = Speller { branch_of: Some(choice.by), ..self.speller.clone() };
            let inner = MessageLevel { speller, frame: branch.frame, text: self.text };
            let mut body = inner.layout(stem, branch.body.clone(), &branch.nodes);
            if let Some(spelling) = self.count_spelling(branch, &count_ids) {
                body.count_as(branch.served.sample, |bytes| bytes == spelling);
            }
            for part in body.parts {
                match part {
                    Part::Copied(bytes) => layout.copy(&bytes),
                    prose => layout.parts.push(prose),
                }
            }
            at = branch.body.end;
        }
        layout.copy(&self.text[at..node.span.end]);
    }

    /// How `branch` spells its count, if it shows it.
    fn count_spelling(&self, branch: &Branch, count_ids: &[&str]) -> Option<&str> {
        let is_count =
            |node: &&Node| node.placeholder().is_some_and(|p| count_ids.contains(&&*p.id));
        branch.nodes.iter().find(is_count).map(|node| &self.text[node.span.clone()])
    }

    fn inline(&self, group: &InlineGroup) -> Inline {
        match (group.role, &group.fragments[..]) {
            (None, [Fragment::Text(text)]) => Inline::Text(text.clone()),
            (role, _) => {
                let content = self.content(group, |node| self.text[node.span.clone()].into());
                Inline::Token(Token { role: role.unwrap_or(Role::Word), content, sample: None })
            }
        }
    }

    /// What a token holds, with each node written by `spell`.
    fn content(&self, group: &InlineGroup, spell: impl Fn(&Node) -> String) -> Layout {
        let mut content = Layout::default();
        let mut bytes = String::new();
        for fragment in &group.fragments {
            match fragment {
                Fragment::Text(text) => self.speller.escape(text, &mut bytes, false),
                Fragment::Syntax {
                    node: node @ Node { kind: NodeKind::Choice(choice), .. },
                    stem,
                } => {
                    content.copy(&std::mem::take(&mut bytes));
                    self.add_choice(node, choice, stem, &mut content);
                }
                Fragment::Syntax { node, .. } => bytes.push_str(&spell(node)),
            }
        }
        content.copy(&bytes);
        content
    }

    /// How a token may move, if it takes arguments in turn.
    fn turn(&self, group: &InlineGroup) -> Option<ArgumentOrder> {
        let positions = || group.nodes().filter_map(Node::placeholder).map(|p| &p.position);
        if positions().all(|position| *position == ArgumentOrder::Free) {
            return None;
        }
        if positions().any(|position| *position == ArgumentOrder::InTurn)
            || group.nodes().any(|node| node.choice().is_some())
        {
            return Some(ArgumentOrder::InTurn);
        }
        let numbered = self.content(group, |node| match node.placeholder().map(|p| &p.position) {
            Some(ArgumentOrder::Numberable(numbered)) => numbered.clone(),
            _ => self.text[node.span.clone()].into(),
        });
        Some(ArgumentOrder::Numberable(numbered.original()))
    }
}
