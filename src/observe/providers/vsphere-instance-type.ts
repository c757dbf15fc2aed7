import type { VSphereVm } from "../../addresses/providers/vsphere/types.js";

/** The systems whose guest ID, less its ending, is their name in Go's table: `rhel9_64Guest` is `rhel9`. */
const PLAIN_NAMES = [
  ...["asianux3", "asianux4", "asianux5", "asianux7", "centos", "centos6", "centos7", "coreos"],
  ...["debian4", "debian5", "debian6", "debian7", "debian8", "debian9", "debian10", "fedora"],
  ...["freebsd", "mandriva", "opensuse", "oracleLinux", "oracleLinux6", "oracleLinux7", "other"],
  ...["rhel2", "rhel3", "rhel4", "rhel5", "rhel6", "rhel7", "rhel8", "rhel9", "rhel10"],
  ...["sles", "sles10", "sles11", "sles12", "suse", "ubuntu"],
];

/** The rest, by whole ID or by ID less its ending. Systems that cannot run a kubelet are left out. */
const OTHER_NAMES = new Map([
  ["centos64Guest", "centos64"],
  ["sles64Guest", "sles64"],
  ["genericLinux", "linux"],
  ["otherLinux", "linux"],
  ["other24xLinux", "linux"],
  ["other26xLinux", "linux"],
  ["other3xLinux", "linux"],
  ["redhat", "rhel"],
  ["vmwarePhoton", "photon"],
  ["windows7", "win7"],
  ["windows7Server", "win7server"],
  ["windows8", "win8"],
  ["windows8Server", "win8server"],
  ["windows9", "win10"],
  ["windows9Server", "win10server"],
]);

function nameSystem(guestId: string): string {
  // ubuntu64Guest, rhel9_64Guest, ubuntuGuest, otherGuest64
  const stem = guestId.replace(/(?:_?64)?Guest(?:64)?$/, "");
  const name = OTHER_NAMES.get(guestId) ?? OTHER_NAMES.get(stem);
  return name ?? (PLAIN_NAMES.includes(stem) ? stem : "unknown");
}

/** Such as `vsphere-vm.cpu-4.mem-8gb.os-ubuntu`. Nothing, if the VM's size was not asked for. */
export function nameInstanceType({ config, summary }: VSphereVm): string | undefined {
  const cpus = summary?.config?.numCpu ?? config?.hardware?.numCPU;
  const memoryMiB = summary?.config?.memorySizeMB ?? config?.hardware?.memoryMB;
  if (cpus == null || memoryMiB == null) return undefined;
  const system = nameSystem(summary?.config?.guestId ?? config?.guestId ?? "");
  return `vsphere-vm.cpu-${cpus}.mem-${Math.floor(memoryMiB / 1024)}gb.os-${system}`;
}
