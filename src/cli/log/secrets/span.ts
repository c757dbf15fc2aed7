export type { Span } from "../../../shared/text/edits.js";

/** What a sticky pattern matches in `text` at exactly `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}
