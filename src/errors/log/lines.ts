/** Longer than the classifier reads, so that it knows a cut text from a whole one. */
const MAX_LENGTH = 70_000;

/** `text`, or if that is too long its two ends, which hold the context and the cause. */
function shorten(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  return text.slice(0, MAX_LENGTH / 2) + text.slice(-MAX_LENGTH / 2);
}

/** `text` and then `more`. Cutting copies the text, so it waits until there is much to cut. */
export function append(text: string, more: string): string {
  return (text.length > 2 * MAX_LENGTH ? shorten(text) : text) + more;
}

/** Cuts text that arrives in chunks into lines, without their line ends. */
export class LineSplitter {
  #rest = "";

  add(chunk: string): string[] {
    // A log that was copied from a chat or a web page has no-break spaces.
    const text = this.#rest + chunk.replaceAll("\u00a0", " ").replaceAll("\ufeff", "");
    const lines = text.split(/\r\n|\n|\r(?!$)/);
    this.#rest = shorten(lines.pop() ?? "");
    return lines.map(shorten);
  }

  end(): string[] {
    return this.#rest ? [this.#rest.replace(/\r$/, "")] : [];
  }
}
