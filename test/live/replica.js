// The example on OpenStack, with waits of seconds. Usage: replica.js CLOUD_CONF
import { KubeConfig } from "@kubernetes/client-node";
import { runNodeController } from "../../dist/controller/index.js";
import { openStack } from "../../examples/node-controller/dist/openstack.js";

const kubeConfig = new KubeConfig();
kubeConfig.loadFromDefault();
const { observe, close } = openStack(process.argv[2]);
const stop = new AbortController();
process.once("SIGTERM", () => stop.abort());

await runNodeController({
  kubeConfig,
  observe,
  signal: stop.signal,
  name: "example-node-controller",
  namespace: "kube-system",
  policy: { absentForMs: 2000, capFraction: 1 },
  leaseDurationMs: 6000,
});
await close();
