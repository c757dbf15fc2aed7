/** Reads from OpenStack all that the Go controller would read about the Nodes. */
import { CloudReader } from "../../client/cloud-reader.js";
import { classificationFor, type ClientReason, faultOf } from "../../client/fault.js";
import { fitting } from "../../client/http/reply.js";
import { findEndpoint } from "../../client/identity/catalog.js";
import type { ConnectionOptions } from "../../client/index.js";
import { type Details, DetailsFinder } from "../../client/instances/details.js";
import { present, unknown, valuesOf } from "../../client/instances/look-up.js";
import { type Get, getFrom, type Reader } from "../../client/instances/reader.js";
import { findServersByName, type NovaServer } from "../../client/instances/servers.js";
import { Turns } from "../../client/instances/turns.js";
import { LeniencyLog } from "../../client/leniencies.js";
import { loadBalancerFault, loadBalancerWarning } from "../../client/probe/services.js";
import { readSettings } from "../../client/settings.js";
import type { CloudConf } from "../../config/index.js";
import type { Observation } from "../../observe/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { REPLIES } from "./go-addresses.js";
import { type FailedLookUp, goProviderId, type LookUp } from "./look-up.js";
import type { PreviewedNode } from "./nodes.js";
import { type Answer, findServers } from "./servers.js";

export interface CloudSurvey {
  readonly lookUpOf: (node: PreviewedNode) => LookUp;
  /** What concerns the controller as a whole. After an error, nothing is known of any Node. */
  readonly diagnostics: readonly Diagnostic[];
}

interface SurveyOptions {
  readonly connection: ConnectionOptions;
  readonly askAll?: boolean | undefined;
  /** Called before each request, with what it is about, such as `servers`. */
  readonly onRequest: (about: string) => void;
}

/** The reasons for which Go's own look-up fails too, and goes on failing. */
const REFUSALS: readonly string[] = [
  "foreign-provider-id",
  "foreign-region",
  "name-not-found",
  "name-shared",
] satisfies ClientReason[];

export function failedSurvey(
  diagnostics: readonly Diagnostic[],
  cause = classificationFor("invalid-config"),
): CloudSurvey {
  return { lookUpOf: () => ({ outcome: "unanswered", cause }), diagnostics };
}

function failedLookUp(seen: Exclude<Observation<unknown>, { state: "present" }>): FailedLookUp {
  const cause = seen.state === "unknown" ? seen.cause : classificationFor("invalid-response");
  return { outcome: REFUSALS.includes(cause.reason) ? "refused" : "unanswered", cause };
}

/** Go looks for a server by the Node's provider ID or, if it has none, by the Node's name. */
function targetOf({ metadata, spec }: PreviewedNode, region: string) {
  if (!spec?.providerID) return { name: metadata.name.toLowerCase() };
  const parsed = goProviderId(spec.providerID);
  if (!parsed) return { refusal: "foreign-provider-id" } as const;
  if (parsed.region && parsed.region !== region) return { refusal: "foreign-region" } as const;
  return { id: parsed.id };
}

async function findAnswers(
  reader: Reader,
  nodes: readonly PreviewedNode[],
  region: string,
  askAll: boolean,
) {
  const targets = nodes.map((node) => targetOf(node, region));
  const byName = await findServersByName(
    reader,
    targets.flatMap(({ name }) => name ?? []),
  );
  const byId = await findServers(
    reader,
    targets.flatMap(({ id }) => id ?? []),
    askAll,
  );
  return (node: PreviewedNode): Observation<Answer> => {
    const { id, name, refusal } = targetOf(node, region);
    if (refusal) return unknown(refusal);
    if (id !== undefined) return byId(id);
    const named = byName(name);
    return named.state === "present" ? present({ outcome: "found", server: named.value }) : named;
  };
}

function foundServer(
  config: CloudConf,
  server: NovaServer,
  { flavor, networking }: Details,
): LookUp {
  if (flavor.state === "unknown" && flavor.cause.kind === "retryable") return failedLookUp(flavor);
  if (networking.state !== "present") return failedLookUp(networking);
  const replies = fitting(REPLIES, { server, ...networking.value });
  if (!replies) return { outcome: "unanswered", cause: classificationFor("invalid-response") };
  return {
    outcome: "found",
    id: server.id,
    name: server.name ?? "",
    status: String(server.status),
    hasFlavor: flavor.state === "present",
    replies,
    networking: config.networking,
    region: config.global.region ?? "",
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

async function surveyCloud(
  cloud: CloudReader,
  config: CloudConf,
  nodes: readonly PreviewedNode[],
  { askAll = false, onRequest }: SurveyOptions,
): Promise<CloudSurvey> {
  const { signal } = cloud.beginCall(undefined);
  onRequest("the login");
  const { isRegionGuessed, warnings } = await startUp(cloud, config, signal);
  const quietGet = getFrom(cloud, signal);
  const get: Get = (query) => {
    onRequest(query.path.replace(/\/.*/, ""));
    return quietGet(query);
  };
  const reader = { get, turns: new Turns() };

  const answerOf = await findAnswers(reader, nodes, cloud.settings.region, askAll);
  const servers = valuesOf(nodes.map(answerOf)).flatMap((answer) =>
    answer.outcome === "found" ? answer.server : [],
  );
  const details = new DetailsFinder(reader);
  await details.find(servers);

  const lookUpOf = (node: PreviewedNode): LookUp => {
    const seen = answerOf(node);
    if (seen.state !== "present") return failedLookUp(seen);
    const answer = seen.value;
    if (answer.outcome === "not-found") {
      const mayBeElsewhere = isRegionGuessed && answer.evidence === "nova";
      return mayBeElsewhere ? { ...answer, evidence: "guessed-region" } : answer;
    }
    return foundServer(config, answer.server, details.of(answer.server));
  };
  return { lookUpOf, diagnostics: warnings };
}

export async function survey(
  config: CloudConf,
  nodes: readonly PreviewedNode[],
  options: SurveyOptions,
): Promise<CloudSurvey> {
  const leniencies = new LeniencyLog();
  const settings = readSettings(config, options.connection, { onLeniency: leniencies.note });
  if (!settings.ok) return failedSurvey(settings.diagnostics);
  const cloud = new CloudReader(settings.value);
  try {
    const { lookUpOf, diagnostics } = await surveyCloud(cloud, config, nodes, options);
    return {
      lookUpOf,
      diagnostics: [...settings.diagnostics, ...diagnostics, ...leniencies.take()],
    };
  } catch (error) {
    const { message, classification } = faultOf(error);
    const failure: Diagnostic = {
      code: "controller-cannot-start",
      severity: "error",
      message: `The controller could not start: ${message}`,
      hint: classification.hint,
    };
    return failedSurvey([failure, ...settings.diagnostics], classification);
  } finally {
    await cloud.close();
  }
}
