//! Patterns of keys, as in `pinnedKeys`.

use serde::Deserialize;

/// In each pattern, `*` stands for any run of characters, as it does in verbatra.
#[derive(Clone, Default, Deserialize)]
pub struct KeyPatterns(Vec<String>);

impl KeyPatterns {
    /// Whether any pattern matches `key`, either bare or as `catalog#key`.
    pub fn matches(&self, catalog: &str, key: &str) -> bool {
        self.0.iter().any(|pattern| {
            let is_in_catalog =
                |(path, bare)| matches_whole(path, catalog) && matches_whole(bare, key);
            matches_whole(pattern, key) || pattern.split_once('#').is_some_and(is_in_catalog)
        })
    }
}

fn matches_whole(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let Some(mut rest) = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else {
        return false;
    };
    for part in middle.split('*') {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_any_run_of_characters() {
        for (pattern, key, expected) in [
            ("name", "name", true),
            ("name", "user.name", false),
            ("legal.*", "legal.terms.title", true),
            ("*.url", "home.url", true),
            ("a*a", "a", false),
            ("a*b*c", "a.c.b.c", true),
            ("a*b*c", "a.c", false),
            ("en/app.json#title", "title", true),
            ("*/app.json#*", "title", true),
            ("en/other.json#title", "title", false),
            ("Use # here", "Use # here", true),
        ] {
            let patterns = KeyPatterns(vec![pattern.into()]);
            assert_eq!(patterns.matches("en/app.json", key), expected, "{pattern} on {key}");
        }
    }
}
