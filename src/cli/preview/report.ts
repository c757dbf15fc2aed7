/** The preview in words: a summary of all Nodes, or one Node in full. */
import { type Diagnostic, hasError, escapeControls, quoteText } from "../../shared/result.js";
import { type ReportStyle, formatTable } from "../output.js";
import { type Action, ACTIONS, type Forecast, spellAddresses } from "../../preview/index.js";

/** Of the Nodes to which nothing happens, only this many are named. */
const MAX_QUIET_NAMES = 50;
const INDENT = " ".repeat("warning  ".length);
// The space in "10.0.0.5. To:"
const BETWEEN_SENTENCES = /(?<=\.) /;
const CANNOT_TELL = "cannot tell";
const NOTHING = "do nothing";

export const PREVIEW_STYLE: ReportStyle = {
  tones: { bad: /^error\b/, doubtful: /^warning\b/, good: /^ok\b/, faint: /(?<=^ +)hint:/ },
};

/** The labels of the summary's blocks, in the order that they are printed. */
const LABELS = ["error", "warning", "change", "ok"] as const;

function labelForecast({ diagnostics, actions = [] }: Forecast): (typeof LABELS)[number] {
  if (hasError(diagnostics)) return "error";
  if (diagnostics.length > 0) return "warning";
  return actions.length > 0 ? "change" : "ok";
}

function listDeeds({ actions }: Forecast): string[] {
  if (!actions) return [CANNOT_TELL];
  return actions.length > 0 ? actions.map((action) => ACTIONS[action]) : [NOTHING];
}

/** Words a block's diagnostics, one sentence a line. A hint that an earlier block gave is not repeated. */
function createDetailWriter() {
  const given = new Set<string | undefined>([undefined]);
  return (diagnostics: readonly Diagnostic[]): string[] =>
    diagnostics.flatMap(({ message, hint }) => {
      const lines = message.split(BETWEEN_SENTENCES);
      if (!given.has(hint)) lines.push(`hint: ${hint}`);
      given.add(hint);
      return lines;
    });
}

/** A Node's name or a server's address may hold anything, a line break too. */
function formatBlock(label: string, lines: readonly string[]): string {
  return label.padEnd(INDENT.length) + lines.map(escapeControls).join(`\n${INDENT}`);
}

function formatDiagnosticBlocks(diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.map((each) => formatBlock(each.severity, createDetailWriter()([each])));
}

function rankUrgency(forecast: Forecast): number {
  const order = Object.keys(ACTIONS) as Action[];
  const [action] = forecast.actions ?? [];
  const place = action ? order.indexOf(action) : order.length;
  return LABELS.indexOf(labelForecast(forecast)) * (order.length + 1) + place;
}

/** Nodes of which the same would be said, the most urgent first. */
function groupForecasts(forecasts: readonly Forecast[]): { sample: Forecast; names: string[] }[] {
  const groups = new Map<string, { sample: Forecast; names: string[] }>();
  for (const forecast of forecasts) {
    const key = JSON.stringify([forecast.actions, forecast.diagnostics]);
    const group = groups.get(key) ?? { sample: forecast, names: [] };
    group.names.push(forecast.name);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => rankUrgency(a.sample) - rankUrgency(b.sample));
}

function listNames(names: readonly string[], label: string): string {
  if (label !== "ok" || names.length <= MAX_QUIET_NAMES) return names.join(", ");
  return `${names.slice(0, MAX_QUIET_NAMES).join(", ")} and ${names.length - MAX_QUIET_NAMES} more`;
}

function countDeeds(forecasts: readonly Forecast[]): string {
  const deeds = forecasts.flatMap(listDeeds);
  const rows = [...Object.values(ACTIONS), NOTHING, CANNOT_TELL]
    .map((deed) => ({ deed, count: deeds.filter((each) => each === deed).length }))
    .filter(({ count }) => count > 0)
    .map(({ deed, count }) => `${String(count).padStart(INDENT.length - 2)}  ${deed}`);
  const failing = forecasts.filter(({ diagnostics }) => hasError(diagnostics)).length;
  const nodes = forecasts.length === 1 ? "1 Node" : `${forecasts.length} Nodes`;
  return [`${nodes}, ${failing || "none"} with errors. What Go would do:`, ...rows].join("\n");
}

/** Problems first, then the other Nodes, then a count. */
export function formatSummary(
  forecasts: readonly Forecast[],
  diagnostics: readonly Diagnostic[],
): string {
  const writeDetails = createDetailWriter();
  // If the controller cannot start, each Node would only repeat that.
  const groups = hasError(diagnostics) ? [] : groupForecasts(forecasts);
  const blocks = groups.map(({ sample, names }) => {
    const label = labelForecast(sample);
    const heading = `${listNames(names, label)}: ${listDeeds(sample).join(", and ")}`;
    return formatBlock(label, [heading, ...writeDetails(sample.diagnostics)]);
  });
  return [...formatDiagnosticBlocks(diagnostics), ...blocks, countDeeds(forecasts)].join("\n\n");
}

function formatFacts(forecast: Forecast): string {
  const { name, node, server, state, addresses } = forecast;
  const condition = [
    node.ready ? "Ready" : "not Ready",
    node.initialized ? "initialised" : "uninitialised",
  ];
  return formatTable([
    ["Node", `${name} (${condition.join(", ")})`],
    ["Provider ID", node.providerId || "none, so Go looks for a server of the Node's name"],
    ["Server", server ? `${server.id} (${quoteText(server.name)}, ${server.status})` : state],
    ["Has now", spellAddresses(node.addresses)],
    ["Go finds", spellAddresses(addresses)],
    ["Go would", listDeeds(forecast).join(", and ")],
  ]);
}

function formatDecisions({ decisions = [], order = "" }: Forecast): string[] {
  if (decisions.length === 0) return [];
  const rows = decisions.map(({ address, types, reason }) => [
    address,
    types.join(", ") || "left out",
    reason,
  ]);
  return [`${formatTable([["ADDRESS", "TYPE", "WHY"], ...rows])}\n${order}`];
}

/** All that is known of each Node: its server, the fate of every address, and its problems. */
export function formatExplanation(
  forecasts: readonly Forecast[],
  diagnostics: readonly Diagnostic[],
): string {
  const parts = forecasts.flatMap((forecast) => [
    formatFacts(forecast),
    ...formatDecisions(forecast),
    ...formatDiagnosticBlocks(hasError(diagnostics) ? [] : forecast.diagnostics),
  ]);
  return [...parts, ...formatDiagnosticBlocks(diagnostics)].join("\n\n");
}
