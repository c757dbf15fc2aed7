#!/usr/bin/env node
// The command's entry point, which the build copies to dist/cli/main.js.
// Compiling `check` takes longer than running it. So the build saves V8's bytecode for it, which only
// the same V8 can load. Any other Node compiles it on each run.
/* global __dirname, Buffer, process */
const { EventEmitter } = require("node:events");
const { existsSync, fstatSync, readFileSync, writeSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "check.js");
const BYTECODE = join(
  __dirname,
  `check-${process.versions.v8}-${process.platform}-${process.arch}.bin`,
);

/** Runs the bundle, which is one function in ASCII, and returns its compiled script. */
function runCheck(cachedData) {
  const script = new Script(readFileSync(BUNDLE, "latin1"), { filename: BUNDLE, cachedData });
  script.runInThisContext()(require, BUNDLE);
  return script;
}

/** Node's own stream for a pipe takes a tenth of a small check's time to load, and `check` only writes to it. */
function writeDirectly(name, descriptor) {
  const stream = new EventEmitter();
  stream.write = (text) => {
    for (let bytes = Buffer.from(text); bytes.length > 0;) {
      try {
        bytes = bytes.subarray(writeSync(descriptor, bytes));
      } catch (error) {
        if (error.code !== "EAGAIN") return stream.emit("error", error);
        // The pipe is full. This waits a millisecond for its reader.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      }
    }
  };
  Object.defineProperty(process, name, { value: stream });
}

if (require.main !== module) {
  // For the build
  module.exports = { BYTECODE, runCheck };
} else if (process.argv[2] === "check") {
  for (const [name, descriptor] of Object.entries({ stdout: 1, stderr: 2 })) {
    if (!fstatSync(descriptor).isCharacterDevice()) writeDirectly(name, descriptor);
  }
  runCheck(existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined);
} else {
  require("./all.js").runMain();
}
