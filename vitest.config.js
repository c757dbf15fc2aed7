import { defineConfig } from "vitest/config";

const SLOW = "test/**/*.slow.test.js";

const project = (name, test) => ({
  test: { name, setupFiles: ["test/support/seed.js"], ...test },
});

// The timeouts only catch hangs. No test asserts on speed.
export default defineConfig({
  test: {
    projects: [
      project("unit", {
        include: ["test/**/*.test.js"],
        exclude: ["test/live/**", "test/package/**", "test/sdk/**", SLOW],
        // Loading the sources anew for each file would cost more than most files' tests do.
        isolate: false,
        maxWorkers: "100%",
        testTimeout: 120_000,
        hookTimeout: 240_000,
      }),
      project("slow", {
        include: [SLOW],
        isolate: false,
        maxWorkers: "100%",
        testTimeout: 300_000,
        hookTimeout: 300_000,
      }),
      project("package", {
        include: ["test/package/*.test.js"],
        testTimeout: 300_000,
        hookTimeout: 600_000,
      }),
      project("sdk", {
        include: ["test/sdk/*.test.js"],
        // The SDKs may talk to the tests' own servers only: to no metadata service, and through no proxy.
        env: {
          AWS_EC2_METADATA_DISABLED: "true",
          METADATA_SERVER_DETECTION: "none",
          NO_PROXY: "127.0.0.1",
          no_proxy: "127.0.0.1",
        },
        testTimeout: 300_000,
      }),
      // Live tests stop and start the services that they share, so they take turns.
      project("live", {
        include: ["test/live/*.test.js"],
        fileParallelism: false,
        testTimeout: 300_000,
        hookTimeout: 300_000,
      }),
    ],
  },
});
