import { formatDiagnostics, validateConfig } from "../../../src/config/index.js";

/** What a person reads about each input, which is a text or a text with its options. */
export function renderAll(provider, inputs) {
  const parts = inputs.map((input) => {
    const [text, options] = [input].flat();
    const diagnostics = validateConfig(text, { provider, ...options });
    const lastLine = text.trimEnd().split("\n").at(-1);
    return `=== ${lastLine}\n${formatDiagnostics(diagnostics, text) || "nothing"}\n`;
  });
  return parts.join("\n");
}
