import { readFileSync } from "node:fs";
import { classifyError, openStackInstance, parseCloudConf } from "cloud-provider-core";

// The controller's config. This one says: internal-network-name = cluster
const config = parseCloudConf(readFileSync("cloud.conf", "utf8"));
if (!config.ok) throw new Error(config.diagnostics[0]?.message);

// A server with four network cards, as OpenStack describes it.
const { server } = JSON.parse(readFileSync("server.json", "utf8"));
const machine = openStackInstance({ server }, { addressPolicy: config.value.networking });
if (machine.state === "present") console.log(machine.value.providerId, machine.value.addresses);

// A 404 that is about the login, and not about the server.
const { kind, reason } = classifyError(JSON.parse(readFileSync("failure.json", "utf8")));
console.log(kind, reason);
