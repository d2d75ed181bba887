#!/usr/bin/env node
// Runs the binary for this platform. Each binary is in a package of its own, and npm installs only
// the one whose `os` and `cpu` match.

const { spawn } = require("node:child_process");
const { accessSync, chmodSync, constants } = require("node:fs");
const { isatty } = require("node:tty");
const { name, optionalDependencies } = require("./package.json");

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`${name}: ${message}`);
  process.exit(1);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const dependency = `${name}-${platform}`;
  if (!(dependency in optionalDependencies)) {
    const supported = Object.keys(optionalDependencies).map((one) => one.slice(name.length + 1));
    fail(
      `There is no binary for ${platform}, only for ${supported.join(", ")}. Build it from source.`,
    );
  }
  const file = process.platform === "win32" ? "libretranslate-mcp.exe" : "libretranslate-mcp";
  try {
    return require.resolve(`${dependency}/${file}`);
  } catch {
    fail(
      `The optional dependency ${dependency} is missing. Install again with --include=optional.`,
    );
  }
}

/**
 * Some package managers and archives drop file modes.
 * @param {string} binary
 */
function makeExecutable(binary) {
  try {
    accessSync(binary, constants.X_OK);
  } catch {
    try {
      chmodSync(binary, 0o755);
    } catch (error) {
      fail(`${binary} is not executable, and cannot be made so. ${error}`);
    }
  }
}

const binary = findBinary();
makeExecutable(binary);

// A terminal sends Ctrl-C to the binary too, and a second one would cut its shutdown short.
const hasTerminal = [0, 1, 2].some((descriptor) => isatty(descriptor));
for (const signal of STOP_SIGNALS) {
  process.on(signal, () => {
    if (signal !== "SIGINT" || !hasTerminal) child.kill(signal);
  });
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`Cannot run ${binary}. ${error}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 1;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
