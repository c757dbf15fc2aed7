/** Azure's regions, and the cloud that each is in. */
import { closest } from "../../../shared/suggest.js";
import type { ValueRule } from "../../engine/dialect.js";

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

const withoutNumber = (name: string) => name.replace(/\d{1,2}$/, "");

/** The region whose two halves `name` has the other way round: `europewest`, `useast`. */
function turnedRound(name: string): string | undefined {
  return REGIONS.find(
    (region) => region.length === name.length && (region + region).includes(name),
  );
}

export const location: ValueRule = (text) => {
  const name = text.toLowerCase().replaceAll(" ", "");
  const [, region] = /^([a-z]+\d?)-[1-3]$/.exec(name) ?? []; // westeurope-1
  if (region !== undefined || /^\d$/.test(name)) {
    const message = "location is a zone, but must be a region, so no load balancer can be created.";
    const hint = "Leave the zone's number out. The controller finds each machine's zone itself.";
    return { code: "invalid-region", message, hint, isError: true, replacement: region };
  }
  if (name !== text && /^[a-z\d]+$/.test(name)) {
    return {
      code: "invalid-region",
      message:
        "location has capitals or spaces, so the region of a volume may not match the Nodes' label.",
      hint: "Write the region's name in lower case and with no spaces, such as westeurope.",
      replacement: name,
    };
  }
  const isKnown = REGIONS.some((each) => withoutNumber(each) === withoutNumber(name));
  const letters = withoutNumber(name.replace(/[-_]/g, ""));
  const meant = isKnown ? undefined : (closest(name, REGIONS) ?? turnedRound(letters));
  // us-east-1 and europe-west4 are regions of other clouds, and no region has punctuation.
  const isForeign = /^[a-z]+(?:-[a-z]+)+-?\d|[^\w-]/.test(name);
  if (meant === undefined && !isForeign) return undefined;
  return {
    code: "invalid-region",
    message: "location is not a region that Azure is known to have.",
    hint: meant
      ? `Did you mean ${meant}?`
      : "`az account list-locations --query [].name` lists them.",
    isError: isForeign,
  };
};

/** The names that the controller knows, by the cloud that they stand for. */
export const CLOUDS = {
  public: ["AzurePublicCloud", "AzureCloud"],
  china: ["AzureChinaCloud"],
  government: ["AzureUSGovernmentCloud", "AzureUSGovernment"],
  stack: ["AzureStackCloud"],
} as const;

export type AzureCloud = keyof typeof CLOUDS;

export function cloudCalled(text: string): AzureCloud | undefined {
  const wanted = text.trim().toLowerCase() || "azurecloud";
  const clouds = Object.keys(CLOUDS) as AzureCloud[];
  return clouds.find((cloud) => CLOUDS[cloud].some((name) => name.toLowerCase() === wanted));
}

export function cloudOfRegion(text: string): AzureCloud | undefined {
  const name = text.toLowerCase().replaceAll(" ", "");
  if (name.startsWith("china")) return "china";
  if (/^us(?:gov|dod)/.test(name)) return "government";
  return REGIONS.includes(name) ? "public" : undefined;
}
