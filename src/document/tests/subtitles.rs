use super::Kind::{Srt, WebVtt};
use super::{only_doors_change, sentences, translated};
use crate::document::DocumentError;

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
