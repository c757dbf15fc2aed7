// Compares our two decoders and our writer with Debian's gopkg.in/yaml.v2 and sigs.k8s.io/yaml.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { roundToFloat32 } from "../../src/shared/yaml/scalars.js";
import { HARD_TEXTS, pruned, randomChange, SEEDS } from "../config/yaml/model.js";
import { model } from "../config/yaml/support.js";
import { createRandom } from "../support/random.js";

const SCALARS = [
  ...["", "~", "null", "Null", "nULL", "y", "N", "Yes", "oN", "OFF", "true", "tRUE", "'true'"],
  ...["0", "-0", "+7", "-7", "007", "089", "0o17", "0O17", "0x1f", "0X1F", "-0x1f", "0b11", "0x"],
  ...["1_000", "_1", "1__0_", "1.0", "1.10", "1.5", "-0.5", ".5", "._5", ".1_5", "5.", "+.5"],
  ...["1e3", "1E-7", "1e", "1e400", "0.0001", "0.00001", "100000.0", "1000000.0", "12345678.9"],
  ...["2147483647", "2147483648", "-2147483649", "4294967296", "18446744073709551615"],
  ...["18446744073709551616", "-9223372036854775809", "123456789012345678901234567890"],
  ...["2031-04-05", "2031-04-05T01:02:03Z", "1:30", "1.2.3", "0e1", "12e03", "<<", "=", "a", '"1"'],
  ...[
    "!!str 1",
    "!!int '1'",
    "!!int a",
    "!!float 1",
    "!!bool yes",
    "!!null ''",
    "!x 1",
    "!x",
    "&x",
  ],
  ...[
    "!!binary YQ==",
    "!!binary '*'",
    "!a!b",
    "&a$b",
    "*x",
    "@a",
    "%a",
    "`a",
    "a #b",
    "a#b",
    "a: b",
  ],
  ...['"\\/"', `"\\'"`, '"\\ud83d\\ude00"', '"\\U0001F600"', '"\\x41\\e\\_"', '"\\q"', '"a"#b'],
  ...[
    "[]",
    "{}",
    "[1, no, ~]",
    "[[a]]",
    "{a}",
    "{1.10: no, 010: ~}",
    "{a: [b]}",
    "[a?b]",
    "|\n  1\n",
  ],
];

const LINES = [
  ...["text: a", "Text: b", "TEXT: c", "text: ~", "text: [a]", "flag: on", "Flag: ~", "flag: 1"],
  ...[
    "block: {name: a}",
    "block: {port: 1}",
    "Block: {port: 2}",
    "block:",
    "block: a",
    "block: []",
  ],
  ...["named: {a: {name: a}}", "named: {a: {port: 1}, a: {}}", "named: {b: {Port: 3}}", "named:"],
  ...["tags: {a: b}", "tags: {c: d, c: e}", "tags:", "list: [a]", "list: [b, c]", "list:"],
  ...["items: [{name: a}, ~]", "items: {}", "<<: {text: m}", "<<: [{text: n}, {text: o}]", "<<: a"],
  ...["---", "...", "\t", "# a", "~: a", "unknown: [1]"],
];

const ODD_EDGES = [
  'text: "a\nb"\nflag: on',
  "block:\n  name: 'a\n\n b'\n  port: 1",
  'text: "a\n---\nb"',
  "list: [\na,\n'b\nc', d\ne\n]\nflag: on",
  "named:\n  a: {\n name: a,\nport: 1}\n  b: {}",
  "items:\n- name: 'a\nb'\n- {name:\nc}",
  "# a\n\ufefftext: a\nflag: on",
  "\ufeff text: a\n flag: on",
  '{"text": "a"}}',
  '{"text": "a"}\n{"text": "b"}',
  "  text: a\nflag: true",
  '{"text"\n: "a"}',
];

const directory = mkdtempSync(path.join(tmpdir(), "yaml-peer-"));
const program = path.join(directory, "peer");

beforeAll(() => {
  const env = { ...process.env, GO111MODULE: "off", GOPATH: "/usr/share/gocode" };
  const cwd = path.join(import.meta.dirname, "yaml");
  execFileSync("go", ["build", "-o", program, "main.go"], { cwd, env, stdio: "pipe" });
});
afterAll(() => rmSync(directory, { recursive: true }));

describe.each(model.decoders)("%s", (decoder) => {
  const keys = model.root.keys.map((key) => ({
    ...key,
    refusesBareScalars: key.name === "password" && decoder === "through JSON",
  }));

  function expectSameAsGo(texts) {
    const input = JSON.stringify(texts);
    const answers = JSON.parse(execFileSync(program, [decoder], { input, maxBuffer: 2 ** 28 }));
    const pairs = texts.map((text, index) => {
      const ours = model.read(decoder, text, { ...model.root, keys });
      if (ours?.rate) ours.rate = roundToFloat32(ours.rate);
      const { values } = answers[index];
      return { text, go: values && pruned(values), ours: ours && pruned(ours) };
    });
    for (const { text, go, ours } of pairs) expect.soft(ours, JSON.stringify(text)).toEqual(go);
  }

  test("every kind of scalar, in every kind of field", () => {
    expectSameAsGo(keys.flatMap(({ name }) => SCALARS.map((scalar) => `${name}: ${scalar}\n`)));
  });

  test("repeats, spellings, nulls and merges", () => {
    const random = createRandom(1);
    const lines = () => Array.from({ length: random.between(1, 4) }, () => random.pick(LINES));
    expectSameAsGo([
      ...ODD_EDGES,
      ...Array.from({ length: 3000 }, () => `${lines().join("\n")}\n`),
    ]);
  });

  test("what we write and edit", () => {
    const random = createRandom(2);
    const edit = (text, change, name) => model.edit(decoder, text, change, name).value;
    expectSameAsGo([
      ...HARD_TEXTS.flatMap((password) =>
        ["yaml", "json"].map((name) => edit("", { password }, name)),
      ),
      ...Array.from({ length: 1000 }, () => edit(random.pick(SEEDS), randomChange(random))),
    ]);
  });
});
