import assert from "node:assert/strict";
import {
  fixCloudConf,
  parseCloudConf,
  parseGcfg,
  validateCloudConf,
} from "../../dist/config/index.js";
import { readCases } from "../../test/support/cases.js";

const SECRET = "Zq7vXk9Jw";

export const seeds = ["conf-syntax", "conf-mistakes", "conf-clean"].flatMap((name) =>
  readCases(name).map(({ text }) => text),
);

export const tokens = [
  ...[
    "\\\n",
    "\\\r\n",
    '\\"',
    "\\\\",
    "\\n",
    "\\#",
    '"""',
    "`",
    " = ",
    "[]",
    "_",
    "\r\n",
    "0x",
    "1.5h",
  ],
  ...["\n[Global]\n", '\n[Global "a"]\n', "\n[LoadBalancer]\n", "\n[LoadBalancerClass a]\n"],
  ...[
    "\nproject-name=",
    "\nsubnet-id=",
    "\nuse-clouds\n",
    "\nca-file=-----BEGIN CERTIFICATE-----\n",
  ],
];

const isError = ({ severity }) => severity === "error";
const codesOf = (diagnostics) => [...new Set(diagnostics.map(({ code }) => code))].slice(0, 2);

function checkPlaces(text, diagnostics) {
  const lines = text.split("\n");
  for (const { line, column, endColumn, hint } of diagnostics) {
    assert.ok(hint, "every diagnostic has a hint");
    if (line === undefined) continue;
    assert.ok(column >= 1 && column <= lines[line - 1].length + 1, "the column is on its line");
    assert.ok(endColumn > column, "the span is not empty");
  }
}

export function check(text) {
  const syntax = parseGcfg(text);
  const parsed = parseCloudConf(text);
  const diagnostics = validateCloudConf(text);
  assert.ok(syntax.ok || !parsed.ok, "what is not gcfg is not cloud.conf");
  assert.ok(parsed.ok || diagnostics.some(isError), "what Go refuses does not validate");
  checkPlaces(text, [...parsed.diagnostics, ...diagnostics]);

  const fix = fixCloudConf(text);
  assert.equal(fixCloudConf(fix.text).text, fix.text, "fixing is idempotent");
  assert.equal(fix.fixed.length === 0, fix.text === text, "every change is reported");
  assert.ok(diagnostics.some(isError) || !fix.remaining.some(isError), "fixing adds no error");

  const [firstLine] = text.split("\n");
  const leaky = `[Global]\npassword = ${SECRET}${firstLine}${SECRET}\n${SECRET}${text}`;
  const { fixed, remaining } = fixCloudConf(leaky);
  const said = JSON.stringify([validateCloudConf(leaky), fixed, remaining]);
  assert.ok(!said.includes(SECRET), "no secret is repeated");

  return [parsed.ok, codesOf(diagnostics), codesOf(fix.fixed)].join(" ");
}
