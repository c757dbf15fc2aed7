import { expect, test } from "vitest";
import { describeCode } from "../../src/index.js";
import { CODE_TABLES } from "../../src/shared/codes/index.js";
import { runHere } from "./run.js";

test.each(["unknown-key", "warning[unknown-key]"])(
  "explain %s prints what describeCode gives",
  async (code) => {
    const description = describeCode("unknown-key");
    expect((await runHere(["explain", code])).stdout).toContain(
      `unknown-key: ${description.summary}\n\n${description.explanation}`,
    );
    expect(JSON.parse((await runHere(["explain", "--json", code])).stdout)).toEqual(description);
  },
);

test("a code that nothing has is wrong usage, with the nearest one", async () => {
  expect(describeCode("constructor")).toBeUndefined();
  expect(await runHere(["explain", "unkown-key"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("did you mean unknown-key?"),
  });
});

test("no code stands in two tables", () => {
  const codes = Object.values(CODE_TABLES).flatMap(Object.keys);
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});
