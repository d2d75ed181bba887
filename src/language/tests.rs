use super::*;

fn cut(code: &str, text: &str) -> String {
    let mut text = text.to_owned();
    for at in Language::of(code).sentence_starts(&text).into_iter().rev() {
        text.insert(at, '|');
    }
    text
}

#[test]
fn sentences_end_at_stops_but_not_at_ordinals_or_abbreviations() {
    for (code, expected) in [
        ("en", "See No. 5 on Jan. 3 with Prof. Lee, e.g. Monday. |Then leave! |“Why?” he asked."),
        ("de", "Wir öffnen am 3. Oktober inkl. Garten. |Kommen Sie z. B. Montag."),
        ("ru", "Он живёт в г. Москве на ул. Ленина у проф. Иванова. |Приходите."),
        ("zh", "你好。|文件已保存！|他说「好。」|再见"),
        ("hi", "फ़ाइल सहेजी गई। |धन्यवाद।"),
        ("ar", "هل أنت متأكد؟ |تم الحفظ."),
        ("auto", "Das gilt inkl. Steuern. |Ask Prof. Lee."),
    ] {
        assert_eq!(cut(code, &expected.replace('|', "")), expected);
    }
}

#[test]
fn case_follows_the_language() {
    let [turkish, greek, english] = ["tr_TR", "el", "en"].map(Language::of);
    assert_eq!(turkish.uppercase("Sil"), "SİL");
    assert_eq!(turkish.uncapitalise("İndir"), "indir");
    assert_eq!(turkish.uncapitalise("Işık"), "ışık");
    assert_eq!(turkish.capitalise("indir"), "İndir");
    assert_eq!(greek.uppercase("Διαγραφή"), "ΔΙΑΓΡΑΦΗ");
    assert_eq!(english.uncapitalise("I agree"), "I agree");
    assert_eq!(Language::of("it").uncapitalise("I file"), "i file");
    assert_eq!(Language::default().capitalise("3rd place"), "3rd Place");
    assert_eq!(Language::default().capitalise(""), "");
}

#[test]
fn a_script_can_rule_a_language_out() {
    for (code, text, is_contradicted) in [
        ("en", "按 Esc 键 exit 退出程序", true),
        ("zh", "按 Esc 键 exit 退出程序", false),
        ("ja", "GitHub Actions workflow を設定", false),
        ("ru", "Save the file", true),
        ("en", "Take π for the circle", false),
        ("sr@latin", "Sačuvaj datoteku", false),
        ("Klingon", "日本語", false),
    ] {
        assert_eq!(Language::of(code).is_contradicted_by(text), is_contradicted, "{code} {text}");
    }
}
