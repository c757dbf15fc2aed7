/** Reads from OpenStack what the Go controller would read about some servers, for the preview. */
import type { CloudConf } from "../../config/index.js";
import type { Classification } from "../../errors/index.js";
import type { Observation } from "../../observe/index.js";
import { type Diagnostic, failure, type Result, makeResult } from "../../shared/result.js";
import { CloudReader } from "../cloud-reader.js";
import { describeReason, toFault } from "../fault.js";
import { findEndpoint } from "../identity/catalog.js";
import { DetailsFinder } from "../instances/details.js";
import { listPresent } from "../instances/look-up.js";
import type { ServerNetworking } from "../instances/ports.js";
import { type Get, getFrom } from "../instances/reader.js";
import { findServersByName, type NovaServer } from "../instances/servers.js";
import { Turns } from "../instances/turns.js";
import { LeniencyLog } from "../leniencies.js";
import { loadBalancerFault, loadBalancerWarning } from "../probe/services.js";
import { readSettings } from "../settings.js";
import type { ConnectionOptions } from "../types.js";
import { findServers, type MissingServer, type UnaskedServer } from "./servers.js";

export type ServerLookUp =
  | {
      readonly outcome: "found";
      readonly server: NovaServer;
      readonly hasFlavor: boolean;
      readonly networking: ServerNetworking;
    }
  | { readonly outcome: "failed"; readonly cause: Classification }
  | MissingServer
  | UnaskedServer;

export interface CloudAsGo {
  readonly findById: (id: string) => ServerLookUp;
  readonly findByName: (name: string) => ServerLookUp;
}

interface Questions {
  readonly ids: readonly string[];
  /** In lower case. */
  readonly names: readonly string[];
  readonly askAll: boolean;
  /** Called before each request, with what it is about, such as `servers`. */
  readonly onRequest: (about: string) => void;
}

function describeFailure(seen: Observation<unknown>): ServerLookUp {
  return {
    outcome: "failed",
    cause: seen.state === "unknown" ? seen.cause : describeReason("invalid-response"),
  };
}

/** Throws a `Fault` where the controller could not start. With no Octavia, it only warns. */
async function startUp(cloud: CloudReader, config: CloudConf, signal: AbortSignal) {
  const { isGuess } = await cloud.endpoint("compute", signal);
  await cloud.endpoint("network", signal);
  const { catalog } = await cloud.logIn(signal);
  try {
    if (config.loadBalancer.enabled) findEndpoint(catalog, "load-balancer", cloud.settings);
    return { isRegionGuessed: isGuess, warnings: [] };
  } catch (error) {
    return { isRegionGuessed: isGuess, warnings: [loadBalancerWarning(loadBalancerFault(error))] };
  }
}

async function readServers(
  get: Get,
  { ids, names, askAll }: Questions,
  isRegionGuessed: boolean,
): Promise<CloudAsGo> {
  const reader = { get, turns: new Turns() };
  const byName = await findServersByName(reader, names);
  const byId = await findServers(reader, ids, { askAll, isRegionGuessed });
  const details = new DetailsFinder(reader);
  await details.find([
    ...listPresent(names.map(byName)),
    ...listPresent(ids.map(byId)).flatMap((answer) =>
      answer.outcome === "found" ? answer.server : [],
    ),
  ]);

  const describeServer = (server: NovaServer): ServerLookUp => {
    const { flavor, networking } = details.get(server);
    if (flavor.state === "unknown" && flavor.cause.kind === "retryable")
      return describeFailure(flavor);
    if (networking.state !== "present") return describeFailure(networking);
    return {
      outcome: "found",
      server,
      hasFlavor: flavor.state === "present",
      networking: networking.value,
    };
  };
  return {
    findById(id) {
      const seen = byId(id);
      if (seen.state !== "present") return describeFailure(seen);
      return seen.value.outcome === "found" ? describeServer(seen.value.server) : seen.value;
    },
    findByName(name) {
      const seen = byName(name);
      return seen.state === "present" ? describeServer(seen.value) : describeFailure(seen);
    },
  };
}

/** The diagnostics concern the controller as a whole. If it could not log in, `cause` says why. */
export async function readCloudAsGo(
  config: CloudConf,
  connection: ConnectionOptions,
  questions: Questions,
): Promise<Result<CloudAsGo> & { readonly cause?: Classification }> {
  const leniencies = new LeniencyLog();
  const settings = readSettings(config, connection, { onLeniency: leniencies.note });
  if (!settings.ok) return settings;
  const cloud = new CloudReader(settings.value);
  try {
    const { signal } = cloud.beginCall(undefined);
    questions.onRequest("the login");
    const { isRegionGuessed, warnings } = await startUp(cloud, config, signal);
    const getQuietly = getFrom(cloud, signal);
    const get: Get = (query) => {
      questions.onRequest(query.path.replace(/\/.*/, ""));
      return getQuietly(query);
    };
    const servers = await readServers(get, questions, isRegionGuessed);
    return makeResult(servers, [...settings.diagnostics, ...warnings, ...leniencies.take()]);
  } catch (error) {
    const { message, classification } = toFault(error);
    const cannotStart: Diagnostic = {
      code: "controller-cannot-start",
      severity: "error",
      message: `The controller could not start: ${message}`,
      hint: classification.hint,
    };
    return { ...failure([cannotStart, ...settings.diagnostics]), cause: classification };
  } finally {
    await cloud.close();
  }
}
