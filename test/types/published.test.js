import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const ROOT = path.join(import.meta.dirname, "../..");
const { exports } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));
// `export * from "./a.js"` or `import("zod")`, outside a comment
const SPECIFIER = /^(?! *\*).*?(?:from |import\()"([^"]+)"/gm;

/** The packages that a file of types reaches, each with the files that lead to it. */
function findPackages(entry) {
  const packages = {};
  const trails = new Map([[entry, [entry]]]);
  for (const [file, trail] of trails) {
    for (const [, name] of readFileSync(path.join(ROOT, file), "utf8").matchAll(SPECIFIER)) {
      const next = path.join(path.dirname(file), name.replace(/\.js$/, ".d.ts"));
      if (!name.startsWith(".")) packages[name] ??= trail.join(" > ");
      else if (!trails.has(next)) trails.set(next, [...trail, next]);
    }
  }
  return packages;
}

const ALLOWED = { "./client": ["undici", "node:net"], "./controller": ["@kubernetes/client-node"] };

// Another package's types may need a newer compiler, or the DOM's types, which a user need not have.
test.each(Object.keys(exports).filter((subpath) => exports[subpath].require))(
  "the published types of %s reach no other package",
  (subpath) => {
    const reached = Object.entries(findPackages(exports[subpath].require.types));
    expect(reached.filter(([name]) => !ALLOWED[subpath]?.includes(name))).toEqual([]);
  },
);
