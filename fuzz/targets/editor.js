// The text is the file to edit, and also supplies the values to write into it.
import assert from "node:assert/strict";
import {
  editCloudConf,
  formatCloudConf,
  parseCloudConf,
  parseGcfg,
} from "../../dist/config/index.js";
import { readCases } from "../../test/support/cases.js";

export const seeds = [...readCases("conf-syntax"), ...readCases("conf-clean")].map(
  ({ text }) => text,
);

export const tokens = [
  "[Global]\n",
  "[Networking]\n",
  '[LoadBalancerClass "a"]\n',
  "password=",
  "region = x ; note\r\n",
  "public-network-name=a\n",
  "public-network-name\n",
  "monitor-delay=1.5s\n",
  "search-order=",
  "\\\n",
  "\\\r\n",
  '\\"',
];

/** A config as plain data, with its secrets revealed. */
function plain(config) {
  const reveal = function (key, value) {
    return typeof this[key]?.reveal === "function" ? this[key].reveal() : value;
  };
  return JSON.parse(JSON.stringify(config, reveal));
}

function checkRoundTrip(config) {
  const written = formatCloudConf(config);
  if (!written.ok) {
    // Only a JavaScript string can hold half of a surrogate pair; no file does.
    assert.ok(written.diagnostics.every(({ code }) => code === "unwritable-value"));
    assert.match(JSON.stringify(plain(config)), /\\ud[89a-f]/);
    return;
  }
  assert.deepEqual(plain(parseCloudConf(written.value).value), plain(config));
}

function checkEffect(before, edited, { global, networking }) {
  const expected = plain(before);
  expected.global.password = global.password;
  delete expected.global.region;
  Object.assign(expected.networking, networking);
  assert.deepEqual(plain(parseCloudConf(edited).value), expected);
}

export function check(text) {
  const password = text.slice(text.length >> 1, (text.length >> 1) + (text.length % 13));
  const changes = {
    global: { password, region: null },
    networking: { publicNetworkName: ["a", password, "b"].slice(text.length % 4) },
  };
  const edited = editCloudConf(text, changes);
  const codes = [...new Set(edited.diagnostics.map(({ code }) => code))].sort();
  assert.equal(edited.ok, parseGcfg(text).ok && !/[\0\r\p{Cs}]/u.test(password));
  if (!edited.ok) return `refused ${codes}`;

  assert.equal(editCloudConf(text, {}).value, text);
  assert.equal(editCloudConf(edited.value, changes).value, edited.value);
  const before = parseCloudConf(text);
  if (before.ok) {
    checkEffect(before.value, edited.value, changes);
    checkRoundTrip(before.value);
  }
  const addedLines = edited.value.split("\n").length - text.split("\n").length;
  return `edited ${codes} ${before.ok} ${addedLines} ${text.includes("\r")} ${text.endsWith("\n")}`;
}
