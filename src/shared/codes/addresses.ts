import type { CodeTable } from "./row.js";

/** The codes of the adapters, the selector and the `addresses` command. */
export const ADDRESS_CODES = {
  "malformed-reply": {
    severity: "error",
    summary: "The cloud's reply is not in the documented form.",
    explanation:
      "The reply is an error body, or has a field of the wrong type, which the message names. Pass the cloud's successful reply as " +
      "parsed JSON.",
  },
  "no-nics": {
    severity: "error",
    summary: "The machine has no network interface.",
    explanation:
      "The record from Azure, GCE or vSphere lists no NIC, so no address can be chosen. On vSphere, VMware Tools reports the NICs, " +
      "and only while the VM runs.",
  },
  "no-primary-address": {
    severity: "error",
    summary: "The Azure VM has no primary IP.",
    explanation:
      "Azure marks none of several NICs or IPs as primary, or the primary one has no address. Azure's controller fails on such a VM " +
      "too.",
  },
  "interface-not-supplied": {
    severity: "error",
    summary: "The Azure VM's primary NIC was not passed.",
    explanation:
      "A VM's record only names its NICs. Fetch them, and pass them as networkInterfaces.",
  },
  "no-host-name": {
    severity: "error",
    summary: "VMware Tools has reported no host name.",
    explanation:
      "The vSphere VM is off or still starting, or VMware Tools does not run in it. Until it reports, no address can be chosen.",
  },
  "networks-not-found": {
    severity: "error",
    summary: "The vSphere VM is on neither of the two named networks.",
    explanation:
      "The nodes section names an internal and an external network, and the VM is on neither. Correct the names, or remove them if " +
      "the ranges are enough.",
  },
  "public-ip-not-supplied": {
    severity: "warning",
    summary: "The Azure VM's public IP was not passed.",
    explanation:
      "The NIC names a public IP that is not in publicIpAddresses, so the Node gets no ExternalIP from it. Fetch it and pass it.",
  },
  "metadata-ignored": {
    severity: "warning",
    summary: "The vSphere VM's cloud-init metadata cannot be read.",
    explanation:
      "The static IPs in guestinfo.metadata could have decided which IP the Node gets, but the metadata is too long, is not encoded " +
      "as exactly base64, or does not decode. The first usable IP is chosen instead.",
  },
  "subport-skipped": {
    severity: "warning",
    summary: "A subport of an OpenStack trunk is left out.",
    explanation:
      "The subport, or its network, was not passed, so the Node does not get its IPs. Pass it in subports, and its network in " +
      "networks.",
  },
  "foreign-port": {
    severity: "warning",
    summary: "An OpenStack port belongs to another server.",
    explanation: "The port is left out. List the ports with ?device_id= and the server's ID.",
  },
  "invalid-candidate": {
    severity: "error",
    summary: "A candidate address has the wrong shape.",
    explanation:
      "The selector makes no decisions. Pass the value of an adapter's result, or a list of { address, type }.",
  },
  "invalid-policy": {
    severity: "error",
    summary: "The address policy cannot be understood.",
    explanation:
      "It has a bad range, an unknown order or family, or a value of the wrong type. No address is chosen until it is fixed, so a " +
      "typing mistake never lets one through.",
  },
  "unknown-policy-key": {
    severity: "warning",
    summary: "A key of the address policy is not known.",
    explanation: "The key has no effect. The hint gives the nearest key that the policy does have.",
  },
  "sort-order-item-skipped": {
    severity: "warning",
    summary: "An item of the address sort order is not a range.",
    explanation:
      "The item is skipped, as in OpenStack's controller. Write each range as an address and a length, such as 10.0.0.0/8 or " +
      "10.0.0.5/32.",
  },
  "family-not-found": {
    severity: "error",
    summary: "The machine has no IP of a required family.",
    explanation:
      "The policy requires each family in ipFamilies, as vSphere's controller does, so no address is chosen. Give the machine such " +
      "an IP, or take the family out.",
  },
  "invalid-node-ip": {
    severity: "error",
    summary: "The provided node IP cannot be read.",
    explanation:
      "kubelet's --node-ip must be one IP, or an IPv4 and an IPv6 address joined by a comma alone. No address is chosen until it is.",
  },
  "node-ip-not-found": {
    severity: "error",
    summary: "The provided node IP is not among the machine's addresses.",
    explanation:
      "kubelet's --node-ip matches no address that the cloud reports and the policy keeps, so none is chosen. The message lists the " +
      "IPs that would do, and the rule that dropped this one.",
  },
  "no-internal-ip": {
    severity: "warning",
    summary: "The Node gets no InternalIP.",
    explanation:
      "Logs, exec and metrics usually need one. The machine has no private IP, or the settings drop every one. With onePerFamily, it " +
      "is also given for a family that gets only an ExternalIP.",
  },
  "family-left-out": {
    severity: "warning",
    summary: "A dual-stack machine's Node gets only one family.",
    explanation:
      "The Azure VM has an IPv6 address, which Azure's controller does not report when it asks the API. Set ipFamilies in the policy " +
      'to ["ipv4", "ipv6"] to keep it, or to ["ipv4"] to leave it out with no warning.',
  },
  "link-local-address": {
    severity: "warning",
    summary: "The Node gets a link-local IP.",
    explanation:
      "No router forwards such an address. Set dropLinkLocal in the policy to leave it out.",
  },
  "network-not-found": {
    severity: "warning",
    summary: "A named network matches none of the machine's.",
    explanation:
      "A network in the policy, or Hetzner's networkId, matches nothing. The message lists the machine's networks.",
  },
  "interface-order-unknown": {
    severity: "warning",
    summary: "The order of the machine's NICs is not known.",
    explanation:
      "The policy needs the order, and no candidate has it. On OpenStack, a network that is named by a number hides it: use the " +
      'order "network".',
  },
  "not-an-ip": {
    severity: "warning",
    summary: "The cloud reports an IP that is not one.",
    explanation:
      "The address is dropped. A zone, such as %eth0, or a zero-padded octet does not pass.",
  },
  "floating-ips-unknown": {
    severity: "warning",
    summary: "The input does not say which IPs are floating.",
    explanation:
      "In the output of `openstack server show`, a floating IP looks like a fixed one. Give the `addresses` command the server's " +
      "ports with --ports, or Nova's own reply.",
  },
  "network-named-by-id": {
    severity: "warning",
    summary: "The cloud.conf names a network by its ID.",
    explanation:
      "This library matches a network by name or ID, but OpenStack's controller matches only names, so there the setting matches " +
      "nothing. Write the network's name.",
  },
} as const satisfies CodeTable;
