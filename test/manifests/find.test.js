import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { findConfigs } from "../../src/manifests/index.js";
import { searchFile } from "../../src/manifests/find.js";
import { base64, block, GOOD, manifest } from "../cli/configs.js";

test("a config comes with its cloud, its text and its place", () => {
  const text = `kind: Pod\n---\n${manifest("Secret", "data", { any: base64(GOOD) })}`;
  expect(findConfigs(text, { name: "a.yaml" })).toEqual([
    { name: "a.yaml#cloud/any", provider: "openstack", text: GOOD, line: 6, diagnostics: [] },
  ]);
  expect(findConfigs(GOOD)).toMatchObject([{ name: "<input>", provider: "openstack", line: 1 }]);
});

test("a name shows a config whose content does not", () => {
  const text = "[Global]\nregion = north\n";
  expect(findConfigs(text)).toEqual([]);
  expect(findConfigs(text, { name: "etc/cloud.conf" })).toMatchObject([
    { provider: undefined, text },
  ]);
});

test("one that is encrypted or a template says so", () => {
  const values = {
    "cloud.conf": "ENC[AES256_GCM,data:a]",
    any: block(GOOD.replace("hunter2", "${A}")),
  };
  expect(findConfigs(manifest("Secret", "stringData", values))).toMatchObject([
    { text: undefined, line: 4, diagnostics: [{ code: "config-encrypted" }] },
    { provider: "openstack", line: 6, diagnostics: [{ code: "config-is-template" }] },
  ]);
});

test.each([undefined, null, Buffer.from(GOOD), "", "a: [", "kind: Pod\n"])(
  "%j holds none",
  (text) => {
    expect(findConfigs(text, null)).toEqual([]);
  },
);

const WRAPPERS = {
  "a file": (text) => text,
  "a block": (text) => stringify({ apiVersion: "v1", spec: { deep: { any: text } } }),
  "a JSON string": (text) =>
    JSON.stringify({ apiVersion: "v1", spec: { deep: { any: text } } }, null, 2),
  "a quoted string": (text) =>
    stringify(
      { apiVersion: "v1", spec: { deep: { any: text } } },
      { blockQuote: false, lineWidth: 0 },
    ),
  base64: (text) => manifest("Secret", "data", { any: base64(text), next: "YQ==" }),
  "base64 in lines": (text) =>
    manifest("Secret", "data", {
      any: block(base64(text).replace(/.{64}/g, "$&\n")),
      next: "YQ==",
    }),
};
const CLEAN = ["conf-clean", "clouds-clean"].flatMap((name) =>
  readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

test.each(Object.entries(WRAPPERS))(
  "skipping what cannot hold a config loses none in %s",
  (_name, wrap) => {
    const count = (text, request) =>
      searchFile({ name: "a", text }, { request }).discoveries.filter(({ isGuess }) => !isGuess)
        .length;
    const texts = CLEAN.flatMap(({ text }) => text ?? []).map(wrap);
    const thorough = texts.map((text) => count(text, "listed"));
    expect(thorough.filter(Boolean).length).toBeGreaterThan(25);
    expect(texts.map((text) => count(text, "walked"))).toEqual(thorough);
  },
);
