/**
 * The IPs that cloud-init's metadata gives a VM. The vSphere controller prefers them to the rest,
 * so that a virtual IP or a leased one is not taken for the Node's own. The metadata can hold
 * secrets, so no message quotes it.
 */
import { gunzipSync, strFromU8 } from "fflate/browser";
import * as z from "zod/mini";
import { readYaml, findYamlNode, type YamlNode, readYamlText } from "../../../shared/yaml/read.js";
import { type Result, makeResult } from "../../../shared/result.js";
import { warning } from "../../../shared/diagnostics.js";
import { isObject } from "../../../shared/replies.js";
import type { VSphereVm } from "./types.js";

const MAX_METADATA_LENGTH = 256 * 1024;
// gzip can expand a thousandfold, and all of it is worked through even if little is kept.
const MAX_GZIP_LENGTH = 16 * 1024;

function readGuestInfo(vm: VSphereVm, key: string): string | undefined {
  const value = vm.config?.extraConfig?.findLast((each) => each.key === key)?.value;
  const text = isObject(value) ? value._value : value;
  return typeof text === "string" ? text : undefined;
}

/** The first document. This and the decoders throw on bad input. */
function parseYaml(text: string): YamlNode | undefined {
  const documents = readYaml(text);
  if (!documents.ok) throw new SyntaxError("not YAML");
  return documents.value[0];
}

function gunzip(bytes: Uint8Array): string {
  if (bytes.length > MAX_GZIP_LENGTH) throw new RangeError("too long");
  return strFromU8(gunzipSync(bytes, { out: new Uint8Array(MAX_METADATA_LENGTH) }));
}

/** The metadata's `network`, which may be a document of its own, packed as `network.encoding` says. */
function unpackNetwork(metadata: YamlNode | undefined): YamlNode | undefined {
  const packed = () => z.util.base64ToUint8Array(readYamlText(metadata, "network") ?? "");
  switch (readYamlText(metadata, "network.encoding")) {
    case "base64":
    case "b64":
      return parseYaml(strFromU8(packed()));
    case "gzip+base64":
    case "gz+b64":
      return parseYaml(gunzip(packed()));
    default:
      return findYamlNode(metadata, "network");
  }
}

/** An item is `10.0.0.5/24`, or a map from that text to netplan's options. */
function readAddress(item: YamlNode): string {
  const [text = ""] = item.kind === "map" ? item.entries.keys() : [readYamlText(item)];
  return text.split("/", 1).join("");
}

function decodeAddresses(base64: string): string[] {
  const text = strFromU8(z.util.base64ToUint8Array(base64));
  // Parsing YAML costs more than all the rest, and a VM on DHCP has neither word.
  if (!text.includes("addresses") && !text.includes("network.encoding")) return [];
  const ethernets = findYamlNode(unpackNetwork(parseYaml(text)), "ethernets");
  if (ethernets?.kind !== "map") return [];
  return [...ethernets.entries.values()].flatMap(({ value }) => {
    const addresses = findYamlNode(value, "addresses");
    return addresses?.kind === "list" ? addresses.items.map(readAddress) : [];
  });
}

function ignoreMetadata(why: string, hint: string): Result<string[]> {
  const message = `guestinfo.metadata ${why}, so its static IPs are not preferred.`;
  return makeResult(
    [],
    [warning("metadata-ignored", message, { hint, path: "vm.config.extraConfig" })],
  );
}

/** The static IPs, in the metadata's order. It never fails: bad metadata earns a warning. */
export function readStaticIps(vm: VSphereVm): Result<string[]> {
  const metadata = readGuestInfo(vm, "guestinfo.metadata");
  if (!metadata) return makeResult([]);
  if (readGuestInfo(vm, "guestinfo.metadata.encoding") !== "base64") {
    const hint = "As in the Go controller, guestinfo.metadata.encoding must be exactly base64.";
    return ignoreMetadata("has another encoding than base64", hint);
  }
  if (metadata.length > MAX_METADATA_LENGTH)
    return ignoreMetadata("is too long", "The limit is 256 KiB.");
  try {
    return makeResult(decodeAddresses(metadata));
  } catch {
    return ignoreMetadata(
      "cannot be decoded",
      "Check its base64, its YAML and its network.encoding. A gzipped network may have 16 KiB.",
    );
  }
}
