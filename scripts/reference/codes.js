import { CODE_TABLES } from "../../dist/shared/codes/index.js";

const escape = (text) => text.replace(/[|<*]/g, "\\$&");

const formatTable = ([title, table]) => `## ${title}

| Code | Usually | Meaning |
|---|---|---|
${Object.entries(table)
  .map(
    ([code, row]) =>
      `| \`${code}\` | ${row.severity} | ${escape(`${row.summary} ${row.explanation}`)} |`,
  )
  .join("\n")}
`;

export const pages = () => ({
  "docs/reference/codes.md": `# Diagnostic codes

A diagnostic's \`code\` says what kind of problem it is. A code keeps its meaning, and new ones may come. A rule may raise or
lower the usual severity, by what the mistake leads to. \`describeCode\` and the command \`explain\` give the same texts.

${Object.entries(CODE_TABLES).map(formatTable).join("\n")}`,
});
