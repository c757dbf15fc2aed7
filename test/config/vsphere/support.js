import { parseConfig, Secret } from "../../../src/config/index.js";

export const vsphere = { provider: "vsphere" };

export function revealed(value) {
  if (value instanceof Secret) return value.reveal();
  if (Array.isArray(value)) return value.map(revealed);
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revealed(each)]));
}

export const read = (text, options) =>
  revealed(parseConfig(text, { ...vsphere, ...options }).value);

export const SHA1 = Array(20).fill("3A").join(":");
export const CONTROLLER = '[Global]\nuser = a@b\npassword = c\n[VirtualCenter "vc1"]\n';
export const CSI = '[Global]\ncluster-id = blue\nuser = a@b\npassword = c\n[VirtualCenter "vc1"]\n';
export const YAML =
  "global:\n  secretName: s\n  secretNamespace: n\nvcenter:\n  a:\n    server: vc1\n";
export const NSX = `${YAML}nsxt:
  host: nsx.example.com
  user: admin
  password: d
loadBalancer:
  size: SMALL
  tier1GatewayPath: /infra/tier-1s/t1
  tcpAppProfileName: tcp
  udpAppProfileName: udp
  ipPoolName: pool
`;

export const searchesNowhere = ({ datacenters }) => datacenters?.join("") === "";
