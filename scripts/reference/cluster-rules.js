import { CLOUDS } from "../../dist/cluster/providers/index.js";
import { COMMON_SENTENCES } from "../../dist/cluster/rules/common-sentences.js";
import { listStages } from "../../dist/cluster/rules/index.js";

const formatTable = (heads, rows) =>
  [heads, heads.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replace(/[|<*]/g, "\\$&")).join(" | ")} |\n`)
    .join("");

const formatRules = (rules) =>
  formatTable(
    ["Rule", "Code", "Usually", "Looks for"],
    rules.map(({ name, code, severity, explanation }) => [
      `\`${name}\``,
      `\`${code}\``,
      severity,
      explanation,
    ]),
  );

const formatSentences = (sentences) =>
  formatTable(
    ["Recognised in a log or an Event", "Cure"],
    Object.values(sentences).map(({ message, hint }) => [message, hint]),
  );

const formatCloud = ({ title, programs, rules, sentences }) => `## ${title}

Programs: ${programs.map(({ name }) => `\`${name}\``).join(", ")}.

${formatRules(rules)}
${formatSentences(sentences)}`;

export const pages = () => ({
  "docs/reference/cluster-rules.md": `# The rules of diagnose

A diagnostic's \`rule\` is one of these names. [Diagnosing a cluster](../diagnose.md) says how they are used.

## All clouds

${formatRules(listStages([]).flat())}
${formatSentences(COMMON_SENTENCES)}
${CLOUDS.map(formatCloud).join("\n")}`,
});
