/** What the logs and Events add to what the objects show. */
import { DeletionTally } from "../../errors/index.js";
import type { Message } from "../model/messages.js";
import type { Cloud, Sentence } from "../providers/cloud.js";
import { CLOUDS } from "../providers/index.js";
import { COMMON_SENTENCES } from "./common-sentences.js";
import type { ClusterRule, Explained, Finding } from "./rule.js";
import {
  findAnySubject,
  findSubject,
  MAX_SEARCHED,
  placeFinding,
  type Subject,
} from "./subjects.js";
import type { SettingTable } from "./tables.js";

type KnownSentence = Sentence & { readonly cloud?: Cloud };

function listSentences({ clouds }: Explained): KnownSentence[] {
  const own = (clouds.length > 0 ? clouds : CLOUDS).flatMap((cloud) =>
    Object.values(cloud.sentences).map((each) => ({ ...each, cloud })),
  );
  return [...own, ...Object.values(COMMON_SENTENCES)];
}

function findSentence(sentences: readonly KnownSentence[], { text, object, component }: Message) {
  const searched = text.slice(0, MAX_SEARCHED);
  // An Event about someone else's Pod says nothing of how our programs start.
  const mayFit = ({ about }: Sentence) =>
    about !== "program" || component !== undefined || object?.kind !== "Pod";
  return sentences.find((sentence) => sentence.pattern.test(searched) && mayFit(sentence));
}

/** `unknown flag: --port` from pflag, or `flag provided but not defined: -port` from Go's own package */
const UNKNOWN_FLAG = /(?:unknown flag: -|flag provided but not defined: )-([\w.-]+)/;

/** `User "…" cannot list resource "nodes" in API group ""`, with its quotes perhaps escaped */
const FORBIDDEN = /cannot (get|list|watch|create|update|patch|delete) resource \\*"([a-z/]+)/;

/** Only these are repeated in a message, since the rest of a log line may be anything. */
const RESOURCES = `
  nodes services endpoints endpointslices events leases configmaps secrets serviceaccounts pods namespaces
  persistentvolumes persistentvolumeclaims storageclasses volumeattachments csinodes csistoragecapacities
  volumeattributesclasses volumesnapshots volumesnapshotcontents volumesnapshotclasses customresourcedefinitions`
  .trim()
  .split(/\s+/)
  .flatMap((name) => [name, `${name}/status`, `${name}/token`]);

/** Something more exact than the classifier's answer is said of this message. */
function isReadElsewhere(sentences: readonly KnownSentence[], message: Message): boolean {
  return (
    UNKNOWN_FLAG.test(message.text) ||
    FORBIDDEN.test(message.text) ||
    findSentence(sentences, message) !== undefined
  );
}

/** What to look at for a failure that has no sentence. Each name comes from a table, and none from the line. */
function listSuspects(
  { clouds, services }: Explained,
  message: Message,
  { object, component }: Subject,
) {
  const text = message.text.slice(0, MAX_SEARCHED);
  const listNames = (table?: SettingTable) => Object.keys(table?.rows ?? {});
  const annotations = clouds.flatMap((cloud) => listNames(cloud.annotations));
  const variables = clouds.flatMap(({ programs }) =>
    programs.flatMap((each) => listNames(each.variables)),
  );
  const words = new Set(text.match(/[\w-]+(?:[./][\w-]+)*/g));
  const named = [...new Set([...annotations, ...variables])].filter((name) => words.has(name));
  if (named.length > 0)
    return {
      isNamed: true,
      hint: `The failure names ${named.join(" and ")}, so check that first.`,
    };
  if (text.includes("dial tcp"))
    return {
      hint: "See that the Pod reaches that host: check its dnsPolicy, hostNetwork, HTTPS_PROXY and any firewall.",
    };
  const { kind, reason, provider } = message.classification ?? {};
  if (kind === "auth" && provider !== "kubernetes")
    return { hint: (component?.cloud ?? clouds[0])?.accessHint };
  const service =
    reason === "invalid-request" ? services.find(({ ref }) => ref === object) : undefined;
  const given = annotations.filter((name) => service?.annotations.isSet(name));
  return given.length > 0
    ? { hint: `The Service's own values are its ports and ${given.join(", ")}.` }
    : {};
}

export const LOG_RULES: readonly ClusterRule<Explained>[] = [
  {
    name: "flag-refused",
    code: "known-failure",
    severity: "error",
    explanation: "A log says that a program does not know one of its flags.",
    needs: ["logs"],
    *check(cluster) {
      for (const message of cluster.messages) {
        const [, called] = UNKNOWN_FLAG.exec(message.text) ?? [];
        if (called === undefined) continue;
        const name = `--${called.replaceAll("_", "-")}`;
        const component = cluster.components.find((each) =>
          [each, ...each.sidecars].some(({ flags }) => flags.find(name)),
        );
        const launch = component
          ? undefined
          : cluster.launches.find(({ flags }) => flags.find(name));
        const subject = launch
          ? { object: launch.ref, hasRecovered: launch.isRunning === true }
          : findSubject(
              cluster,
              { ...message, component: component ?? message.component },
              "program",
            );
        if (cluster.isExplained(subject.object)) continue;
        yield {
          ...placeFinding(message, subject),
          message: `The program stops on ${(component ?? launch) ? `the flag ${name}` : "a flag"}, which its release does not have.`,
          hint: "Remove the flag, or use the manifests of the same release as the image.",
        };
      }
    },
  },
  {
    name: "known-sentence",
    code: "known-failure",
    severity: "error",
    explanation:
      "A log or an Event has a sentence whose cause is known. It is only a warning if its object looks sound now.",
    needs: ["logs"],
    *check(cluster) {
      const sentences = listSentences(cluster);
      for (const message of cluster.messages) {
        const sentence = findSentence(sentences, message);
        if (!sentence) continue;
        const subject = findSubject(cluster, message, sentence.about, sentence.cloud);
        if (cluster.isExplained(subject.object)) continue;
        const { message: text, isWarning, isOfAnyPod, isAboutAddresses } = sentence;
        if (isOfAnyPod && subject.component?.workload.state !== "down") continue;
        const more = isAboutAddresses ? cluster.controllers[0]?.cloud?.internalIpHint : undefined;
        const hint = more ? `${sentence.hint} ${more}` : sentence.hint;
        yield {
          ...placeFinding(message, subject),
          message: text,
          hint,
          ...(isWarning && { severity: "warning" }),
        };
      }
    },
  },
  {
    name: "request-forbidden",
    code: "permission-missing",
    severity: "error",
    explanation: "A log says that the API server refused a component's request.",
    needs: ["logs"],
    *check(cluster) {
      for (const message of cluster.messages) {
        const [, verb, asked] = FORBIDDEN.exec(message.text) ?? [];
        if (verb === undefined) continue;
        const component = cluster.components.find(({ account }) =>
          message.text.includes(`:${account.name}"`),
        );
        const subject = findSubject(
          cluster,
          { ...message, component: message.component ?? component },
          "program",
        );
        if (cluster.isExplained(subject.object)) continue;
        const resource = RESOURCES.find((name) => name === asked) ?? "a resource";
        yield {
          ...placeFinding(message, subject),
          message: `RBAC forbids the program to ${verb} ${resource}.`,
          hint:
            "Add that to the ClusterRole of the account that the line names. " +
            "With --use-service-account-credentials it is not the Pod's own account.",
        };
      }
    },
  },
  {
    name: "classified-failure",
    code: "reported-failure",
    severity: "warning",
    explanation:
      "A log or an Event reports another failure, which is given with the classifier's answer.",
    needs: ["logs"],
    *check(cluster) {
      const sentences = listSentences(cluster);
      for (const message of cluster.messages) {
        const { kind, reason, hint = "" } = message.classification ?? {};
        if (kind === undefined || message.deletion || isReadElsewhere(sentences, message)) continue;
        const subject = findAnySubject(cluster, message);
        // What passes by itself, or is simply gone, is part of every healthy log.
        const lasts = kind === "auth" || kind === "permanent";
        if (cluster.isExplained(subject.object) || (subject.hasRecovered && !lasts)) continue;
        const suspects = listSuspects(cluster, message, subject);
        if (kind === "unknown" && !suspects.isNamed) continue;
        yield {
          ...placeFinding(message, subject),
          ...(!lasts && { severity: "warning" }),
          message:
            kind === "unknown"
              ? "The program reports a failure with one of its settings."
              : `A call failed with ${reason ?? ""}, an error of the kind ${kind}.`,
          hint: [kind !== "unknown" && hint, suspects.hint].filter(Boolean).join(" "),
        } satisfies Finding;
      }
    },
  },
  {
    name: "nodes-deleted",
    code: "nodes-deleted",
    severity: "warning",
    explanation: "A log or an Event says that the controller deleted Nodes.",
    needs: ["logs"],
    *check(cluster) {
      const tally = new DeletionTally<Message>();
      for (const message of cluster.messages)
        if (message.deletion) tally.add(message.deletion, message);
      const deleted = tally.list().filter(({ isDeleted }) => isDeleted);
      if (!deleted[0]) return;
      const subject = findSubject(cluster, deleted[0].place, "cloud-controller");
      const returned = deleted.flatMap(({ node }) =>
        cluster.inventory.listNamed("Node", node).map(({ ref }) => ref),
      );
      const { source, line } = placeFinding(deleted[0].place, subject);
      yield {
        object: subject.object,
        related: returned,
        ...(source !== undefined && line !== undefined && { source, line }),
        message:
          `The controller deleted ${deleted.length === 1 ? "a Node whose machine" : `${deleted.length} Nodes whose machines`} it did not find. ` +
          "That is right only if the machines are gone.",
        hint:
          "If they still run, it looks in the wrong place. " +
          (subject.component?.cloud?.lookUpHint ?? "Check its project, region and credentials."),
      };
    },
  },
];
