/** What AWS's controller checks, and makes of its file, at start-up. */
import { resultOf, type Result } from "../../../shared/result.js";
import type { StartUpError } from "../../engine/dialect.js";
import { withoutZeros } from "../../engine/read.js";
import { isGoRegExp } from "../../engine/rules.js";
import { childPath, sectionPath, type Values } from "../../engine/table.js";
import { textOf, trimSpace } from "../../engine/value-types.js";
import { anyOf } from "../../engine/words.js";
import { GLOBAL, SERVICE_OVERRIDE } from "./keys.js";
import { regionOfZone } from "./regions.js";
import type { AwsConfig } from "./types.js";

const REQUIRED_IN_OVERRIDE = ["service", "region", "url", "signingRegion"];

const overridesOf = (values: Values) =>
  Object.entries((values.serviceOverrides ?? {}) as Record<string, Values>);
const trimmed = (value: unknown) => trimSpace(textOf(value));

function* overrideErrors(values: Values): Generator<StartUpError> {
  const seen = new Set<string>();
  for (const [name, override] of overridesOf(values)) {
    const path = sectionPath("", SERVICE_OVERRIDE, name);
    const missing = SERVICE_OVERRIDE.keys.filter(
      ({ field }) => REQUIRED_IN_OVERRIDE.includes(field) && trimmed(override[field]) === "",
    );
    const paths = missing.map((key) => childPath(path, key.name));
    if (paths[0] !== undefined) {
      yield {
        code: "missing-key",
        message: `[ServiceOverride] has no ${anyOf(missing.map((key) => key.name))}, so the controller does not start.`,
        hint: "Give each override its Service, Region, URL and SigningRegion.",
        path: paths[0],
        causes: paths,
      };
    }
    const target = `${trimmed(override.service)}_${trimmed(override.region)}`;
    if (missing.length === 0 && seen.has(target)) {
      const message =
        "Two overrides have the same Service and Region, so the controller does not start.";
      yield { code: "conflicting-settings", message, hint: "Keep one of the two.", path };
    }
    seen.add(target);
  }
}

export function* startUpErrors(values: Values): Generator<StartUpError> {
  yield* overrideErrors(values);
  const zone = textOf(values.zone);
  if (zone !== "" && regionOfZone(zone) === undefined) {
    yield {
      code: "invalid-zone",
      message: "No region can be taken from Zone, so the controller does not start.",
      hint: "Write a zone's name, such as eu-west-1a, and not its ID, such as euw1-az2. Or set Region alone.",
      path: "Global.Zone",
    };
  }
  if (!isGoRegExp(textOf(values.supportedTopologyInstanceTypePattern))) {
    yield {
      code: "invalid-pattern",
      message:
        "SupportedTopologyInstanceTypePattern is not a regular expression in Go, so the controller crashes.",
      hint: "Close every bracket. Go has no look-ahead and no back-references.",
      path: "Global.SupportedTopologyInstanceTypePattern",
    };
  }
  const [tag, id] = [textOf(values.kubernetesClusterTag), textOf(values.kubernetesClusterId)];
  if (tag !== "" && id !== "" && tag !== id) {
    yield {
      code: "conflicting-settings",
      message:
        "KubernetesClusterTag and KubernetesClusterID differ, so the controller does not start.",
      hint: "Remove KubernetesClusterTag, or give both the same value, in the same case.",
      path: "Global.KubernetesClusterID",
      causes: ["Global.KubernetesClusterTag"],
    };
  }
}

export function finish(values: Values): Result<AwsConfig> {
  const overrides = overridesOf(values).map(([name, override]): [string, Values] => {
    const [service, region] = [trimmed(override.service), trimmed(override.region)];
    return [name, withoutZeros(SERVICE_OVERRIDE, { ...override, service, region })];
  });
  const serviceOverrides = overrides.length > 0 ? Object.fromEntries(overrides) : undefined;
  // The table is checked against the config's type, and the default fills the one field that must be there.
  return resultOf(withoutZeros(GLOBAL, { ...values, serviceOverrides }) as unknown as AwsConfig);
}
