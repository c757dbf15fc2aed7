import * as z from "zod/mini";
import { isObject } from "../../../shared/replies.js";

/** `private-ip` as `privateIp`. */
function toApiName(printed: string): string {
  return printed.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** `schema`, for a record as OCI's API spells it or as the `oci` command prints it, with dashes. */
export function acceptCommandLineForm<T>(schema: z.ZodMiniType<T>) {
  const respelt = z.transform((record: unknown): unknown => {
    const isPrinted = isObject(record) && ("lifecycle-state" in record || "private-ip" in record);
    if (!isPrinted) return record;
    return Object.fromEntries(
      Object.entries(record).map(([key, value]) => [toApiName(key), value]),
    );
  });
  return z.pipe(respelt, schema);
}
