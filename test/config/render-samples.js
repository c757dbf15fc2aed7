import { formatDiagnostics, validateConfig } from "../../src/config/index.js";

/** The report on each sample that has one, under the sample's title, for a snapshot. */
export function renderSamples(samples) {
  return samples
    .map(({ title, text, options }) => [title, validateConfig(text, options), text])
    .filter(([, diagnostics]) => diagnostics.length > 0)
    .map(([title, diagnostics, text]) => `=== ${title}\n${formatDiagnostics(diagnostics, text)}\n`)
    .join("\n");
}
