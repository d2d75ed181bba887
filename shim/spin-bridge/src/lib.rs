//! Spin's variables do not reach a component's environment. This guest stands between the two, and
//! gives each variable under its name in upper case.
#![cfg(target_arch = "wasm32")]

#[allow(unsafe_code, reason = "generated bindings")]
mod bindings {
    use super::Bridge;

    wit_bindgen::generate!({ world: "libretranslate:spin-bridge/bridge", generate_all });
    export!(Bridge);
}

struct Bridge;

impl bindings::exports::wasi::cli::environment::Guest for Bridge {
    fn get_environment() -> Vec<(String, String)> {
        // Serving on the defaults would mean serving without the token.
        let Ok(variables) = bindings::wasi::config::store::get_all() else { std::process::abort() };
        variables.into_iter().map(|(name, value)| (name.to_ascii_uppercase(), value)).collect()
    }

    fn get_arguments() -> Vec<String> {
        Vec::new()
    }

    fn initial_cwd() -> Option<String> {
        None
    }
}
