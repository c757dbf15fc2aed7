import { defineConfig } from "vitest/config";

const wholeArea = (area) => ({
  mutate: [`src/${area}/**/*.ts`],
  tests: [`test/${area}/**/*.test.js`],
});

/** What `MUTATE=name npm run mutate` changes, and the tests that must notice. */
const TARGETS = {
  absence: {
    mutate: ["src/errors/absence/*.ts", "src/errors/read/subject.ts"],
    tests: ["test/errors/{absence,layouts,lookalikes,missing}.test.js"],
  },
  addresses: {
    mutate: ["src/addresses/**/*.ts"],
    // The cases for AWS, GCE, Azure, vSphere and Hetzner are run through the observations.
    tests: ["test/addresses/*.test.js", "test/observe/{clouds,conformance}.test.js"],
  },
  observe: wholeArea("observe"),
  reconcile: wholeArea("reconcile"),
};

export const target = TARGETS[process.env.MUTATE ?? "absence"];
if (!target) throw new Error(`MUTATE must be one of: ${Object.keys(TARGETS).join(", ")}`);

export default defineConfig({
  test: {
    include: target.tests,
    // These take longer than the rest of their area together, and every surviving mutant would pay.
    exclude: [
      "test/**/properties.test.js",
      "test/observe/configs.test.js",
      "test/**/*.slow.test.js",
    ],
    // Loading the sources costs more than the tests do, so a mutant's test files share one copy.
    isolate: false,
    setupFiles: ["test/support/seed.js"],
    testTimeout: 120_000,
  },
});
