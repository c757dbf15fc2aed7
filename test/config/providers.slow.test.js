// What must hold for every cloud, consumer and format. A newly registered provider is tested by itself.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editFile } from "../../src/config/engine/edit.js";
import { decode } from "../../src/config/engine/read.js";
import { SourceFile } from "../../src/config/engine/source.js";
import { listAllSections } from "../../src/config/engine/table.js";
import {
  detectConfig,
  editConfig,
  fixConfig,
  formatConfig,
  formatDiagnostics,
  parseConfig,
  validateConfig,
} from "../../src/config/index.js";
import { listAllTables } from "../../src/config/providers/files.js";
import { readCases } from "../support/cases.js";
import { dialectsInUse } from "./dialects.js";
import { errorsOf, LOGIN } from "./support.js";

/** Files that work. A provider needs at least one here. */
const CLEAN = [
  { provider: "openstack", text: LOGIN },
  {
    provider: "oci",
    text: "useInstancePrincipals: true\ncompartment: ocid1.compartment.oc1..aaaa\nloadBalancer: {disabled: true}\n",
  },
  ...readCases("clouds-clean"),
];

/** Each secret key of a table, with a function that puts a value at its place in the table's shape. */
function secretsOf(section, wrap = (values) => values) {
  const own = section.keys
    .filter(({ type }) => type.isSecret)
    .map((key) => ({ key, at: (value) => wrap({ [key.field]: value }) }));
  const below = (section.sections ?? []).flatMap((child) => {
    const { field, namedField, listField } = child;
    return secretsOf(child, (values) => {
      if (listField) return wrap({ [listField]: [values] });
      if (field) return wrap({ [field]: values });
      return wrap(namedField ? { [namedField]: { a: values } } : values);
    });
  });
  return [...own, ...below];
}

/** Plain data with every secret revealed, at any depth. */
const plain = (value) =>
  JSON.parse(
    JSON.stringify(value, function (name, each) {
      return this[name]?.reveal?.() ?? each;
    }),
  );

// Runs of these letters are in no message, so any run in an output came from the secret.
const LEAK = /[qzxj]{3}/i;
const PUNCTUATION = [
  ..."#;\"'`\\=:@/?[]{}<>$%&*!|,- \t\r\n\0\u00a0“",
  "\\\n",
  "\\n",
  ": ",
  " #",
  "\n  ",
  "\n    ",
  "{{",
  "${",
];
const run = fc.string({ unit: fc.constantFrom(..."qzxjQZXJ"), minLength: 3, maxLength: 8 });
const mark = fc.constantFrom("", ...PUNCTUATION);
const hostileSecret = fc
  .tuple(fc.array(fc.tuple(mark, run), { minLength: 1, maxLength: 3 }), mark)
  .map((parts) => parts.flat(2).join(""));
const SLIPS = [(name) => name, (name) => name, (name) => name.slice(0, -1), (name) => `my_${name}`];

const password = fc.oneof(
  fc.constantFrom("007", "no", "null", "1e3", "~", "0x1F", "2001-01-01", "<<"),
  fc.string({
    unit: fc.constantFrom(..."a1 \t\n\"'`\\/#;=:[]{},&*!|>%@-é\u0085\u2028😀"),
    minLength: 1,
  }),
);

describe.each(dialectsInUse())(
  "$provider, $consumer, $format",
  ({ provider, consumer, format, dialect }) => {
    const options = { provider, consumer };
    const { root } = dialect;
    const secrets = secretsOf(root);
    /** Writes values in the table's shape, whatever the shape of the cloud's config. */
    const edited = (text, values) =>
      editFile({ root, format: dialect.format }, new SourceFile(text), values, {}).value;
    const configs = CLEAN.filter(
      (each) => each.provider === provider && (each.consumer ?? consumer) === consumer,
    ).map(({ text }) => parseConfig(text, options).value);
    const written = configs.map((config) => formatConfig(config, { ...options, format }).value);

    test("a working config is written as a working file of this cloud, and read back the same", () => {
      expect(configs).not.toEqual([]);
      written.forEach((text, index) => {
        // A config may say which format it was read from.
        const [before, after] = [configs[index], parseConfig(text, options).value].map(
          (config) => ({ ...plain(config), format }),
        );
        expect(after, text).toEqual(before);
        expect(errorsOf(validateConfig(text, options)), text).toEqual([]);
        expect(detectConfig(text), text).toEqual({ provider, format });
        expect(editConfig(text, {}, options).value).toBe(text);
      });
    });

    test("excerpts know its table", () => {
      const names = (section) =>
        listAllSections(section).flatMap(({ keys }) => keys.map(({ name }) => name));
      const known = listAllTables()
        .filter(({ kind }) => kind === provider)
        .flatMap((table) => names(table.root));
      expect(known).toEqual(expect.arrayContaining(names(root)));
    });

    test("nothing throws, whatever it is given", () => {
      const anything = fc.oneof(fc.anything(), fc.string());
      fc.assert(
        fc.property(anything, (value) => {
          for (const call of [parseConfig, validateConfig, fixConfig, formatConfig]) {
            expect(typeof call(value, options)).toBe("object");
            expect(typeof call("", value)).toBe("object");
          }
          expect(typeof editConfig(written[0], value, options).ok).toBe("boolean");
        }),
        { numRuns: 30 },
      );
    });

    test("after damage, what Go refuses does not validate, and fixing twice is fixing once", () => {
      const blow = fc.tuple(fc.constantFrom(...written), fc.nat(), fc.nat(2), mark);
      fc.assert(
        fc.property(blow, ([clean, place, length, piece]) => {
          const at = place % clean.length;
          const text = clean.slice(0, at) + piece + clean.slice(at + length);
          if (!parseConfig(text, options).ok)
            expect(errorsOf(validateConfig(text, options))).not.toEqual([]);
          const fix = fixConfig(text, options);
          expect(fixConfig(fix.text, options).text).toBe(fix.text);
        }),
        { numRuns: 40 },
      );
    });

    test.runIf(secrets.length > 0)("any password comes back exactly", () => {
      fc.assert(
        fc.property(fc.constantFrom(...secrets), password, (secret, value) => {
          const files = [new SourceFile(edited("", secret.at(value)))];
          const { values, diagnostics } = decode({ dialect, files, options: {} });
          expect(diagnostics).toEqual([]);
          expect(plain(values)).toEqual(secret.at(value));
        }),
        { numRuns: 60 },
      );
    });

    test.runIf(secrets.length > 0)(
      "no part of a secret is in any output, however its line is broken",
      () => {
        const parts = [
          fc.constantFrom("", written[0]),
          fc.constantFrom(...secrets),
          fc.constantFrom(...SLIPS),
          hostileSecret,
        ];
        fc.assert(
          fc.property(...parts, (base, { key, at }, slip, secret) => {
            const text = edited(base, at("MARKER")).replace(/^.*MARKER.*$/m, (line) =>
              line.replace(key.name, slip).replace("MARKER", () => secret),
            );
            const parsed = parseConfig(text, options);
            const { fixed, remaining, text: repaired } = fixConfig(text, options);
            const everyLine = text
              .split("\n")
              .map((_, index) => ({ code: "a", severity: "error", message: "", line: index + 1 }));
            const found = [
              ...parsed.diagnostics,
              ...validateConfig(text, options),
              ...fixed,
              ...editConfig(text, {}, options).diagnostics,
            ];
            const said = [
              JSON.stringify([found, remaining]),
              formatDiagnostics([...found, ...everyLine], text),
              formatDiagnostics(remaining, repaired),
            ];
            expect(said.join("\n"), text).not.toMatch(LEAK);
          }),
          { numRuns: 150 },
        );
      },
    );
  },
);
