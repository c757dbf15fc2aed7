// Writes the cloud.conf for a source, and says what it still lacks.
import { formatCloudConf } from "../../config/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { type SourceValues, chooseSettings } from "./settings.js";
import type { Source } from "./source.js";

export interface Conversion {
  /** Holds the secret. It is there even with an error, unless nothing could be written. */
  readonly text?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Values of the right shape for those that are not known, so that each lack is reported once. */
const STAND_INS: Readonly<Record<string, string>> = {
  authUrl: "https://keystone.test/v3",
  osEndpointType: "public",
  caFile: "/ca",
  certFile: "/cert",
  keyFile: "/key",
};
const STAND_IN_ID = "9f3c1b7e5a2d4c68b0e1f4a7c3d59b26";

function chooseStandIn(field: string): string {
  return STAND_INS[field] ?? (field.endsWith("Id") ? STAND_IN_ID : "lake");
}

// "True", "1"
const YES = /^(true|yes|on|1)$/i;

function format(settings: SourceValues, unknownAs: (field: string) => string) {
  const texts = Object.entries(settings).map(([field, value]) => {
    return [field, typeof value === "string" ? value : unknownAs(field)] as const;
  });
  const { tlsInsecure = "", ...global } = Object.fromEntries(texts.filter(([, text]) => text));
  return formatCloudConf({
    global: { ...global, ...(YES.test(tlsInsecure) && { tlsInsecure: true }) },
  });
}

/** The place is dropped, since it is one in a text that the user does not see. */
function dropPlace({ code, severity, message, hint, path }: Diagnostic): Diagnostic {
  return { code, severity, message, ...(hint && { hint }), ...(path && { path }) };
}

export function convert(source: Source): Conversion {
  const { settings, diagnostics: choices } = chooseSettings(source);
  const unknown = Object.values(settings).filter((value) => typeof value !== "string");
  const diagnostics = [...source.diagnostics, ...new Set(unknown), ...choices];

  const written = format(settings, () => "");
  if (!written.ok) return { diagnostics: [...diagnostics, ...written.diagnostics] };
  const found = format(settings, chooseStandIn).diagnostics;

  return { text: written.value, diagnostics: [...diagnostics, ...found.map(dropPlace)] };
}
