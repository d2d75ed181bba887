//! What is sent from other scripts, and what becomes of answers in them. Each answer here is shaped
//! as LibreTranslate shapes it; `host-test/live/scripts.test.ts` runs its own code.

use super::*;

#[track_caller]
fn check(pair: &str, text: &str, sent: &[&str], answers: &'static [&str], expected: &str) {
    let (source, target) = pair.split_once('>').unwrap();
    let known: Vec<String> = sent.iter().map(|&text| text.into()).collect();
    let host = FakeHost::translating(move |text| {
        known.iter().position(|known| known == text).map_or(text, |at| answers[at]).into()
    });
    let result = call(&host, "translate", json!({ "q": text, "source": source, "target": target }));
    assert_eq!(host.texts_sent(), sent);
    assert_eq!(result.unwrap()["translatedText"], expected);
}

#[test]
fn english_that_quotes_a_caseless_script_is_still_translated() {
    check(
        "en>de",
        "open 設定メニュー now",
        &["Open 設定メニュー now"],
        &["Jetzt 設定メニュー öffnen"],
        "jetzt 設定メニュー öffnen",
    );
}

#[test]
fn nothing_that_we_send_decides_the_case_of_a_caseless_text() {
    check(
        "ja>en",
        "こんにちは、{{name}}さん",
        &["こんにちは、X0x さん"],
        &["Hello, X0x"],
        "Hello, {{name}}",
    );
    check("ja>en", "PDFを保存", &["X0x を保存"], &["Save X0x"], "Save PDF");
    check("zh>en", "按 exit 退出", &["按 X0x 退出"], &["Press X0x to quit"], "Press exit to quit");
    check("ar>en", "أنت و{name}", &["أنت و X0x"], &["You and X0x"], "You and {name}");
}

#[test]
fn the_last_mark_is_one_and_the_targets() {
    let sure = &["Are you sure?"];
    check("en>zh", sure[0], sure, &["你确定吗？?"], "你确定吗？");
    check("en>ar", sure[0], sure, &["هل أنت متأكد؟?"], "هل أنت متأكد؟");
    check("en>el", sure[0], sure, &["Είστε σίγουροι?"], "Είστε σίγουροι;");
    check("en>fr", sure[0], sure, &["Êtes-vous sûr ?"], "Êtes-vous sûr ?");
    check("en>hi", "Saved.", &["Saved."], &["सहेजा गया।."], "सहेजा गया।");
    check("en>hi", "Save", &["Save"], &["सहेजें।"], "सहेजें");
    check("en>ko", "Saved.", &["Saved."], &["저장됨."], "저장됨.");
    check("el>en", "Είστε σίγουροι;", &["Είστε σίγουροι;"], &["Are you sure;"], "Are you sure?");
    check("zh>en", "确定吗？", &["确定吗？"], &["Are you sure"], "Are you sure?");
    check("hi>en", "सहेजा गया।", &["सहेजा गया।"], &["Saved"], "Saved.");
}

#[test]
fn marks_and_spaces_between_sentences_are_the_targets() {
    let (chinese, english) = ("你好{name}。文件已保存。", "Hello {name}. The file is saved.");
    check(
        "zh>en",
        chinese,
        &["你好 X0x。文件已保存。"],
        &["Hello X0x。The file is saved。"],
        english,
    );
    check(
        "zh>en",
        "<b>你好。</b>再见。",
        &["你好。", "再见。"],
        &["Hello。", "Bye。"],
        "<b>Hello.</b> Bye.",
    );
    let sent = &["Hello X0X. The file is saved."];
    check("en>zh", english, sent, &["你好X0X. 文件已保存."], chinese);
    let sent = &["Open X0X the file X1X now, at 3.5 GB"];
    let answer = &["现在打开 X0X 文件 X1X 吧,大小 3.5 GB"];
    check(
        "en>zh",
        "Open <b>the file</b> now, at 3.5 GB",
        sent,
        answer,
        "现在打开<b>文件</b>吧，大小 3.5 GB",
    );
}

#[test]
fn pieces_of_an_unspaced_text_get_spaces() {
    let host = FakeHost::translating(|text| match text {
        "你好" => "Hello".into(),
        "再见" => "bye".into(),
        _ => "Lost".into(),
    });
    let arguments = json!({ "q": "你好{name}，再见。", "source": "zh", "target": "en" });
    assert_eq!(
        call(&host, "translate", arguments).unwrap()["translatedText"],
        "Hello {name}, bye."
    );
}

#[test]
fn case_is_restored_by_the_targets_rules() {
    check("en>tr", "DELETE", &["Delete"], &["Sil"], "SİL");
    check("en>tr", "BACK", &["Back"], &["Geri"], "GERİ");
    check("en>tr", "download", &["Download"], &["İndir"], "indir");
    check("en>tr", "downloaded", &["Downloaded"], &["İndirildi"], "indirildi");
    check("tr>en", "indir", &["İndir"], &["Download"], "download");
}

#[test]
fn an_access_key_returns_on_a_letter() {
    check("en>de", "E&xit the game", &["Exit the game"], &["Spiel beenden"], "&Spiel beenden");
    check(
        "en>de",
        "Save &As...",
        &["Save As..."],
        &["Datei speichern als..."],
        "Datei speichern &als...",
    );
    check("en>de", "_Print", &["Print"], &["Drucken"], "_Drucken");
    check("en>de", "Cu_t", &["Cut"], &["Herausschneiden"], "_Herausschneiden");
    check("en>fr", "&Open", &["Open"], &["Ouvrir"], "&Ouvrir");
    check("en>ja", "&Open...", &["Open..."], &["開く..."], "開く(&O)...");
    check("ja>en", "開く(&O)", &["開く"], &["Open"], "&Open");
}

#[test]
fn a_detection_that_the_script_contradicts_is_doubted() {
    let arguments = json!({ "q": "按 Esc 键 exit 退出程序", "target": "de" });
    let result = call(&FakeHost::translating(accents), "translate", arguments).unwrap();
    assert!(codes(&result).contains(&"DETECTION_UNRELIABLE"), "{result}");
}
