/** Nodes as kubectl prints them, and a way to preview them. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { runHere } from "../run.js";

const TAINTS = "node.cloudprovider.kubernetes.io";

/** `addresses` are written as "InternalIP 10.0.0.5". */
export function kubeNode(
  name,
  id,
  { ready = true, taint, addresses = [], nodeIp, providerID } = {},
) {
  return {
    kind: "Node",
    metadata: { name, annotations: { "alpha.kubernetes.io/provided-node-ip": nodeIp } },
    spec: {
      providerID: providerID ?? (id && `openstack:///${id}`),
      taints: taint && [{ key: `${TAINTS}/${taint}`, effect: "NoSchedule" }],
    },
    status: {
      addresses: addresses.map((text) => ({
        type: text.split(" ")[0],
        address: text.split(" ")[1],
      })),
      conditions: [{ type: "Ready", status: ready ? "True" : "Unknown" }],
    },
  };
}

export function preview(cloudConf, items, ...args) {
  const folder = mkdtempSync(join(tmpdir(), "preview-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "cloud.conf");
  writeFileSync(file, cloudConf);
  const input = typeof items === "string" ? items : JSON.stringify({ kind: "List", items });
  return runHere(["preview", file, "--nodes", "-", ...args], { input });
}

export async function previewJson(cloudConf, items, ...args) {
  const { status, stdout } = await preview(cloudConf, items, "--json", ...args);
  return { status, ...JSON.parse(stdout) };
}

export const spelt = (addresses) => addresses.map(({ type, address }) => `${type} ${address}`);

/** A Node's state, actions and diagnostics, as "absent: delete: server-not-found". */
export const gistOf = ({ state, actions = ["?"], diagnostics }) =>
  [state, actions, diagnostics.map(({ code }) => code)].join(": ").trimEnd();
