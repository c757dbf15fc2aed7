import { expect, test } from "vitest";
import { classifyError, classifyResponse } from "../../src/errors/index.js";
import { readCases } from "../support/cases.js";
import { deepFreeze } from "../support/values.js";

test.each(readCases("errors"))("$id: $about", ({ input, expect: wanted }) => {
  deepFreeze(input);
  const { kind } =
    input.kind === "response" ? classifyResponse(input) : classifyError(input.text ?? input.error);
  expect(wanted.accept ?? [wanted.class]).toContain(kind);
});
