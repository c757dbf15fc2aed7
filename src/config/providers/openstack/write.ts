import { makeResult, type Result } from "../../../shared/result.js";
import { isBlank } from "../../engine/changes.js";
import { isRead } from "../../engine/table.js";
import { isPlainObject } from "../../engine/value-types.js";
import { CLOUD_CONF, LOAD_BALANCER } from "./keys.js";

const dropFiles = (global: unknown) =>
  isPlainObject(global) ? { ...global, cloudsFiles: undefined } : global;

/** Takes out of a parsed config what no key has set. */
export function convertConfig(config: Readonly<Record<string, unknown>>): Result<unknown> {
  const values: Record<string, unknown> = { ...config, global: dropFiles(config.global) };
  if (isPlainObject(config.namedGlobals)) {
    const named = Object.entries(config.namedGlobals);
    values.namedGlobals = Object.fromEntries(named.map(([name, each]) => [name, dropFiles(each)]));
  }
  // Only parsing as Cinder CSI leaves [LoadBalancer] without its defaults. The zeros in the sections
  // that it does not read are no settings, and written down they would turn load balancers off.
  if (isBlank(LOAD_BALANCER, config.loadBalancer)) {
    for (const section of CLOUD_CONF.sections ?? []) {
      const { field } = section;
      if (field && !isRead(section, "", "cinder-csi") && isBlank(section, config[field]))
        values[field] = undefined;
    }
  }
  return makeResult(values);
}
