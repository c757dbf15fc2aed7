#!/usr/bin/env node
// The command's entry point, which the build copies to dist/cli/main.js.
// Compiling `check` takes longer than running it. So the build saves V8's bytecode for it, which only
// the same V8 can load. Any other Node compiles it, and from 22.1 on keeps the bytecode for next time.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "check.js");
const BYTECODE = join(
  __dirname,
  `check-${process.versions.v8}-${process.platform}-${process.arch}.bin`,
);

/** Runs `check` as `require` would, and returns its compiled script. */
function runCheck(cachedData) {
  const source = `(function (require, module, __filename) {${readFileSync(BUNDLE, "utf8")}\n})`;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  script.runInThisContext()(require, {}, BUNDLE);
  return script;
}

if (require.main !== module) {
  // For the build
  module.exports = { BYTECODE, runCheck };
} else if (process.argv[2] === "check" && existsSync(BYTECODE)) {
  runCheck(readFileSync(BYTECODE));
} else {
  require("node:module").enableCompileCache?.();
  require(process.argv[2] === "check" ? BUNDLE : "./all.js");
}
