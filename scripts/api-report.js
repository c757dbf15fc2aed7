// Checks the built package against the reports in api/, or with --write renews them.
import { createRequire } from "node:module";
import path from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const projectFolder = path.join(import.meta.dirname, "..");
const localBuild = process.argv.includes("--write");
const silent = { logLevel: "none" };

const { exports } = createRequire(import.meta.url)("../package.json");

// The root re-exports every other subpath.
const ENTRIES = {
  core: exports["."].require.types,
  client: exports["./client"].require.types,
  cluster: exports["./cluster"].require.types,
  controller: exports["./controller"].require.types,
};

for (const [name, entry] of Object.entries(ENTRIES)) {
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: path.join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      newlineKind: "lf",
      mainEntryPointFilePath: entry,
      compiler: { tsconfigFilePath: "tsconfig.json" },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: "api",
        reportTempFolder: "reports/api",
      },
      // typedoc checks the comments, and that each type in a signature is exported.
      messages: {
        extractorMessageReporting: { default: silent },
        tsdocMessageReporting: { default: silent },
      },
    },
  });
  if (!Extractor.invoke(config, { localBuild }).succeeded) {
    console.error(
      `The API differs from api/${name}.api.md. If that is meant, and breaks no caller: npm run api`,
    );
    process.exitCode = 1;
  }
}
