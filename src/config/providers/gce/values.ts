/** What GCE demands of each key by itself. Its controller checks almost none of this. */
import { isAtLeast } from "../../../shared/releases.js";
import type { SectionView } from "../../engine/model.js";
import { httpUrl, isSet, oneItem, oneOf, respell, valueRule } from "../../engine/rules/index.js";
import { parseHttpUrl } from "../../engine/url.js";

/** The name of a network, a tag or a machine: `demo-net` */
const NAME = /^[a-z](?:[a-z\d-]{0,61}[a-z\d])?$/;
/** `demo-project`, `example.com:demo`, or a project's number */
const PROJECT = /^(?:(?:[a-z\d.-]+:)?[a-z][a-z\d-]{0,28}[a-z\d]|\d+)$/;
/** `europe-west4-a`, `us-central1-ai1a`. The group is the region. */
export const ZONE = /^([a-z]+(?:-[a-z]+){1,3}\d+)-[a-z][a-z\d]*$/;
/** `https://…/projects/host/global/networks/shared`. The group is the project. */
export const NETWORK_URL = /(?:(?:^|\/)projects\/([^/\s]+)\/|^)global\/networks\/[a-z\d-]+$/;
/** `projects/host/regions/europe-west4/subnetworks/nodes`. The groups are the project and the region. */
export const SUBNETWORK_URL =
  /(?:(?:^|\/)projects\/([^/\s]+)\/|^)regions\/([a-z\d-]+)\/subnetworks\/[a-z\d-]+$/;
/** Go adds `projects/` to the endpoint itself. */
const ENDS_IN_PROJECTS = /(?<=\/)projects\/?$/;

const ALL_ABSENT = "so every machine looks absent, and Nodes that are not ready are deleted";
const NAME_FORM = "lower-case letters, digits and dashes, starting with a letter";

const FULL_ENDPOINT =
  "Write the base URL in full, such as https://compute.googleapis.com/compute/v1/.";

/** Earlier releases never put a Node's IPv6 address first. Their own numbers are 29.5.1 and 30.0.1. */
const FIRST_TO_PREFER_IPV6 = "1.29";

export const isMultizone = (view: SectionView) => isSet(view, ["multizone", "regional"]);

const requireProject = (keys: string, effect: string) =>
  valueRule({
    name: `${keys}-form`,
    keys,
    code: "not-an-id",
    severity: "error",
    explanation: `{key} is not the ID of a project, ${effect}.`,
    hint: "Write the ID or the number that `gcloud projects list` shows, not the display name or a path.",
    accepts: [PROJECT],
  });

const requireNetwork = (kind: string, url: RegExp, path: string) =>
  valueRule({
    name: `${kind}-name-form`,
    keys: `${kind}-name`,
    code: "invalid-pattern",
    severity: "error",
    explanation: `{key} is neither the name nor the URL of a ${kind}, so load balancers cannot be made.`,
    hint: `Write its name, in ${NAME_FORM}, or projects/PROJECT/${path}/NAME.`,
    // The controller passes a number on, and the API may take it for the resource's ID.
    accepts: [NAME, /^\d+$/, url],
  });

export const VALUE_RULES = [
  httpUrl("token-url", {
    also: "nil",
    consequence: "No token can be fetched.",
    hint: "Write a full URL, or exactly nil for default credentials, or remove the line to use the metadata service.",
  }),
  requireProject("project-id", ALL_ABSENT),
  requireProject("network-project-id", "so the network is not found"),
  requireNetwork("network", NETWORK_URL, "global/networks"),
  requireNetwork("subnetwork", SUBNETWORK_URL, "regions/REGION/subnetworks"),
  // Go compares it with IPV6 alone, so any other text does what IPV4 and IPV4_IPV6 do.
  oneOf("stack-type", {
    severity: "error",
    consequence: "The cluster is treated as IPv4, and a Node's IPv4 address comes first.",
    // Once it is matched, Nodes change their first address.
    isUnsafe: true,
    onlyWarnsIf: (view) =>
      !respell(view.text("stack-type").replace(/only$/i, ""), ["IPV6"]) ||
      !isAtLeast(view.model.options.version, FIRST_TO_PREFER_IPV6),
  }),
  valueRule({
    name: "secondary-range-deprecated",
    keys: "secondary-range-name",
    code: "deprecated-key",
    explanation: "secondary-range-name is deprecated.",
    hint: "Remove it, unless the controller hands out the Pods' alias IP ranges.",
  }),
  oneItem("node-tags", { consequence: "The load balancers' firewall rules match no machine." }),
  valueRule({
    name: "node-tag-form",
    keys: "node-tags",
    code: "invalid-pattern",
    explanation:
      "node-tags is not like a network tag, so GCE may refuse the load balancers' firewall rules.",
    hint: `Write a tag, not a label: ${NAME_FORM}.`,
    accepts: [NAME],
  }),
  valueRule({
    name: "instance-prefix-form",
    keys: "node-instance-prefix",
    code: "invalid-pattern",
    explanation:
      "node-instance-prefix is not how a machine's name can begin, so it is dropped, and every machine is listed.",
    hint: `Write one prefix, in ${NAME_FORM}.`,
    accepts: [/^[a-z][a-z\d-]*$/],
  }),
  httpUrl("api-endpoint", { consequence: "No request can be sent." }),
  valueRule({
    name: "endpoint-ends-in-projects",
    keys: "api-endpoint",
    code: "invalid-url",
    severity: "error",
    explanation: `api-endpoint ends in /projects/, which the controller adds again. Each request gets a 404, ${ALL_ABSENT}.`,
    hint: FULL_ENDPOINT,
    accepts: ({ text }) => !ENDS_IN_PROJECTS.test(parseHttpUrl(text)?.path ?? ""),
    check({ text }) {
      const replacement = text.replace(ENDS_IN_PROJECTS, "");
      // Without its slash, the last part is dropped from each request.
      const message =
        "api-endpoint ends in /projects. Machines are found, but the URL that is made from a network's name is wrong.";
      return text.endsWith("/") ? { replacement } : { replacement, message, isError: false };
    },
  }),
  valueRule({
    name: "endpoint-path",
    keys: "api-endpoint",
    code: "invalid-url",
    severity: "error",
    explanation: `api-endpoint does not end in /compute/v1/. Google's API then answers 404, ${ALL_ABSENT}.`,
    hint: FULL_ENDPOINT,
    // /compute/v1/, /compute/staging_beta/
    accepts: ({ text }) => /\/compute\/\w+\/?$/.test(parseHttpUrl(text)?.path ?? ""),
    // A proxy may serve the API at any path.
    check: ({ text }) => ({
      isError: /\.googleapis\.com(?::\d+)?$/.test(parseHttpUrl(text)?.host ?? ""),
    }),
  }),
  httpUrl("container-api-endpoint", {
    severity: "warning",
    consequence: "No request can be sent to it.",
  }),
  valueRule({
    name: "endpoint-last-slash",
    keys: ["api-endpoint", "container-api-endpoint"],
    code: "invalid-url",
    severity: "error",
    explanation:
      "{key} does not end in a slash, so its last part is lost from every request, and each gets a 404.",
    hint: "Add the slash.",
    accepts: [/\/$/],
    check: ({ text }) => ({ replacement: `${text}/` }),
  }),
  valueRule({
    name: "local-zone-form",
    keys: "local-zone",
    code: "invalid-zone",
    severity: "error",
    explanation:
      "local-zone is not the name of one zone. The region is taken from it, so machines are not found, and new Nodes may be deleted.",
    hint: "Write one zone, such as europe-west4-a. For several zones, also set multizone = true.",
    accepts: [ZONE],
    check({ text, view }) {
      // projects/demo/zones/europe-west4-a, or the same zone in capitals
      const meant = text.slice(text.lastIndexOf("/") + 1).toLowerCase();
      const replacement = ZONE.test(meant) ? meant : undefined;
      if (isMultizone(view) && ZONE.test(`${text.slice(0, text.lastIndexOf("-"))}-a`)) {
        return {
          replacement,
          message: "local-zone is not the name of one zone. Only the region at its start is used.",
          isError: false,
        };
      }
      const message =
        "local-zone is a region, not a zone. The region is taken from it, so machines are not found, and new Nodes may be deleted.";
      return ZONE.test(`${text}-a`) ? { message } : { replacement };
    },
  }),
  oneItem("alpha-features", { severity: "warning", consequence: "No feature is turned on." }),
  oneOf("alpha-features", { consequence: "It turns nothing on." }),
];
