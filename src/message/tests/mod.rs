//! With stand-ins for the pipeline, which show what a layout sends and how it writes answers.

mod icu;
mod layouts;
mod plurals;
pub mod samples;

use crate::message::{Dialect, Inline, Layout, Part, Piece, Prepared, Role, SourceMessage};

/// `value` made ready for `locale`. `None` when it is not valid.
pub fn prepare(dialect: Dialect, value: &str, locale: &str) -> Option<Prepared> {
    SourceMessage::new(dialect, value).prepare(locale, None)
}

/// Each passage as a model would get it: `_` for a word, parentheses for a pair, `¶` for a break.
pub fn sentences(layout: &Layout) -> Vec<String> {
    let mut found = Vec::new();
    for part in &layout.parts {
        let Part::Prose(passage) = part else { continue };
        let (mut sentence, mut inner) = (String::new(), Vec::new());
        for inline in &passage.inlines {
            match inline {
                Inline::Text(text) => sentence.push_str(text),
                Inline::Token(token) => {
                    inner.extend(sentences(&token.content));
                    sentence.push(match token.role {
                        Role::Word => '_',
                        Role::Open => '(',
                        Role::Close => ')',
                        Role::Break => '¶',
                    });
                }
            }
        }
        found.push(sentence);
        found.extend(inner);
    }
    found
}

/// `layout` with the pieces of each passage changed by `edit`. `None` when a place refuses them.
pub fn edited(layout: &Layout, edit: &dyn Fn(&mut Vec<Piece>)) -> Option<String> {
    let piece = |(index, inline): (usize, &Inline)| match inline {
        Inline::Text(text) => Some(Piece::Text(text.clone())),
        Inline::Token(token) => {
            Some(Piece::Token { index, role: token.role, bytes: edited(&token.content, edit)? })
        }
    };
    let parts = layout.parts.iter().map(|part| match part {
        Part::Copied(bytes) => Some(bytes.clone()),
        Part::Prose(passage) => {
            let mut pieces =
                passage.inlines.iter().enumerate().map(piece).collect::<Option<_>>()?;
            edit(&mut pieces);
            passage.place.write(&pieces)
        }
    });
    parts.collect()
}

pub fn translated(layout: &Layout, model: &dyn Fn(&str) -> String) -> Option<String> {
    edited(layout, &|pieces| {
        for piece in pieces {
            if let Piece::Text(text) = piece {
                *text = model(text);
            }
        }
    })
}

/// With all its prose in capitals.
pub fn shouted(layout: &Layout) -> String {
    translated(layout, &str::to_uppercase).unwrap()
}

/// Up to `most` of `fragments`, joined.
pub fn noise(rng: &mut fastrand::Rng, fragments: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| fragments[rng.usize(..fragments.len())]).collect()
}
