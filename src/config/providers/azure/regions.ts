/** Whether the file names a cloud that the controller knows, and a region of that cloud. */
import { isAtLeast } from "../../../shared/releases.js";
import { findClosestName } from "../../../shared/suggest.js";
import type { SectionView } from "../../engine/model.js";
import { httpUrl, isSet, needs, oneOf, rule, valueRule } from "../../engine/rules/index.js";
import { CLOUDS } from "./keys.js";
import { hasText } from "./modes.js";

/** Only for did-you-mean: a name that is near none of these passes, as Azure keeps adding regions. */
const REGIONS = [
  ...["eastus", "eastus2", "westus", "westus2", "westus3", "centralus", "northcentralus"],
  ...["southcentralus", "westcentralus", "canadacentral", "canadaeast", "mexicocentral"],
  ...["brazilsouth", "brazilsoutheast", "chilecentral", "northeurope", "westeurope", "uksouth"],
  ...["ukwest", "francecentral", "francesouth", "germanywestcentral", "germanynorth", "italynorth"],
  ...["norwayeast", "norwaywest", "polandcentral", "spaincentral", "swedencentral", "swedensouth"],
  ...["switzerlandnorth", "switzerlandwest", "austriaeast", "eastasia", "southeastasia"],
  ...["japaneast", "japanwest", "koreacentral", "koreasouth", "centralindia", "southindia"],
  ...["westindia", "australiaeast", "australiasoutheast", "australiacentral", "uaenorth"],
  ...["uaecentral", "qatarcentral", "israelcentral", "southafricanorth", "southafricawest"],
  ...["chinaeast", "chinanorth", "usgovvirginia", "usgovarizona", "usgovtexas", "usdodeast"],
];

const dropNumber = (name: string) => name.replace(/\d{1,2}$/, "");

/** The region whose two halves `name` has the other way round: `europewest`, `useast`. */
function findTurnedRound(name: string): string | undefined {
  return REGIONS.find(
    (region) => region.length === name.length && (region + region).includes(name),
  );
}

const squeeze = (location: string) => location.toLowerCase().replaceAll(" ", "");

type Cloud = keyof typeof CLOUDS;

function findNamedCloud(view: SectionView): Cloud | undefined {
  const wanted = view.text("cloud").trim().toLowerCase() || "azurecloud";
  return (Object.keys(CLOUDS) as Cloud[]).find((cloud) =>
    CLOUDS[cloud].some((name) => name.toLowerCase() === wanted),
  );
}

function findCloudOfLocation(view: SectionView): Cloud | undefined {
  const name = squeeze(view.text("location"));
  if (name.startsWith("china")) return "china";
  if (/^us(?:gov|dod)/.test(name)) return "government";
  return REGIONS.includes(name) ? "public" : undefined;
}

/** Azure Stack, and any cloud that is known only by its endpoint, has the regions that its owner names. */
const isPrivateCloud = (view: SectionView) =>
  isSet(view, "resourceManagerEndpoint") || findNamedCloud(view) === "stack";

/** Earlier releases do not start with a cloud that they do not know. */
const FIRST_TO_ASSUME_PUBLIC = "1.32";

const STACK_ONLY = {
  equals: "AzureStackCloud",
  explanation: "{key} is meant for AzureStackCloud only.",
  hint: "Remove it, or set cloud.",
};

export const CLOUD_RULES = [
  httpUrl("resourceManagerEndpoint", { consequence: "The controller does not start." }),
  oneOf("identitySystem", { consequence: "It counts as azure_ad." }),
  valueRule({
    name: "location-is-zone",
    keys: "location",
    code: "invalid-region",
    severity: "error",
    explanation: "location is a zone, but must be a region, so no load balancer can be created.",
    hint: "Leave the zone's number out. The controller finds each machine's zone itself.",
    when: (view) => !isPrivateCloud(view),
    check({ text }) {
      const match = /^(?:([a-z]+\d?)-[1-3]|\d)$/.exec(squeeze(text)); // westeurope-1, or 1
      return match ? { replacement: match[1] } : undefined;
    },
  }),
  valueRule({
    name: "location-case",
    keys: "location",
    code: "invalid-region",
    explanation:
      "location has capitals or spaces, so the region of a volume may not match the Nodes' label.",
    hint: "Write the region's name in lower case and with no spaces, such as westeurope.",
    accepts: ({ text }) => squeeze(text) === text || !/^[a-z\d]+$/.test(squeeze(text)),
    check: ({ text }) => ({ replacement: squeeze(text) }),
  }),
  valueRule({
    name: "location-unknown",
    keys: "location",
    code: "invalid-region",
    explanation: "location is not a region that Azure is known to have.",
    when: (view) => !isPrivateCloud(view),
    check({ text }) {
      const name = squeeze(text);
      if (REGIONS.some((each) => dropNumber(each) === dropNumber(name))) return undefined;
      const meant =
        findClosestName(name, REGIONS) ?? findTurnedRound(dropNumber(name.replace(/[-_]/g, "")));
      // us-east-1 and europe-west4 are regions of other clouds, and no region has punctuation.
      const isError = /^[a-z]+(?:-[a-z]+)+-?\d|[^\w-]/.test(name);
      const hint = meant
        ? `Did you mean ${meant}?`
        : "`az account list-locations --query [].name` lists them.";
      return meant || isError ? { hint, isError } : undefined;
    },
  }),
  rule({
    name: "cloud-unknown",
    at: "cloud",
    code: "invalid-choice",
    severity: "error",
    explanation: "cloud is not a name that the controller knows, so it calls the public cloud.",
    escalates: true,
    when: (view) => !findNamedCloud(view) && !isPrivateCloud(view),
    check(view) {
      const [text, home] = [view.text("cloud"), findCloudOfLocation(view)];
      const names = Object.values(CLOUDS).map(([name]) => name);
      const meant = findClosestName(text, names) ?? (home && CLOUDS[home][0]);
      const hint = meant ? `Did you mean ${meant}?` : `The names are ${names.join(", ")}.`;
      if (!isAtLeast(view.model.options.version, FIRST_TO_ASSUME_PUBLIC)) {
        return {
          hint,
          message: "cloud is not a name that this release knows, so the controller does not start.",
        };
      }
      // No harm is done if the public cloud is the one that was meant.
      return {
        hint,
        isError: (home ?? "public") !== "public" || /gov|china|21v|stack|german/i.test(text),
      };
    },
  }),
  rule({
    name: "stack-needs-endpoint",
    at: "cloud",
    code: "missing-key",
    explanation:
      "cloud is AzureStackCloud, but nothing here says where that is, so the public cloud may be called.",
    hint: "Set resourceManagerEndpoint, unless AZURE_ENVIRONMENT_FILEPATH names a file with the endpoints.",
    when: (view) => findNamedCloud(view) === "stack" && !isSet(view, "resourceManagerEndpoint"),
  }),
  rule({
    name: "location-in-other-cloud",
    code: "conflicting-settings",
    severity: "error",
    explanation: "location is a region of another cloud than the one that the controller calls.",
    escalates: true,
    when: (view) => !isPrivateCloud(view),
    check(view) {
      const [cloud, home] = [findNamedCloud(view), findCloudOfLocation(view)];
      if (!cloud || !home || cloud === home) return undefined;
      // Either may be the wrong one.
      const written = ["cloud", "location"].filter((name) => view.lastSetting(name));
      return written.map((at) => ({
        at,
        hint: `Set cloud to ${CLOUDS[home][0]}, or correct the location.`,
      }));
    },
  }),
  needs("disableAzureStackCloud", "cloud", STACK_ONLY),
  needs("identitySystem", "cloud", {
    ...STACK_ONLY,
    when: (view) => hasText(view, "identitySystem", "adfs"),
  }),
];
