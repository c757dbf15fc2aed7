import { readFileSync } from "node:fs";
import * as core from "cloud-provider-core";

// Recorded from a real OpenStack: a server with four NICs, its ports, and a failed login.
const [{ server }, { ports }, failure] = ["server", "ports", "failure"].map((name) =>
  JSON.parse(readFileSync(`${name}.json`, "utf8")),
);
const config = core.parseCloudConf(readFileSync("cloud.conf", "utf8"));
const candidates = core.openStackAddresses({ server, ports });
if (!config.ok) throw new Error(core.formatDiagnostics(config.diagnostics));
if (!candidates.ok) throw new Error(core.formatDiagnostics(candidates.diagnostics));

console.log(core.formatProviderId({ provider: "openstack", instanceId: server.id }));
const { decisions } = core.selectNodeAddresses(candidates.value, config.value.networking);
for (const { kept, type, address, network, reason } of decisions) {
  console.log(`${kept ? type : "dropped"} ${address} on ${network}: ${reason}`);
}
const { kind, reason } = core.classifyResponse(failure);
console.log(`Keystone's ${failure.status} is ${kind}: ${reason}`);
