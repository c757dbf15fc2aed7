import { ADDRESS_RULES } from "../../dist/addresses/rules.js";

const formatRow = ([name, { keeps, reason, note = "" }]) =>
  `| \`${name}\` | ${keeps ? "kept" : "dropped"} | ${reason} | ${note} |`;

export const pages = () => ({
  "docs/reference/address-rules.md": `# Address rules

[The selector](../addresses.md) gives each candidate address a decision, whose \`rule\` is one of these. If several rules would
drop an address, the first is reported, except that the ranges of \`internalIp\` and \`externalIp\` are tried after the networks.

| Rule | Result | Because | Note |
|---|---|---|---|
${Object.entries(ADDRESS_RULES).map(formatRow).join("\n")}
`,
});
