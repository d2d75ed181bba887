// Compiles pages as Docusaurus does, and prints their trees as HTML.
// Usage: node mdx.js FOLDER PAGE...

import { readFileSync } from "node:fs";
import { compile } from "@mdx-js/mdx";
import comments from "@slorber/remark-comment";
import Slugger from "github-slugger";
import directives from "remark-directive";
import frontMatter from "remark-frontmatter";
import gfm from "remark-gfm";

const CODE_COMPONENTS = ["Code", "CodeBlock", "FileTree"];

const escaped = (text) => String(text).replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const words = (node) => (node.type === "text" ? node.value : (node.children ?? []).map(words).join(""));

function element(name, attributes, inside) {
  const written = attributes.map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${written.join("")}>${inside}</${name}>`;
}

function html(node, slugger) {
  const inside = () => node.children.map((child) => html(child, slugger)).join("");
  switch (node.type) {
    case "root":
      return inside();
    case "text":
      return escaped(node.value);
    case "element":
      if (/^h\d$/.test(node.tagName)) node.properties.id = slugger.slug(words(node));
      return element(node.tagName, Object.entries(node.properties), inside());
    case "mdxJsxFlowElement":
    case "mdxJsxTextElement": {
      const name = CODE_COMPONENTS.includes(node.name) ? "pre" : (node.name ?? "fragment");
      const props = node.attributes.map(({ name, value }) => [name ?? "spread", value?.value ?? value]);
      return element(name, props, inside());
    }
    default:
      // An import's path may get another way to the same file.
      return element("code", [], escaped(node.value ?? "").replace(/(?<=['"]|&#34;)\.[\w./~-]*\//g, ""));
  }
}

/** Gives directives the elements that show their names. */
function nameDirectives(node) {
  if (node.type.endsWith("Directive")) {
    node.data = { hName: "aside", hProperties: { name: node.name, ...node.attributes } };
  }
  // A colon inside a sentence is read as a directive, and sites turn it back into text.
  if (node.type === "textDirective") Object.assign(node, { type: "text", value: `:${node.name}`, data: {} });
  node.children?.forEach(nameDirectives);
}

const [folder, ...pages] = process.argv.slice(2);
const results = {};
for (const page of pages) {
  const text = readFileSync(`${folder}/${page}`, "utf8").replace(/^([ >]*:::+\w+) +(.+)$/gm, "$1[$2]");
  const print = () => (tree) => void (results[page] = { html: html(tree, new Slugger()) });
  const remarkPlugins = [frontMatter, gfm, directives, comments, () => nameDirectives];
  await compile(text, { remarkPlugins, rehypePlugins: [print] }).catch((error) => {
    results[page] = { error: error.message };
  });
}
console.log(JSON.stringify(results));
