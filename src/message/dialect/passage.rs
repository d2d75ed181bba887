//! A tree to a layout: one passage for each level, in which a choice is a token with its own layout.

use super::escape::Spot;
use super::place::Message;
use super::tree::{Choice, Kind, Node, Position};
use super::{Syntax, sample};
use crate::message::{Inline, Layout, Part, Role, Token, protect};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// What `protect` sees for a piece of syntax, so that it finds the tag or URL around one whole.
const STAND_IN: &str = "{0}";

/// A stem is copied into every branch, and a longer run of letters is not one word.
const MAX_STEM_BYTES: usize = 40;

pub fn layout(syntax: Syntax, text: &str, nodes: &[Node], locale: Option<&str>) -> Layout {
    Level { spot: Spot { syntax, branch_of: None }, text, locale }.layout("", 0..text.len(), nodes)
}

enum Cell<'a> {
    Text(String),
    /// With the stem that a choice took from the text before it, as in `file{n, plural, …{s}}`.
    Syntax(&'a Node, String),
}

/// Cells that make one inline. Prose has no role.
struct Group<'a> {
    role: Option<Role>,
    cells: Vec<Cell<'a>>,
}

#[derive(Clone, Copy)]
struct Level<'a> {
    spot: Spot,
    text: &'a str,
    locale: Option<&'a str>,
}

impl Level<'_> {
    fn layout(self, stem: &str, span: Range<usize>, nodes: &[Node]) -> Layout {
        let original = [stem, &self.text[span.clone()]].concat();
        let groups = groups(cells(stem, nodes));
        let has_prose = groups.iter().any(|group| {
            group.cells.iter().any(|cell| match cell {
                Cell::Text(text) => group.role.is_none() && text.contains(char::is_alphabetic),
                Cell::Syntax(_, stem) => !stem.is_empty(),
            })
        });
        let mut layout = Layout::default();
        if !has_prose {
            layout.copy(stem);
            let mut at = span.start;
            for (node, choice) in nodes.iter().filter_map(|node| Some((node, node.choice()?))) {
                layout.copy(&self.text[at..node.span.start]);
                self.choice(node, choice, "", &mut layout);
                at = node.span.end;
            }
            layout.copy(&self.text[at..span.end]);
            return layout;
        }
        let turns = groups.iter().enumerate().filter_map(|(i, group)| Some((i, self.turn(group)?)));
        let turns: BTreeMap<_, _> = turns.collect();
        let inlines = groups.iter().map(|group| self.inline(group)).collect();
        let place = Message { spot: self.spot, original: original.clone(), turns };
        layout.prose(&original, inlines, Rc::new(place));
        layout
    }

    fn choice(self, node: &Node, choice: &Choice, stem: &str, layout: &mut Layout) {
        let inner = Self { spot: Spot { branch_of: Some(choice.by), ..self.spot }, ..self };
        let mut at = node.span.start;
        let samples = sample::counts(self.spot.syntax.dialect, choice, self.locale);
        for (branch, sample) in choice.branches.iter().zip(samples) {
            layout.copy(&self.text[at..branch.body.start]);
            let mut body = inner.layout(stem, branch.body.clone(), &branch.nodes);
            let is_count =
                |node: &&Node| node.placeholder().is_some_and(|p| Some(&*p.id) == choice.count());
            if let Some(count) = branch.nodes.iter().find(is_count) {
                body.count_as(sample, |bytes| bytes == &self.text[count.span.clone()]);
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

    fn inline(self, group: &Group) -> Inline {
        match (group.role, &group.cells[..]) {
            (None, [Cell::Text(text)]) => Inline::Text(text.clone()),
            (role, _) => {
                let content = self.content(group, |node| &self.text[node.span.clone()]);
                Inline::Token(Token { role: role.unwrap_or(Role::Word), content, sample: None })
            }
        }
    }

    fn content<'n>(self, group: &Group<'n>, spell: impl Fn(&'n Node) -> &'n str) -> Layout {
        let (mut content, mut bytes) = (Layout::default(), String::new());
        for cell in &group.cells {
            match cell {
                Cell::Text(text) => self.spot.escape(text, &mut bytes, false),
                Cell::Syntax(node @ Node { kind: Kind::Choice(choice), .. }, stem) => {
                    content.copy(&std::mem::take(&mut bytes));
                    self.choice(node, choice, stem, &mut content);
                }
                Cell::Syntax(node, _) => bytes.push_str(spell(node)),
            }
        }
        content.copy(&bytes);
        content
    }

    /// How a token may move, if it takes arguments in turn.
    fn turn(self, group: &Group) -> Option<Position> {
        let nodes = group.cells.iter().filter_map(|cell| match cell {
            Cell::Syntax(node, _) => Some(*node),
            Cell::Text(_) => None,
        });
        let positions = nodes.clone().filter_map(Node::placeholder).map(|p| &p.position);
        if positions.clone().all(|position| *position == Position::Free) {
            return None;
        }
        if positions.into_iter().any(|position| *position == Position::InTurn)
            || nodes.into_iter().any(|node| node.choice().is_some())
        {
            return Some(Position::InTurn);
        }
        let numbered = self.content(group, |node| match node.placeholder().map(|p| &p.position) {
            Some(Position::Numberable(numbered)) => numbered,
            _ => &self.text[node.span.clone()],
        });
        Some(Position::Numberable(numbered.original()))
    }
}

fn cells<'a>(stem: &str, nodes: &'a [Node]) -> Vec<Cell<'a>> {
    let (mut cells, mut text) = (Vec::new(), stem.to_owned());
    for node in nodes {
        match &node.kind {
            Kind::Text(more) => text.push_str(more),
            Kind::Stray(character) => text.push(*character),
            _ => {
                let start = text.trim_end_matches(char::is_alphabetic).len();
                let is_stem = node.choice().is_some_and(is_of_endings)
                    && text.len() - start <= MAX_STEM_BYTES;
                let stem = if is_stem { text.split_off(start) } else { String::new() };
                cells.extend([Cell::Text(std::mem::take(&mut text)), Cell::Syntax(node, stem)]);
            }
        }
    }
    cells.push(Cell::Text(text));
    cells
}

fn is_of_endings(choice: &Choice) -> bool {
    choice.branches.iter().any(|branch| {
        matches!(branch.nodes.first(), Some(Node { kind: Kind::Text(text), .. })
            if text.starts_with(char::is_lowercase))
    })
}

/// Where the stand-ins and the text of `cells` hold what `protect` would keep from a model.
fn protected(cells: &[Cell]) -> Vec<(Range<usize>, Option<Role>)> {
    let seen = cells.iter().map(|cell| match cell {
        Cell::Text(text) => text.as_str(),
        Cell::Syntax(..) => STAND_IN,
    });
    let mut at = 0;
    let spans = protect::inlines(&seen.collect::<String>()).into_iter().map(|inline| {
        let (length, role) = match inline {
            Inline::Text(text) => (text.len(), None),
            Inline::Token(token) => (token.content.original().len(), Some(token.role)),
        };
        at += length;
        (at - length..at, role)
    });
    spans.collect()
}

fn groups(cells: Vec<Cell>) -> Vec<Group> {
    let spans = protected(&cells);
    let (mut groups, mut last_span, mut at) = (Vec::new(), None, 0);
    let span_at = |at: usize| spans.partition_point(|(span, _)| span.end <= at);
    for cell in cells {
        match &cell {
            Cell::Text(text) => {
                let (start, end) = (at, at + text.len());
                while let Some((span, role)) = spans.get(span_at(at)).filter(|_| at < end) {
                    let continues = last_span.replace(span_at(at)) == Some(span_at(at));
                    let piece = &text[at - start..span.end.min(end) - start];
                    add(&mut groups, *role, continues, Cell::Text(piece.into()));
                    at += piece.len();
                }
            }
            Cell::Syntax(node, _) => {
                let around = spans.get(span_at(at)).and_then(|(_, role)| *role);
                let own = Some(role(node)).filter(|role| *role != Role::Word);
                let span = Some(span_at(at)).filter(|_| own.is_none() && around.is_some());
                let continues = std::mem::replace(&mut last_span, span) == span && span.is_some();
                add(&mut groups, own.or(around).or(Some(Role::Word)), continues, cell);
                at += STAND_IN.len();
            }
        }
    }
    unpair_lone_ends(&mut groups);
    groups
}

/// Words that touch become one token, since a model garbles markers that do.
fn add<'a>(groups: &mut Vec<Group<'a>>, role: Option<Role>, continues: bool, cell: Cell<'a>) {
    let joins = continues || matches!(role, None | Some(Role::Word));
    match groups.last_mut().filter(|last| joins && last.role == role) {
        Some(last) => match (last.cells.last_mut(), &cell) {
            (Some(Cell::Text(text)), Cell::Text(more)) => text.push_str(more),
            _ => last.cells.push(cell),
        },
        None => groups.push(Group { role, cells: vec![cell] }),
    }
}

/// A choice between sentences is no word of the next one.
fn role(node: &Node) -> Role {
    let last = node.choice().and_then(Choice::default).and_then(|branch| branch.nodes.last());
    match last.map(|last| &last.kind) {
        Some(Kind::Text(text)) if text.trim_end().ends_with(['.', '!', '?', '。']) => Role::Break,
        _ => node.role(),
    }
}

fn unpair_lone_ends(groups: &mut [Group]) {
    let mut open = Vec::new();
    for group in groups {
        match group.role {
            Some(Role::Open) => open.push(group),
            Some(Role::Close) if open.pop().is_none() => group.role = Some(Role::Word),
            _ => {}
        }
    }
    open.into_iter().for_each(|group| group.role = Some(Role::Word));
}
