//! The names of locales: when two are the same, and which words in a path are one.

use icu_locale::subtags::Script;
use icu_locale::{LanguageIdentifier, LocaleExpander};

/// ISO 639-1, with the withdrawn codes that Android and Java still use.
const TWO_LETTER_LANGUAGES: &str = "\
    aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy \
    da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu \
    hy hz ia id ie ig ii ik in io is it iu iw ja ji jv ka kg ki kj kk kl km kn ko kr ks ku kv kw \
    ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny \
    oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st \
    su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";
/// Most words of three letters are some language's code, `app` and `src` among them. These are the
/// ones that software is translated into, beside those that the built-in part of CLDR has.
const THREE_LETTER_LANGUAGES: &str = "\
    ace ach ady afh aln ang anp arn arq ars ary arz ast awa azb azz bal ban bar bci bem ber bho \
    bqi brx bua byn cak ceb cgg chr ckb cmn cnh cnr crh csb dsb dtp enm frp fur gaa gez gom grc \
    gsw guc gug hak haw hch hil hmn hne hsb hus ilo inh ixl jam jbo kaa kab kbd kha kmr kok krl \
    ksh kxp lad ldn lfn lij lki lld lmo ltg lus luo lzh mai meh mfe mhr mix mnc mni mnw mrh mwl \
    mxp myv nah nan nap nds nqo nso oar pam pap pcd pcm pdc pms ppl prg prs quc qug quz rhg rif \
    rom rue rup sah sat scn sco sdh shi shn sjd skr sma smj smn sms son srn syr szl tay tcy tet \
    tig tlh tok trs trv tsz tyv tzl tzm udm vec vep vls vro wae war wuu xal xcl yua yue zam zgh zza";
/// Any four letters parse as a script, and any longer word as a variant.
const SCRIPTS: [&str; 17] = [
    "Arab", "Beng", "Cyrl", "Deva", "Grek", "Guru", "Hang", "Hani", "Hans", "Hant", "Hebr", "Hira",
    "Latn", "Mong", "Olck", "Shaw", "Tfng",
];
const VARIANTS: [&str; 4] = ["valencia", "tarask", "formal", "informal"];

/// A language whose code ISO has changed.
struct Renamed {
    withdrawn: &'static str,
    current: &'static str,
}

const RENAMED: [Renamed; 3] = [
    Renamed { withdrawn: "iw", current: "he" },
    Renamed { withdrawn: "in", current: "id" },
    Renamed { withdrawn: "ji", current: "yi" },
];

/// `pt_BR` and `pt-br` are the same.
pub fn is_same_locale(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.chars().map(plain).eq(other.chars().map(plain))
}

/// One spelling for all that `is_same_locale` takes for the same.
pub fn plain_locale(locale: &str) -> String {
    locale.chars().map(plain).collect()
}

fn plain(character: char) -> char {
    if character == '_' { '-' } else { character.to_ascii_lowercase() }
}

/// The `pt` of `pt-BR`, and the `sr` of `sr@latin`.
pub fn base_language(locale: &str) -> &str {
    locale.split(['-', '_', '@']).next().unwrap_or(locale)
}

/// The locale as a BCP 47 tag, if it is one.
pub fn language_of(locale: &str) -> Option<LanguageIdentifier> {
    LanguageIdentifier::try_from_str(&locale.replace('_', "-")).ok()
}

/// The script in which a language is usually written, if the built-in part of CLDR knows it.
pub fn likely_script(mut tag: LanguageIdentifier) -> Option<Script> {
    LocaleExpander::new_common().maximize(&mut tag);
    tag.script
}

/// Whether the part of CLDR that is built in covers the locale's language.
pub fn has_cldr_data(locale: &str) -> bool {
    language_of(locale).is_some_and(|tag| {
        !tag.language.is_unknown() && likely_script(tag.language.into()).is_some()
    })
}

/// Whether a name in a path is most likely a locale, and not some other word.
pub fn is_locale(name: &str) -> bool {
    // gettext writes a script or a variant as `sr@latin`.
    let Some(tag) = language_of(name.split('@').next().unwrap_or(name)) else { return false };
    let language = tag.language.as_str();
    let mut listed = TWO_LETTER_LANGUAGES.split(' ').chain(THREE_LETTER_LANGUAGES.split(' '));
    name.starts_with(language)
        && tag.script.is_none_or(|script| SCRIPTS.contains(&script.as_str()))
        && tag.variants.iter().all(|variant| VARIANTS.contains(&variant.as_str()))
        && (listed.any(|known| known == language) || has_cldr_data(language))
}

/// `iw-IL` for `he-IL`. `None` where the language has had only one code.
pub fn with_withdrawn_code(locale: &str) -> Option<String> {
    let renamed = RENAMED.iter().find(|renamed| renamed.current == base_language(locale))?;
    Some(locale.replacen(renamed.current, renamed.withdrawn, 1))
}

/// `he-IL` for `iw-IL`. `None` where the code is not a withdrawn one.
pub fn with_current_code(locale: &str) -> Option<String> {
    let renamed = RENAMED.iter().find(|renamed| renamed.withdrawn == base_language(locale))?;
    Some(locale.replacen(renamed.withdrawn, renamed.current, 1))
}
