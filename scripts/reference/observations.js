/** What `describe` does in each file of src/observe/providers. */
const CLOUDS = {
  AWS: {
    field: "`State.Name`",
    shutDown: "`stopped`",
    deleting: "`shutting-down`",
    final: "`terminated`",
    present: "`stopping`",
    instanceType: "`InstanceType`",
    zone: "the availability zone",
    region: "the option, or else the start of the zone",
    labels: "`topology.k8s.aws/zone-id`, if the reply has `AvailabilityZoneId`",
  },
  Azure: {
    field: "power state and `provisioningState`",
    shutDown: "`stopped`, `deallocating` or `deallocated`, with `Succeeded`",
    deleting: "`Deleting` in a flexible scale set",
    absent: "`Deleting`",
    present: "`Failed`",
    instanceType: "`vmSize`; the SKU in a uniform scale set",
    zone: "such as `westeurope-1`; or else the fault domain; or else `0`, outside scale sets",
    region: "`location`",
  },
  GCE: {
    field: "`status`",
    shutDown: "`TERMINATED`, `STOPPED`, `SUSPENDED`",
    present: "`STOPPING`, `DEPROVISIONING`",
    instanceType: "the machine type",
    zone: "the zone",
    region: "the zone up to its last dash",
  },
  Hetzner: {
    field: "`status`",
    shutDown: "`off`",
    deleting: "`deleting`",
    present: "`stopping`",
    instanceType: "`server_type.name`",
    zone: "such as `fsn1-dc14`",
    region: "`location.name`",
    labels: "`instance.hetzner.cloud/provided-by`",
  },
  OCI: {
    field: "`lifecycleState`",
    shutDown: "`STOPPING`, `STOPPED`",
    absent: "`TERMINATING`",
    final: "`TERMINATED`",
    instanceType: "`shape`",
    zone: "the availability domain, without its prefix",
    region: "`region`",
  },
  OpenStack: {
    field: "`status`",
    shutDown: "`SHUTOFF`",
    deleting: "the task state `deleting`",
    final: "`DELETED`",
    unknown: "`UNKNOWN`",
    present: "`SOFT_DELETED`, `SHELVED`, `PAUSED`, `ERROR`",
    instanceType: "the flavor's name, or else its ID",
    zone: "the availability zone",
    region: "the option",
  },
  vSphere: {
    field: "`runtime.powerState`",
    shutDown: "all but `poweredOn`",
    instanceType: "such as `vsphere-vm.cpu-4.mem-8gb.os-ubuntu`",
    zone: "none",
    region: "none",
  },
};

function formatClouds(columns) {
  const formatRow = (cells) => `| ${cells.join(" | ")} |`;
  const titles = ["Cloud", ...Object.values(columns)];
  const rows = Object.entries(CLOUDS).map(([name, facts]) => [
    name,
    ...Object.keys(columns).map((key) => facts[key] ?? ""),
  ]);
  return [titles, titles.map(() => "---"), ...rows].map(formatRow).join("\n");
}

const STATES = {
  field: "Field",
  shutDown: "Shut down",
  deleting: "Being deleted",
  absent: "Absent",
  final: "Absent, final",
  unknown: "Unknown",
  present: "Present, though it may not sound so",
};
const LABELS = {
  instanceType: "`instanceType`",
  zone: "`zone`",
  region: "`region`",
  labels: "`additionalLabels`",
};

export const pages = () => ({
  "docs/reference/observations.md": `# States and labels of observations

## States

A machine in any other state is [\`present\`](../observations.md), and not shut down. That includes states that a cloud adds later.

${formatClouds(STATES)}

## Labels

These are the Go controllers', made valid as label values. vSphere keeps zones and regions in tags, which a VM's record does not hold.

${formatClouds(LABELS)}
`,
});
