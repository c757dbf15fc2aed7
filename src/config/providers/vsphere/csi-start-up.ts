/** What only the CSI driver refuses at start-up, once it has decoded its file. */
import { isAtLeast, type Since } from "../../../shared/releases.js";
import { listChoices } from "../../../shared/text/words.js";
import type { Options } from "../../engine/options.js";
import { respell, type StartUpRow } from "../../engine/rules/index.js";
import { countBytes } from "../../engine/source.js";
import { formatSectionPath } from "../../engine/table.js";
import { toText, trimSpace } from "../../engine/value-types.js";
import { PERMISSIONS, type CsiTable } from "./csi-keys.js";
import { getSection, listNamed, toStrings } from "./inherit.js";
import {
  findSourcePath,
  formatKeyPath,
  keepOnePerSource,
  spellKey,
  type DecodedFile,
} from "./start-up.js";

const MAX_ID_BYTES = 64;
const MAX_VCENTERS = 5;
const MAX_CATEGORIES = 5;
const LABEL_DOMAINS = [
  "topology.kubernetes.io",
  "failure-domain.beta.kubernetes.io",
  "topology.csi.vmware.com",
];

// svc_k8s@sso.example, or CORP\svc_k8s
const USER_WITH_DOMAIN = /^(?:[\w.-]+@[a-zA-Z\d.-]+|[a-zA-Z\d.-]+\\[\w.-]+)$/;

const STOP = "so the driver does not start";

const isCheckedSince =
  (since: Since) =>
  (_: DecodedFile, { version }: Options) =>
    isAtLeast(version, since);
const listCategories = ({ values }: DecodedFile) =>
  toStrings(getSection(values, "labels").topologyCategories);
const hasCategories = (file: DecodedFile) => listCategories(file).join() !== "";

export function makeCsiStartUpRows(table: CsiTable): StartUpRow<DecodedFile>[] {
  const categoriesPath = formatKeyPath(table.labels, "", "topologyCategories");
  const blameVCenter = ({ vcenters }: DecodedFile, index: number) =>
    vcenters
      .slice(index, index + 1)
      .map(({ name }) => ({ path: formatSectionPath("", table.vcenter, name) }));
  return [
    {
      name: "user-without-domain",
      code: "invalid-user",
      explanation: `user is neither name@domain nor domain\\name, ${STOP}.`,
      hint: 'Write it as name@vsphere.local or "DOMAIN\\\\name", in ASCII letters, digits, dots and dashes.',
      when: isCheckedSince(["2.6.4", "3.1.2"]),
      check: ({ vcenters }) =>
        keepOnePerSource(table, vcenters, "user")
          .filter(
            ({ effective: { user } }) => user !== undefined && !USER_WITH_DOMAIN.test(toText(user)),
          )
          .map((each) => ({ path: findSourcePath(table, each, "user") })),
    },
    {
      name: "too-many-vcenters",
      code: "out-of-range",
      explanation: `There are more than ${MAX_VCENTERS} vCenters, ${STOP}.`,
      hint: `Keep ${MAX_VCENTERS} at most.`,
      when: isCheckedSince("3.0"),
      check: (file) => blameVCenter(file, MAX_VCENTERS),
    },
    {
      name: "vcenters-need-categories",
      code: "missing-key",
      explanation: `There are several vCenters and no topology-categories, ${STOP}.`,
      hint: "Under [Labels], set topology-categories to the tag categories that tell them apart.",
      causes: [categoriesPath],
      when: isCheckedSince("3.0"),
      check: (file) => (hasCategories(file) ? [] : blameVCenter(file, 1)),
    },
    {
      name: "categories-beside-pair",
      code: "conflicting-settings",
      explanation: `topology-categories stands beside zone or region, ${STOP}.`,
      hint: "Remove zone and region, and list their categories in topology-categories.",
      path: categoriesPath,
      when: (file) =>
        hasCategories(file) &&
        ["zone", "region"].some(
          (field) => trimSpace(toText(getSection(file.values, "labels")[field])) !== "",
        ),
    },
    {
      name: "too-many-categories",
      code: "out-of-range",
      explanation: `topology-categories has more than ${MAX_CATEGORIES} items, ${STOP}.`,
      hint: `Keep ${MAX_CATEGORIES} at most. A comma at the end adds an empty item, which counts.`,
      path: categoriesPath,
      when: (file) => listCategories(file).length > MAX_CATEGORIES,
    },
    {
      name: "label-domain",
      code: "invalid-choice",
      explanation: `label is not in a domain that the driver allows, ${STOP}.`,
      hint: `Before the slash, write ${listChoices(LABEL_DOMAINS)}.`,
      check: ({ values }) =>
        listNamed(values, "topologyLabels")
          .filter(
            ([, category]) => !LABEL_DOMAINS.includes(toText(category?.label).split("/")[0] ?? ""),
          )
          .map(([name]) => ({ path: formatKeyPath(table.topologyCategory, name, "label") })),
    },
    ...["clusterId", "supervisorId"].map((field): StartUpRow<DecodedFile> => ({
      name: `${spellKey(table.global, field)}-too-long`,
      code: "out-of-range",
      explanation: `${spellKey(table.global, field)} is longer than ${MAX_ID_BYTES} bytes, ${STOP}.`,
      hint: "Choose a shorter one, which no other cluster in the vCenter has.",
      path: formatKeyPath(table.global, "", field),
      when: ({ global }, { version }) =>
        countBytes(toText(global[field])) > MAX_ID_BYTES && isAtLeast(version, "2.1"),
    })),
    {
      name: "permissions-choice",
      code: "invalid-choice",
      explanation: `permissions is not ${listChoices(PERMISSIONS)}, ${STOP}.`,
      hint: "Write one of the three, in upper case.",
      *check({ values }) {
        for (const [name, written] of listNamed(values, "netPermissions")) {
          const text = toText(written?.permissions);
          if (text !== "" && !PERMISSIONS.includes(text))
            yield {
              path: formatKeyPath(table.netPermissions, name, "permissions"),
              replacement: respell(text, PERMISSIONS),
            };
        }
      },
    },
  ];
}
