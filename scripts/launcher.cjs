#!/usr/bin/env node
// The command's entry point, which the build copies to dist/cli/main.js.
// Compiling `check` takes longer than running it. So the build saves V8's bytecode for it, which only
// the same release of Node may load. Any other compiles it on each run. No run writes anything here.
/* global __dirname, Buffer, process */
const { EventEmitter } = require("node:events");
const { fstatSync, readFileSync, writeFileSync, writeSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "check.js");
const BYTECODE = join(__dirname, "check.bin");

/** What the saved file starts with. V8 compares only a source's length, and would run the bytecode of another. */
function describeOrigin(source) {
  const { versions, config, platform, arch } = process;
  return Buffer.concat([Buffer.from(JSON.stringify([versions, config, platform, arch])), source]);
}

/** The saved bytecode, if this build of Node made it from this source. */
function readBytecode(source) {
  try {
    const [saved, origin] = [readFileSync(BYTECODE), describeOrigin(source)];
    return origin.equals(saved.subarray(0, origin.length))
      ? saved.subarray(origin.length)
      : undefined;
  } catch {
    return undefined;
  }
}

/** Runs the bundle, which is one function in ASCII. Returns a function that saves the bytecode of all that has run. */
function runCheck() {
  const source = readFileSync(BUNDLE);
  const script = new Script(source.toString("latin1"), {
    filename: BUNDLE,
    cachedData: readBytecode(source),
  });
  script.runInThisContext()(require, BUNDLE);
  return () =>
    writeFileSync(BYTECODE, Buffer.concat([describeOrigin(source), script.createCachedData()]));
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
  module.exports = { runCheck };
} else if (process.argv[2] === "check") {
  for (const [name, descriptor] of Object.entries({ stdout: 1, stderr: 2 })) {
    if (!fstatSync(descriptor).isCharacterDevice()) writeDirectly(name, descriptor);
  }
  runCheck();
} else {
  require("./all.js").runMain();
}
