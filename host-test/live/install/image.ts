// The container image. The release's binary stands in for the Dockerfile's build stage, so that no
// base image is pulled.

import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Session, http } from "../hosts.ts";
import { CHECKOUT, LOOPBACK, folder, listening, run } from "../processes.ts";
import { ENGLISH, GERMAN, LINUX, newProject, unpacked, url } from "./release.ts";

const TOKEN = "a-token-for-the-image";

test("the image", async (t) => {
  const storage = ["--root", folder(), "--runroot", folder(), "--storage-driver", "vfs"];
  const buildah = async (...args: string[]) => (await run("buildah", [...storage, ...args])).stdout;

  const stage = folder();
  await run(join(CHECKOUT, "deploy/image-files"), [await unpacked(LINUX), join(stage, "image")]);
  const dockerfile = ["--file", join(CHECKOUT, "Dockerfile"), "--build-context", `build=${stage}`];
  await buildah(
    "build",
    "--isolation",
    "chroot",
    "--pull-never",
    ...dockerfile,
    "--tag",
    "ours",
    folder(),
  );
  const container = (await buildah("from", "--pull-never", "ours")).trim();
  const { Entrypoint, User } = JSON.parse(await buildah("inspect", container)).OCIv1.config;
  assert.equal(User, "10001:10001");
  const start = ["run", "--isolation", "chroot", "--env", `LIBRETRANSLATE_URL=${url}`];

  await t.test("serves MCP over HTTP", async (t) => {
    const origin = await listening((port) => {
      const settings = [`HOST=${LOOPBACK}`, `PORT=${port}`, `AUTH_TOKEN=${TOKEN}`];
      const flags = settings.flatMap((setting) => ["--env", setting]);
      const args = [...storage, ...start, ...flags, container, ...Entrypoint];
      return { command: "buildah", args, env: process.env };
    });
    assert.equal((await fetch(`${origin}/health`)).status, 200);
    const session = await Session.open(t, http(`${origin}/mcp`, TOKEN));
    assert.match(await session.toGerman(ENGLISH), GERMAN);
  });

  await t.test("translates a file of a mounted folder", async () => {
    const docs = join(newProject(), "docs");
    chmodSync(docs, 0o777);
    const translate = ["translate", "--from", "en", "--to", "de", "--file", "/docs"];
    await buildah(...start, "--volume", `${docs}:/docs`, container, ...Entrypoint, ...translate);
    assert.match(readFileSync(join(docs, "guide.de.md"), "utf8"), GERMAN);
  });
});
