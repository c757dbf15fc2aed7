import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startStandIn } from "../client/stand-in.js";
import { CLI } from "../support/cli.js";
import { programs, ROOT, transcripts } from "./samples.js";

let project;
let cloud;
let compiled;

const inProject = (...parts) => path.join(project, ...parts);

function run(program, args, cwd) {
  const PATH = [inProject("bin"), process.env.PATH].join(path.delimiter);
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: { PATH } }, (error, stdout, stderr) => {
      resolve({ failed: error !== null, stdout, stderr });
    });
  });
}

/** A copy of the quick start's files. For a sample that calls a cloud, cloud.conf names the stand-in. */
async function scratchFor({ code }) {
  const folder = await mkdtemp(inProject("scratch-"));
  await cp(path.join(ROOT, "examples/quick-start"), folder, { recursive: true });
  if (/cloud-provider-core(\/client| probe| preview)/.test(code)) {
    await writeFile(path.join(folder, "cloud.conf"), cloud.cloudConf);
  }
  return folder;
}

beforeAll(async () => {
  project = await mkdtemp(path.join(tmpdir(), "samples-"));
  cloud = await startStandIn();
  await Promise.all(["node_modules", "bin"].map((folder) => mkdir(inProject(folder))));
  await symlink(ROOT, inProject("node_modules/cloud-provider-core"));
  for (const scope of ["@types", "@kubernetes"]) {
    await symlink(path.join(ROOT, "node_modules", scope), inProject("node_modules", scope));
  }
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`;
  await writeFile(inProject("bin/cloud-provider-core"), launcher, { mode: 0o755 });

  await Promise.all(programs.map(({ code }, index) => writeFile(inProject(`${index}.mts`), code)));
  const compilerOptions = { strict: true, module: "nodenext", types: ["node"], skipLibCheck: true };
  await writeFile(inProject("tsconfig.json"), JSON.stringify({ compilerOptions }));
  compiled = await run(
    process.execPath,
    [path.join(ROOT, "node_modules/typescript/bin/tsc")],
    project,
  );
});

afterAll(async () => {
  await cloud.close();
  await rm(project, { recursive: true });
});

test("every program compiles under strict TypeScript", () => {
  expect(compiled.stdout.replace(/^(\d+)\.mts/gm, (_, index) => programs[index].place)).toBe("");
  expect(compiled.failed).toBe(false);
});

describe.concurrent("runs as shown", () => {
  test.for(programs.map((sample, index) => [sample.place, sample, index]))(
    "%s",
    async ([, sample, index], { expect }) => {
      const ran = await run(
        process.execPath,
        [inProject(`${index}.mjs`)],
        await scratchFor(sample),
      );
      expect(ran).toEqual({ failed: false, stdout: sample.output ?? ran.stdout, stderr: "" });
    },
  );

  test.for(transcripts.map((sample) => [sample.place, sample]))(
    "%s",
    async ([, sample], { expect }) => {
      const folder = await scratchFor(sample);
      expect(sample.steps).not.toEqual([]);
      for (const { command, output } of sample.steps) {
        const { stdout } = await run("bash", ["-c", `exec 2>&1\n${command}`], folder);
        expect(stdout).toBe(output);
      }
    },
  );
});
