/** The rules, in the order in which their findings are reported. */
import type { Cloud } from "../providers/cloud.js";
import { DRIVER_RULES } from "./drivers.js";
import { EFFECT_RULES } from "./effects.js";
import { FILE_RULES } from "./files.js";
import { FLAG_RULES } from "./flags.js";
import { GUARD_RULES } from "./guard.js";
import { LAUNCH_RULES } from "./launches.js";
import { LOG_RULES } from "./logs.js";
import { NODE_RULES } from "./nodes.js";
import { PERMISSION_RULES } from "./permissions.js";
import { POD_RANGE_RULES } from "./pod-ranges.js";
import type { ClusterRule, Explained } from "./rule.js";
import { SCHEDULING_RULES } from "./scheduling.js";
import { SERVICE_RULES } from "./services.js";
import { START_UP_RULES } from "./start-up.js";
import { STORAGE_RULES } from "./storage.js";
import { WIRING_RULES } from "./wiring.js";

/**
 * The stages of a diagnosis: the causes that the objects show, those that only logs show, and the
 * effects. A stage is told what the earlier ones found, and says no more of those objects.
 */
export function listStages(clouds: readonly Cloud[]): (readonly ClusterRule<Explained>[])[] {
  const causes = [
    ...SCHEDULING_RULES,
    ...START_UP_RULES,
    ...FLAG_RULES,
    ...LAUNCH_RULES,
    ...WIRING_RULES,
    ...FILE_RULES,
    ...POD_RANGE_RULES,
    ...PERMISSION_RULES,
    ...NODE_RULES,
    ...clouds.flatMap(({ rules }) => rules),
    ...SERVICE_RULES,
    ...STORAGE_RULES,
    ...DRIVER_RULES,
    ...GUARD_RULES,
  ];
  return [causes, ...LOG_RULES.map((rule) => [rule]), EFFECT_RULES];
}
