// Runs after tsc, which leaves ES modules and their types in dist/. Adds the CommonJS copy of the
// library, and replaces the command with a bundle.
import { execFile } from "node:child_process";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";

const ROOT = path.join(import.meta.dirname, "..");
const inDist = (...parts) => path.join(ROOT, "dist", ...parts);
const manifest = JSON.parse(await readFile(path.join(ROOT, "package.json"), "utf8"));
const common = { absWorkingDir: ROOT, platform: "node", target: "node20", logLevel: "warning" };

const bundled = {
  // Unused imports go, as `cloudsOnDemand` needs.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: false } },
  ...common,
  bundle: true,
  format: "cjs",
  minify: true,
  external: ["undici", "@kubernetes/client-node", "node:*"],
  // This picks yaml's portable build. The one for Node prints every token when LOG_TOKENS is set.
  platform: "neutral",
  mainFields: ["main"],
  // --version finds package.json from there.
  define: { "import.meta.url": "__filename" },
  metafile: true,
};

/** The packages that a plain cloud.conf is checked without, each with the file that it is bundled to. */
const ON_DEMAND = { yaml: "yaml.js", "fflate/browser": "fflate.js", minimatch: "minimatch.js" };

/** Puts in the place of each of those packages a module that loads it when it is first used. */
const onDemand = {
  name: "on-demand",
  setup(bundler) {
    const namespace = "on-demand";
    bundler.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
    bundler.onResolve({ filter: /^[a-z]/ }, ({ path }) => ON_DEMAND[path] && { path, namespace });
    bundler.onLoad({ filter: /./, namespace }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      const getters = names.map((name) => `get ${name}() { return load().${name}; }`);
      const load = `let loaded; const load = () => (loaded ??= require("./${ON_DEMAND[path]}"));`;
      return { contents: `${load} module.exports = { ${getters.join(",")} };` };
    });
  },
};

/** What all.js offers. Each part is set up only when it is asked for. */
const ALL = `exports.runMain = () => require("./src/cli/main.ts");
  exports.loadUses = () => require("./src/cli/configs/uses.ts");`;

/** Leaves out of a bundle the other subcommands, and takes the model of a cluster from all.js. */
const onlyCheck = {
  name: "only-check",
  setup(bundler) {
    bundler.initialOptions.supported = { "dynamic-import": false };
    bundler.onResolve({ filter: /^\.\/all\.js$/ }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /cli.configs.uses\.ts$/ }, () => ({
      contents: 'export const { findUses } = require("./all.js").loadUses();',
    }));
    bundler.onResolve({ filter: /^\.\/commands\// }, ({ path }) =>
      path.endsWith("/check.js") ? undefined : { path, external: true },
    );
  },
};

/** Turns each `aws: AWS` in the list of clouds into a getter, so that a run builds only the rules of the clouds that it meets. */
const cloudsOnDemand = {
  name: "clouds-on-demand",
  setup(bundler) {
    bundler.onLoad({ filter: /config.providers.index\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const getter = 'get $1() { return require("./$1/index.js").$2; },';
      return { contents: source.replace(/^ +([a-z]+): ([A-Z]+),$/gm, getter), loader: "ts" };
    });
  },
};

/** Makes check.js the function that the launcher calls. ASCII loads faster, and esbuild escapes all but patterns. */
async function wrapCheck() {
  const code = await readFile(inDist("cli", "check.js"), "utf8");
  const ascii = code.replace(
    /[\x80-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  await writeFile(inDist("cli", "check.js"), `(function (require, __filename) {${ascii}})`);
}

/** Saves the bytecode of `check` at the end of a run, so that it covers the functions that a run calls. */
async function saveBytecode() {
  const program = 'process.on("exit", require(process.argv[1]).runCheck());';
  const args = [
    "--eval",
    program,
    inDist("cli", "main.js"),
    "check",
    path.join(ROOT, "bench/inputs/cloud-1k.conf"),
  ];
  await promisify(execFile)(process.execPath, args, { env: {} });
}

/**
 * Loading a few hundred small files, or starting Node's loader of ES modules, takes longer than
 * checking a config does. So the command is bundled with its packages, as CommonJS. `check` runs on
 * every commit, so it also has a bundle without the other subcommands.
 */
async function bundleCommand() {
  await rm(inDist("cli"), { recursive: true });
  const bundle = (entry, file, plugins = []) =>
    build({ ...bundled, entryPoints: [entry], outfile: inDist("cli", file), plugins });
  const builds = await Promise.all([
    build({
      ...bundled,
      stdin: { contents: ALL, resolveDir: ROOT },
      outfile: inDist("cli", "all.js"),
      plugins: [onDemand],
    }),
    bundle("./src/cli/main.ts", "check.js", [onDemand, cloudsOnDemand, onlyCheck]),
    ...Object.entries(ON_DEMAND).map(([name, file]) => bundle(name, file)),
  ]);
  await wrapCheck();
  const launcher = await readFile(path.join(ROOT, "scripts/launcher.cjs"));
  await writeFile(inDist("cli", "main.js"), launcher, { mode: 0o755 });
  await writeFile(inDist("cli", "package.json"), JSON.stringify({ type: "commonjs" }));
  await saveBytecode();
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  await writeLicences(inputs, "cli");
}

async function writeLicences(bundledFiles, place) {
  // The package's folder in "node_modules/zod/v4/mini/index.js"
  const folders = new Set(
    bundledFiles.flatMap((file) => file.match(/.*node_modules\/[^/]+/) ?? []),
  );
  const notices = [];
  for (const folder of folders) {
    const file = (await readdir(path.resolve(ROOT, folder))).find((name) => /^license/i.test(name));
    const licence = await readFile(path.resolve(ROOT, folder, file), "utf8");
    notices.push(`${path.basename(folder)}\n\n${licence}`);
  }
  await writeFile(inDist(place, "LICENSES.txt"), notices.join("\n\n"));
}

async function writeCommonJs(files) {
  await build({
    ...common,
    entryPoints: files.filter((file) => file.endsWith(".js")).map((file) => inDist(file)),
    outdir: inDist("cjs"),
    format: "cjs",
    // Jest cannot run import() without a flag.
    supported: { "dynamic-import": false },
  });
  // p-limit is an ES module only, which Jest cannot require.
  const slots = path.join("client", "http", "slots.js");
  const { metafile } = await build({
    ...common,
    entryPoints: [inDist(slots)],
    outfile: inDist("cjs", slots),
    format: "cjs",
    bundle: true,
    external: ["./abort.js"],
    metafile: true,
  });
  await writeLicences(Object.keys(metafile.inputs), "cjs");
  const marker = { type: "commonjs", sideEffects: false };
  await writeFile(inDist("cjs", "package.json"), JSON.stringify(marker));
}

/**
 * The types move to the CommonJS copy, and the ES modules export them from there. With two sets,
 * TypeScript would refuse a `Secret` of one where the other's is wanted.
 */
async function shareTypes(files) {
  for (const file of files.filter((each) => each.endsWith(".d.ts"))) {
    await mkdir(path.dirname(inDist("cjs", file)), { recursive: true });
    await rename(inDist(file), inDist("cjs", file));
  }
  for (const entry of Object.values(manifest.exports).filter((each) => each.import)) {
    const shared = path.posix.relative(
      path.posix.dirname(entry.import.types),
      entry.require.default,
    );
    const specifier = shared.startsWith(".") ? shared : `./${shared}`;
    await writeFile(path.join(ROOT, entry.import.types), `export * from "${specifier}";\n`);
  }
}

const libraryFiles = (await readdir(inDist(), { recursive: true })).filter(
  (file) => file.split(path.sep)[0] !== "cli",
);
await Promise.all([bundleCommand(), writeCommonJs(libraryFiles)]);
await shareTypes(libraryFiles);
