//! Lays a translation over the cues of its source, so that each gets as large a share as it had.

use super::gaps::{Gap, Gaps};
use crate::document::prose::wrap::Chunk;
use crate::document::prose::{slice, tail};
use crate::message::{Piece, Role};

/// A sentence's end is looked for within this fraction of its length from where it is expected.
const STOP_TOLERANCE: f64 = 0.4;

/// A place in the source and the same place in the translation, as columns.
#[derive(Clone, Copy)]
struct Landmark {
    source: usize,
    translation: usize,
}

/// One share of `chunks` for each of `sources`, which are the words that the cues held. `pieces`
/// are what the chunks were written from. With fewer words than cues, words stay on for longer.
pub fn over_cues(chunks: Vec<Chunk>, pieces: &[Piece], sources: &[&str]) -> Vec<Vec<Chunk>> {
    if sources.len() == 1 {
        return vec![chunks];
    }
    let gaps = Gaps::of(&chunks);
    let source = Gaps::of(&[Chunk { bytes: sources.join(" "), is_words: true }]);
    let landmarks = landmarks(&source, &gaps);
    let mut cue_end = 0;
    let mut ideals = Vec::new();
    for words in sources.iter().take(sources.len().saturating_sub(1)) {
        cue_end += words.chars().count() + 1;
        ideals.push(in_translation(cue_end - 1, &landmarks));
    }
    let cuts = choose_cuts(&outside_pairs(gaps.all, pieces), &ideals);
    let shares = cut(chunks, &cuts);
    (0..sources.len()).map(|cue| shares[cue * shares.len() / sources.len()].clone()).collect()
}

/// Both ends, and the ends of sentences between them, so that no sentence drifts into the cues
/// of another.
fn landmarks(source: &Gaps, translation: &Gaps) -> Vec<Landmark> {
    let end = Landmark { source: source.width, translation: translation.width };
    let mut last = Landmark { source: 0, translation: 0 };
    let mut landmarks = vec![last];
    let stops: Vec<_> = translation.all.iter().filter(|gap| gap.follows_sentence()).collect();
    for stop in source.all.iter().filter(|gap| gap.follows_sentence()) {
        let expected = in_translation(stop.column, &[last, end]);
        let tolerance = (expected - last.translation) as f64 * STOP_TOLERANCE;
        let later = stops.iter().map(|gap| gap.column).filter(|&column| column > last.translation);
        if let Some(nearest) = later.min_by_key(|column| column.abs_diff(expected))
            && nearest.abs_diff(expected) as f64 <= tolerance
        {
            last = Landmark { source: stop.column, translation: nearest };
            landmarks.push(last);
        }
    }
    landmarks.push(end);
    landmarks
}

/// The column of the translation that lies between two landmarks as `column` does in the source.
fn in_translation(column: usize, landmarks: &[Landmark]) -> usize {
    let Some([from, to]) = landmarks.windows(2).find(|two| column <= two[1].source) else {
        return 0;
    };
    let fraction = (column - from.source) as f64 / (to.source - from.source).max(1) as f64;
    from.translation + (fraction * (to.translation - from.translation) as f64) as usize
}

/// A tag must end in the cue in which it starts.
fn outside_pairs(mut gaps: Vec<Gap>, pieces: &[Piece]) -> Vec<Gap> {
    let mut depths = Vec::with_capacity(pieces.len());
    let mut depth = 0_usize;
    for piece in pieces {
        match piece {
            Piece::Token { role: Role::Open, .. } => depth += 1,
            Piece::Token { role: Role::Close, .. } => depth = depth.saturating_sub(1),
            _ => {}
        }
        depths.push(depth);
    }
    gaps.retain(|gap| depths.get(gap.chunk) == Some(&0));
    gaps
}

/// The best gap for each of `ideals`, which leaves one for each that follows.
fn choose_cuts(gaps: &[Gap], ideals: &[usize]) -> Vec<Gap> {
    if gaps.len() <= ideals.len() {
        return gaps.to_vec();
    }
    let mut cuts = Vec::new();
    let mut first_free = 0;
    for (index, &ideal) in ideals.iter().enumerate() {
        let last_free = gaps.len() - (ideals.len() - index);
        let best = (first_free..=last_free).min_by_key(|&gap| gaps[gap].cost(ideal));
        let best = best.unwrap_or(last_free);
        cuts.push(gaps[best]);
        first_free = best + 1;
    }
    cuts
}

fn cut(chunks: Vec<Chunk>, cuts: &[Gap]) -> Vec<Vec<Chunk>> {
    let mut cuts = cuts.iter().peekable();
    let (mut shares, mut share) = (Vec::new(), Vec::new());
    for (index, Chunk { bytes, is_words }) in chunks.into_iter().enumerate() {
        let mut done = 0;
        while let Some(gap) = cuts.next_if(|gap| gap.chunk == index) {
            share.push(Chunk { bytes: slice(&bytes, &(done..gap.at)).into(), is_words });
            shares.push(std::mem::take(&mut share));
            done = gap.at + gap.length;
        }
        share.push(Chunk { bytes: tail(&bytes, done).into(), is_words });
    }
    shares.push(share);
    shares
}
