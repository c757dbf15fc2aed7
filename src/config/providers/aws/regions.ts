/** AWS's regions and zones. */
import type { Details } from "../../engine/rules/index.js";

/** `eu-west-1`, `us-gov-west-1`, `eusc-de-east-1` */
const REGION = /^[a-z]{2,4}(?:-[a-z]+){1,2}-\d{1,2}$/;
/** The part of a region that names a continent or a country: `eu-` */
const AREA = /^(?:af|ap|ca|cn|eu|eusc|il|me|mx|sa|us)-/;
/** The part of a region that says where: `-northeast-1` */
const DIRECTION = /-(?:central|north|south|(?:north|south)?(?:east|west))-\d+$/;
/** What a zone adds to its region: `a`, or `-lax-1a` */
export const ZONE_SUFFIX = /^(?:[a-z]|-[a-z\d-]+)$/;

/** The region that Go takes from a zone: the start of `eu-west-1a` or of `us-west-2-lax-1a`. */
export function extractRegion(zone: string): string | undefined {
  return /^(?:[a-zA-Z]+-)+\d+/.exec(zone)?.[0];
}

/** A partition is a group of regions with accounts of its own. Every ARN names one. */
export function findPartition(region: string): string | undefined {
  if (region.startsWith("cn-")) return "aws-cn";
  if (region.startsWith("us-gov-")) return "aws-us-gov";
  // eu-west-1. Other partitions have longer names, such as us-iso-east-1.
  return /^[a-z]{2}-[a-z]+-\d+$/.test(region) ? "aws" : undefined;
}

/** What is wrong with `text` as a region. `effect` completes "…, so". */
export function checkRegion(text: string, name: string, effect: string): Details | undefined {
  // The SDK may take us-east-1-fips for that region's FIPS endpoints.
  if (REGION.test(text.replace(/-fips$/, ""))) {
    if (AREA.test(text) && DIRECTION.test(text)) return undefined;
    const message = `${name} is not like any of AWS's regions. If it is misspelt, ${effect}.`;
    return { message, isError: false };
  }
  const start = extractRegion(text.toLowerCase()) ?? "";
  const isZone = REGION.test(start) && ZONE_SUFFIX.test(text.slice(start.length));
  const isClear = isZone || (REGION.test(start) && start.length === text.length);
  const fault = isZone ? "is a zone, not a region" : "is not the code of a region";
  return { message: `${name} ${fault}, so ${effect}.`, replacement: isClear ? start : undefined };
}
