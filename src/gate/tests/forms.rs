//! Plural forms: which may say their count in words, and which must be there.

use super::{check_in, details, flagged};
use crate::gate::Gate;
use crate::message::Dialect::{self, *};
use crate::message::SourceMessage;
use crate::message::planner::{Planner, SourceForm};
use crate::message::plural::{Form, KeyedForm, Scheme};

/// What the gate says of `candidate` as the entry `one` of a group, which is planned for `locale`.
fn singular_details(
    locale: &str,
    dialect: Dialect,
    [one, other]: [&str; 2],
    candidate: &str,
) -> String {
    let (one, other) = (SourceMessage::new(dialect, one), SourceMessage::new(dialect, other));
    let group = [
        SourceForm { key: "one", category: "one", message: &one },
        SourceForm { key: "other", category: "other", message: &other },
    ];
    let keyed = |form: Form| KeyedForm { key: form.category.into(), form };
    let forms = Scheme::Cardinal.forms(locale).into_iter().map(keyed).collect();
    let planned = Planner::new("en", locale).plan(&group, forms);
    let form = planned.iter().find(|form| form.key == "one").unwrap();
    details(Gate::new(locale).check(group[form.source].message, candidate, form.leeway))
}

#[test]
fn an_entry_for_one_number_may_drop_or_add_only_the_count() {
    let (python, c) = (flagged("python-format"), flagged("c-format"));
    for (locale, dialect, sources, candidate, expected) in [
        ("de", I18next, ["{{count}} file", "{{count}} files"], "eine Datei", ""),
        ("de", I18next, ["One file", "{{count}} files"], "{{count}} Datei", ""),
        ("de", I18next, ["File", "Files"], "{{count}} Datei", ""),
        ("de", I18next, ["{{name}} file", "{{name}} files"], "eine Datei", "-{{name}}"),
        ("de", I18next, ["{{count}} of {{n}}", "{{count}} of {{n}}"], "{{count}}", "-{{n}}"),
        ("ru", I18next, ["One file", "{{count}} files"], "один файл", "-{{count}}"),
        ("sl", I18next, ["One file", "{{count}} files"], "ena datoteka", ""),
        ("sl", c, ["One file", "%d files"], "ena datoteka", "-%d"),
        ("fr", I18next, ["One file", "{{count}} files"], "un fichier", ""),
        ("de", Rails, ["%{count} of %{a}", "%{count} of %{a}"], "eins von %{a}", ""),
        ("de", Android, ["%1$s: %2$d file", "%1$s: %2$d files"], "%1$s: eine Datei", ""),
        ("de", Android, ["%d file in %s", "%d files in %s"], "eine in %s", "-%d -%s +%s"),
        ("de", Apple, ["%arg file", "%arg files"], "eine Datei", ""),
        ("de", Gettext, ["%s file", "%s files"], "eine Datei", ""),
        ("de", python, ["%(hours)s hour", "%(hours)s hours"], "eine Stunde", ""),
        ("de", python, ["%(x)s cat of %(y)s", "%(x)s cats of %(y)s"], "eine von %(y)s", ""),
        ("de", python, ["%(x)s cat of %(y)s", "%(x)s cats of %(y)s"], "%(x)s Katze", "-%(y)s"),
        ("de", python, ["%s file", "%s files"], "eine Datei", "-%s"),
        ("de", python, ["One file", "%s files"], "eine Datei", "-%s"),
        ("de", c, ["One file", "%d files"], "eine Datei", ""),
        ("de", c, ["One in %s", "%d in %s"], "eine in %s", "-%d -%s +%s"),
        ("ru", flagged("kde-format"), ["One dog", "%1 dogs"], "одна собака", "-%1"),
        ("de", Qt, ["%n file in %1", "%n files in %1"], "eine Datei in %1", ""),
        ("de", GoTemplate, ["{{.Count}} min", "{{ .Count }} min"], "eine Minute", ""),
    ] {
        assert_eq!(singular_details(locale, dialect, sources, candidate), expected, "{candidate}");
    }
}

#[test]
fn a_branch_may_drop_the_count_where_it_serves_one_number() {
    let formatted = "{n, plural, one{{f} file} other{{f} files}}";
    let owned = "{n, plural, one{{owner} has a file} other{{owner} has files}}";
    let worded = "{n, plural, =1{One file} other{{n} files}}";
    for (locale, dialect, source, candidate, expected) in [
        ("de", Icu, formatted, "{n, plural, one{Eine Datei} other{{f} Dateien}}", ""),
        ("de", Flutter, formatted, "{n, plural, =1{Eine Datei} other{{f} Dateien}}", ""),
        ("de", Icu, formatted, "{n, plural, one{{f} Datei} other{Dateien}}", "-{f}"),
        ("ru", Icu, formatted, "{n, plural, one{файл} other{{f} файла}}", "-{f}"),
        ("ru", Icu, formatted, "{n, plural, =1{файл} other{{f} файла}}", ""),
        ("de", Icu, owned, "{n, plural, one{eine Datei} other{{owner} hat Dateien}}", "-{owner}"),
        ("ru", Icu, worded, "{n, plural, =1{файл} other{{n} файла}}", ""),
        ("sl", Icu, worded, "{n, plural, one{ena} two{dve} other{{n} datotek}}", ""),
        ("ru", Flutter, worded, "{n, plural, =1{файл} other{{n} файла}}", "-{n}"),
        ("ja", Laravel, "One book|:count books", "一冊|:count冊", "-:count"),
    ] {
        assert_eq!(details(check_in(locale, dialect, source, candidate)), expected, "{candidate}");
    }
}

#[test]
fn forms_that_go_by_place_must_serve_every_count() {
    let apples = "{0} No apples|One apple|%count% apples";
    let no_form = "no form for a count of 5 (this language has 3 forms)";
    for (dialect, source, candidate, expected) in [
        (Symfony, apples, "{0} нет|%count% а|%count% б", no_form),
        (Xliff, apples, "{0} нет|%count% а|%count% б", no_form),
        (Symfony, apples, "{0} нет|%count% а|%count% б|%count% в", ""),
        (Symfony, apples, "{0} нет|{1} одно|]1,Inf[ %count% в", ""),
        (Symfony, apples, "яблок: %count%", ""),
        (Symfony, "{1} One|]1,Inf[ %count%", "{1} одно|[2,Inf[ %count%", ""),
        (Symfony, "Yes|No", "Да|Нет", ""),
        (Laravel, ":count book|:count books", ":count книга|:count книги", no_form),
        (Laravel, ":count book|:count books", "книг: :count|книг: :count", ""),
        (Laravel, "{0} None|[1,*] :count", "{0} нет|[1,4] :count а|[5,*] :count б", ""),
    ] {
        assert_eq!(details(check_in("ru", dialect, source, candidate)), expected, "{candidate}");
    }
}
