// Ways in which `check` and `fix` can fail on a real repository, each rebuilt small.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runIn } from "./configs.js";

const CASES = readFileSync(new URL("../cases/repositories.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(CASES)("$id", async ({ args, files, base64Files = {}, expect: wanted }) => {
  const binary = Object.entries(base64Files).map(([name, text]) => [
    name,
    Buffer.from(text, "base64"),
  ]);
  const { status, stdout, stderr } = await runIn(
    { ...files, ...Object.fromEntries(binary) },
    args.split(" "),
  );
  if (wanted.match) expect(stdout + stderr).toMatch(new RegExp(wanted.match));
  if (wanted.notMatch) expect(stdout + stderr).not.toMatch(new RegExp(wanted.notMatch));
  if (wanted.exit !== null) expect(status).toBe(wanted.exit);
});
