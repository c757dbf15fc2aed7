import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, readdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { linksIn } from "../support/links.js";

const ROOT = path.join(import.meta.dirname, "../..");
const manifest = JSON.parse(await readFile(path.join(ROOT, "package.json"), "utf8"));
const SPECIFIERS = Object.keys(manifest.exports)
  .filter((subpath) => manifest.exports[subpath].import)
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
  await expect(run(ROOT, tool("attw"), tarball)).resolves.toContain("No problems found");
});

describe.each([
  ["the tarball", () => tarball],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`],
])("installed from %s", (_, source) => {
  let app;
  let installed;
  const node = (...args) => run(app, process.execPath, ...args);

  beforeAll(async () => {
    app = await mkdtemp(path.join(scratch, "app-"));
    await writeFile(path.join(app, "package.json"), '{ "type": "module" }');
    await run(app, "npm", "install", "--prefer-offline", source(), "jest@29", "typescript@5");
    installed = path.join(app, "node_modules", manifest.name);
    await cp(path.join(import.meta.dirname, "consumers"), path.join(app, "commonjs"), {
      recursive: true,
    });
    await writeFile(path.join(app, "commonjs/package.json"), "{}");
  });

  test.each(SPECIFIERS)("%s gives the same exports to import and require", async (specifier) => {
    const imported = await node(
      "-e",
      `import("${specifier}").then((m) => console.log(Object.keys(m).sort().join()))`,
    );
    expect(imported).toMatch(/^\w+/);
    expect(await node("-p", `Object.keys(require("${specifier}")).sort().join()`)).toBe(imported);
  });

  test("the quick start runs", async () => {
    const output = await run(
      path.join(installed, "examples/quick-start"),
      process.execPath,
      "main.js",
    );
    expect(await readFile(path.join(ROOT, "README.md"), "utf8")).toContain(
      `\`\`\`text\n${output}\`\`\``,
    );
  });

  test("it has no install script, and does not bring Kubernetes' client", async () => {
    const { packages } = JSON.parse(await readFile(path.join(app, "package-lock.json"), "utf8"));
    expect(packages[`node_modules/${manifest.name}`]).not.toHaveProperty("hasInstallScript");
    expect(manifest.scripts).not.toHaveProperty("prepare");
    expect(existsSync(path.join(app, "node_modules/@kubernetes"))).toBe(false);
  });

  test.each(["schemas/azure.json", "policies/node-guard.yaml"])("%s can be found", async (file) => {
    expect(await node("-p", `require.resolve("${manifest.name}/${file}")`)).toContain(file);
  });

  // TypeScript 5 reads `module: commonjs` without `exports`, as many Pulumi and cdk8s programs do.
  test.each(["commonjs", "node16", "nodenext"])(
    "a program compiles and runs with module: %s",
    async (module) => {
      const options = `--strict --target es2020 --types node --module ${module} --outDir commonjs/${module}`;
      const typeRoots = ["--typeRoots", path.join(ROOT, "node_modules/@types")];
      await run(
        app,
        "node_modules/.bin/tsc",
        ...options.split(" "),
        ...typeRoots,
        "commonjs/program.ts",
      );
      expect(await node(`commonjs/${module}/program.js`)).toBe("north retryable function\n");
    },
  );

  test("Jest loads the package with no configuration", async () => {
    const report = await run(path.join(app, "commonjs"), "../node_modules/.bin/jest", "--json");
    expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 2 });
  });

  test("a Secret from the CommonJS copy works in the ES module, and the other way round", async () => {
    const options = "--strict --target es2022 --module node16 --outDir commonjs/mixed".split(" ");
    await run(app, "node_modules/.bin/tsc", ...options, "commonjs/both-copies.mts");
    expect(await node("commonjs/mixed/both-copies.mjs")).toBe("false true true true true\n");
  });

  test("no link in the package is dead", async () => {
    const pages = (await readdir(installed, { recursive: true })).filter(
      (file) => file.endsWith(".md") && !file.startsWith("node_modules"),
    );
    expect(pages).toContain("README.md");
    for (const page of pages) {
      const targets = linksIn(await readFile(path.join(installed, page), "utf8")).map(
        ({ file }) => file,
      );
      const isDead = (file) => !existsSync(path.join(installed, path.dirname(page), file));
      expect(targets.filter(isDead), page).toEqual([]);
    }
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
