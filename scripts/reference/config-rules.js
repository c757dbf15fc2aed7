// docs/reference/config-rules.md: the rules of every cloud's config.
import { fillInNames } from "../../dist/config/engine/rules/rule.js";
import { findKeyCalled } from "../../dist/config/engine/table.js";
import { code, formatTable, listClouds, listSections } from "./config/tables.js";

const INTRODUCTION = `# Rules for configs

These are the rules that \`validateConfig\` and the command \`check\` apply to each cloud's config, beside the checks of
syntax, names and quoting that all clouds share. A diagnostic carries its rule's [code](codes.md). The severity is the
usual one: a rule may raise or lower it, by what the mistake leads to.`;

function formatRow({ name, code: ownCode, severity, explanation, keys = [] }, section, codes) {
  const names = keys.flatMap((each) => findKeyCalled(section, each)?.name ?? []);
  const subject = names.length === 1 ? names[0] : "the key";
  const text = fillInNames(explanation, section, subject).replace(/^the key/, "The key");
  return [
    code(name),
    names.map(code).join(", "),
    `${code(codes[ownCode] ?? ownCode)}, ${severity}`,
    text.replace(/[<*\\]/g, "\\$&"),
  ];
}

function* describeCloud({ title, dialects, codes = {} }) {
  yield `## ${title}`;
  // A rule that serves several sections or spellings is listed under the first.
  const listed = new Set();
  for (const { root, rules, startUp, isIni, title: dialect } of dialects) {
    const groups = listSections(root, isIni).map(({ section, heading }) => ({
      section,
      heading,
      rules: rules.sections
        .filter((each) => each.section === section)
        .flatMap((each) => each.rules),
    }));
    for (const { section, heading, rules: own } of [
      ...groups,
      { section: root, heading: "At start-up", rules: startUp?.rules ?? [] },
    ]) {
      const fresh = own.filter(({ name, explanation }) => !listed.has(name + explanation));
      for (const { name, explanation } of fresh) listed.add(name + explanation);
      if (fresh.length === 0) continue;
      yield `### ${title}: ${heading.replace(/^[A-Z]/, (letter) => letter.toLowerCase())}${dialects.length > 1 ? ` (${dialect})` : ""}`;
      yield formatTable(
        ["Rule", "Keys", "Code", "What it finds"],
        fresh.map((rule) => formatRow(rule, section, codes)),
      );
    }
  }
}

export const pages = () => ({
  "docs/reference/config-rules.md": `${[INTRODUCTION, ...listClouds().flatMap((cloud) => [...describeCloud(cloud)])].join("\n\n")}\n`,
});
