import { defineConfig } from "vitest/config";

// Stryker runs only the tests of the areas that it mutates. For one area:
// MUTATE_TESTS=addresses npm run mutate -- --mutate "src/addresses/**/*.ts"
const areas = (process.env.MUTATE_TESTS ?? "errors,observe,reconcile,addresses").split(",");

export default defineConfig({
  test: {
    include: areas.map((area) => `test/${area}/**/*.test.js`),
    // These take longer than the rest of their area together, and every surviving mutant would pay.
    exclude: [
      "test/{addresses,errors}/properties.test.js",
      "test/errors/transport.test.js",
      "test/reconcile/simulation.test.js",
    ],
    setupFiles: ["test/support/seed.js"],
    testTimeout: 120_000,
  },
});
