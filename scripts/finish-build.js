// Runs after tsc, which leaves ES modules and their types in dist/. Adds the CommonJS copy of the
// library, and replaces the command with a bundle.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import * as yaml from "yaml";

const ROOT = path.join(import.meta.dirname, "..");
const inDist = (...parts) => path.join(ROOT, "dist", ...parts);
const manifest = JSON.parse(await readFile(path.join(ROOT, "package.json"), "utf8"));
const common = { absWorkingDir: ROOT, platform: "node", target: "node20", logLevel: "warning" };

const bundled = {
  ...common,
  bundle: true,
  minifyWhitespace: true,
  external: ["undici", "node:*"],
  // This picks yaml's portable build. The one for Node prints every token when LOG_TOKENS is set.
  platform: "neutral",
  mainFields: ["main"],
  metafile: true,
};

/** Puts in the place of the `yaml` package a module that loads yaml.cjs when it is first used. */
const yamlOnDemand = {
  name: "yaml-on-demand",
  setup(bundler) {
    const getters = Object.keys(yaml)
      .filter((name) => name !== "default")
      .map((name) => `get ${name}() { return load().${name}; }`);
    const contents = `import { createRequire } from "node:module";
      let loaded;
      export const load = () => (loaded ??= createRequire(import.meta.url)("./yaml.cjs"));`;
    const modules = {
      yaml: `const { load } = require("yaml-loader"); module.exports = { ${getters.join(",")} };`,
      "yaml-loader": contents,
    };
    bundler.onResolve({ filter: /^yaml(-loader)?$/ }, ({ path }) => ({ path, namespace: "lazy" }));
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({ contents: modules[path] }));
  },
};

/** Leaves out of a bundle the modules whose import path matches, for they lie beside it. */
const beside = (pattern) => ({
  name: "beside",
  setup(bundler) {
    bundler.onResolve({ filter: /\/command/ }, (imported) => {
      if (!pattern.test(imported.path)) return undefined;
      return { path: `./${path.basename(imported.path)}`, external: true };
    });
  },
});

/**
 * Loading a few hundred small files takes longer than checking a config does, so the command is
 * bundled with its packages. `check` runs on every commit, so it is bundled apart from the other
 * subcommands: sharing code with them would cut it into many chunks. All share one `CommandError`.
 */
async function bundleCommand() {
  await rm(inDist("cli"), { recursive: true });
  const others = (await readdir(path.join(ROOT, "src/cli/commands")))
    .filter((file) => file !== "check.ts")
    .map((file) => `src/cli/commands/${file}`);
  const modules = { ...bundled, outdir: inDist("cli"), splitting: true, format: "esm" };
  const plugins = [yamlOnDemand, beside(/\/command\.js$/)];
  const othersBeside = beside(/^\.\/commands\/(?!check\.js)/);
  const builds = await Promise.all([
    build({ ...modules, entryPoints: ["src/cli/main.ts"], plugins: [...plugins, othersBeside] }),
    build({ ...modules, entryPoints: others, plugins, chunkNames: "shared-[hash]" }),
    build({ ...modules, entryPoints: ["src/cli/command.ts"] }),
    build({ ...bundled, entryPoints: ["yaml"], outfile: inDist("cli", "yaml.cjs"), format: "cjs" }),
  ]);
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
