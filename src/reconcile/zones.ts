import { type Diagnostic, type Result, makeResult } from "../shared/result.js";

/**
 * Whether volumes can follow Pods from zone to zone.
 *
 * @group Storage
 */
export interface ZoneComparison {
  /** Every compute zone has a volume zone of exactly its name, so CSI topology can be on. */
  readonly topology: boolean;
  /** The compute zones that have none, each once. */
  readonly missing: string[];
}

/**
 * Compares the available zones of Nova and Cinder. Extra volume zones are fine. An empty list is
 * an error and not "topology off", since every working cloud has a zone.
 *
 * @group Storage
 * @example
 * ```ts
 * import { compareZones } from "cloud-provider-core/reconcile";
 *
 * const zones = compareZones(["az1", "az2"], ["az1", "nova"]);
 * if (zones.ok) console.log(zones.value);
 * ```
 * ```text
 * { topology: false, missing: [ 'az2' ] }
 * ```
 */
export function compareZones(
  compute: readonly string[],
  volume: readonly string[],
): Result<ZoneComparison> {
  const volumeZones = new Set(volume);
  const missing = [...new Set(compute)].filter((zone) => !volumeZones.has(zone));
  const diagnostics = [...requireZones("compute", compute), ...requireZones("volume", volume)];
  return makeResult({ topology: missing.length === 0, missing }, diagnostics);
}

function requireZones(service: "compute" | "volume", zones: readonly string[]): Diagnostic[] {
  if (zones.length > 0) return [];
  return [
    {
      code: `no-${service}-zones`,
      severity: "error",
      message: `The ${service} service lists no available zone.`,
      hint: "Check that the service is up, and keep the present topology setting until it is.",
    },
  ];
}
