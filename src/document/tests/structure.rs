//! What a document is apart from its words, as its format's parser sees it. Words may move within
//! a block, so each block's inline markup is sorted.

use super::Kind;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag};

#[derive(Debug, Default, PartialEq)]
pub struct Structure(Vec<Vec<String>>);

impl Structure {
    pub fn of(kind: Kind, text: &str) -> Self {
        let mut structure = Self(vec![Vec::new()]);
        match kind {
            Kind::Html => structure.html(text),
            Kind::Markdown | Kind::Notebook => structure.markdown(text),
            Kind::Srt | Kind::WebVtt | Kind::SubStation => structure.subtitles(text),
            Kind::Text | Kind::TextFile => {
                text.lines()
                    .filter(|line| line.trim().is_empty())
                    .for_each(|_| structure.block(""));
            }
        }
        structure.0.iter_mut().for_each(|block| block.sort());
        structure
    }

    fn block(&mut self, name: impl Into<String>) {
        self.0.push(vec![name.into()]);
    }

    fn inline(&mut self, name: String) {
        self.0.last_mut().unwrap().push(name);
    }

    fn html(&mut self, text: &str) {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut is_code = false;
        for token in Tokenizer::new_with_emitter(text, emitter).flatten() {
            let follows_code = std::mem::take(&mut is_code);
            let (name, shown) = match token {
                Token::StartTag(tag) => {
                    is_code = matches!(&tag.name[..], b"code" | b"pre" | b"script");
                    let attributes = tag.attributes.iter().map(|(name, value)| {
                        (name, (!matches!(&name[..], b"alt" | b"title")).then_some(&value.value))
                    });
                    let shown = format!("{:?} {:?}", tag.name, attributes.collect::<Vec<_>>());
                    (tag.name, shown)
                }
                Token::EndTag(tag) => (tag.name.clone(), format!("/{:?}", tag.name)),
                Token::String(_) if !follows_code => continue,
                Token::Error(_) => continue,
                other => (Default::default(), format!("{other:?}")),
            };
            match &name[..] {
                b"p" | b"div" | b"li" | b"td" | b"br" => self.block(shown),
                _ => self.inline(shown),
            }
        }
    }

    fn markdown(&mut self, text: &str) {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_GFM;
        let (mut open, mut html) = (Vec::new(), String::new());
        for event in Parser::new_ext(text, options) {
            match event {
                Event::Start(tag) => {
                    open.push(match &tag {
                        Tag::Link { dest_url, .. } => format!("link {dest_url}"),
                        Tag::Image { dest_url, .. } => format!("image {dest_url}"),
                        tag => format!("{tag:?}"),
                    });
                    match tag {
                        Tag::Emphasis | Tag::Strong | Tag::Strikethrough => {
                            self.inline(open.join("/"))
                        }
                        Tag::Link { .. } | Tag::Image { .. } => self.inline(open.join("/")),
                        _ => self.block(open.join("/")),
                    }
                }
                Event::End(_) => {
                    open.pop();
                    self.html(&std::mem::take(&mut html));
                }
                Event::Html(line) => html.push_str(&line),
                Event::InlineHtml(tag) => self.html(&tag),
                Event::Text(_) if !open.last().unwrap().starts_with("CodeBlock") => {}
                Event::SoftBreak => {}
                other => self.inline(format!("{} {other:?}", open.join("/"))),
            }
        }
    }

    fn subtitles(&mut self, text: &str) {
        for line in text.lines() {
            if line.trim().is_empty() || line.contains("-->") {
                self.block(line);
                continue;
            }
            let tags = line.split('<').skip(1).filter(|rest| !rest.starts_with(' '));
            for (tag, _) in tags.filter_map(|rest| rest.split_once('>')) {
                self.inline(tag.into());
            }
        }
    }
}
