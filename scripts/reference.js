// Writes the files that are generated from the code's tables: docs/reference/ and schemas/.
// With --check it only says which are out of date. It reads dist/, so build first.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "..");
const isCheck = process.argv.includes("--check");

const modules = await readdir(path.join(ROOT, "scripts/reference"));
for (const name of modules.filter((each) => each.endsWith(".js"))) {
  const { pages } = await import(`./reference/${name}`);
  for (const [file, text] of Object.entries(await pages())) {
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
}
