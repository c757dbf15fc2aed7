// A sound cluster on Hetzner, which the tests of the rules for all clouds build on.
import { live, node, secret, workload } from "./support.js";

export const TOKEN = "t".repeat(64);
export const IMAGE = "hetznercloud/hcloud-cloud-controller-manager:v1.23.0";

export const fromSecret = (key, name = "hcloud") => ({ secretKeyRef: { name, key } });

export function controller({ image = IMAGE, args = [], env, ...more } = {}) {
  return workload("hcloud", image, {
    args: ["--cloud-provider=hcloud", "--allow-untagged-cloud", ...args],
    env: { HCLOUD_TOKEN: fromSecret("token"), ...env },
    ...more,
  });
}

export const credentials = secret("hcloud", { token: TOKEN, network: "net" });

export const server = (number, more) =>
  node(`n${number}`, `hcloud://${number}`, { addresses: [`10.0.1.${number}`], ...more });

export function bind(account, rules, { kind = "ClusterRole", namespace = "kube-system" } = {}) {
  const where = kind === "Role" ? "kube-system" : undefined;
  const name = `${account}-role`;
  const subjects = [{ kind: "ServiceAccount", name: account, namespace }];
  return [
    live(kind, name, { rules }, where),
    live(`${kind}Binding`, name, { roleRef: { kind, name }, subjects }, where),
  ];
}

export const EVERYTHING = [{ apiGroups: ["*"], resources: ["*"], verbs: ["*"] }];
