use super::*;

fn random_text(random: &mut fastrand::Rng) -> String {
    let bits = "the|Red house|. |, | | |  |\n|\r\n|!|…|X1X|4817 |{a}|%s|<b>|</b>|<i>|</i>|a_b|🎉|東京|ß|İ|ǅ|- |1. |http://x.y/z|&amp;|LOUD WORDS|'|**";
    let bits: Vec<_> = bits.split('|').collect();
    (0..random.usize(1..16)).map(|_| bits[random.usize(..bits.len())]).collect()
}

#[test]
fn an_echo_gives_the_input_back() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let text = random_text(&mut random);
        assert_eq!(translate(&FakeHost::echoing(), &text)["translatedText"], text);
    }
}

#[test]
fn a_hostile_model_loses_no_token_and_no_line() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..2000 {
        let text = random_text(&mut random);
        let random = RefCell::new(fastrand::Rng::with_seed(seed));
        let host = FakeHost::translating(move |sent| {
            let mut random = random.borrow_mut();
            let mut words: Vec<_> = sent.split(' ').chain(["mot", "\n"]).collect();
            let extra = [words[random.usize(..words.len())], "X0X", "x3x", "4817", "é"];
            words.push(extra[random.usize(..extra.len())]);
            random.shuffle(&mut words);
            words[random.usize(..2)..].join(if random.u8(..4) == 0 { "" } else { " " })
        });
        let result = translate(&host, &text);
        for token in [
            "{a}", "%s", "<b>", "</b>", "<i>", "</i>", "_", "🎉", "\r\n", "\n", "&amp;", "://x.y/z",
        ] {
            let count = |text: &str| text.matches(token).count();
            assert_eq!(
                count(result["translatedText"].as_str().unwrap()),
                count(&text),
                "{text:?} {result}"
            );
        }
    }
}
