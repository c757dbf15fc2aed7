// Writes the files that are generated from the code's tables: docs/reference/ and schemas/.
// With --check it only says which are out of date. It reads dist/, so build first.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "..");
const isCheck = process.argv.includes("--check");

/** A page that lists the others by their titles. */
function listPages(files) {
  const links = Object.entries(files)
    .filter(([file]) => file.endsWith(".md"))
    .map(([file, text]) => `- [${/^# (.*)/m.exec(text)[1]}](${path.basename(file)})\n`);
  return `# Reference tables\n\n\`npm run reference\` generates these pages from the code.\n\n${links.sort().join("")}`;
}

const files = {};
const modules = await readdir(path.join(ROOT, "scripts/reference"));
for (const name of modules.filter((each) => each.endsWith(".js"))) {
  const { pages } = await import(`./reference/${name}`);
  Object.assign(files, await pages());
}
files["docs/reference/README.md"] = listPages(files);

for (const [file, text] of Object.entries(files)) {
  const target = path.join(ROOT, file);
  if (existsSync(target) && (await readFile(target, "utf8")) === text) continue;
  if (isCheck) {
    console.error(`${file} is out of date: npm run reference`);
    process.exitCode = 1;
  } else {
    await mkdir(path.dirname(target), { recursive: true });
    await writeFile(target, text);
  }
}
