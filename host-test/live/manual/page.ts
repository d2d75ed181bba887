// A Markdown page of the manual: its fenced blocks, links and headings.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import GithubSlugger from "github-slugger";
import { type Token, type Tokens, marked } from "marked";
import { CHECKOUT } from "../processes.ts";

export type Block = Tokens.Code;

/** A link within the repository. */
export interface Link {
  href: string;
  file: string;
  anchor?: string;
}

export class Page {
  readonly file: string;
  readonly name: string;
  private readonly tokens: Token[];

  constructor(path: string) {
    this.file = resolve(CHECKOUT, path);
    this.name = relative(CHECKOUT, this.file);
    this.tokens = marked.lexer(readFileSync(this.file, "utf8"));
  }

  static allIn(folder: string): Page[] {
    return readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".md"))
      .map((name) => new Page(join(folder, name)));
  }

  blocks(): Block[] {
    return find<Block>("code", this.tokens);
  }

  /** The blocks between the title and the next heading. */
  openingBlocks(): Block[] {
    return find<Block>("code", this.textBelow(this.headings()[0]));
  }

  /** The links of the whole page, or those between one heading and the next. */
  links(heading?: string): Link[] {
    const tokens = heading
      ? this.textBelow(this.headings().find(({ text }) => text === heading))
      : this.tokens;
    return find<Tokens.Link>("link", tokens)
      .filter(({ href }) => !URL.canParse(href))
      .map(({ href }) => {
        const [path, anchor] = decodeURI(href).split("#");
        return { href, anchor, file: path ? resolve(dirname(this.file), path) : this.file };
      });
  }

  /** Whether GitHub gives one of the headings this anchor. */
  has(anchor: string): boolean {
    const slugger = new GithubSlugger();
    return this.headings().some(({ text }) => slugger.slug(text) === anchor);
  }

  /** Gives a block another text, in the page's file. */
  rewrite(block: Block, text: string): void {
    if (text === block.text) return;
    assert.ok(this.tokens.includes(block), "A block inside a list must be updated by hand.");
    const lines = block.raw.trimEnd().split("\n");
    const trailing = block.raw.slice(block.raw.trimEnd().length);
    block.raw = [lines[0], text, lines.at(-1)].join("\n") + trailing;
    writeFileSync(this.file, this.tokens.map((token) => token.raw).join(""));
  }

  private headings(): Tokens.Heading[] {
    return find<Tokens.Heading>("heading", this.tokens);
  }

  private textBelow(heading: Tokens.Heading | undefined): Token[] {
    assert.ok(heading, `${this.name} lacks a heading that this test reads.`);
    const rest = this.tokens.slice(this.tokens.indexOf(heading) + 1);
    const end = rest.findIndex((token) => token.type === "heading");
    return end < 0 ? rest : rest.slice(0, end);
  }
}

/** The tokens of one type, at any depth. */
function find<Found extends Token>(type: Found["type"], tokens: Token[]): Found[] {
  const found: Found[] = [];
  marked.walkTokens(tokens, (token) => {
    if (token.type === type) found.push(token as Found);
  });
  return found;
}
