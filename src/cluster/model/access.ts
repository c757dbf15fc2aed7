/** What RBAC lets a service account do, as far as the input's roles and bindings show. */
import type { ObjectName } from "../types.js";
import { readList, readText, readTexts } from "./fields.js";
import { type Inventory, type KubeItem, mayShareNamespace, nameBeside } from "./inventory.js";

export interface Permission {
  readonly verb: string;
  readonly group: string;
  readonly resource: string;
  /** It is needed in one namespace only, so a RoleBinding can give it. */
  readonly isLocal?: boolean;
}

/** One permission for each verb. */
export function permit(
  verbs: readonly string[],
  resource: string,
  more: Partial<Permission> = {},
): Permission[] {
  return verbs.map((verb) => ({ verb, group: "", resource, ...more }));
}

/** The rules that matter here of roles that every cluster has, so that the input need not hold them. */
const BUILT_IN_ROLES = new Map<string, readonly unknown[]>([
  ["cluster-admin", [{ verbs: ["*"], apiGroups: ["*"], resources: ["*"] }]],
  [
    "extension-apiserver-authentication-reader",
    [{ verbs: ["get"], apiGroups: [""], resources: ["configmaps"] }],
  ],
  ["system:auth-delegator", []],
]);

function namesAccount({ ref, fields }: KubeItem, account: ObjectName): boolean {
  const { namespace = "", name } = account;
  const aliases = [
    `system:serviceaccount:${namespace}:${name}`,
    `system:serviceaccounts:${namespace}`,
    "system:serviceaccounts",
    "system:authenticated",
  ];
  return readList(fields.subjects).some((subject) => {
    const called = readText(subject, "name") ?? "";
    if (readText(subject, "kind") !== "ServiceAccount") return aliases.includes(called);
    return (
      called === name &&
      mayShareNamespace(readText(subject, "namespace") ?? ref.namespace, account.namespace)
    );
  });
}

function findRules(
  inventory: Inventory,
  { ref, fields }: KubeItem,
): readonly unknown[] | undefined {
  const kind = readText(fields.roleRef, "kind") ?? "ClusterRole";
  const name = readText(fields.roleRef, "name") ?? "";
  const role = inventory.find(kind === "Role" ? nameBeside(ref, kind, name) : { kind, name });
  if (!role) return BUILT_IN_ROLES.get(name) ?? (inventory.isComplete(kind) ? [] : undefined);
  // Only a running cluster fills in the rules of a role that aggregates others.
  return role.fields.aggregationRule && !role.isLive ? undefined : readList(role.fields.rules);
}

function grants(rule: unknown, { verb, group, resource }: Permission): boolean {
  const covers = (field: string, wanted: readonly string[]) =>
    readTexts(rule, field).some((each) => each === "*" || wanted.includes(each));
  const resources = [resource, resource.replace(/^.*\//, "*/")];
  return covers("verbs", [verb]) && covers("apiGroups", [group]) && covers("resources", resources);
}

export class Access {
  /** The bindings that name the account, or a group that it is in. */
  readonly bindings: readonly KubeItem[];
  readonly #inventory: Inventory;

  constructor(inventory: Inventory, account: ObjectName) {
    this.#inventory = inventory;
    this.bindings = inventory
      .list("ClusterRoleBinding", "RoleBinding")
      .filter((each) => namesAccount(each, account));
  }

  /** Those that name the account itself. Every cluster has some for all accounts, which give little. */
  get ownBindings(): KubeItem[] {
    const isAccount = (subject: unknown) => readText(subject, "kind") !== "Group";
    return this.bindings.filter(({ fields }) => readList(fields.subjects).some(isAccount));
  }

  get isBound(): boolean {
    return this.ownBindings.length > 0;
  }

  /** Its own bindings to a ClusterRole that is neither in the input nor known to be in every cluster. */
  listDangling(): KubeItem[] {
    return this.ownBindings.filter(({ fields: { roleRef } }) => {
      const name = readText(roleRef, "name") ?? "";
      return (
        readText(roleRef, "kind") === "ClusterRole" &&
        !BUILT_IN_ROLES.has(name) &&
        !this.#inventory.get({ kind: "ClusterRole", name })
      );
    });
  }

  /** False if the input lacks a role that might give it. */
  lacks(permission: Permission): boolean {
    return this.bindings
      .filter(({ ref }) => permission.isLocal === true || ref.kind === "ClusterRoleBinding")
      .every((binding) =>
        findRules(this.#inventory, binding)?.every((rule) => !grants(rule, permission)),
      );
  }
}
