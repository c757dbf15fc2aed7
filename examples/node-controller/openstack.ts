import { readFileSync } from "node:fs";
import { formatDiagnostics, parseCloudConf, type Result } from "cloud-provider-core";
import { createOpenStackClient } from "cloud-provider-core/client";

function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(formatDiagnostics(result.diagnostics));
  if (result.diagnostics.length > 0) console.warn(formatDiagnostics(result.diagnostics));
  return result.value;
}

export function openStack(cloudConfPath: string) {
  const text = readFileSync(cloudConfPath, "utf8");
  const config = unwrap(parseCloudConf(text, { consumer: "cloud-controller-manager" }));
  const client = unwrap(createOpenStackClient(config));
  return { observe: client.observeNodes, close: client.close };
}
