/** What AWS's controller checks, and makes of its file, at start-up. */
import { makeResult, type Result } from "../../../shared/result.js";
import { listChoices } from "../../../shared/text/words.js";
import { dropZeros } from "../../engine/read.js";
import { atStartUp, isGoRegExp } from "../../engine/rules/index.js";
import { joinPath, formatSectionPath, type Values } from "../../engine/table.js";
import { toText, trimSpace } from "../../engine/value-types.js";
import { GLOBAL, SERVICE_OVERRIDE } from "./keys.js";
import { extractRegion } from "./regions.js";
import type { AwsConfig } from "./types.js";

const REQUIRED_IN_OVERRIDE = SERVICE_OVERRIDE.keys.filter(({ field }) =>
  ["service", "region", "url", "signingRegion"].includes(field),
);

const listOverrides = (values: Values) =>
  Object.entries((values.serviceOverrides ?? {}) as Record<string, Values>);
const trimText = (value: unknown) => trimSpace(toText(value));

export const START_UP = atStartUp(
  (values) => values,
  [
    {
      name: "override-incomplete",
      code: "missing-key",
      explanation: "An override lacks a key that it needs, so the controller does not start.",
      hint: "Give each override its Service, Region, URL and SigningRegion.",
      *check(values) {
        for (const [name, override] of listOverrides(values)) {
          const missing = REQUIRED_IN_OVERRIDE.filter(
            ({ field }) => trimText(override[field]) === "",
          ).map((key) => key.name);
          const causes = missing.map((each) =>
            joinPath(formatSectionPath("", SERVICE_OVERRIDE, name), each),
          );
          if (causes[0])
            yield {
              message: `[ServiceOverride] has no ${listChoices(missing)}, so the controller does not start.`,
              path: causes[0],
              causes,
            };
        }
      },
    },
    {
      name: "override-repeated",
      code: "conflicting-settings",
      explanation:
        "Two overrides have the same Service and Region, so the controller does not start.",
      hint: "Keep one of the two.",
      *check(values) {
        const seen = new Set<string>();
        for (const [name, { service, region }] of listOverrides(values)) {
          const target = [service, region].map(trimText);
          if (!target.includes("") && seen.has(target.join("_")))
            yield { path: formatSectionPath("", SERVICE_OVERRIDE, name) };
          seen.add(target.join("_"));
        }
      },
    },
    {
      name: "zone-without-region",
      code: "invalid-zone",
      explanation: "No region can be taken from Zone, so the controller does not start.",
      hint: "Write a zone's name, such as eu-west-1a, and not its ID, such as euw1-az2. Or set Region alone.",
      path: "Global.Zone",
      when: ({ zone }) => toText(zone) !== "" && extractRegion(toText(zone)) === undefined,
    },
    {
      name: "topology-pattern-syntax",
      code: "invalid-pattern",
      explanation:
        "SupportedTopologyInstanceTypePattern is not a regular expression in Go, so the controller crashes.",
      hint: "Close every bracket. Go has no look-ahead and no back-references.",
      path: "Global.SupportedTopologyInstanceTypePattern",
      when: (values) => !isGoRegExp(toText(values.supportedTopologyInstanceTypePattern)),
    },
    {
      name: "cluster-tag-and-id-differ",
      code: "conflicting-settings",
      explanation:
        "KubernetesClusterTag and KubernetesClusterID differ, so the controller does not start.",
      hint: "Remove KubernetesClusterTag, or give both the same value, in the same case.",
      path: "Global.KubernetesClusterID",
      causes: ["Global.KubernetesClusterTag"],
      when: ({ kubernetesClusterTag: tag, kubernetesClusterId: id }) =>
        Boolean(tag && id) && tag !== id,
    },
  ],
);

export function finish(values: Values): Result<AwsConfig> {
  const overrides = listOverrides(values).map(([name, override]): [string, Values] => {
    const [service, region] = [trimText(override.service), trimText(override.region)];
    return [name, dropZeros(SERVICE_OVERRIDE, { ...override, service, region })];
  });
  const serviceOverrides = overrides.length > 0 ? Object.fromEntries(overrides) : undefined;
  // The table is checked against the config's type, and the default fills the one field that must be there.
  return makeResult(dropZeros(GLOBAL, { ...values, serviceOverrides }) as unknown as AwsConfig);
}
