/** Overrides that pass at start-up, and are then never used or lead to the wrong endpoint. */
import { isAtLeast } from "../../../shared/releases.js";
import { listChoices } from "../../../shared/text/words.js";
import type { SectionView } from "../../engine/model.js";
import { httpUrl, respell, rule, valueRule } from "../../engine/rules/index.js";
import { parseHttpUrl } from "../../engine/url.js";
import { getRegion } from "./global.js";
import { GLOBAL, NEWER_SERVICES, OLDER_SERVICES } from "./keys.js";
import { checkRegion } from "./regions.js";

/** Before these releases, services went by the names in their endpoints, such as `ec2`. */
const FIRST_WITH_NEWER_NAMES = ["1.29.9", "1.30.10", "1.31.9", "1.32.4", "1.33.1"];

const listServices = ({ model }: SectionView) =>
  isAtLeast(model.options.version, FIRST_WITH_NEWER_NAMES) ? NEWER_SERVICES : OLDER_SERVICES;

/** What a service is called in the host names of AWS's own endpoints, by any name that people give it. */
function toHostLabel(service: string): string {
  return /^(?:elastic ?load|elb|nlb)/i.test(service)
    ? "elasticloadbalancing"
    : service.toLowerCase();
}

/** Go trims these two. */
const getService = (view: SectionView) => view.text("Service").trim();
const getOwnRegion = (view: SectionView) => view.text("Region").trim();
const getControllerRegion = ({ model }: SectionView) => getRegion(model.getView(GLOBAL));

/** The override of the metadata service applies in every region. */
const isRegional = (view: SectionView) =>
  getOwnRegion(view) !== "" && getService(view) !== "ec2imds";
const isForOtherRegion = (view: SectionView) =>
  isRegional(view) && !["", getOwnRegion(view)].includes(getControllerRegion(view));

/** Whether no request goes to the override. The controller makes a client for KMS, and never calls it. */
export function isOverrideUnused(view: SectionView): boolean {
  const service = getService(view);
  return (
    !listServices(view).includes(service) ||
    toHostLabel(service) === "kms" ||
    isForOtherRegion(view)
  );
}

/** The services that could be mixed up. Any other name there, such as `elb` or `execute-api`, may be the user's own proxy. */
const SERVICE_LABEL = /(ec2|elasticloadbalancing|autoscaling|kms|sts|s3|ecr|eks)(?:-fips)?/.source;
const REGION_LABEL = /([a-z]+(?:-[a-z]+){1,2}-\d+)/.source;
const DOMAIN = /(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws)/.source;
/** `ec2-fips.us-east-1.amazonaws.com`, `vpce-1a.kms.eu-west-1.vpce.amazonaws.com`: a service, then a region. */
const OWN_ENDPOINT = new RegExp(`(?:^|\\.)${SERVICE_LABEL}\\.${REGION_LABEL}\\.${DOMAIN}$`);

export const OVERRIDE_RULES = [
  httpUrl("URL", { consequence: "No request reaches the service." }),
  valueRule({
    name: "signing-method-unused",
    keys: "SigningMethod",
    code: "ineffective-setting",
    explanation: "SigningMethod is read, and never used.",
    hint: "Remove it.",
    check: () => ({ isDead: true }),
  }),
  // Never repaired: the right name sends every request to an endpoint that has had none so far.
  rule({
    name: "service-name",
    at: "Service",
    code: "invalid-choice",
    explanation: "Service is not a name that this release matches, so the public endpoint is used.",
    check(view) {
      const [service, services] = [getService(view), listServices(view)];
      if (service === "" || services.includes(service)) return undefined;
      const alike = services.filter((each) => toHostLabel(each) === toHostLabel(service));
      const meant = respell(service, services) ?? listChoices(alike.length > 0 ? alike : services);
      return { hint: `Write ${meant}: the spelling and the case must be exact.` };
    },
  }),
  rule({
    name: "override-for-other-region",
    at: "Region",
    code: "ineffective-setting",
    explanation: "The override is for another region than the controller's, so it is never used.",
    hint: "Give it the region of [Global], or remove it.",
    when: isForOtherRegion,
  }),
  rule({
    name: "override-region-form",
    at: "Region",
    code: "invalid-region",
    explanation: "Region is a zone or has capitals, so the override is never used.",
    hint: "Write a region's code, such as eu-west-1.",
    when: (view) =>
      isRegional(view) &&
      getControllerRegion(view) === "" &&
      checkRegion(getOwnRegion(view), "", "")?.replacement !== undefined,
  }),
  rule({
    name: "signed-for-other-region",
    at: "SigningRegion",
    code: "conflicting-settings",
    explanation:
      "SigningRegion differs from Region, and AWS refuses a request that is signed for another region.",
    hint: "Give both the same value, unless the endpoint wants otherwise.",
    when: (view) =>
      isRegional(view) &&
      !isForOtherRegion(view) &&
      !["", getOwnRegion(view)].includes(view.text("SigningRegion").trim()),
  }),
  rule({
    name: "wrong-endpoint",
    at: "URL",
    code: "conflicting-settings",
    severity: "error",
    explanation:
      "URL is AWS's endpoint for another service or region, so requests are refused or nothing is found.",
    when: (view) => isRegional(view) && listServices(view).includes(getService(view)),
    check(view) {
      const [, service, region] =
        OWN_ENDPOINT.exec(parseHttpUrl(view.text("URL"))?.host ?? "") ?? [];
      if (!service) return undefined;
      const wanted = toHostLabel(getService(view));
      const hint = `Write the endpoint of ${wanted} in the override's region.`;
      if (service !== wanted)
        return {
          message: "URL is the endpoint of another service, which refuses every request.",
          hint,
        };
      const effect =
        service === "ec2"
          ? "live machines look absent and their Nodes are deleted"
          : "nothing is found";
      return region === getOwnRegion(view)
        ? undefined
        : {
            message: `URL is an endpoint of another region. Requests are refused, or ${effect}.`,
            hint,
          };
    },
  }),
  rule({
    name: "endpoint-without-tls",
    at: "URL",
    code: "risky-setting",
    explanation:
      "URL is one of AWS's endpoints without TLS, so requests are refused or can be read.",
    hint: "Write https://.",
    when: (view) =>
      /^http:/i.test(view.text("URL")) &&
      OWN_ENDPOINT.test(parseHttpUrl(view.text("URL"))?.host ?? ""),
  }),
];
