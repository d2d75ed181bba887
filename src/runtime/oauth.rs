//! The settings of an OAuth resource server: whose tokens count, for what, and under which keys.

use super::variables::{BadSetting, Variables};
use http::Uri;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, Header};
use serde::Deserialize;
use serde_json::Value;

/// The setting that holds the issuer's public keys.
pub const JWKS: &str = "OAUTH_JWKS";
/// The shim reads this file, and gives the component its text as [`JWKS`].
pub const JWKS_FILE: &str = "OAUTH_JWKS_FILE";
/// Completes "must be", for either of the two.
pub const EXPECTED_KEYS: &str =
    "the issuer's JSON Web Key Set, with a public RSA, EC or Ed25519 key for signatures";
/// RFC 9728 puts the resource's own path after this one.
pub const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";

const ISSUER: &str = "OAUTH_ISSUER";
const RESOURCE: &str = "OAUTH_RESOURCE";
const WRITE_SCOPE: &str = "OAUTH_WRITE_SCOPE";

/// What an access token must show.
#[derive(Clone)]
pub struct OAuth {
    /// As tokens spell it in `iss`.
    pub issuer: String,
    /// This server's public URL, as tokens spell it in `aud`.
    pub resource: String,
    /// The path of `resource`, without a slash at its end.
    pub resource_path: String,
    pub metadata_url: String,
    pub keys: KeySet,
    /// The scope that the tools that write ask for.
    pub write_scope: Option<String>,
}

impl OAuth {
    /// `None` when no OAuth setting is given. Some without the others are an error, since a server
    /// that its operator believes closed must not run open.
    pub fn read(
        variables: &Variables<impl Fn(&str) -> Option<String>>,
    ) -> Result<Option<Self>, BadSetting> {
        let names = [ISSUER, RESOURCE, JWKS, JWKS_FILE, WRITE_SCOPE];
        let Some(given) = names.into_iter().find(|name| variables.text(name).is_some()) else {
            return Ok(None);
        };
        let missing = |name| BadSetting::new(name, format!("set too, since {given} is"));
        let url = |name| {
            let expected = "an http or https URL with no query or fragment";
            variables.parsed(name, expected, Url::parse)?.ok_or_else(|| missing(name))
        };
        let (issuer, resource) = (url(ISSUER)?, url(RESOURCE)?);
        let Some(keys) = variables.parsed(JWKS, EXPECTED_KEYS, KeySet::parse)? else {
            let expected = format!("set too, since {given} is. The binary also takes {JWKS_FILE}");
            return Err(BadSetting::new(JWKS, expected));
        };
        Ok(Some(Self {
            issuer: issuer.written,
            metadata_url: format!("{}{METADATA_PATH}{}", resource.origin, resource.path),
            resource: resource.written,
            resource_path: resource.path,
            keys,
            write_scope: variables.parsed(
                WRITE_SCOPE,
                "one scope, such as translations:write",
                scope,
            )?,
        }))
    }
}

struct Url {
    written: String,
    origin: String,
    path: String,
}

impl Url {
    fn parse(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let (scheme, authority) = (uri.scheme_str()?, uri.authority()?);
        if !["http", "https"].contains(&scheme) || !is_quotable(text) || text.contains(['?', '#']) {
            return None;
        }
        let path = uri.path().trim_end_matches('/').into();
        Some(Self { written: text.into(), origin: format!("{scheme}://{authority}"), path })
    }
}

fn scope(text: &str) -> Option<String> {
    is_quotable(text).then(|| text.into())
}

/// Whether `text` can stand between quotes in `WWW-Authenticate`.
fn is_quotable(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\'))
}

/// The keys that tokens may be signed with.
#[derive(Clone)]
pub struct KeySet(Vec<PublicKey>);

#[derive(Clone)]
struct PublicKey {
    id: Option<String>,
    /// Set when the key is for one algorithm alone.
    algorithm: Option<Algorithm>,
    key: DecodingKey,
}

impl KeySet {
    /// Issuers list keys for other uses beside those that sign, and those are passed over.
    pub fn parse(json: &str) -> Option<Self> {
        let set: Value = serde_json::from_str(json.trim_start_matches('\u{feff}')).ok()?;
        Some(Self(set["keys"].as_array()?.iter().filter_map(PublicKey::read).collect()))
    }

    /// Whether no token can pass.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys that may have signed a token with `header`.
    pub fn candidates(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        self.0.iter().filter(|public| public.fits(header)).map(|public| &public.key)
    }
}

impl PublicKey {
    fn read(json: &Value) -> Option<Self> {
        let jwk = Jwk::deserialize(json).ok()?;
        let key = DecodingKey::from_jwk(&jwk).ok()?;
        let is_for_signatures =
            matches!(jwk.common.public_key_use, None | Some(PublicKeyUse::Signature));
        if !is_for_signatures || !can_verify(&key) {
            return None;
        }
        let algorithm = json["alg"].as_str().map(str::parse).transpose().ok()?;
        Some(Self { id: jwk.common.key_id, algorithm, key })
    }

    fn fits(&self, header: &Header) -> bool {
        let has_other_id = self.id.is_some() && header.kid.is_some() && self.id != header.kid;
        !has_other_id
            && self.key.family() == header.alg.family()
            && self.algorithm.is_none_or(|algorithm| algorithm == header.alg)
    }
}

fn can_verify(key: &DecodingKey) -> bool {
    const ED25519_BYTES: usize = 32;
    /// A point of P-256 and one of P-384, uncompressed.
    const POINT_BYTES: [usize; 2] = [65, 97];
    let length = key.try_get_as_bytes().map_or(0, <[u8]>::len);
    match key.family() {
        AlgorithmFamily::Rsa => true,
        AlgorithmFamily::Ec => POINT_BYTES.contains(&length),
        // The crate panics on a shorter one.
        AlgorithmFamily::Ed => length == ED25519_BYTES,
        // A key set is public, so anyone could sign with a shared secret in it.
        _ => false,
    }
}
