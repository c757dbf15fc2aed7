// Configs that something fills in later, such as Helm, Flux, Terraform or a shell.

/**
 * How far a text is on its way to a controller, which decides what counts as an expression in it.
 * - `shell`: a shell expands it.
 * - `template`: its place says that it is a template, as a `templates` directory does.
 * - `vault`: its annotations hand it to Argo CD's Vault plugin, which then fills in any `<key>`.
 * - `source`: nothing but its content tells.
 * - `rendered`: Helm has printed it, or it is encoded. Only Argo CD's Vault plugin comes after that.
 * - `final`: a controller reads it as it is.
 */
export type Stage = "shell" | "template" | "vault" | "source" | "rendered" | "final";

const VAULT_PLUGIN = [/<path:[^<>\n]*>/]; // <path:secret/data/cloud#password>

/** What no password looks like by chance. */
const EVIDENT = [
  ...VAULT_PLUGIN,
  /\{\{(?:[^{}]|\{[^{}]*\})+\}\}/, // {{ .password }}
  /\{%[-+]?\s[^%]*%\}/, // {% if region %}
  /<%[-=]?\s[^%]*%>/, // <%= region %>
  /\$\{(?:-? +[$.]?)?[A-Za-z_](?:[^{}\n]|\{[^{}\n]*\})*\}/, // ${REGION:=north}, and Fleet's ${- if .on }
  /%\{~?\s*(?:if|else|endif|for|endfor)\b[^{}]*\}/, // %{ if region != "" }
  /\(@[-=\s][^@]*@\)/, // ytt: (@= data.values.region @)
  /#(?<=(?:^[ \t]*|: +)#)@(?: \w|overlay\/|data\/).*/, // ytt: #@ data.values.region
  /\$(?<=[=:][ \t]*["']?\$)(?:[A-Z]{3,}|\([A-Z_]+\))(?=["']?,?[ \t]*$)/, // as a whole value: $REGION, $(REGION)
  /\$(?<=[\s"'=:/@]\$)[A-Z]+(?:_[A-Z\d]+)+(?=[\s"':/.@,]|$)/, // as a word: https://$OS_HOST:5000
  /#\{ ?[A-Za-z][\w.-]+ ?\}#?/, // Azure Pipelines and Octopus: #{Region}#
  /\[\[-? *\.\w[^\n[\]]*\]\]|<<-? *inputs\.[^\n<>]*>>/, // Go's, with other marks: [[ .region ]], << inputs.region >>
  /\bref\+[a-z]+:\/\/[^\s"']+|\bvault:[\w./-]+#[\w.-]+/, // vals, and Bank-Vaults: vault:secret/data/cloud#password
];

const POSSIBLE = [
  ...EVIDENT,
  /\{%[^%]*%\}|<%[^%]*%>|[$%]\{[^{}]*\}/,
  /\$\((?:[^()]|\([^()]*\))*\)/, // $(cat password)
  /\$[A-Z_][A-Z\d_]+|\$(?<=[\s"'=/]\$)[a-z_]\w+/, // $REGION, $region
];

const IN_SHELL = [
  /\\[$`\\]|\\\r?\n.*/, // an escape, or a line that goes on
  /\$(?:\w+|[@*#?$!-])/, // $region
  /__[A-Z]\w*__|@[A-Z][A-Z_]+@/, // for sed: __REGION__
  /`[^`]*`/, // `cat password`
  ...POSSIBLE,
];

const EXPRESSIONS = {
  shell: IN_SHELL,
  template: POSSIBLE,
  vault: [/<[^<>\n]+>/, ...EVIDENT],
  source: EVIDENT,
  rendered: VAULT_PLUGIN,
  final: [/(?!)/],
};
const patterns: { [Each in Stage]?: RegExp } = {};

function getPattern(stage: Stage): RegExp {
  return (patterns[stage] ??= new RegExp(
    EXPRESSIONS[stage].map(({ source }) => source).join("|"),
    "gm",
  ));
}

// A whole line that is a comment, but for ytt's
const COMMENT = /^[ \t]*(?:#(?!@)|;).*/gm;

/** An expression in a comment does not count, since no setting comes of it. */
export const hasExpression = (text: string, stage: Stage) =>
  text.replace(COMMENT, "").search(getPattern(stage)) >= 0;

// {{ if .on }}, {%- for a in b %}, %{ if on }
const OPENS_BLOCK = /^(?:\{\{|\{%|%\{)[-+~]?\s*(?:if|range|with|for)\b/;

/** Whether an expression may add or remove whole settings: it starts a line, or opens a block that the line does not close. */
export function hasLineExpression(text: string, stage: Stage): boolean {
  const pattern = getPattern(stage);
  return text.split("\n").some((line) => {
    const expressions: readonly string[] = line.match(pattern) ?? [];
    const [first] = expressions;
    // `${SERVER}:` only names a map.
    if (first !== undefined && line.trimStart().startsWith(first) && line.trim() !== `${first}:`)
      return true;
    return (
      expressions.some((each) => OPENS_BLOCK.test(each)) &&
      !expressions.some((each) => /\bend/.test(each))
    );
  });
}

/** Whether the value of a key such as `cloud-config` or `cloudProvider`, which is all expression, gives a path or a cloud's name. */
export function givesNameOrPath(key: string, value: string): boolean {
  if (/b(?:ase)?64|indent|\.Files\b/i.test(value)) return false;
  if (/provider$/i.test(key)) return true;
  return !/include|\btpl\b/.test(value) && /path|dir\b|file\b|name\b|^["']?\/|[})]\//i.test(value);
}

// {{ .host | quote }}, ${jsonencode(password)}
const WRITES_QUOTES = /\b(?:quote|to_?json|jsonencode)\b/i;

/** The text with letters in place of each expression, so that the rest can be read. No position changes. */
export function putStandIns(
  text: string,
  stage: Stage,
): { text: string; filledLines: Set<number> } {
  const filled = text.replace(getPattern(stage), (expression, offset: number) => {
    const letters = expression.replace(/./g, "a");
    const isSubsection = /\[\w+ +$/.test(text.slice(Math.max(0, offset - 40), offset));
    return isSubsection || WRITES_QUOTES.test(expression) ? `"${letters.slice(2)}"` : letters;
  });
  const original = text.split("\n");
  const lines = filled
    .split("\n")
    .flatMap((line, index) => (line === original[index] ? [] : index + 1));
  return { text: filled, filledLines: new Set(lines) };
}
