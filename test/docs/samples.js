import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.join(import.meta.dirname, "../..");

export const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

export function filesIn(folder, ending) {
  const names = readdirSync(path.join(ROOT, folder), { recursive: true });
  return names.filter((name) => name.endsWith(ending)).map((name) => path.join(folder, name));
}

export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  "SECURITY.md",
  ...filesIn("docs", ".md"),
];

const BLOCK = /^```(ts|js|console)\n([^]*?)^```\n(?:\n?```text\n([^]*?)^```$)?/gm;

function samplesIn(file) {
  // Without the stars, the examples in a doc comment are Markdown too.
  const text = file.endsWith(".ts") ? read(file).replace(/^ +\* ?/gm, "") : read(file);
  return Array.from(text.matchAll(BLOCK), ({ 1: language, 2: code, 3: output, index }) => {
    const place = `${file}:${text.slice(0, index).split("\n").length}`;
    return { place, language, code, output };
  });
}

const samples = [...PAGES, ...filesIn("src", ".ts")].flatMap(samplesIn);

/** Whole modules. A `text` block right after one is its exact output. */
export const programs = samples.filter(({ language }) => language !== "console");

/** Shell transcripts: each `$ command`, which may go on with `\` or `|`, and then its exact output. */
export const transcripts = samples
  .filter(({ language }) => language === "console")
  .map(({ place, code }) => {
    const steps = code.matchAll(/^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)/gm);
    return {
      place,
      code,
      steps: Array.from(steps, ([, command, output]) => ({ command, output })),
    };
  });
