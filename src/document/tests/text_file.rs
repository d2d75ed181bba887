use super::{Kind::TextFile, sentences, translated};

const WRAPPED: &str = "Doors\r\n=====\r\n\r\n\
    \x20 1. Anyone may open the door of the house and walk through it into the\r\n\
    \x20    Great Hall at any time.\r\n\
    \x20 2. Nobody may close it.\r\n";

#[test]
fn a_wrapped_sentence_stays_whole_and_is_wrapped_again() {
    let whole = "Anyone may open the door of the house and walk through it into the Great Hall at any time.";
    assert!(sentences(TextFile, WRAPPED).contains(&whole.into()));
    let expected = WRAPPED
        .replace("the door", "the heavy old door")
        .replace("it into the\r\n     Great", "it\r\n     into the Great");
    assert_eq!(translated(TextFile, WRAPPED, &[("the door", "the heavy old door")]), expected);
}

#[test]
fn lines_that_stand_alone_are_not_joined() {
    for lines in [
        ["Apples and pears", "Bread and butter."],
        [
            "Could not open the file that you asked for",
            "Could not write to the disk that you chose",
        ],
        [
            "The first sentence has a line of its own here.",
            "The second sentence has one of its own, too.",
        ],
    ] {
        assert_eq!(sentences(TextFile, &lines.join("\n")), lines);
    }
}
