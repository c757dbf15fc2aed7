import { parseArgs } from "node:util";
import { KubeConfig } from "@kubernetes/client-node";
import { type NodeControllerOptions, runNodeController } from "cloud-provider-core/controller";
import { aws } from "./aws.js";
import { openStack } from "./openstack.js";

const { values, positionals } = parseArgs({
  options: { "dry-run": { type: "boolean" } },
  allowPositionals: true,
});
const [cloudName, first, second, third] = positionals;
let cloud: { observe: NodeControllerOptions["observe"]; close(): unknown };
if (cloudName === "openstack" && first) cloud = openStack(first);
else if (cloudName === "aws" && first && second) cloud = aws(first, second, third);
else
  throw new Error(
    "Usage: main.js (openstack CLOUD_CONF | aws REGION ENDPOINT [CLUSTER_ID]) [--dry-run]",
  );

const kubeConfig = new KubeConfig();
kubeConfig.loadFromDefault();
const stop = new AbortController();
for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, stop.abort.bind(stop));

const place = { name: "example-node-controller", namespace: "kube-system" };
await runNodeController({
  ...place,
  kubeConfig,
  observe: cloud.observe,
  signal: stop.signal,
  dryRun: values["dry-run"],
});
await cloud.close();
