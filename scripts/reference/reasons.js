import { CLIENT_REASONS } from "../../dist/client/fault.js";
import { REASONS } from "../../dist/errors/reasons.js";
import { SOURCES } from "../../dist/errors/sources.js";
import { DOUBTS } from "../../dist/observe/doubts.js";

const MAX_EXAMPLES = 3;

const listRows = (field) => SOURCES.flatMap((source) => source[field] ?? []);
const isPlain = (text) => typeof text === "string" && !text.includes("*");

/** The statuses that give a reason by themselves, then a code and some phrases from its rows. */
function listExamples(reason) {
  const select = (rows) => rows.filter((row) => row.reason === reason);
  const general = SOURCES.filter(({ name }) => !name).flatMap(({ rules = [] }) => rules);
  const statuses = select(general).flatMap((rule) =>
    rule.codes || rule.says || rule.hasBody ? [] : (rule.statuses ?? []),
  );
  const codes = select([...listRows("clientErrors"), ...listRows("rules")]).flatMap((row) =>
    row.says ? [] : (row.codes ?? []),
  );
  const phrases = select(listRows("wordings").toReversed()).flatMap(
    ({ says = [], suggests = [] }) => [...says, ...suggests],
  );
  const words = [
    ...codes
      .filter(isPlain)
      .slice(0, 1)
      .map((code) => `\`${code}\``),
    ...phrases.filter(isPlain).map((phrase) => `"${phrase}"`),
  ];
  return [...statuses, ...words.slice(0, MAX_EXAMPLES)].join(", ");
}

const formatClassifierRow = ({ reason, kind, hint }) =>
  `| \`${reason}\` | ${kind} | ${listExamples(reason)} | ${hint} |`;

const formatTable = (reasons) => `| Reason | Kind | Hint |
|---|---|---|
${Object.entries(reasons)
  .map(([reason, { kind, hint }]) => `| \`${reason}\` | ${kind} | ${hint} |`)
  .join("\n")}`;

export const pages = () => ({
  "docs/reference/reasons.md": `# Reasons

Every [classification](../errors.md) has one of these as its \`reason\`. A reason never changes its meaning, and later releases may
add more. A hint may change, and is more exact where the cloud or the code changes what you should do.

## From the classifier

| Reason | Kind | For example | Usual hint |
|---|---|---|---|
${Object.values(REASONS).map(formatClassifierRow).join("\n")}

## From observations

The hint may begin with the field at fault.

${formatTable(DOUBTS)}

## From the OpenStack client

${formatTable(CLIENT_REASONS)}
`,
});
