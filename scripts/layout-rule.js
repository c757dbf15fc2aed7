import path from "node:path";

/** The shared files that load a package. `errors` and `providerid` load none, so they avoid these. */
const SHARED_WITH_PACKAGES = /^shared\/(?:yaml\/|(?:ip|schema|options|replies)\.)/;

const OBSERVE_NEEDS = ["shared", "addresses", "providerid", "errors"];
const CORE = [...OBSERVE_NEEDS, "config", "manifests", "observe", "reconcile"];

/** What each place under src/ may import: other places, and packages. */
const LAYOUT = {
  shared: { places: [], packages: ["zod/mini", "ipaddr.js", "yaml"] },
  config: { places: ["shared"], packages: ["zod/mini", "ini", "yaml"] },
  manifests: { places: ["shared", "config"], packages: ["fflate/browser"] },
  addresses: { places: ["shared"], packages: ["zod/mini", "fflate/browser"] },
  providerid: { places: ["shared"], packages: [] },
  errors: { places: ["shared"], packages: [] },
  observe: { places: OBSERVE_NEEDS, packages: ["zod/mini"] },
  reconcile: { places: ["observe", ...OBSERVE_NEEDS], packages: ["zod/mini"] },
  "config-subpath": { places: ["shared", "config", "manifests"], packages: [] },
  index: { places: [...CORE, "config-subpath"], packages: [] },
  cluster: { places: CORE, packages: ["zod/mini"] },
  client: { places: CORE, packages: ["undici", "p-limit", "zod/mini", "node:"] },
  controller: { places: CORE, packages: ["zod/mini", "node:"] },
  preview: { places: [...CORE, "client"], packages: ["zod/mini"] },
  cli: {
    places: [...CORE, "cluster", "client", "preview"],
    packages: ["yaml", "unbash", "minimatch", "p-limit", "zod/mini", "node:"],
  },
};

const SOURCE = path.join(import.meta.dirname, "..", "src");
const relativePath = (file) => path.relative(SOURCE, file).split(path.sep).join("/");
const locate = (file) => path.parse(relativePath(file).split("/")[0]).name;

/** "oci" for a file under config/providers/oci/, and `undefined` for any other. */
const cloudOf = (file) => /^config\/providers\/([^/]+)\//.exec(relativePath(file))?.[1];
const isSharedConfig = (file) => /^config\/(?:engine|formats)\//.test(relativePath(file));

/** The engine and the formats know no cloud, and no cloud's folder knows another's. */
function keepsCloudsApart(file, target) {
  const isOfProviders = relativePath(target).startsWith("config/providers/");
  if (isSharedConfig(file)) return !isOfProviders && relativePath(target) !== "config/index.js";
  return cloudOf(file) === undefined || !isOfProviders || cloudOf(target) === cloudOf(file);
}

/** The command uses each area as a whole. It may use any shared file, and its own. */
const goesThroughIndex = (target) =>
  /^(?:cli\/|shared\/|\w+\/index\.js$)/.test(relativePath(target));

function mayImport(file, specifier) {
  const place = locate(file);
  const { places = [], packages = [] } = LAYOUT[place] ?? {};
  if (!specifier.startsWith(".")) return packages.includes(specifier.replace(/^node:.*/, "node:"));
  const target = path.resolve(path.dirname(file), specifier);
  if (packages.length === 0 && SHARED_WITH_PACKAGES.test(relativePath(target))) return false;
  if (place === "cli" && !goesThroughIndex(target)) return false;
  return [place, ...places].includes(locate(target)) && keepsCloudsApart(file, target);
}

/** An ESLint rule that holds every import under src/ to the layout in CONTRIBUTING.md. */
export const layoutRule = {
  meta: {
    type: "problem",
    messages: { forbidden: "src/{{file}} may not import {{specifier}}." },
    schema: [],
  },
  create(context) {
    const check = ({ source }) => {
      if (!source) return;
      const specifier = source.value ?? "a computed name";
      if (mayImport(context.filename, specifier)) return;
      const data = { file: relativePath(context.filename), specifier };
      context.report({ node: source, messageId: "forbidden", data });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
