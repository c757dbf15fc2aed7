// Reads an openrc: a shell script that sets OS_AUTH_URL and its like. No message quotes the script,
// since any part of it may be a password.
import type { Diagnostic } from "../../shared/result.js";
import { CommandError, EXIT } from "../command.js";
import type { SourceValue, Source } from "../convert/source.js";
import { readScript, type Script } from "./script.js";
import type { Doubt } from "./words.js";

const RUN_IT_YOURSELF =
  "Or, if you trust the file, source it and run: export -p | cloud-provider-core convert -";
const WRITE_IT = `Write the value itself there, in single quotes. ${RUN_IT_YOURSELF}`;

const DOUBTS: Readonly<Record<Doubt, readonly [why: string, hint: string]>> = {
  prompt: ["is asked for when the file is run, and is not in it", WRITE_IT],
  command: ["is the output of a command, and convert runs none", WRITE_IT],
  expansion: ["holds a $ that only a shell can work out", WRITE_IT],
  "outside-variable": ["uses a variable (after a $, or ~) that the file does not set", WRITE_IT],
  condition: ["is set in a condition, a loop or a function", `Set it outside. ${RUN_IT_YOURSELF}`],
  unquoted: [
    "has a space or one of ; & | < > ( ) outside quotes, where a shell cuts it short",
    "Put the whole value in single quotes.",
  ],
  "several-lines": ["runs over several lines", "Close its quote, on the same line."],
  "curly-quotes": ["is in curly quotes, which a shell keeps", "Type straight quotes."],
  "no-assignment": [
    "is not set in a way that sh or bash reads",
    "Write export NAME='value', with plain spaces, and none around the =.",
  ],
};

// The lines around text that was copied from a page: "```bash"
const CODE_FENCE = /^```\w*$/gm;

/** The parser takes minutes over many thousands of `$(` inside one another. */
const MAX_BRACKETS = 1000;

// `kind: Secret` or `"kind": "ConfigMap"`
const MANIFEST = /\bkind"?: *"?(?:Secret|ConfigMap)\b/;

function refuseUnlessOpenrc({ variables, brokenLine }: Script, text: string, file: string): void {
  const names = [...variables.keys()].filter((name) => name.startsWith("OS_"));
  if (names.length === 0 && MANIFEST.test(text)) {
    const cure = String.raw`kubectl get secret NAME -o jsonpath='{.data.clouds\.yaml}' | base64 -d | cloud-provider-core convert -`;
    throw new CommandError(
      `${file} is a Kubernetes manifest: pass the file inside it, as in ${cure}`,
      EXIT.problems,
    );
  }
  if (names.length > 0 && brokenLine !== undefined) {
    const why = `a quote, bracket or block is not closed, on line ${brokenLine} or before it, or something there needs quotes`;
    throw new CommandError(`${file} cannot be read as an openrc: ${why}`, EXIT.problems);
  }
  if (names.length === 0) {
    const why = "it sets no OS_ variable, and has no clouds: at the top";
    throw new CommandError(`${file} is neither an openrc nor a clouds.yaml: ${why}`, EXIT.problems);
  }
  if (names.includes("OS_CLOUD") && !names.includes("OS_AUTH_URL")) {
    const cure = "convert that file, and give the name in OS_CLOUD as --cloud";
    throw new CommandError(`${file} only names a cloud of a clouds.yaml: ${cure}`, EXIT.problems);
  }
}

export function readOpenrc(text: string, source: string): Source {
  if (text.split("(").length - 1 > MAX_BRACKETS) {
    throw new CommandError(
      `${source} is no openrc: it has more than ${MAX_BRACKETS} opening brackets`,
      EXIT.problems,
    );
  }
  const script = readScript(
    text
      .replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n")
      .replace(CODE_FENCE, ""),
  );
  refuseUnlessOpenrc(script, text, source);

  const setting = (settingName: string): SourceValue => {
    const name = `OS_${settingName.toUpperCase()}`;
    const variable = script.variables.get(name);
    if (!variable?.doubt) return variable?.text ?? "";
    const [why, hint] = DOUBTS[variable.doubt];
    const message = `${name} ${why}.`;
    return {
      code: "value-needs-shell",
      severity: "error",
      message,
      hint,
      source,
      line: variable.line,
    };
  };
  const diagnostics = script.unfollowed.slice(0, 1).map((line): Diagnostic => ({
    code: "file-not-followed",
    severity: "warning",
    message: "This line reads another file or runs a command, which may set more variables.",
    hint: `Copy those settings into this file. ${RUN_IT_YOURSELF}`,
    source,
    line,
  }));
  return { setting, diagnostics };
}
