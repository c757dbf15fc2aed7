/** The keys of the CSI driver's file, which is always INI. */
import { EXACT_LOGIN, LOGIN, OWN, OWN_LOGIN } from "../../engine/key-traits.js";
import { defineKeys, type KeyFacts, type Section } from "../../engine/table.js";
import { BOOLEAN, COMMA_LIST, INTEGER, TEXT, URL_TEXT } from "../../engine/value-types.js";
import {
  makeConnectionRows,
  IN_TREE_SECTIONS,
  makeKeys,
  UNTRIMMED_LIST,
  VCENTER_ALIASES,
  type VSphereTable,
} from "./keys.js";
import type { VSphereCsi, VSphereNetPermission } from "./types.js";

export interface CsiTable extends VSphereTable {
  readonly topologyCategory: Section;
  readonly netPermissions: Section;
  readonly snapshot: Section;
}

/** The driver has its own release numbers, so these are not Kubernetes'. */
export const FIRST_WITH_CATEGORIES = "2.4";

/** The first release in which a vCenter's own section takes `ca-file` and `thumbprint`. */
export const FIRST_WITH_OWN_TRUST = "3.3";

export const FILE_SHARE_URLS = {
  name: "targetvSANFileShareDatastoreURLs",
  since: "2.0",
  until: "3.1",
  hint: "Name clusters in targetvSANFileShareClusters.",
};
/** The releases that can take a session from a manager, in place of a login. */
export const SESSION_MANAGER = { since: "3.5.1", until: "3.6", hint: "Set user and password." };

export const PERMISSIONS = ["READ_WRITE", "READ_ONLY", "NO_ACCESS"];

const makeInterval = (job: string, fallback: number, since: string): KeyFacts => ({
  name: `${job}-intervalinmin`,
  type: INTEGER,
  default: fallback,
  since,
});

export const makeIntervalRows = (): Record<keyof VSphereCsi["intervalMinutes"], KeyFacts> => ({
  authCheck: makeInterval("csi-auth-check", 5, "2.2"),
  preferredDatastores: makeInterval("csi-fetch-preferred-datastores", 5, "2.6"),
  registerVolumesCleanup: makeInterval("cnsregistervolumes-cleanup", 720, "2.1"),
  pvcProtectionCleanup: makeInterval("cnspvcprotection-cleanup", 10, "3.7"),
  volumeMigrationCleanup: makeInterval("volumemigration-cr-cleanup", 120, "2.1"),
  operationRequestCleanup: makeInterval("cnsvolumeoperationrequest-cleanup", 15, "2.3"),
});

/** The keys of `[Global]` that the parsed config has right under `csi`. */
export const makeDriverRows = () =>
  ({
    // With another ID, the driver no longer counts the cluster's volumes as its own.
    clusterId: { name: "cluster-id", ...EXACT_LOGIN },
    supervisorId: { name: "supervisor-id", ...OWN_LOGIN, since: "2.5" },
    clusterDistribution: { name: "cluster-distribution", ...OWN, since: "2.2" },
    queryLimit: { name: "query-limit", type: INTEGER, default: 10_000, since: "2.6" },
    listVolumeThreshold: {
      name: "list-volume-threshold",
      type: INTEGER,
      default: 50,
      since: "2.6",
    },
  }) satisfies Partial<Record<keyof VSphereCsi, KeyFacts>>;

/** People copy these from the controller's file, and a rule says what the driver does without them. */
const CONTROLLER_ONLY = ["server", "secret-name", "secret-namespace", "secrets-directory"];

export function makeCsiTable(): CsiTable {
  const connection = makeConnectionRows("ini");
  const global: Section = {
    name: "Global",
    field: "global",
    keys: defineKeys({
      ...makeDriverRows(),
      server: { name: "vcenterip", ...LOGIN, type: URL_TEXT },
      ...connection,
      port: { ...connection.port, default: "443" },
      caFile: { ...connection.caFile, since: "1.0.2" },
      thumbprint: { ...connection.thumbprint, since: "2.2" },
      ...makeIntervalRows(),
    }),
    removedKeys: [{ name: "vc-client-timeout", since: "2.1", until: "3.3.0" }],
    foreignNames: CONTROLLER_ONLY,
  };
  const vcenter: Section = {
    name: "VirtualCenter",
    namedField: "vcenters",
    aliases: VCENTER_ALIASES,
    keys: defineKeys({
      ...connection,
      caFile: { ...connection.caFile, since: FIRST_WITH_OWN_TRUST },
      thumbprint: { ...connection.thumbprint, since: FIRST_WITH_OWN_TRUST },
      migrationDatastoreUrl: { name: "migration-datastore-url", type: TEXT, since: "3.0" },
      fileShareClusters: {
        name: "targetvSANFileShareClusters",
        type: UNTRIMMED_LIST,
        since: "2.3",
      },
      fileVolumeActivated: { name: "filevolumeactivated", type: BOOLEAN, since: "3.4" },
    }),
    removedKeys: [
      FILE_SHARE_URLS,
      { name: "vc-session-manager-url", ...SESSION_MANAGER },
      { name: "vc-session-manager-token", ...SESSION_MANAGER },
    ],
    foreignNames: CONTROLLER_ONLY,
  };
  const labels: Section = {
    name: "Labels",
    field: "labels",
    keys: [
      ...makeKeys({ type: TEXT }, "region", "zone"),
      ...makeKeys(
        { type: COMMA_LIST, since: FIRST_WITH_CATEGORIES, identifiesCloud: true },
        "topology-categories",
      ),
    ],
  };
  const topologyCategory: Section = {
    name: "TopologyCategory",
    namedField: "topologyLabels",
    since: "2.4.1",
    identifiesCloud: true,
    keys: makeKeys({ type: TEXT }, "label"),
  };
  const netPermissions: Section = {
    name: "NetPermissions",
    namedField: "netPermissions",
    since: "2.0",
    identifiesCloud: true,
    keys: defineKeys<Omit<VSphereNetPermission, "name">>({
      ips: { name: "ips", type: TEXT, default: "*", aliases: ["ip", "cidr", "subnet"] },
      permissions: { name: "permissions", type: TEXT, default: "READ_WRITE", choices: PERMISSIONS },
      rootSquash: { name: "rootsquash", type: BOOLEAN },
    }),
  };
  const snapshot: Section = {
    name: "Snapshot",
    field: "maxSnapshots",
    since: "2.4",
    keys: defineKeys<VSphereCsi["maxSnapshots"]>({
      global: { name: "global-max-snapshots-per-block-volume", type: INTEGER, default: 3 },
      vsan: { name: "granular-max-snapshots-per-block-volume-vsan", type: INTEGER },
      vvol: { name: "granular-max-snapshots-per-block-volume-vvol", type: INTEGER },
    }),
  };
  // Only a Tanzu guest cluster uses it, but every driver checks its types.
  const guestCluster: Section = {
    name: "GC",
    field: "guestCluster",
    since: "2.0",
    keys: [
      ...makeKeys({ type: TEXT }, "endpoint", "port"),
      ...makeKeys({ type: TEXT, since: "2.2" }, "cluster-distribution"),
      ...makeKeys({ type: TEXT, since: "2.7" }, "cluster-api-version", "cluster-kind"),
      ...makeKeys({ type: TEXT }, "tanzukubernetescluster-uid", "tanzukubernetescluster-name"),
      ...makeKeys({ type: BOOLEAN, since: "3.7.3" }, "topology-enabled"),
      // A parsed config leaves the section out, so no trial would show what a repair changes.
    ].map((key) => ({ ...key, neverRepair: true })),
  };

  const named = { global, vcenter, labels, topologyCategory, netPermissions, snapshot };
  const sections = [...Object.values(named), guestCluster, ...IN_TREE_SECTIONS];
  const root = { name: "", keys: [], sections };
  return { syntax: "ini", isCsi: true, root, ...named };
}
