// Configs that something fills in later, such as Helm, Flux, Terraform or a shell.

/**
 * How far a text is on its way to a controller, which decides what counts as an expression in it.
 * - `shell`: a shell expands it.
 * - `template`: its place says that it is a template, as a `templates` directory does.
 * - `source`: nothing but its content tells.
 * - `rendered`: Helm has printed it, or it is encoded. Only Argo CD's Vault plugin comes after that.
 * - `final`: a controller reads it as it is.
 */
export type Stage = "shell" | "template" | "source" | "rendered" | "final";

const VAULT_PLUGIN = [/<path:[^<>\n]*>/]; // <path:secret/data/cloud#password>

/** What no password looks like by chance. */
const EVIDENT = [
  ...VAULT_PLUGIN,
  /\{\{(?:[^{}]|\{[^{}]*\})+\}\}/, // {{ .password }}
  /\{%[-+]?\s[^%]*%\}/, // {% if region %}
  /<%[-=]?\s[^%]*%>/, // <%= region %>
  /\$\{\s*[A-Za-z_](?:[^{}\n]|\{[^{}\n]*\})*\}/, // ${REGION:=north}
  /%\{~?\s*(?:if|else|endif|for|endfor)\b[^{}]*\}/, // %{ if region != "" }
  /\(@[-=]?\s[^@]*@\)/, // ytt: (@= data.values.region @)
  /\$(?<=[=:][ \t]?["']?\$)(?:[A-Z]+(?:_[A-Z\d]+)+|\([A-Z_]+\))(?=["']?,?[ \t]*$)/, // as a whole value: $OS_REGION, $(REGION)
];

const POSSIBLE = [
  ...EVIDENT,
  /\{%[^%]*%\}|<%[^%]*%>|[$%]\{[^{}]*\}/,
  /\$\((?:[^()]|\([^()]*\))*\)/, // $(cat password)
  /\$[A-Z_][A-Z\d_]+/, // $REGION
];

const IN_SHELL = [
  /\\[$`\\]|\\\r?\n.*/, // an escape, or a line that goes on
  /\$(?:\w+|[@*#?$!-])/, // $region
  /`[^`]*`/, // `cat password`
  ...POSSIBLE,
];

const EXPRESSIONS = {
  shell: IN_SHELL,
  template: POSSIBLE,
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

export const hasExpression = (text: string, stage: Stage) => text.search(getPattern(stage)) >= 0;

/** Whether an expression starts a line, and so may add or remove whole settings. */
export function hasLineExpression(text: string, stage: Stage): boolean {
  return (
    text.split("\n").some((line) => line.trimStart().search(getPattern(stage)) === 0) ||
    hasCondition(text, stage)
  );
}

// {{ if .on }}, {%- for a in b %}, %{ endif }
const CONDITION = /^(?:\{\{|\{%|%\{)[-+~]?\s*(?:if|range|with|for)\b/;

/** Whether a condition or a loop opens in the middle of a line, and goes on past its end. */
function hasCondition(text: string, stage: Stage): boolean {
  return text.split("\n").some((line) => {
    const expressions = line.match(getPattern(stage)) ?? [];
    return (
      expressions.some((each) => CONDITION.test(each)) &&
      !expressions.some((each) => /\bend/.test(each))
    );
  });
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
