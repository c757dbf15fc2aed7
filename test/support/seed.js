import fc from "fast-check";

// One fixed seed makes every run alike. Set FC_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: 200 });
