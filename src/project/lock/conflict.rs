//! The conflict markers that git leaves in a file, which the lock reads as both of their sides.

/// Which version of a merged file a line belongs to.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ConflictSide {
    #[default]
    Both,
    Ours,
    /// What both branches started from, which neither has any more.
    Base,
    Theirs,
}

impl ConflictSide {
    /// The side of the lines after `line`, if that is a marker.
    pub fn after(line: &str) -> Option<Self> {
        match line.as_bytes().first_chunk::<7>()? {
            b"<<<<<<<" => Some(Self::Ours),
            b"|||||||" => Some(Self::Base),
            b"=======" => Some(Self::Theirs),
            b">>>>>>>" => Some(Self::Both),
            _ => None,
        }
    }
}

/// Each branch's version of `text`, with its line numbers. `None` where it has no whole conflict.
pub fn versions(text: &str) -> Option<[String; 2]> {
    if !text.contains("=======")
        || !text.lines().any(|line| ConflictSide::after(line) == Some(ConflictSide::Theirs))
    {
        return None;
    }
    Some([ConflictSide::Ours, ConflictSide::Theirs].map(|wanted| {
        let (mut version, mut side) = (String::new(), ConflictSide::Both);
        for line in text.lines() {
            match ConflictSide::after(line) {
                Some(next) => side = next,
                None if side == wanted || side == ConflictSide::Both => version.push_str(line),
                None => {}
            }
            version.push('\n');
        }
        version
    }))
}
