// Why a YAML text is refused, in our own words: those of the `yaml` package quote the source.
import type { Edit } from "../text/edits.js";

/** Thrown while reading, and turned into a diagnostic by whoever asked for the reading. */
export class YamlRefusal extends Error {
  constructor(
    readonly code: "yaml-syntax" | "yaml-too-large",
    message: string,
    readonly hint: string,
    readonly offset?: number,
    /** The edits that fix the fault, if it can be meant in only one way. */
    readonly repair: readonly Edit[] = [],
  ) {
    super(message);
  }

  /** The same refusal, for a text that starts at `base` in its file. */
  moveBy(base: number): YamlRefusal {
    if (base === 0) return this;
    return new YamlRefusal(this.code, this.message, this.hint, base + (this.offset ?? 0));
  }
}

export function refuseSize(what: string): YamlRefusal {
  const hint = "Leave out what is not a setting of this config, or use fewer settings.";
  return new YamlRefusal("yaml-too-large", `The YAML has ${what}.`, hint);
}

export function refuseSyntax(
  reason: string,
  hint: string,
  offset: number,
  repair?: readonly Edit[],
): YamlRefusal {
  return new YamlRefusal("yaml-syntax", `This is not valid YAML: ${reason}.`, hint, offset, repair);
}

export const QUOTE_IT = "If a value holds punctuation, put it in single quotes.";
