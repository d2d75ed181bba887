// node format.js LIBRARY FILE LOCALE CALLS: formats each [key, values] of CALLS, and prints a list.
import { readFileSync } from "node:fs";
import i18next from "i18next";
import { IntlMessageFormat } from "intl-messageformat";

const [library, file, locale, calls] = process.argv.slice(2);
const catalog = JSON.parse(readFileSync(file, "utf8"));

await i18next.init({
  lng: locale,
  fallbackLng: false,
  resources: { [locale]: { translation: catalog } },
  interpolation: { escapeValue: false },
  showSupportNotice: false,
});

const libraries = {
  i18next: (key, values) => i18next.t(key, values),
  "intl-messageformat": (key, values) => {
    const message = catalog[key] ?? key.split(".").reduce((node, name) => node[name], catalog);
    const b = (parts) => `<b>${parts.join("")}</b>`;
    return new IntlMessageFormat(message, locale).format({ b, ...values });
  },
};

console.log(JSON.stringify(JSON.parse(calls).map((call) => libraries[library](...call))));
