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
    const html = parser.render(readFileSync(path, "utf8"), { path, relativePath: page });
    // Groups of code get random names, and a missing snippet is named by its whole path.
    results[page] = { html: html.replace(/"(group|tab)-[\w-]+"/g, '""').replaceAll(folder, "") };
  } catch (error) {
    results[page] = { error: error.message };
  }
}
console.log(JSON.stringify(results));
