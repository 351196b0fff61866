// Fails if the page uses syntax, an API or CSS that the oldest supported iPhone lacks.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import DoIUse from "doiuse/lib/DoIUse.js";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import postcss from "postcss";

const IOS = 15;
const browsers = ["ios_saf 15.0-15.1"];
const cwd = fileURLToPath(new URL("../../src/onestroke/web/static/", import.meta.url));
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

function isMissing({ __compat }) {
  const entries = [__compat.support.safari_ios].flat();
  const isThere = (entry) => Number.parseFloat(`${entry.version_added}`.replace("≤", "")) <= IOS;
  return !entries.some((entry) => !entry.prefix && !entry.alternative_name && isThere(entry));
}

/** What has since been added to its interfaces. The plugins see only members of global objects. */
function missingMembers() {
  const owners = [...Object.values(mdn.api), ...Object.values(mdn.javascript.builtins)];
  const members = owners
    .filter((owner) => !isMissing(owner))
    .flatMap(Object.entries)
    .filter(([, member]) => member.__compat)
    .map(([name, member]) => [name.replace("_static", ""), member]);
  const present = new Set(members.filter(([, each]) => !isMissing(each)).map(([name]) => name));
  return [...new Set(members.map(([name]) => name))].filter((name) => !present.has(name));
}

// Supplied by js/older.js.
const SUPPLIED = ["at", "roundRect", "showModal", "throwIfAborted"];
// The page's own methods, which share a name with some newer API.
const OURS = ["resize", "side"];

const eslint = new ESLint({
  cwd,
  overrideConfigFile: true,
  overrideConfig: [
    compat.configs["flat/recommended"],
    {
      languageOptions: { ecmaVersion: 2022 },
      plugins: { es },
      settings: { browsers, lintAllEsApis: true },
      rules: {
        "es/no-class-static-block": "error",
        "es/no-regexp-lookbehind-assertions": "error",
        "es/no-top-level-await": "error", // Safari may run an importer before it has settled
        "no-restricted-properties": ["error", { property: "inert" }],
        "no-restricted-syntax": [
          "error",
          ...missingMembers()
            .filter((name) => ![...SUPPLIED, ...OURS].includes(name))
            .map((name) => ({
              selector: `CallExpression[callee.property.name="${name}"]`,
              message: `iOS ${IOS} lacks ${name}().`,
            })),
        ],
      },
    },
  ],
});
const faults = (await eslint.lintFiles(".")).flatMap(({ filePath, messages }) =>
  messages.map(({ line, message }) => `${filePath}:${line}: ${message}`),
);

// An older browser ignores these, with no harm.
const ignore = ["css-focus-visible", "css-resize", "css3-cursors-newer"];
for (const name of readdirSync(`${cwd}css`)) {
  const onFeatureUsage = ({ message, featureData }) => featureData.missing && faults.push(message);
  const from = `${cwd}css/${name}`;
  await postcss(new DoIUse({ browsers, ignore, onFeatureUsage })).process(readFileSync(from), {
    from,
  });
}

console.log(faults.join("\n") || `The page uses nothing that iOS ${IOS} lacks.`);
process.exitCode = faults.length ? 1 : 0;
