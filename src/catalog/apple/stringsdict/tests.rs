use super::{EMPTY, StringsDict};
use crate::catalog::xml::node::STAND_IN;
use crate::catalog::xml::tests::{Fixture, pairs};

const SAMPLE: Fixture = Fixture(&StringsDict, include_str!("../samples/apple-stringsdict.txt"));

#[test]
fn forms_variables_and_formats_have_keys() {
    let entries = SAMPLE.source();
    let group = |index: usize| entries[index].plural.as_ref().map(|plural| &*plural.group);
    assert_eq!(
        pairs(&entries),
        [
            ("%d trails_zero", "No trails"),
            ("%d trails_one", "%d trail"),
            ("%d trails_other", "%d trails"),
            ("days_left[format]", "Your pass ends in %#@days@ & does not renew"),
            ("days_left_one", "%lld day"),
            ("days_left_other", "%lld days"),
            ("summary[format]", "%1$#@photos@ in %2$#@albums@"),
            ("summary[albums]_one", "%d album"),
            ("summary[albums]_other", "%d albums"),
            ("summary[photos]_one", "%d photo"),
            ("summary[photos]_other", "%d photos"),
            ("continue[iphone]", "Tap to continue"),
            ("continue[mac]", "Click to continue"),
        ]
    );
    assert_eq!([group(3), group(4), group(7)], [None, Some("days_left"), Some("summary[albums]")]);
}

#[test]
fn a_new_string_is_whole() {
    let string = "<dict>
	<key>days_left</key>
	<dict>
		<key>NSStringLocalizedFormatKey</key>
		<string>Your pass ends in %#@days@ &amp; does not renew</string> <!-- MARK -->
		<key>days</key>
		<dict>
			<key>NSStringFormatSpecTypeKey</key>
			<string>NSStringPluralRuleType</string>
			<key>NSStringFormatValueTypeKey</key>
			<string>lld</string>
			<key>few</key>
			<string>%lld dni</string>
			<key>other</key>
			<string>%lld days</string> <!-- MARK -->
		</dict>
	</dict>";
    let written = SAMPLE.write("", &[("days_left_few", Some("%lld dni"))]);
    assert_eq!(written, EMPTY.replace("<dict>", &string.replace("MARK", STAND_IN)));
    assert_eq!(pairs(&SAMPLE.read(&written)), [("days_left_few", "%lld dni")]);

    let grown = SAMPLE.write(&written, &[("days_left_one", Some("dzień"))]);
    assert!(grown.contains("<key>one</key>\n\t\t\t<string>dzień</string>\n\t\t\t<key>few</key>"));
    assert_eq!(SAMPLE.write(&written, &[("days_left_few", None)]), EMPTY);
}

#[test]
fn a_string_that_its_translator_rebuilt_is_left_alone() {
    let target = SAMPLE.1.replace("Your pass ends in %#@days@ &amp; does not renew", "%#@days@");
    let refusal = SAMPLE.refusal(&target, "days_left[format]", "Noch %#@days@");
    assert!(refusal.contains("are not the source's"), "{refusal}");
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    assert_eq!(
        SAMPLE.error(&SAMPLE.1.replace("<key>zero</key>", "<key>none</key>")),
        "INVALID_STRUCTURE line 15: \"none\" is not a plural category"
    );
    assert_eq!(
        SAMPLE.error(&SAMPLE.1.replace("<string>No trails</string>", "")),
        "INVALID_STRUCTURE line 15: a <dict> must hold a <key> and a value in turn"
    );
}
