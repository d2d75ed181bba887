use super::attributes;
use super::elements::{self, Elements};
use super::tokens::{Tag, Token, tokens};
use super::write::{Charset, Spot};
use crate::document::prose::{Draft, Escapes, Item, Sort, Source, Span};
use crate::document::{DocumentError, MAX_DEPTH};
use crate::message::Role;

/// Gathers the items of one passage after another, and keeps what HTML marks as not for
/// translation out of them. Markdown's own items pass through it too.
pub struct Reader<'s> {
    source: &'s Source<'s>,
    elements: Elements,
    charset: Charset,
    items: Vec<Item>,
    /// The stretch so far of an element that is not translated.
    kept: Option<Item>,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s Source<'s>) -> Self {
        let (elements, charset) = Default::default();
        Self { source, elements, charset, items: Vec::new(), kept: None }
    }

    /// Lays out a stretch of HTML.
    pub fn blocks(
        &mut self,
        span: Span,
        lone: Role,
        draft: &mut Draft,
    ) -> Result<(), DocumentError> {
        let source = self.source;
        let mut is_noscript = false;
        for token in tokens(&source.view, span) {
            let follows_noscript = std::mem::replace(
                &mut is_noscript,
                matches!(&token, Token::Start(tag) if tag.name == "noscript"),
            );
            match token {
                // The tokenizer takes it for text, as a browser that runs scripts does.
                Token::Text(span) if follows_noscript => {
                    for token in tokens(&source.view, span) {
                        if matches!(&token, Token::Start(tag) if tag.name == "noscript") {
                            break;
                        }
                        self.in_block(token, lone, draft)?;
                    }
                    self.flush(lone, draft);
                }
                token => self.in_block(token, lone, draft)?,
            }
        }
        self.flush(lone, draft);
        Ok(())
    }

    /// Takes the tags in `span` into the passage at hand.
    pub fn inline(&mut self, span: Span) -> Result<(), DocumentError> {
        let source = self.source;
        tokens(&source.view, span).try_for_each(|token| self.read(token))
    }

    /// Lays out a tag that is a block by itself.
    pub fn lone_tag(&mut self, token: Token, draft: &mut Draft) -> Result<(), DocumentError> {
        self.read(token)?;
        self.flush(Role::Break, draft);
        Ok(())
    }

    /// Has the elements that `read` opens end with it.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.elements.depth();
        let result = read(self);
        self.elements.truncate(depth);
        result
    }

    pub fn push(&mut self, item: Item) {
        match &mut self.kept {
            _ if self.elements.translates() => self.items.push(item),
            Some(kept) => kept.span.end = item.span.end,
            None => self.kept = Some(Item::new(item.span, Sort::Token(Role::Break))),
        }
    }

    pub fn take(&mut self) -> Vec<Item> {
        self.interrupt_kept();
        std::mem::take(&mut self.items)
    }

    fn in_block(
        &mut self,
        token: Token,
        lone: Role,
        draft: &mut Draft,
    ) -> Result<(), DocumentError> {
        let is_block = match &token {
            Token::Start(tag) | Token::End(tag) => self.elements.is_block(&tag.name),
            _ => false,
        };
        if is_block {
            self.flush(lone, draft);
        }
        self.read(token)?;
        if is_block {
            self.flush(lone, draft);
        }
        Ok(())
    }

    fn flush(&mut self, lone: Role, draft: &mut Draft) {
        let items = self.take();
        draft.passage(items, lone, |_, spelling| Spot::Text.place(spelling, &self.charset));
    }

    /// Takes a token into the passage at hand.
    pub fn read(&mut self, token: Token) -> Result<(), DocumentError> {
        match token {
            Token::Text(span) if self.elements.translates() => {
                self.items.extend(self.source.items(span, Escapes::Entities));
            }
            Token::Text(span) | Token::Other(span) => {
                // One that never ends would swallow whatever was moved behind it.
                let is_whole = self.source.view.as_bytes().get(span.end - 1) == Some(&b'>');
                self.push(Item::new(
                    span,
                    if is_whole { Sort::Aside } else { Sort::Token(Role::Break) },
                ));
            }
            Token::Start(tag) => self.start(tag)?,
            Token::End(tag) => self.end(tag),
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag) -> Result<(), DocumentError> {
        let text = self.source.text;
        if attributes::declares_legacy_charset(&tag, text) {
            self.charset.is_legacy.set(true);
        }
        let was_translating = self.elements.translates();
        let is_fixed = self.elements.is_block(&tag.name) || tag.name == "br";
        let has_prose = self.elements.start(&tag, text);
        if self.elements.depth() > MAX_DEPTH {
            return Err(DocumentError::too_deep(text, tag.span.start));
        }
        let content = has_prose.then(|| attributes::content(&tag, self.source, &self.charset));
        let mut item =
            Item { span: tag.span.clone(), sort: Sort::Aside, content: content.flatten() };
        if is_fixed || has_prose && !was_translating {
            item.sort = Sort::Token(Role::Break);
        } else if !elements::is_void(&tag) {
            item.sort = Sort::Start(tag.name.clone().into());
        }
        match (was_translating, self.elements.translates()) {
            (true, false) if !is_fixed => {
                // A drawing is an icon more often than a word.
                let sort = if tag.name == "svg" { Sort::Aside } else { Sort::Token(Role::Word) };
                self.kept = Some(Item::new(tag.span, sort));
            }
            (false, false) if !has_prose => self.push(item),
            _ => {
                self.interrupt_kept();
                self.items.push(item);
            }
        }
        Ok(())
    }

    fn end(&mut self, tag: Tag) {
        let is_fixed = self.elements.is_block(&tag.name) || tag.name == "br";
        if self.elements.translates() {
            self.elements.end(&tag.name);
            let is_fixed = is_fixed || !self.elements.translates();
            let sort = if is_fixed { Sort::Token(Role::Break) } else { Sort::End(tag.name.into()) };
            return self.push(Item::new(tag.span, sort));
        }
        self.push(Item::new(tag.span, Sort::Aside));
        let ends_only_itself = self.elements.end(&tag.name);
        if self.elements.translates() && ends_only_itself && !is_fixed {
            self.items.extend(self.kept.take());
        } else if self.elements.translates() {
            self.interrupt_kept();
        }
    }

    /// Part of an element is no word, and must not move.
    fn interrupt_kept(&mut self) {
        let part = self.kept.take().map(|kept| Item::new(kept.span, Sort::Token(Role::Break)));
        self.items.extend(part);
    }
}
