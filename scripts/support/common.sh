# shellcheck shell=bash
# Sourced by each script. Moves to the top of the checkout.

set -euo pipefail

# A relative target folder is the caller's, so it is fixed before we move.
case ${CARGO_TARGET_DIR:-} in
  "" | /*) ;;
  *) CARGO_TARGET_DIR=$PWD/$CARGO_TARGET_DIR ;;
esac
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

root=$PWD
cache=${XDG_CACHE_HOME:-$HOME/.cache}/libretranslate-mcp
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
export LIBRETRANSLATE_MCP_BIN=$CARGO_TARGET_DIR/release/libretranslate-mcp

WASM_TARGET=wasm32-wasip2
WASMTIME_VERSION=48.0.8
WASMTIME_FEATURES=serve,run,compile,cranelift,component-model-async,wasi-config,wasi-keyvalue
WASMTIME_FEATURES+=,pooling-allocator,parallel-compilation,cache,logging,clap/default

step() {
  printf '\n==> %s\n' "$*" >&2
}

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# need COMMAND ADVICE
need() {
  command -v "$1" >/dev/null || fail "$1 was not found. $2"
}

need_rust() {
  # A new rustup is not on the PATH of the shell that installed it.
  command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  need cargo "Install Rust with rustup."
  need cc "Rust links with a C compiler: install build-essential, or Xcode's command line tools."
  if [ ! -d "$(rustc --print target-libdir --target $WASM_TARGET)" ]; then
    step "Adding the $WASM_TARGET target"
    rustup target add $WASM_TARGET
  fi
}

build() {
  need_rust
  step "Building (10 to 20 minutes on two cores, the first time)"
  cargo build --locked --release
}

# Sets WASMTIME_BIN, unless the caller has.
need_wasmtime() {
  [ -z "${WASMTIME_BIN:-}" ] || return 0
  export WASMTIME_BIN=$cache/wasmtime/bin/wasmtime
  [[ $("$WASMTIME_BIN" --version 2>/dev/null) != "wasmtime $WASMTIME_VERSION"* ]] || return 0
  need_rust
  step "Building the wasmtime command, once. To use your own, set WASMTIME_BIN"
  (
    # Its build is of no use to ours.
    unset CARGO_TARGET_DIR
    cargo install --locked --root "$cache/wasmtime" "wasmtime-cli@$WASMTIME_VERSION" \
      --no-default-features --features "$WASMTIME_FEATURES"
  )
}

# Node.js 22.18 is the first to run TypeScript as it is. The conformance suite needs 22 too.
has_recent_node() {
  node -e 'process.exit(process.features.typescript ? 0 : 1)' 2>/dev/null
}

# need_node_packages FOLDER
need_node_packages() {
  has_recent_node || fail "This needs Node.js 22.18 or later."
  (cd "$1" && npm install --no-audit --no-fund --loglevel=error)
}

# need_venv FOLDER PIP_ARGUMENTS...
need_venv() {
  local venv=$1
  shift
  if [ "$(cat "$venv/installed" 2>/dev/null)" = "$*" ] && [ -x "$venv/bin/python" ]; then
    return
  fi
  need python3 "Install Python 3."
  step "Installing $* into $venv"
  python3 -m venv --clear "$venv" >&2
  "$venv/bin/python" -m pip install --quiet --no-compile "$@" >&2
  echo "$*" >"$venv/installed"
}

# Sets python_tools, a folder with pytest, ruff and mypy.
need_python_tools() {
  python_tools=$cache/python-tools/bin
  # shellcheck disable=SC2046 # One requirement a word.
  need_venv "${python_tools%/bin}" $(grep -v '^#' host-test/formats/requirements.txt)
}
