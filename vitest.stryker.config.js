import { defineConfig } from "vitest/config";

// Stryker runs only the tests of the code that it mutates.
export default defineConfig({
  test: {
    include: ["test/{errors,observe,reconcile,addresses}/**/*.test.js"],
    setupFiles: ["test/support/seed.js"],
    testTimeout: 120_000,
  },
});
