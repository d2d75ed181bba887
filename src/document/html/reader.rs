//! Reads HTML into passages: whole pages, and the HTML inside Markdown.

use super::attributes;
use super::elements::{self, OpenElements};
use super::tokens::{HtmlTag, HtmlToken, tokens};
use super::write::{DeclaredCharset, HtmlContext};
use crate::document::prose::{Escapes, ItemKind, LayoutBuilder, ProseItem, SourceText, Span};
use crate::document::{DocumentError, MAX_DEPTH};
use crate::message::Role;

/// Gathers the items of one passage after another, and keeps what HTML marks as not for
/// translation out of them. Markdown's own items pass through it too.
pub struct HtmlReader<'s> {
    source: &'s SourceText<'s>,
    elements: OpenElements,
    charset: DeclaredCharset,
    items: Vec<ProseItem>,
    /// As much as has been read of an element that is not translated.
    kept: Option<ProseItem>,
}

impl<'s> HtmlReader<'s> {
    pub fn new(source: &'s SourceText<'s>) -> Self {
        let (elements, charset) = Default::default();
        Self { source, elements, charset, items: Vec::new(), kept: None }
    }

    /// Lays out a stretch of HTML. A tag that has no partner in its passage gets the role
    /// `unpaired`.
    pub fn blocks(
        &mut self,
        span: Span,
        unpaired: Role,
        builder: &mut LayoutBuilder,
    ) -> Result<(), DocumentError> {
        let source = self.source;
        let mut is_noscript = false;
        for token in tokens(&source.view, span) {
            let follows_noscript = std::mem::replace(
                &mut is_noscript,
                matches!(&token, HtmlToken::Start(tag) if tag.name == "noscript"),
            );
            match token {
                // The tokenizer takes the content of `noscript` for text, so it is read once more.
                HtmlToken::Text(span) if follows_noscript => {
                    for token in tokens(&source.view, span) {
                        if matches!(&token, HtmlToken::Start(tag) if tag.name == "noscript") {
                            break;
                        }
                        self.in_block(token, unpaired, builder)?;
                    }
                    self.flush(unpaired, builder);
                }
                token => self.in_block(token, unpaired, builder)?,
            }
        }
        self.flush(unpaired, builder);
        Ok(())
    }

    /// Takes the tags in `span` into the passage at hand.
    pub fn inline(&mut self, span: Span) -> Result<(), DocumentError> {
        let source = self.source;
        tokens(&source.view, span).try_for_each(|token| self.read(token))
    }

    /// Lays out a tag that is a block by itself.
    pub fn lone_tag(
        &mut self,
        token: HtmlToken,
        builder: &mut LayoutBuilder,
    ) -> Result<(), DocumentError> {
        self.read(token)?;
        self.flush(Role::Break, builder);
        Ok(())
    }

    /// Runs `read`, and then closes the elements that it has left open.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.elements.depth();
        let result = read(self);
        self.elements.truncate(depth);
        result
    }

    /// Adds `item` to the passage at hand. Inside an element that is not translated, it becomes
    /// part of the one token that stands for the element.
    pub fn push(&mut self, item: ProseItem) {
        match &mut self.kept {
            _ if self.elements.translates() => self.items.push(item),
            Some(kept) => kept.span.end = item.span.end,
            None => self.kept = Some(ProseItem::new(item.span, ItemKind::Token(Role::Break))),
        }
    }

    /// Ends the passage at hand, and gives its items.
    pub fn take(&mut self) -> Vec<ProseItem> {
        self.interrupt_kept();
        std::mem::take(&mut self.items)
    }

    fn in_block(
        &mut self,
        token: HtmlToken,
        unpaired: Role,
        builder: &mut LayoutBuilder,
    ) -> Result<(), DocumentError> {
        let is_block = match &token {
            HtmlToken::Start(tag) | HtmlToken::End(tag) => self.elements.is_block(&tag.name),
            _ => false,
        };
        if is_block {
            self.flush(unpaired, builder);
        }
        self.read(token)?;
        if is_block {
            self.flush(unpaired, builder);
        }
        Ok(())
    }

    fn flush(&mut self, unpaired: Role, builder: &mut LayoutBuilder) {
        let items = self.take();
        builder.passage(items, unpaired, |_, spelling| {
            HtmlContext::Text.place(spelling, &self.charset)
        });
    }

    /// Takes a token into the passage at hand.
    pub fn read(&mut self, token: HtmlToken) -> Result<(), DocumentError> {
        match token {
            HtmlToken::Text(span) if self.elements.translates() => {
                self.items.extend(self.source.items(span, Escapes::Entities));
            }
            HtmlToken::Text(span) | HtmlToken::Other(span) => {
                // A comment or a tag that never ends would swallow what is moved behind it.
                let is_whole = self.source.view.as_bytes().get(span.end - 1) == Some(&b'>');
                self.push(ProseItem::new(
                    span,
                    if is_whole { ItemKind::Aside } else { ItemKind::Token(Role::Break) },
                ));
            }
            HtmlToken::Start(tag) => self.start(tag)?,
            HtmlToken::End(tag) => self.end(tag),
        }
        Ok(())
    }

    fn start(&mut self, tag: HtmlTag) -> Result<(), DocumentError> {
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
        let mut item = ProseItem::new(tag.span.clone(), ItemKind::Aside);
        if has_prose {
            item.content = attributes::content(&tag, self.source, &self.charset);
        }
        if is_fixed || has_prose && !was_translating {
            item.kind = ItemKind::Token(Role::Break);
        } else if !elements::is_void(&tag) {
            item.kind = ItemKind::Start(tag.name.clone().into());
        }
        match (was_translating, self.elements.translates()) {
            (true, false) if !is_fixed => {
                // A drawing is an icon more often than a word.
                let kind =
                    if tag.name == "svg" { ItemKind::Aside } else { ItemKind::Token(Role::Word) };
                self.kept = Some(ProseItem::new(tag.span, kind));
            }
            (false, false) if !has_prose => self.push(item),
            _ => {
                self.interrupt_kept();
                self.items.push(item);
            }
        }
        Ok(())
    }

    fn end(&mut self, tag: HtmlTag) {
        let is_fixed = self.elements.is_block(&tag.name) || tag.name == "br";
        if self.elements.translates() {
            self.elements.end(&tag.name);
            let is_fixed = is_fixed || !self.elements.translates();
            let kind = if is_fixed {
                ItemKind::Token(Role::Break)
            } else {
                ItemKind::End(tag.name.into())
            };
            return self.push(ProseItem::new(tag.span, kind));
        }
        self.push(ProseItem::new(tag.span, ItemKind::Aside));
        let ends_only_itself = self.elements.end(&tag.name);
        if self.elements.translates() && ends_only_itself && !is_fixed {
            self.items.extend(self.kept.take());
        } else if self.elements.translates() {
            self.interrupt_kept();
        }
    }

    /// Ends an element that is not translated before its end tag. Such a part cannot stand for a
    /// word, so it must not move.
    fn interrupt_kept(&mut self) {
        let part =
            self.kept.take().map(|kept| ProseItem::new(kept.span, ItemKind::Token(Role::Break)));
        self.items.extend(part);
    }
}
