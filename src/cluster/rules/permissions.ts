/** Whether RBAC lets each component do its work. */
import { groupBy } from "../../shared/group-by.js";
import { quoteText } from "../../shared/result.js";
import { Access, type Permission, permit } from "../model/access.js";
import type { Cluster } from "../model/cluster.js";
import { type Component, runsLoop } from "../model/component.js";
import { findItem, readList, readText } from "../model/fields.js";
import { isAtLeast } from "../../shared/releases.js";
import { seemsToWork } from "../model/queries.js";
import type { ObjectName } from "../types.js";
import type { ClusterRule, Finding, Gap } from "./rule.js";

const WATCH = ["list", "watch"];
const STORAGE = { group: "storage.k8s.io" };
const LEASES = permit(["get", "create", "update"], "leases", {
  group: "coordination.k8s.io",
  isLocal: true,
});

const usesOtherAccounts = ({ flags }: Component) =>
  flags.isOn("--use-service-account-credentials") === true;

function listControllerPermissions(controller: Component): Permission[] {
  const { flags, libraryRelease = "1.24" } = controller;
  const lock = flags.get("--leader-elect-resource-lock") ?? "leases";
  const usesLease =
    flags.isOn("--leader-elect", true) === true &&
    lock.endsWith("leases") &&
    isAtLeast(libraryRelease, "1.20");
  const servesHttps =
    flags.get("--secure-port") !== "0" &&
    flags.isOn("--authentication-skip-lookup") === false &&
    flags.isUnset("--authentication-kubeconfig");
  const makesBalancers =
    runsLoop(flags, "service") && !controller.program.explainNoLoadBalancers?.(controller);
  const ownWork = [
    ...(runsLoop(flags, "cloud-node")
      ? [...permit(["update"], "nodes"), ...permit(["patch"], "nodes/status")]
      : []),
    ...(makesBalancers ? permit(["patch"], "services/status") : []),
  ];
  const minting = [
    ...permit(["get"], "serviceaccounts", { isLocal: true }),
    ...(isAtLeast(libraryRelease, "1.21")
      ? permit(["create"], "serviceaccounts/token", { isLocal: true })
      : []),
  ];
  return [
    ...permit(WATCH, "nodes"),
    ...(makesBalancers ? permit(WATCH, "services") : []),
    ...(usesLease ? LEASES : []),
    // It reads extension-apiserver-authentication, to know who may call its own port.
    ...(servesHttps ? permit(["get"], "configmaps", { isLocal: true }) : []),
    ...(usesOtherAccounts(controller) ? minting : ownWork),
  ];
}

function listSidecarPermissions(driver: Component): Permission[] {
  const provisions = [
    ...permit([...WATCH, "create", "delete"], "persistentvolumes"),
    ...permit(WATCH, "persistentvolumeclaims"),
    ...permit(WATCH, "storageclasses", STORAGE),
  ];
  const attaches = [
    ...permit(WATCH, "volumeattachments", STORAGE),
    ...permit(["patch"], "volumeattachments/status", STORAGE),
  ];
  const attacher = driver.findSidecar("csi-attacher");
  return [
    ...(driver.findSidecar("csi-provisioner") ? provisions : []),
    ...(attacher && !/^v?[12]\./.test(attacher.tag) ? attaches : []),
    ...(driver.sidecars.some(({ flags }) => flags.isOn("--leader-election") === true)
      ? LEASES
      : []),
  ];
}

function listPermissions(component: Component): Permission[] {
  const { role, listPermissions: listOwn } = component.program;
  const common =
    role === "cloud-controller"
      ? listControllerPermissions(component)
      : listSidecarPermissions(component);
  return [...common, ...(listOwn?.(component) ?? [])];
}

/** Such as "list, watch nodes; get leases.coordination.k8s.io". */
function describePermissions(permissions: readonly Permission[]): string {
  const byResource = groupBy(permissions, ({ resource, group }) =>
    group ? `${resource}.${group}` : resource,
  );
  return Array.from(
    byResource,
    ([resource, each]) => `${[...new Set(each.map(({ verb }) => verb))].join(", ")} ${resource}`,
  ).join("; ");
}

const describeAccount = ({ namespace, name }: ObjectName) =>
  quoteText(namespace ? `${namespace}/${name}` : name);

/** With a kubeconfig, a component acts as whoever that names. */
const usesItsAccount = ({ flags }: Component) => flags.isUnset("--kubeconfig");

function reportUnbound(cluster: Cluster, component: Component): Finding | Gap {
  const { inventory } = cluster;
  const { account, ref, workload } = component;
  const misplaced = inventory
    .list("ClusterRoleBinding")
    .find(({ fields }) => findItem(readList(fields.subjects), "name", account.name));
  const isProved =
    inventory.isComplete("ClusterRoleBinding") ||
    (workload.state === "down" && inventory.wouldHold("ClusterRoleBinding"));
  const isLikely = seemsStuck(cluster, component) && inventory.wouldHold("ClusterRoleBinding");
  if (!isProved && !misplaced && !isLikely)
    return { lacks: { kind: "ClusterRoleBinding", name: account.name } };
  return {
    object: ref,
    related: misplaced ? [misplaced.ref] : [],
    stops: component,
    severity: isProved ? "error" : "warning",
    message:
      `No ClusterRoleBinding ${isProved ? "" : "in the input "}names the service ` +
      `account ${describeAccount(account)}, so the API server refuses all that it asks.`,
    hint: misplaced
      ? "A binding names an account of that name in another namespace. Correct the namespace of its subject."
      : "Apply the program's roles and bindings, or correct serviceAccountName.",
  };
}

/** Without its Lease or its Secret a controller looks ready, and does nothing. */
function seemsStuck({ nodes, services }: Cluster, { program }: Component): boolean {
  return (
    program.role === "cloud-controller" &&
    (nodes.some((node) => node.isUninitialized) || services.some((service) => service.isPending))
  );
}

function* checkAccount(cluster: Cluster, component: Component): Generator<Finding | Gap> {
  const needed = listPermissions(component);
  if (needed.length === 0 || !usesItsAccount(component)) return;
  const access = new Access(cluster.inventory, component.account);
  const lacking = needed.filter((permission) => access.lacks(permission));
  if (lacking.length === 0) return;
  if (!access.isBound) {
    yield reportUnbound(cluster, component);
    return;
  }
  // Another binding, which the input leaves out, may give the rest.
  const isProved =
    cluster.inventory.isComplete("ClusterRoleBinding") &&
    cluster.inventory.isComplete("RoleBinding");
  const isFailing = component.workload.state === "down";
  // Every cluster has a Role for the ConfigMap that a controller reads, and the input seldom shows its binding.
  const isStuck = seemsStuck(cluster, component);
  const shown =
    isProved || isFailing || cluster.inventory.has("RoleBinding")
      ? lacking
      : lacking.filter((each) => !each.isLocal || (isStuck && each.resource !== "configmaps"));
  if (shown.length === 0) {
    yield { lacks: { kind: "RoleBinding", name: component.account.name } };
    return;
  }
  yield {
    object: component.ref,
    related: access.ownBindings.map(({ ref }) => ref),
    // RBAC need not be a cluster's only authorizer.
    severity: isFailing ? "error" : "warning",
    message:
      `RBAC does not let the service account ${describeAccount(component.account)} do these, ` +
      `so that work fails as forbidden: ${describePermissions(shown)}.`,
    hint: "Add them to its ClusterRole or Role. A role from an older release often lacks what a newer image needs.",
  };
}

export const PERMISSION_RULES: readonly ClusterRule[] = [
  {
    name: "account-permissions",
    code: "permission-missing",
    severity: "error",
    explanation: "The roles bound to a component's service account lack something that it needs.",
    needs: ["Workload", "ClusterRoleBinding"],
    check: (cluster) =>
      cluster.components.flatMap((component) => [...checkAccount(cluster, component)]),
  },
  {
    name: "binding-without-role",
    code: "permission-missing",
    severity: "warning",
    explanation:
      "A component fails, and a binding of its account names a ClusterRole that is not among the input's.",
    needs: ["Workload", "ClusterRoleBinding"],
    *check(cluster) {
      const { components, inventory } = cluster;
      if (!inventory.wouldHold("ClusterRole")) return;
      for (const component of components.filter(usesItsAccount)) {
        if (component.workload.state !== "down" && !seemsStuck(cluster, component)) continue;
        for (const { ref, fields } of new Access(inventory, component.account).listDangling()) {
          yield {
            object: ref,
            related: [component.ref],
            message:
              `The binding's roleRef names the ClusterRole ${quoteText(readText(fields.roleRef, "name") ?? "")}, ` +
              "which is not in the input. Without it RBAC forbids the program's work.",
            hint: "Apply that ClusterRole, or make the ClusterRoleBinding again with the right name.",
          };
        }
      }
    },
  },
  {
    name: "unbound-second-account",
    code: "permission-missing",
    severity: "error",
    explanation:
      "With --use-service-account-credentials a controller works as a second account, which nothing binds to a role.",
    needs: ["Workload", "ClusterRoleBinding"],
    *check(cluster) {
      const { controllers, inventory } = cluster;
      for (const controller of controllers.filter(usesOtherAccounts)) {
        const name = controller.program.findOwnAccount?.(controller);
        // The roles come as one set, so with the first account's binding the input would hold the second's.
        if (name === undefined || !new Access(inventory, controller.account).isBound) continue;
        const account = { kind: "ServiceAccount", namespace: "kube-system", name };
        if (new Access(inventory, account).isBound) continue;
        yield {
          object: controller.ref,
          related: [account],
          severity: seemsToWork(cluster, controller) ? "warning" : "error",
          message:
            `--use-service-account-credentials makes the controller work as ${describeAccount(account)}, ` +
            "which no ClusterRoleBinding names, so that work is forbidden.",
          hint: "Set --use-service-account-credentials=false, or bind that account to the controller's ClusterRole too.",
        };
      }
    },
  },
];
