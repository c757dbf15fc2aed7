// Compiled against the built package, and never run. Each @ts-expect-error marks a slip that must not compile.
import type { V1Condition, V1Node, V1NodeAddress } from "@kubernetes/client-node";
import * as core from "cloud-provider-core";

declare const text: string;
declare const node: V1Node;
declare const instance: core.Instance;
declare function take<T>(value: T): void;

// The unions are closed.
take<core.ErrorReason>("throttled");
// @ts-expect-error it is misspelt
take<core.ErrorReason>("throtled");
take<core.DiagnosticCode>("unknown-key");
take<core.DiagnosticCode>("provider-id-slashes");
take<core.DiagnosticCode>("malformed-reply");
// @ts-expect-error it is misspelt
take<core.DiagnosticCode>("unknown-keys");
take<core.AddressRule>("invalid-policy");
// @ts-expect-error no such rule
take<core.AddressRule>("internal");

// So are the fields that hold them.
// @ts-expect-error it is misspelt
take(core.classifyError(text).reason === "throtled");
// @ts-expect-error it is misspelt
take(core.parseProviderId(text).diagnostics[0]?.code === "unkown-option");
// @ts-expect-error it is any text
take<core.AddressDecision["rule"]>(text);

// A result has a value only when it is ok, and isProvider narrows an ID.
const id = core.parseProviderId(text);
// @ts-expect-error ok was not checked
take(id.value);
if (id.ok) {
  // @ts-expect-error not every ID has a project
  take<string>(id.value.project);
  if (core.isProvider(id.value, "gce")) take<string>(id.value.project);
  if (core.isProvider(id.value, "GCP")) take<string>(id.value.zone);
  // @ts-expect-error AWS's IDs have no project
  if (core.isProvider(id.value, "aws")) take<string>(id.value.project);
}

// The provider decides the types of a config, of its changes and of its consumer.
const vsphere = core.parseConfig(text, { provider: "vsphere", consumer: "csi" });
if (vsphere.ok) {
  take<core.Secret | undefined>(vsphere.value.vcenters[0]?.password);
  // @ts-expect-error a Secret is no string
  take<string | undefined>(vsphere.value.vcenters[0]?.password);
  core.formatConfig(vsphere.value, { provider: "vsphere", format: "yaml" });
  core.vsphereInstance({ vm: {} }, vsphere.value);
}
const aws = core.parseConfig(text, { provider: "aws" });
if (aws.ok) core.awsInstance({ instance: { InstanceId: "i-1" } }, aws.value);
const gce = core.parseConfig(text, { provider: "gcp" });
if (gce.ok) core.gceInstance({ instance: { name: "a" } }, gce.value);

core.editConfig(text, { vcenters: [{ name: "a", password: "b" }] }, { provider: "vsphere" });
core.editConfig(text, { zone: null }, { provider: "aws" });
// @ts-expect-error that is GCE's key
core.editConfig(text, { nodeTags: ["a"] }, { provider: "aws" });
// @ts-expect-error that is OpenStack's consumer
core.parseConfig(text, { provider: "vsphere", consumer: "cinder-csi" });
// @ts-expect-error AWS has no YAML
core.formatConfig({}, { provider: "aws", format: "yaml" });
// @ts-expect-error no such provider
core.validateConfig(text, { provider: "vsfere" });
// @ts-expect-error a duration is a number of milliseconds
core.formatCloudConf({ loadBalancer: { monitorDelayMs: "5s" } });

// The Kubernetes client's objects go in, and ours come out, with no cast.
core.planNodeLifecycle([{ node, observation: { state: "absent" } }], { now: 0, roundStartedAt: 0 });
core.planNodeUpdate(node, instance, { requireInternalIp: false });
take<V1NodeAddress[]>([...core.selectNodeAddresses([]).addresses]);
take<V1Condition>(core.planDegraded({ now: 0 }).v1Condition);
// @ts-expect-error it is misspelt
core.planNodeLifecycle([], { now: 0, finalonly: true });
