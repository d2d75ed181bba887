//! Random histories of a page: an author and a reviewer take turns, with syncs in between.

use super::{SOURCE, TARGET, site};
use crate::project::tests::{Fixture, GERMAN_LOCK, umlauts};
use fastrand::Rng;
use serde_json::json;

const HISTORIES: u64 = 8;
const ROUNDS: usize = 5;

/// A block of the source, and what the reviewer has made of it.
#[derive(Clone)]
struct Block {
    mark: &'static str,
    words: Vec<String>,
    correction: Option<String>,
    /// Whether the translated page has it, with its words as they were at the last sync.
    is_synced: bool,
}

impl Block {
    fn text(&self) -> String {
        format!("Go {}.", self.words.join(" "))
    }
}

struct History {
    random: Rng,
    fixture: Fixture,
    blocks: Vec<Block>,
    /// Every correction that the reviewer made and did not take back.
    corrections: Vec<String>,
}

impl History {
    fn word(&mut self) -> String {
        (0..6).map(|_| self.random.lowercase()).chain(['e']).collect()
    }

    fn block(&mut self) -> Block {
        let mark = self.random.choice(["", "", "", "## ", "- ", "> "]).unwrap();
        let words = (0..self.random.usize(6..12)).map(|_| self.word()).collect();
        Block { mark, words, correction: None, is_synced: false }
    }

    fn page(&self, text: impl Fn(&Block) -> String) -> String {
        self.blocks.iter().map(|block| format!("{}{}\n\n", block.mark, text(block))).collect()
    }

    fn review(&mut self) {
        let (at, correction) =
            (self.random.usize(..self.blocks.len()), format!("Korrektur {}", self.word()));
        let block = &mut self.blocks[at];
        if block.correction.is_none() {
            self.fixture.replace(TARGET, &umlauts(&block.text()), &correction);
            self.corrections.push(correction.clone());
            block.correction = Some(correction);
        }
    }

    /// Adds or removes, moves or rewords one block.
    fn author(&mut self, may_add: bool) {
        let (at, to) =
            (self.random.usize(..self.blocks.len()), self.random.usize(..self.blocks.len()));
        match self.random.usize(..3) {
            0 if may_add => {
                let block = self.block();
                self.blocks.insert(at, block);
            }
            0 if self.blocks.len() > 2 => drop(self.blocks.remove(at)),
            1 => {
                let block = self.blocks.remove(at);
                self.blocks.insert(to, block);
            }
            _ if self.blocks[at].is_synced => {
                self.blocks[at].words[0] = self.word();
                self.blocks[at].is_synced = false;
            }
            _ => {}
        }
    }

    fn sync(&mut self) -> Vec<String> {
        self.fixture.write(SOURCE, self.page(|block| block.text()));
        let mut sent = self.fixture.sent_by_sync();
        sent.sort();
        sent
    }

    fn expected_to_be_sent(&self) -> Vec<String> {
        let is_due = |block: &&Block| !block.is_synced && block.correction.is_none();
        let mut texts: Vec<_> = self.blocks.iter().filter(is_due).map(|b| b.text()).collect();
        texts.sort();
        texts
    }
}

fn history(seed: u64) -> History {
    let fixture = site("md", &[], json!({ "flavor": "gfm" }));
    let mut history = History {
        random: Rng::with_seed(seed),
        fixture,
        blocks: Vec::new(),
        corrections: Vec::new(),
    };
    history.blocks = (0..6).map(|_| history.block()).collect();
    history
}

/// A round either adds or removes paragraphs, since one that takes another's place counts as its
/// rewording. So the page that must result is known.
#[test]
fn only_new_words_are_sent_and_each_correction_stays_with_its_paragraph() {
    for seed in 0..HISTORIES {
        let mut history = history(seed);
        for round in 0..ROUNDS {
            let expected = history.expected_to_be_sent();
            assert_eq!(history.sync(), expected, "seed {seed}, round {round}");
            let machine = |block: &Block| umlauts(&block.text());
            let page =
                history.page(|block| block.correction.clone().unwrap_or_else(|| machine(block)));
            assert_eq!(history.fixture.read(TARGET), page, "seed {seed}, round {round}");
            history.blocks.iter_mut().for_each(|block| block.is_synced = true);
            (0..2).for_each(|_| history.review());
            let may_add = history.random.bool();
            (0..3).for_each(|_| history.author(may_add));
        }
    }
}

/// Here anything goes, and the reviewer also writes paragraphs and comments of their own.
#[test]
fn no_persons_words_are_lost() {
    for seed in HISTORIES..2 * HISTORIES {
        let mut history = history(seed);
        history.sync();
        for round in 0..ROUNDS {
            let page = history.fixture.read(TARGET);
            let mut lines: Vec<_> = page.lines().map(String::from).collect();
            let (at, words) =
                (history.random.usize(..lines.len()), format!("Wort{}", history.word()));
            lines[at] = match history.random.usize(..8) {
                0 => format!("{}\n\n{words}\n", lines[at]),
                1 | 2 => format!("{}\n\n<!-- {words} -->\n", lines[at]),
                _ if lines[at].is_empty() => continue,
                _ => format!("{} {words}", lines[at]),
            };
            history.fixture.write(TARGET, lines.join("\n") + "\n");
            history.corrections.push(words);
            history.blocks.iter_mut().for_each(|block| block.is_synced = true);
            for _ in 0..3 {
                let may_add = history.random.bool();
                history.author(may_add);
            }
            history.fixture.write(SOURCE, history.page(|block| block.text()));
            history.fixture.sync();
            let kept = history.fixture.read(TARGET) + &history.fixture.read(GERMAN_LOCK);
            let lost = history.corrections.iter().find(|words| !kept.contains(*words));
            assert_eq!(lost, None, "seed {seed}, round {round}");
        }
    }
}
