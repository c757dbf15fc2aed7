import { expect, test } from "vitest";
import { runCli } from "../support/cli.js";

const klog = (level, text) => `${level}0102 03:04:05.000006       1 controller.go:310] ${text}`;
const REFUSED = 'Get "https://a.test": dial tcp 192.0.2.1:443: connect: connection refused';

test("an endless line, and an endless entry, fit in a small heap", async () => {
  const line = klog("E", `${"x ".repeat(40_000_000)}${REFUSED}`);
  const entry = klog(
    "E",
    `failed:${"\n\tand more of the same, line after line".repeat(500_000)}\n\t: Unauthorized`,
  );
  const env = { NODE_OPTIONS: "--max-old-space-size=48" };
  const { stdout } = await runCli(["classify", "--json", "-"], { input: `${line}\n${entry}`, env });
  expect(JSON.parse(stdout).groups.map(({ reason }) => reason)).toEqual([
    "connection-refused",
    "unauthenticated",
  ]);
});
