// Runs the examples of a page. The head of manual.test.ts says how they are written.

import assert from "node:assert/strict";
import { chmodSync, cpSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { TestContext } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Session, stdio } from "../hosts.ts";
import { BINARY, CHECKOUT, folder, freePort, required } from "../processes.ts";
import { docx, docxText } from "../word.ts";
import type { Block } from "./page.ts";
import { type Outcome, Shell } from "./shell.ts";

const DEFAULT_INSTANCE = "http://localhost:5000";
const DEFAULT_PORT = "8787";

/** A command with its continued lines, and then all up to the next command. */
const COMMAND = /^\$ (?<command>(?:.*\\\n)*.*)\n(?<shown>[^]*)$/;
/** A tool with its arguments, which may go on in further comments, and then its result. */
const CALL = /^(?<comment>\/\/ (?<tool>\w+)(?<args>.*\n(?:\/\/.*\n)*))(?<shown>[^]*)$/;
/** The questions of `review`. What follows one on its line is what the reader types. */
const QUESTION = /(?:\[q\]uit\? |nothing goes back\): )/;

export class Example {
  readonly block: Block;
  /** The real repository that it runs in. */
  readonly app?: string;
  private readonly kind: string;
  private readonly path: string;

  private constructor(block: Block, kind: string, setting?: string) {
    const [name, value] = setting?.split("=") ?? [];
    this.block = block;
    this.kind = kind;
    this.app = name === "app" ? value : undefined;
    this.path = value ?? "";
  }

  static among(blocks: Block[]): Example[] {
    return blocks.flatMap((block) => {
      const [language, setting] = (block.lang ?? "").split(" ");
      const kind = language === "console" ? language : setting?.split("=")[0];
      return kind ? [new Example(block, kind, setting)] : [];
    });
  }

  /** Whether it shows something that the product printed, returned or wrote. */
  showsResult(): boolean {
    if (this.kind === "console") return commandsOf(this.block.text).some(({ shown }) => shown);
    return this.kind !== "file";
  }

  /** Runs it, and gives the text that its block must have. */
  async run(workspace: Workspace): Promise<string> {
    const { text, lang } = this.block;
    if (this.app) workspace.copy(resolve(CHECKOUT, required("APPS_DIR"), this.app));
    switch (this.kind) {
      case "file":
        workspace.write(this.path, text);
        return text;
      case "result":
        return workspace.read(this.path);
      case "console":
        return runCommands(text, workspace);
      case "call":
        return runCalls(text, workspace);
      default:
        return assert.fail(`"${lang}" is no kind of example.`);
    }
  }
}

function commandsOf(text: string): Record<string, string>[] {
  return `${text}\n`
    .split(/^(?=\$ )/m)
    .map((part) => COMMAND.exec(part)?.groups ?? assert.fail(`No "$ " starts this:\n${part}`));
}

async function runCommands(text: string, workspace: Workspace): Promise<string> {
  let transcript = "";
  for (const { command, shown } of commandsOf(text)) {
    const typed = shown.split(QUESTION).slice(1).map((rest) => `${rest.split("\n")[0]}\n`);
    const { output, status } = await workspace.run(command, typed.join(""));
    assert.ok(status === 0 || output, `This failed with ${status}, and said nothing: ${command}`);
    // A terminal would echo what is typed, and start the next prompt on a new line.
    const seen = output
      .replace(new RegExp(QUESTION, "g"), (question) => question + (typed.shift() ?? ""))
      .replace(/(?<=[^\n])$/, "\n");
    transcript += `$ ${command}\n${fits(seen, shown) ? shown : seen}`;
  }
  return transcript.slice(0, -1);
}

/** Whether the output is what the page shows, where "…" stands for what it leaves out. */
function fits(output: string, shown: string): boolean {
  const pattern = shown
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/^…\n/gm, "(?:.*\n)+")
    .replaceAll("…", ".+");
  return new RegExp(`^${pattern}$`).test(output);
}

async function runCalls(text: string, workspace: Workspace): Promise<string> {
  const calls = [];
  for (const part of text.split("\n\n")) {
    const { comment, tool, args, shown } =
      CALL.exec(`${part}\n`)?.groups ?? assert.fail(`No "// tool" starts this:\n${part}`);
    const result = await workspace.call(tool, JSON.parse(args.replace(/^\/\//gm, "")));
    const isTrue = isDeepStrictEqual(result, JSON.parse(shown || "null"));
    calls.push(isTrue ? part : comment + JSON.stringify(result, null, 2));
  }
  return calls.join("\n\n");
}

/** What a reader has: a folder, a shell with the binary on its path, and an MCP client. */
export class Workspace {
  private readonly folder = folder();
  private readonly t: TestContext;
  private readonly instance: string;
  private readonly port: string;
  private readonly shell: Shell;
  private session?: Session;

  private constructor(t: TestContext, instance: string, port: string) {
    this.t = t;
    this.instance = instance;
    this.port = port;
    const programs = folder();
    symlinkSync(BINARY, join(programs, "libretranslate-mcp"));
    const PATH = programs + delimiter + process.env.PATH;
    this.shell = new Shell(this.folder, { PATH, LIBRETRANSLATE_URL: instance, PORT: port });
    t.after(() => this.shell.close());
  }

  static async open(t: TestContext, instance: string): Promise<Workspace> {
    return new Workspace(t, instance, String(await freePort()));
  }

  copy(repository: string): void {
    cpSync(repository, this.folder, { recursive: true });
    // The originals may be read-only, and the product never replaces such a file.
    for (const path of readdirSync(this.folder, { recursive: true, encoding: "utf8" })) {
      chmodSync(join(this.folder, path), 0o700);
    }
  }

  /** A page shows a Word file as Markdown. */
  write(path: string, text: string): void {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, path.endsWith(".docx") ? docx(text) : `${text}\n`);
  }

  read(path: string): string {
    const bytes = readFileSync(join(this.folder, path));
    return path.endsWith(".docx") ? docxText(bytes) : bytes.toString().replace(/\n$/, "");
  }

  async run(command: string, input: string): Promise<Outcome> {
    const { output, status } = await this.shell.run(
      command.replaceAll(DEFAULT_PORT, this.port).replaceAll(DEFAULT_INSTANCE, this.instance),
      input,
    );
    return {
      output: output.replaceAll(this.instance, DEFAULT_INSTANCE).replaceAll(this.port, DEFAULT_PORT),
      status,
    };
  }

  async call(tool: string, args: Record<string, unknown>): Promise<unknown> {
    const flags = ["--tools", "compact", "--project", this.folder, "--allow-spend"];
    this.session ??= await Session.open(this.t, stdio({ LIBRETRANSLATE_URL: this.instance }, flags));
    return this.session.call(tool, args);
  }
}
