use super::Kind::{Srt, SubStation, WebVtt};
use super::{Phrases, only_doors_change, sentences, through, translated};
use crate::document::{DocumentError, Kind, subtitles};
use crate::testing::FakeHost;
use fastrand::Rng;

const TIMING: &str = "1\n00:00:01,000 --> 00:00:02,000\n";

#[test]
fn only_what_is_said_changes() {
    only_doors_change(
        Srt,
        &[
            "\u{feff}1\r\n00:00:01,000 --> 00:00:02,000 X1:2\r\n{\\an8}<i>A door</i>\r\n\r\n",
            "1\n0:0:1.0-->0:0:2.0\n- A door?\n-<font color=\"DOOR\">A door</font>\n2\n0:0:3,0 --> 0:0:4,0\nA door",
        ],
    );
    only_doors_change(
        WebVtt,
        &["WEBVTT DOOR\n\nSTYLE\n::cue(.DOOR) {}\n\nREGION\nid:DOOR\n\nNOTE DOOR\nDOOR\n\nDOOR\n\
           00:01.000 --> 00:02.000 region:DOOR\n<v DOOR>A <c.DOOR>door</c> &amp; <00:01.500>a door\n"],
    );
}

#[test]
fn a_cue_is_one_sentence_for_each_speaker() {
    for (cue, expected) in [
        ("Open the\nred door", &["Open the red door"][..]),
        ("<i>Open the</i>\n<i>red door</i>", &["Open the red door"]),
        ("- Open the\nred door\n- No way", &["Open the red door", "No way"]),
    ] {
        assert_eq!(sentences(Srt, &format!("{TIMING}{cue}")), expected);
    }
}

#[test]
fn a_cue_keeps_its_number_of_lines() {
    let cue = format!("{TIMING}Open the\r\ndoor\r\n");
    let wrapped = |phrases| translated(Srt, &cue, phrases).replace(TIMING, "");
    assert_eq!(
        wrapped(&[("Open the door", "Mach bitte die Tür auf")]),
        "Mach bitte\r\ndie Tür auf\r\n"
    );
    assert_eq!(wrapped(&[("Open the door", "请把那扇门打开吧")]), "请把那扇\r\n门打开吧\r\n");
    assert_eq!(wrapped(&[("Open the door", "Aufmachen")]), "Aufmachen\r\n");
}

#[test]
fn words_make_no_arrow_and_no_tag() {
    let (cue, answer) = (format!("{TIMING}A door"), &[("door", "b --> <i>c")]);
    assert_eq!(translated(Srt, &cue, answer), format!("{TIMING}A b --› ‹i>c"));
    assert_eq!(translated(WebVtt, &cue, answer), format!("{TIMING}A b --&gt; &lt;i&gt;c"));
}

#[test]
fn text_without_timings_is_refused() {
    assert_eq!(Srt.layout("1\nA door").err(), Some(DocumentError::NoCues));
}

/// A file with one cue for each of `texts`, a second each.
fn file(kind: Kind, texts: &[&str]) -> String {
    let cue = |(n, text): (usize, &&str)| match kind {
        SubStation => {
            let text = text.replace('\n', "\\N");
            format!("Dialogue: 0,0:00:{n:02}.00,0:00:{n:02}.90,Default,,0,0,0,,{text}\n")
        }
        _ => format!("{n}\n00:00:{n:02}.000 --> 00:00:{n:02}.900\n{text}\n\n"),
    };
    let head = if kind == SubStation { "[Events]\n" } else { "" };
    texts.iter().enumerate().map(cue).fold(head.into(), |file: String, cue| file + &cue)
}

#[track_caller]
fn assert_laid_back(kind: Kind, cues: &[&str], phrases: Phrases, expected: &[&str]) {
    assert_eq!(translated(kind, &file(kind, cues), phrases), file(kind, expected));
}

const FILM: Phrases =
    &[("I have never seen this film before.", "Ich habe diesen Film noch nie zuvor gesehen.")];

#[test]
fn a_sentence_is_translated_whole_and_laid_back_over_its_cues() {
    for kind in [Srt, WebVtt, SubStation] {
        let expected = ["Ich habe diesen", "Film noch nie\nzuvor gesehen."];
        assert_laid_back(kind, &["I have never", "seen this\nfilm before."], FILM, &expected);
    }
}

#[test]
fn what_holds_a_whole_cue_stays_with_it() {
    for (kind, before, after) in [
        (Srt, "{\\an8}<i>", "</i>"),
        (WebVtt, "<v Ann>", ""),
        (SubStation, "{\\fad(1,2)}{\\i1}", "{\\i0}"),
    ] {
        let held = |texts: [&str; 2]| {
            file(kind, &[&[before, texts[0], after].concat(), &[before, texts[1], after].concat()])
        };
        assert_eq!(
            translated(kind, &held(["I have never", "seen this film before."]), FILM),
            held(["Ich habe diesen", "Film noch nie zuvor gesehen."])
        );
    }
    let expected = ["- Ich habe diesen...", "...Film noch nie zuvor gesehen."];
    assert_laid_back(Srt, &["- I have never...", "...seen this film before."], FILM, &expected);
}

#[test]
fn cues_that_make_no_sentence_go_apart() {
    for cues in [
        ["Open the door.", "then go."],
        ["Open the door", "- No way."],
        ["[door opens]", "and closes."],
        ["Chapter One", "It was night."],
        ["Open the door", "Shut the window"],
        ["Open the door", "ANN: no way."],
    ] {
        assert_eq!(sentences(Srt, &file(Srt, &cues)).len(), 2, "{cues:?}");
    }
    let late = file(Srt, &["Open the", "door."]).replace("00:00:01", "00:05:01");
    assert_eq!(sentences(Srt, &late).len(), 2);
    assert_eq!(sentences(Srt, &file(Srt, &["Ask Mr.", "Smith in", "Paris."])).len(), 1);
}

#[test]
fn a_sentence_does_not_drift_into_the_cues_of_the_next() {
    let phrases: Phrases = &[
        ("We open the door.", "Wir machen jetzt die Haustür auf."),
        ("Then we all go out of it.", "Dann gehen wir."),
    ];
    let cues = ["We open", "the door. Then we", "all go out of it."];
    let expected = ["Wir machen", "jetzt die Haustür auf.", "Dann gehen wir."];
    assert_laid_back(Srt, &cues, phrases, &expected);
}

#[test]
fn no_cue_is_left_empty() {
    let cues = ["Open", "the", "door."];
    assert_laid_back(Srt, &cues, &[("Open the door", "Tür auf")], &["Tür", "Tür", "auf."]);
    assert_laid_back(Srt, &cues, &[("Open the door.", "请开门。")], &["请", "开", "门。"]);
}

#[test]
fn a_second_language_in_a_cue_is_a_sentence_of_its_own() {
    assert_eq!(sentences(Srt, &file(Srt, &["请开门\nOpen the door"])), ["请开门", "Open the door"]);
}

#[test]
fn only_the_text_of_a_dialogue_changes() {
    only_doors_change(
        SubStation,
        &[
            "\u{feff}[Script Info]\r\nTitle: DOOR\r\n[V4+ Styles]\r\nStyle: DOOR,Arial\r\n[Events]\r\n\
           Format: Marked, Start, End, Style, Name, Text\r\n\
           Comment: 0,0:00:00.00,0:00:01.00,DOOR,DOOR,DOOR\r\n\
           Dialogue: 0,0:00:00.00,0:00:01.00,DOOR,DOOR,{\\fnDOOR}A door, a {\\i1}door{\\i0}.\\NA door{DOOR}\r\n\
           Dialogue: 0,0:00:02.00,0:00:03.00,DOOR,DOOR,{\\p1}m 0 0 DOOR{\\p0}\r\n\
           Dialogue: 0,0:00:04.00,0:00:05.00,DOOR,DOOR,\r\n[Fonts]\r\nDialogue: ,,,,,DOOR",
        ],
    );
    assert_eq!(SubStation.layout("A door").err(), Some(DocumentError::NoEvents));
}

#[test]
fn override_tags_cut_neither_sentences_nor_words() {
    let sent = |text| sentences(SubStation, &file(SubStation, &[text]));
    assert_eq!(sent("Open the {\\c&HFF&}red{\\r} door\\nnow"), ["Open the red door now"]);
    assert_eq!(sent("{\\k10}O{\\k20}pen {\\k30}the d{\\c&HFF&}oor"), ["Open the door"]);
    let (song, answer) = ("{\\k10}O{\\k20}pen {\\k30}up", &[("Open up", "Mach auf")]);
    assert_laid_back(SubStation, &[song], answer, &["{\\k10}Ma{\\k20}ch a{\\k30}uf"]);
}

#[test]
fn a_soft_line_end_at_the_edge_of_a_cue_hides_no_words() {
    only_doors_change(SubStation, &[&file(SubStation, &["\\nA door.", "A door.\\n"])]);
}

#[test]
fn words_make_no_override_and_no_line() {
    assert_laid_back(SubStation, &["A door"], &[("door", "{\\b1}b\\Nc")], &["A (\\b1)b∖Nc"]);
}

#[test]
fn any_answer_keeps_every_timing_and_fills_every_cue() {
    let words = ["the", "door", "Open", "now.", "yes,", "{name}", "门", "-", "5", "...", "a\nb"];
    for seed in 0..90 {
        let (kind, pair) = [
            (Srt, "<i>red door</i>"),
            (WebVtt, "<c.a>red door</c>"),
            (SubStation, "{\\i1}red door{\\i0}"),
        ][seed as usize % 3];
        let mut rng = Rng::with_seed(seed);
        let mut word = |_| words.get(rng.usize(..=words.len())).copied().unwrap_or(pair);
        let mut cue = |n| (0..1 + n % 3).map(&mut word).collect::<Vec<_>>().join(" ");
        let texts: Vec<_> = (0..8).map(&mut cue).collect();
        let source = file(kind, &texts.iter().map(String::as_str).collect::<Vec<_>>());
        let host = FakeHost::translating(move |text| {
            let kept =
                |word: &&str| word.contains('X') || !(word.len() as u64 + seed).is_multiple_of(3);
            format!("Ja {}", text.rsplit(' ').filter(kept).collect::<Vec<_>>().join(" "))
        });
        let translation = through(&host, kind, &source);
        let without_words = |text: &str| {
            let mut rest = text.to_owned();
            for cue in subtitles::cues(text, kind).unwrap().into_iter().rev() {
                assert!(!text[cue.clone()].trim().is_empty(), "seed {seed}:\n{text}");
                rest.replace_range(cue, "");
            }
            rest
        };
        assert_ne!(translation, source);
        assert_eq!(without_words(&translation), without_words(&source), "seed {seed}");
    }
}
