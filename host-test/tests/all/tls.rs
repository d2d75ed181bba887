//! An HTTPS server for tests, from the `openssl` command. It serves the files of a folder.

use crate::common::*;
use host_test::*;
use std::process::Command;

/// Writes a self-signed `NAME.pem` and its `NAME.key`. `host` is as in `DNS:a.invalid`.
pub fn make_certificate(folder: &Folder, name: &str, host: &str, is_ca: bool) {
    let ca = if is_ca { "TRUE" } else { "FALSE" };
    let arguments = format!(
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={name} -keyout {name}.key -out {name}.pem \
         -addext subjectAltName={host} -addext basicConstraints=critical,CA:{ca}"
    );
    succeeds(&mut openssl(folder, &arguments));
}

/// It runs until it is dropped.
pub struct TlsServer {
    pub address: String,
    _process: Process,
}

impl TlsServer {
    /// Serves with the certificate that `make_certificate` wrote as `name`.
    pub fn start(folder: &Folder, name: &str) -> Self {
        let arguments =
            format!("s_server -WWW -accept 127.0.0.1:0 -cert {name}.pem -key {name}.key");
        let process = Process::start(&mut openssl(folder, &arguments));
        let address =
            || Some(process.stdout().split_once("ACCEPT ")?.1.split_once('\n')?.0.to_owned());
        eventually("openssl listens", || address().is_some());
        Self { address: address().unwrap(), _process: process }
    }
}

fn openssl(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new("openssl");
    command.current_dir(folder.path("")).args(arguments.split(' '));
    command
}
