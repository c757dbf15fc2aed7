import fc from "fast-check";
import ini from "ini";
import { expect, test } from "vitest";
import { fixCloudConf, parseCloudConf } from "../../src/config/index.js";
import { readCases } from "../support/cases.js";
import { brief, flatten, LOGIN, loginWith, UUID } from "./support.js";

const passwordOf = (text) => parseCloudConf(text).value?.global.password?.reveal();

test.each(readCases("conf-mistakes"))("$id is mended as meant, or left", (mistake) => {
  const { text, consumer, intended = {} } = mistake;
  const fix = fixCloudConf(text, { consumer });
  expect(fixCloudConf(fix.text, { consumer })).toEqual({ ...fix, fixed: [] });
  if (fix.text === text) return expect(fix.remaining).not.toEqual([]);

  const values = flatten(parseCloudConf(fix.text).value);
  for (const [path, value] of Object.entries(intended)) {
    expect(String(values[path])).toBe(value === "10s" ? "10000" : value);
  }
});

test.each([
  "ab #cd",
  "ab ; cd",
  "#ab",
  "ab#",
  "'ab'",
  "`ab`",
  "a\\\\b",
  '"a"b"',
  '"a\\qb"',
  '"ab',
  "ab\\",
])("the password %j could be meant two ways", (written) => {
  const text = loginWith("password", `password = ${written}`);
  const fix = fixCloudConf(text);
  expect(fix.text).toBe(text);
  expect(fix.remaining).toMatchObject([{ line: 4 }]);
});

test("a password that ini wrote is never rewritten as another", () => {
  const password = fc.string({ unit: fc.constantFrom(..."ab1#;\\\"'= [$"), minLength: 1 });
  fc.assert(
    fc.property(password, (value) => {
      const text = ini.stringify({ Global: { password: value } });
      const { text: fixed } = fixCloudConf(text);
      if (fixed !== text) expect(passwordOf(fixed)).toBe(value);
    }),
    { numRuns: 400 },
  );
  expect(passwordOf(fixCloudConf(ini.stringify({ Global: { password: 'a#"b;c' } })).text)).toBe(
    'a#"b;c',
  );
});

test("keys move with their comments, in the file's line endings", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const stray = `internal-lb = true # ours\nrouter-id = ${UUID}\ncascade-delete = no\n`;
  const { text, fixed, remaining } = fixCloudConf(crlf(`\ufeff${LOGIN}${stray}# the end`), {
    unsafe: true,
  });
  expect(text).toBe(
    crlf(
      `${LOGIN}# the end\n\n[LoadBalancer]\ninternal-lb = true # ours\ncascade-delete = no\n\n[Route]\nrouter-id = ${UUID}\n`,
    ),
  );
  expect(fixed.map(({ line }) => line)).toEqual([1, 8, 9, 10]);
  expect(remaining).toEqual([]);
});

test("one repair may uncover the next", () => {
  const { text, fixed } = fixCloudConf(`${LOGIN}[Meta data]\nrequest_timeout = '10'\n`);
  expect(text).toBe(`${LOGIN}[Metadata]\nrequest-timeout = 10s\n`);
  expect(brief(fixed)).toHaveLength(4);
});

test.each([
  ["a key whose right name is set", "pasword = other"],
  ["TLS verification", "insecure = true"],
  ["TLS verification", "tls-insecure = 'true'"],
  ["a file that starts", "[Metadatas]\nrequest-timeout = soon"],
])("%s is left alone", (_, lines) => {
  expect(fixCloudConf(LOGIN + lines)).toMatchObject({ text: LOGIN + lines, fixed: [] });
});

test("bare CRs become line feeds where a header shows that they end lines", () => {
  expect(fixCloudConf(`# ours\n${LOGIN}`.replaceAll("\n", "\r")).text).toBe(`# ours\n${LOGIN}`);
});
