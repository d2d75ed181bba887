// The archive and the bundle for Windows, under Wine.

import assert from "node:assert/strict";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type Settings, folder, required, run } from "../processes.ts";
import {
  ENGLISH,
  GERMAN,
  WINDOWS,
  bundleCommand,
  newProject,
  readJson,
  translates,
  unpacked,
  unpackedBundle,
  url,
} from "./release.ts";

/** Makes a new Windows installation, and gives the environment that selects it. */
async function installWine(): Promise<Settings> {
  const env = {
    HOME: folder(),
    PATH: required("PATH"),
    WINEDEBUG: "-all",
    // Wine would otherwise offer to download .NET and a browser engine.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    LIBRETRANSLATE_URL: url,
  };
  await run("wine", ["wineboot", "--init"], { env });
  const library = join(env.HOME, ".wine/drive_c/windows/system32/bcryptprimitives.dll");
  if (!existsSync(library)) {
    const source = join(import.meta.dirname, "process-prng.c");
    await run("x86_64-w64-mingw32-gcc", ["-shared", "-o", library, source, "-ladvapi32"]);
  }
  return env;
}

/** Wine shows the whole file system as drive Z. */
function onWindows(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

test("Windows", async (t) => {
  const env = await installWine();
  t.after(() => run("wineserver", ["--wait"], { env }));
  const binary = await unpacked(WINDOWS);
  const command = (cwd: string, ...args: string[]) => run("wine", [binary, ...args], { cwd, env });

  await t.test("a project goes from init to in sync, and takes a change", async () => {
    const project = newProject();
    await command(project, "init");
    await assert.rejects(command(project, "check"), { code: 1 });
    await command(project, "sync");
    assert.match(readJson(project, "locales/de.json").water, GERMAN);

    writeFileSync(join(project, "locales/en.json"), JSON.stringify({ water: "The garden." }));
    const config = ["--project", onWindows(project), "--config", ".\\translations.config.json"];
    await command(folder(), "sync", ...config);
    assert.match(readJson(project, "locales/de.json").water, /Garten/);
    await command(project, "check");
    const files = readdirSync(project, { recursive: true, encoding: "utf8" });
    assert.deepEqual(
      files.filter((name) => name.endsWith(".tmp")),
      [],
    );
  });

  await t.test("a read-only catalog is not replaced", async () => {
    const project = newProject();
    await command(project, "init");
    chmodSync(join(project, "locales/de.json"), 0o444);
    await assert.rejects(command(project, "sync"), { code: 1, stdout: /read-only/ });
    assert.deepEqual(readJson(project, "locales/de.json"), {});
  });

  await t.test("the terminal translates a file and a folder, here and elsewhere", async () => {
    const [project, elsewhere] = [newProject(), folder()];
    const translate = ["translate", "--from", "en", "--to", "de", "--file"];
    assert.match((await command(project, ...translate, "docs\\guide.md")).stdout, GERMAN);
    await command(project, ...translate, "docs", "--output", onWindows(elsewhere));
    assert.match(readFileSync(join(elsewhere, "guide.md"), "utf8"), GERMAN);
    await command(elsewhere, ...translate, onWindows(join(project, "docs")).toLowerCase());
    assert.match(readFileSync(join(project, "docs/guide.de.md"), "utf8"), GERMAN);
  });

  await t.test("an agent names files as Windows does", async (t) => {
    const project = newProject();
    mkdirSync(join(project, ".private"));
    writeFileSync(join(project, ".private/notes.md"), ENGLISH);
    const root = onWindows(project);
    const session = await translates(t, "wine", [binary, "--project", root, "--allow-spend"], env);
    const call = (path: string) => ({ path, source: "en", target: "de", overwrite: true });

    const uri = encodeURI(`file:///Z:${project}/docs/guide.de.md`);
    for (const path of [
      "docs\\guide.md",
      `${root}\\docs\\guide.md`,
      `z:${project}/docs/guide.md`,
    ]) {
      const result = await session.client.callTool({
        name: "translate_file",
        arguments: call(path),
      });
      assert.deepEqual(result.content[1], { type: "resource_link", uri, name: "docs/guide.de.md" });
    }
    assert.match(readFileSync(join(project, "docs/guide.de.md"), "utf8"), GERMAN);
    for (const path of ["..\\a.md", `${root}\\..\\a.md`, `${root} 2\\a.md`]) {
      assert.equal((await session.failure("translate_file", call(path))).code, "OUTSIDE_FOLDER");
    }
    assert.match(
      (await session.failure("translate_file", call(".private\\notes.md"))).error,
      /hidden/,
    );
  });

  await t.test("the bundle starts with a folder and without", async (t) => {
    const bundle = await unpackedBundle(WINDOWS);
    const manifest = readJson(bundle, "manifest.json");
    // The library picks the override of the system that it runs on.
    Object.assign(manifest.server.mcp_config, manifest.server.mcp_config.platform_overrides.win32);
    for (const project of ["", `${onWindows(newProject())}\\`]) {
      const config = await bundleCommand(manifest, onWindows(bundle), { project });
      const args = [config.command, ...(config.args ?? [])];
      const session = await translates(t, "wine", args, { ...env, ...config.env });
      assert.equal((await session.tools()).includes("status_check"), project !== "");
    }
  });
});
