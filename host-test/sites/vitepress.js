// Renders pages with VitePress's own Markdown parser.
// Usage: node vitepress.js FOLDER PAGE...

import { readFileSync } from "node:fs";
import { createMarkdownRenderer } from "vitepress";

const [folder, ...pages] = process.argv.slice(2);
const highlight = (code) => `<pre>${code.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</pre>`;
const parser = await createMarkdownRenderer(folder, { highlight, math: true });
const results = {};
for (const page of pages) {
  const path = `${folder}/${page}`;
  try {
    // The files of snippets are not at hand, so the lines that name them are shown as code.
    const text = readFileSync(path, "utf8").replace(/^<<<.*$/gm, "`$&`");
    const html = parser.render(text, { path, relativePath: page });
    // Groups of code get random names.
    results[page] = { html: html.replace(/"(group|tab)-[\w-]+"/g, '""') };
  } catch (error) {
    results[page] = { error: error.message };
  }
}
console.log(JSON.stringify(results));
