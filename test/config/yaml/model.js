// A table with every shape in it, and what an edit must do to its values. It takes the modules as
// an argument, so that the tests can use src/ and the fuzzer dist/.
import assert from "node:assert/strict";

/** Texts that are hard to write: each means something else in YAML, in JSON or in Go's parser. */
export const HARD_TEXTS = [
  ...["", " ", "a b", "010", "1.10", "no", "null", "~", "a #b", "#a", "a: b", "*a", "&a", "!a"],
  ...["it's", '"a"', "a\\tb", "a\tb", "a\r\nb", "a\nb\n", "\n", "\0", "\x7f\x85", "\u2028", "😀"],
  ...["\ufeff", "\uffff", "a/b", "[a]", "{a}", "- a", "<<", "---", "a,", "plain", "__proto__"],
];

export const SEEDS = [
  `# top\ntext: abc # note\nflag: true\ncount: 1\nlist:\n  - a # first\n  - 'b'\ntags: {a: b, c: d}\nblock:\n  name: "x y"\n  port: 1\n`,
  `{\n  "text": "abc",\n  "rate": 1.5,\n  "tags": {\n    "a": "b"\n  },\n  "list": ["a", "b"],\n  "items": [\n    { "name": "a", "port": 1 }\n  ]\n}\n`,
  `{"text":"a","block":{"port":2},"named":{"a":{}}}`,
  `{\r\n\t"password": "a",\r\n\t"items": []\r\n}`,
  `\ufeffitems:\r\n- name: a\r\n  port: 2\r\n- name: b\r\npassword: |\r\n  one\r\n  two\r\nsize: 3`,
  `---\nnamed:\n    a:\n        name: x\n    b: {port: 1}\nblock:\ntext:\n---\ntext: second\n`,
  `base: &b {name: x, port: 1}\nblock: *b\nnamed:\n  a:\n    <<: *b\n    port: 2\ntext: a\ntext: b\nText: c\n`,
  `block:\n  name: a\nblock:\n  port: 1\ntags:\n  a: b\ntags:\n  c: d\nlist:\n- a\n`,
  "# nothing\n",
];

export function modelOf({ BOOLEAN, FLOAT, INTEGER_32, INTEGER, LIST, makeMapType, TEXT }, yaml) {
  const keys = (rows) =>
    Object.entries(rows).map(([name, type]) => ({
      name,
      field: name,
      type,
      refusesBareScalars: false,
    }));
  const inner = keys({ name: TEXT, port: INTEGER });
  const size = { ...INTEGER, shape: { kind: "integer", min: 0, max: 2 ** 32 - 1 } };
  const root = {
    name: "",
    keys: keys({
      password: TEXT,
      text: TEXT,
      flag: BOOLEAN,
      count: INTEGER_32,
      size,
      rate: FLOAT,
      list: LIST,
      tags: makeMapType(TEXT),
    }),
    sections: [
      { name: "block", field: "block", keys: inner },
      { name: "named", namedField: "named", keys: inner },
      { name: "items", listField: "items", matchBy: "name", keys: inner },
    ],
  };
  const decoders = { "yaml.v2": yaml.YAML_V2, "through JSON": yaml.THROUGH_JSON };
  const fileOf = (text) => new yaml.SourceFile(text);

  /** The values as plain data, or `undefined` if Go refuses the text. */
  function read(decoder, text, table = root) {
    const values = {};
    const format = yaml.defineYamlFormat(decoders[decoder]);
    const { diagnostics } = format.read(fileOf(text), table, undefined, values);
    return diagnostics.length > 0 ? undefined : JSON.parse(JSON.stringify(values));
  }

  /** `change` is shaped like the values, and `null` removes. `items` are given by name. */
  function changeOf(change, section = root, name = "") {
    const uses = (each) => {
      const wanted = change[each.name];
      if (wanted === undefined) return [];
      if (wanted === null || each.field) return [changeOf(wanted, each)];
      return Object.entries(wanted).map(([own, value]) => changeOf(value, each, own));
    };
    if (change === null)
      return {
        section,
        name,
        path: "",
        isRemoval: true,
        removesAll: name === "",
        keys: [],
        sections: [],
      };
    return {
      section,
      name,
      path: section.name,
      isRemoval: false,
      keys: section.keys.flatMap((key) =>
        key.name in change ? { key, value: change[key.name] } : [],
      ),
      sections: (section.sections ?? []).flatMap(uses),
    };
  }

  const edit = (decoder, text, change, name) =>
    yaml.defineYamlFormat(decoders[decoder], name).edit(fileOf(text), changeOf(change));

  /** Edits `text`, and throws unless exactly what was asked for has changed. Gives the new text. */
  function checkEdit(decoder, text, change) {
    const before = read(decoder, text);
    const result = edit(decoder, text, change);
    if (!before || !result.ok) return undefined;
    const after = read(decoder, result.value);
    const context = JSON.stringify({ decoder, text, change, edited: result.value });
    assert.deepEqual(after && pruned(after), pruned(changed(before, change)), context);
    assert.ok(!isJson(text) || isJson(result.value), `no longer JSON: ${context}`);
    return result.value;
  }

  return { root, read, edit, checkEdit, decoders: Object.keys(decoders) };
}

function isJson(text) {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}

/** Without what Go cannot tell from unset, and without sections that hold nothing. */
export function pruned(values) {
  const isEmpty = (value) =>
    !value || (typeof value === "object" && Object.keys(value).length === 0);
  const entries = Object.entries(values).map(([name, value]) => {
    if (name === "items") return [name, value?.map(pruned)];
    return [name, value?.constructor === Object && name !== "tags" ? pruned(value) : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));
}

function changed(values, change) {
  const result = { ...values, ...change };
  if (change.block) result.block = { ...values.block, ...change.block };
  if (change.named) result.named = { ...values.named };
  for (const [name, own] of Object.entries(change.named ?? {})) {
    result.named[name] = own && { ...values.named?.[name], ...own };
  }
  if (change.items) result.items = [...(values.items ?? [])];
  for (const [name, own] of Object.entries(change.items ?? {})) {
    const index = result.items.findLastIndex((item) => item.name === name);
    if (!own) result.items = result.items.filter((item) => item.name !== name);
    else if (index >= 0) result.items[index] = { ...result.items[index], ...own };
    else if (own.port !== null) result.items.push({ name, ...own });
  }
  return result;
}

export function randomChange(random) {
  const text = () => random.pick(HARD_TEXTS);
  const orNull = (make) => () => (random.chance(0.3) ? null : make());
  const some = (makers) =>
    Object.fromEntries(
      Object.entries(makers)
        .filter(() => random.chance(0.35))
        .map(([name, make]) => [name, orNull(make)()]),
    );
  const port = () => ({ port: orNull(() => random.between(1, 9))() });
  const block = () => ({ ...some({ name: text }), ...port() });
  return some({
    password: text,
    text,
    flag: () => random.chance(0.5),
    count: () => random.between(-9, 9),
    rate: () => random.pick([0.5, 1e-7, 1e21]),
    list: () => random.pick([[], ["a"], ["b", text()], ["a", "b", text()]]),
    tags: () => random.pick([{}, { a: text() }, { a: "b", [`k${text()}`]: text() }, { "<<": "a" }]),
    block,
    named: () => some({ a: block, "1.10": block }),
    items: () => some({ a: port, b: port, no: port }),
  });
}
