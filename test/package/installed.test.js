import { execFile } from "node:child_process";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const ROOT = path.join(import.meta.dirname, "../..");
const manifest = JSON.parse(await readFile(path.join(ROOT, "package.json"), "utf8"));
const SPECIFIERS = Object.keys(manifest.exports)
  .filter((subpath) => !subpath.endsWith(".json"))
  .map((subpath) => path.posix.join(manifest.name, subpath));

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd })).stdout;
const tool = (name) => path.join(ROOT, "node_modules/.bin", name);

let scratch;
let tarball;

beforeAll(async () => {
  scratch = await mkdtemp(path.join(tmpdir(), "package-"));
  await run(ROOT, "npm", "pack", "--pack-destination", scratch);
  tarball = path.join(scratch, `${manifest.name}-${manifest.version}.tgz`);
});

afterAll(() => rm(scratch, { recursive: true }));

test("publint finds nothing", async () => {
  expect(await run(ROOT, tool("publint"), "run", tarball, "--strict")).toContain("All good");
});

test("attw finds nothing", async () => {
  await expect(run(ROOT, tool("attw"), tarball, "--profile", "esm-only")).resolves.toContain(
    "node16",
  );
});

describe.each([
  ["the tarball", () => tarball],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`],
])("installed from %s", (_, source) => {
  let app;
  const node = (...args) => run(app, process.execPath, ...args);

  beforeAll(async () => {
    app = await mkdtemp(path.join(scratch, "app-"));
    await cp(path.join(ROOT, "examples/quick-start"), app, { recursive: true });
    await writeFile(path.join(app, "package.json"), '{ "type": "module" }');
    await run(app, "npm", "install", "--prefer-offline", source());
  });

  test.each(SPECIFIERS)("%s gives the same exports to import and require", async (specifier) => {
    const imported = await node(
      "-e",
      `import("${specifier}").then((m) => console.log(Object.keys(m).join()))`,
    );
    expect(imported).toMatch(/^\w+/);
    expect(await node("-p", `Object.keys(require("${specifier}")).join()`)).toBe(imported);
  });

  test("the quick start runs", async () => {
    expect(await readFile(path.join(ROOT, "README.md"), "utf8")).toContain(await node("main.js"));
  });

  test("the command runs", async () => {
    const command = (...args) => run(app, "node_modules/.bin/cloud-provider-core", ...args);
    expect(await command("--version")).toBe(`${manifest.version}\n`);
    expect(await command("provider-id", "hcloud://42")).toContain("hcloud");
  });

  test("the core's types need neither Node's nor the DOM's", async () => {
    const program = `import { parseCloudConf } from "cloud-provider-core";
      const config = parseCloudConf("");
      export const names: readonly string[] = config.ok ? config.value.networking.internalNetworkName : [];`;
    await writeFile(path.join(app, "typed.ts"), program);
    const options = "--strict --noEmit --module nodenext --lib es2023".split(" ");
    expect(await run(app, tool("tsc"), ...options, "typed.ts")).toBe("");
  });
});
