//! Tells the guest why a connection failed: by WASI's code where one fits, and else in words.

use rustls::CertificateError;
use std::io;
use wasmtime_wasi_http::Error;

pub fn cause(error: &(dyn std::error::Error + 'static)) -> Error {
    let mut next = Some(error);
    while let Some(cause) = next {
        if let Some(tls) = cause.downcast_ref::<rustls::Error>() {
            return tls_failure(tls);
        }
        // hyper-util keeps the types of these errors private, so their words must do.
        match cause.to_string().as_str() {
            "dns error" => return Error::DestinationNotFound,
            "tunnel error: proxy authorization required" => {
                return explained(
                    "the proxy wants a user and a password, or refused those in its URL",
                );
            }
            "tunnel error: unsuccessful" => return explained("the proxy would not connect to it"),
            _ => {}
        }
        // The `source` of an I/O error skips the error inside it.
        next = match cause.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
            Some(inner) => Some(inner),
            None => cause.source(),
        };
    }
    Error::ConnectionRefused
}

fn tls_failure(error: &rustls::Error) -> Error {
    let rustls::Error::InvalidCertificate(fault) = error else { return Error::TlsProtocolError };
    let advice = match fault {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => {
            "is not trusted here. Put it, or its CA's, in the file that SSL_CERT_FILE names".into()
        }
        // rustls has no variant of its own for this fault.
        other if format!("{other:?}").contains("CaUsedAsEndEntity") => {
            "is marked as a CA, as `openssl req -x509` does by default, and a server's must not be. \
             Make it with -addext basicConstraints=CA:FALSE, and with its host in -addext subjectAltName"
                .into()
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            "does not have this host in its subjectAltName".into()
        }
        other => format!("was refused: {other}"),
    };
    explained(&format!("the TLS handshake failed, since its certificate {advice}"))
}

fn explained(words: &str) -> Error {
    Error::InternalError(Some(words.into()))
}
