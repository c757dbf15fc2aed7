import { expect, test } from "vitest";
import { validateConfig } from "../../src/config/index.js";
import { CODES } from "../../src/shared/codes/index.js";
import { EXAMPLES } from "./code-examples.js";
import { codes, errorsOf } from "./support.js";

const validate = (input, options) => validateConfig(input, { provider: "openstack", ...options });

test.each(EXAMPLES)("the examples of %s are bad and good", (code, severity, bad, good) => {
  const found = validate(...bad).find((diagnostic) => diagnostic.code === code);
  expect(found?.severity).toMatch(severity ?? /error|warning/);
  expect(CODES[code].severity).toMatch(severity ?? /error|warning/);
  expect(codes(validate(...good))).not.toContain(code);
  expect(errorsOf(validate(...good))).toEqual([]);
});
