//! Strings in every dialect, on which the writers, the gate and the pipeline are all tested.

use crate::message::Dialect::{self, *};
use crate::message::dialect::FormatFlag;

/// Each has prose in every passage, and is spelled as its dialect's writer spells it.
pub const SAMPLES: &[(Dialect, &str)] = &[
    (I18next, "Hello {{name}}, read <0>the $t(terms) here</0> first."),
    (Mustache, "See <a href=\"{{url}}\">the {n, plural, one {note} other {# notes}}</a> here"),
    (Vue, "See @:menu.help or me{'@'}example.com | See {n} <b>pages</b> here"),
    (Icu, "He left {n, plural, =0 {none} one {a note} other {<b>#</b> notes}} in '{'{dir}'}' here"),
    (Icu, "{g, select, male {He kept {n} file{n, plural, one {} other {s}}.} other {They left.}}"),
    (Rails, "Dear %{name}, the fee is %<fee>.2f here"),
    (Generic, "Dear {name}, %s sent the %d files"),
    (Java, "Here''s {0,choice,0#no file|1<{0} files} for user {1}"),
    (Java, "must be less than ${inclusive ? 'or equal to ' : ''}{value} here"),
    (DotNet, "The fee is {0,-10:C} for the {{plan}} of {1}"),
    (Apple, "%@ sent %#@files@ at %lld%% speed"),
    (Android, "<xliff:g id=\"a\">%s</xliff:g> sent <b>the %d files</b> here"),
    (Gettext, "%s sent the %d files here"),
    (Gettext, "%(name)s sent the {count} files here"),
    (Xliff, "Press <g id=\"1\">the <ph id=\"2\">&lt;img&gt;</ph> key</g> &amp; <x id=\"3\"/> here"),
    (Symfony, "{0} Here are none|Here is one tree|Here are %count% trees"),
    (Laravel, "Dear :name, here is one tree|Dear :name, here are :count trees"),
    (I18next, "(1)[the one tree];(2-inf)[the {{count}} trees];"),
    (Flutter, "Press <Enter> to see {n, plural, =1{the tree} other{the {n} trees}} of '{name}'"),
    (FlutterEscaped, "Here''s the '{tree}' of {name}"),
    (Qt, "%1 sent the %n file(s) here"),
    (GoTemplate, "See the {{ .Count }} trees{{ if .Name }} beside {{ .Name }}{{ end }}"),
    (WebExtension, "See $LINK_START$the trees$LINK_END$ here for $$5 at $SITE$"),
    (Compose, "%1$s sent the %2$d files here"),
    (Xliff, "Select {{ limit }} choice.|Select {{ limit }} choices."),
    (
        Fluent,
        "{ -app } kept { $n ->\n    [one] one file\n   *[other] { $n } files\n} here.\nSee them.",
    ),
    (StringCatalog, "%@ sent the %#@files@ here"),
    (Flagged(FormatFlag::C), "%s sent the %d files at 5%% here"),
    (Flagged(FormatFlag::Python), "%(name)s sent the %(count)d files here"),
    (Flagged(FormatFlag::Braces), "{name} sent the {{plan}} here"),
    (Flagged(FormatFlag::PythonAndBraces), "%(name)s sent the {count} files here"),
    (Flagged(FormatFlag::Java), "Here''s the file of {0}"),
    (Flagged(FormatFlag::JavaPrintf), "%1$s sent the %2$d files here"),
    (Flagged(FormatFlag::CSharp), "The fee is {0:C} here"),
    (Flagged(FormatFlag::Php), "%1$s sent the %2$d files here"),
    (Flagged(FormatFlag::NumberedPrintf), "%s sent the %d files here"),
    (Flagged(FormatFlag::UnnumberedPrintf), "%s sent the %d files here"),
    (Flagged(FormatFlag::Ruby), "%{name} sent the %<count>d files here"),
    (Flagged(FormatFlag::Qt), "%1 sent the %2 files here"),
    (Flagged(FormatFlag::Kde), "%1 sent the %2 files here"),
    (Flagged(FormatFlag::Boost), "%1% sent the %2% files here"),
    (Flagged(FormatFlag::Shell), "$name sent the ${count} files here"),
    (Flagged(FormatFlag::Lisp), "~a sent the ~d files here"),
    (Flagged(FormatFlag::Unformatted), "See the 5% of {name} here"),
];

/// Every dialect that has a sample, once.
pub fn dialects() -> Vec<Dialect> {
    let mut dialects = Vec::new();
    for (dialect, _) in SAMPLES {
        if !dialects.contains(dialect) {
            dialects.push(*dialect);
        }
    }
    dialects
}
