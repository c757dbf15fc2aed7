/** Values that a template, or the person who copied an example, was supposed to replace. */
import type { ValueProblem } from "../finding.js";
import type { Key } from "../table.js";

interface PlaceholderKind {
  readonly what: string;
  readonly hint: string;
  readonly patterns: readonly RegExp[];
  /** Nobody chooses such a password or name, so as a credential it is an error. */
  readonly isNeverMeant?: boolean;
}

const MISSING_VALUE = "what a template prints for a missing value";
const SET_VARIABLE = "Set the template's variable, or remove the line.";

const KINDS: readonly PlaceholderKind[] = [
  {
    what: "a shell or environment variable that was never expanded",
    hint: "Nothing in the file is expanded: run envsubst first, or write the real value.",
    patterns: [
      /\$\{\w[^${}]*\}/, // ${NAME}
      /^\$\([^()]+\)$/, // $(command)
      /(?:^|\/)\$[A-Z][A-Z_]{2,}(?:$|[:/])/, // https://$HOST:5000
      /^\$[a-z]+_[a-z_]+$/, // $my_name
      /^%[A-Z_]{3,}%$/, // %NAME%
    ],
  },
  {
    what: "a template expression that was never rendered",
    hint: "Render the template with that variable set, or write the real value.",
    patterns: [
      /\{\{[^{}]+\}\}/, // {{ name }}
      /\{%[^%]+%\}/, // {% if name %}
      /<%[^%]+%>/, // <%= name %>
      /^\(\([\w.-]+\)\)$/, // ((name))
      /^\{[a-z_.]+\}$/, // {name}
      /^%(?:\(\w+\))?[sv]$/, // %(name)s
    ],
  },
  {
    what: MISSING_VALUE,
    hint: SET_VARIABLE,
    isNeverMeant: true,
    patterns: [
      /<no value>|<nil>/, // Go's templates
      /%![a-z]\(/, // %!s(MISSING)
      /^\[object Object\]$/,
      /^__omit_place_holder__/, // Ansible's omit
    ],
  },
  { what: MISSING_VALUE, hint: SET_VARIABLE, patterns: [/^(?:None|null|nil|undefined)$/] },
  {
    what: "an encrypted value or a reference to a secret store",
    hint: "Decrypt or resolve it before the file goes into the Secret.",
    patterns: [
      /^ENC\[/, // ENC[AES256_GCM,data:…]
      /^(?:\$ANSIBLE_VAULT|!vault |vault:)/, // vault:secret/data/cloud
      /^(?:ref\+\w+|op):\/\//, // ref+vault://path
    ],
  },
  {
    what: "a placeholder",
    hint: "Write the real value, or remove the line.",
    patterns: [
      /(?:^|\/\/)<(?!https?:)[a-z][\w ./:'-]*>/i, // https://<your host>
      /^(?:__[A-Z_]+__|@[A-Z_]{3,}@)$/i, // __NAME__
      /^(?:xxx[x-]*|\*{3,}|\.{3,}|0{8}[0-]{24,})$/i, // xxxx-xxxx, ****, a UUID of zeros
      /^(?:change|replace|fix|fill)[-_ ]?(?:me|it|this|in)\b/i, // changeme
      /^(?:your|insert|replace)[-_ ]/i, // your-name-here
      /^(?:todo|tbd|placeholder|\[?redacted\]?)$/i,
    ],
  },
];

export function findPlaceholder(text: string, key: Key): ValueProblem | undefined {
  if (key.keywords?.includes(text)) return undefined;
  const kind = KINDS.find(({ patterns }) => patterns.some((pattern) => pattern.test(text)));
  if (!kind) return undefined;
  const isVital = [key.type.isSecret, key.decidesLogin, key.mustMatchCloud].includes(true);
  const isError = isVital && kind.isNeverMeant === true;
  return {
    code: "placeholder",
    message: `${key.name} holds ${kind.what}.`,
    hint: kind.hint,
    isError,
  };
}
