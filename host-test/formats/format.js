// node format.js LIBRARY FILE LOCALE CALLS: formats each [key, values] of CALLS, and prints a list.
import { readFileSync } from "node:fs";
import interval from "i18next-intervalplural-postprocessor";
import { IntlMessageFormat } from "intl-messageformat";

const [library, file, locale, calls] = process.argv.slice(2);
const catalog = JSON.parse(readFileSync(file, "utf8"));

// A library such as "i18next-23 v3" names a package, and how it is set to read the file.
const [name, variant] = library.split(" ");
const { default: i18next } = await import(name.startsWith("i18next") ? name : "i18next");
await i18next.use(interval).init({
  lng: locale,
  fallbackLng: false,
  compatibilityJSON: variant,
  resources: { [locale]: { translation: catalog } },
  interpolation: { escapeValue: false },
  showSupportNotice: false,
});

const libraries = {
  i18next: (key, values) => i18next.t(key, values),
  "intl-messageformat": (key, values) => {
    const text = catalog[key] ?? key.split(".").reduce((node, name) => node[name], catalog);
    // To Flutter an apostrophe is plain text, which ICU writes twice.
    const message = variant === "flutter" ? text.replaceAll("'", "''") : text;
    const b = (parts) => `<b>${parts.join("")}</b>`;
    return new IntlMessageFormat(message, locale).format({ b, ...values });
  },
};

const format = libraries[name] ?? libraries.i18next;
console.log(JSON.stringify(JSON.parse(calls).map((call) => format(...call))));
