import { expect, it } from "vitest";
import { runCli } from "../support/cli.js";
import { codesOf } from "../support/values.js";

const run = (args, input) => runCli(["provider-id", ...args], { input });

it("prints the parts", async () => {
  const { status, stdout } = await run(["gce://p/z/n"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/provider +gce\n +project +p\n +zone +z\n +instanceId +n\n$/);
});

it("reads a list as Windows saves it, and reports each ID", async () => {
  const { status, stdout } = await run(["-", "--json"], "\ufeffk3s://a\r\n\r\nopenstack://b\r\n");
  const [good, bad] = JSON.parse(stdout);
  expect([status, good.text, good.ok]).toEqual([1, "k3s://a", true]);
  expect(codesOf(bad)).toEqual(["provider-id-slashes"]);
});

it("prints no control character", async () => {
  const { status, stdout } = await run(["--provider", "openstack", "openstack:///a\x1b[2J\nb"]);
  expect(status).toBe(0);
  expect(stdout).toContain("a\\u001b[2J\\u000ab");
  expect(stdout).not.toContain("\x1b");
});

it.each([
  [["aws:///z/i-1", "aws:///i-1"], true],
  [["aws:///z/i-1", "i-1", "--provider", "aws"], true],
  [["aws:///z/i-1", "i-1"], false],
  [["aws:///i-1", "aws:///i-2"], false],
  [[`${"r".repeat(1020)}/a`, "/a", "--provider", "openstack"], false],
])("compares pair %#", async (args, same) => {
  const { status, stdout } = await run(["--same", "--json", ...args]);
  expect([status, JSON.parse(stdout).same]).toEqual([same ? 0 : 1, same]);
});

it.each([[[]], [["-"]], [["--same", "k3s://a"]], [["--provider", "AWS", "i-1"]], [["--what"]]])(
  "refuses the usage %j in one line",
  async (args) => {
    const { status, stdout, stderr } = await run(args);
    expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  },
);
