import { leadsToSameMachine } from "../providerid/compare.js";
import { formatProviderId, parseProviderId } from "../providerid/index.js";

/** Whether a Node's provider ID names the cloud's machine, in any form that the cloud's controller reads. */
export function namesMachine(own: string, fromCloud: string): boolean {
  if (own === fromCloud || leadsToSameMachine(own, fromCloud)) return true;
  const cloud = parseProviderId(fromCloud);
  if (!cloud.ok) return false;
  // A short ID, such as OpenStack's "Region/UUID", parses only once its provider is known.
  const short = parseProviderId(own, { provider: cloud.value.provider });
  if (!short.ok || short.diagnostics.length > 0) return false;
  return leadsToSameMachine(formatProviderId(short.value), fromCloud);
}
