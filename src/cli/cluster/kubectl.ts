// Reads the current cluster through kubectl. It only gets and reads logs, and goes on past a refusal.
import { execFile } from "node:child_process";
import pLimit from "p-limit";
import {
  type ClusterLog,
  formatKey,
  listComponentNamespaces,
  listLogSources,
  listWantedObjects,
  type NotChecked,
  type ObjectName,
} from "../../cluster/index.js";
import { classifyError } from "../../errors/index.js";
import { findObjects } from "../../manifests/index.js";
import { groupBy } from "../../shared/group-by.js";
import { CommandError } from "../command.js";
import { showProgress } from "../output.js";
import type { Gathered } from "./gathered.js";

/** The kinds that are listed in full. A kind's name with its group is what kubectl takes. */
const CLUSTER_WIDE = {
  Node: "nodes",
  ClusterRole: "clusterroles.rbac.authorization.k8s.io",
  ClusterRoleBinding: "clusterrolebindings.rbac.authorization.k8s.io",
  StorageClass: "storageclasses.storage.k8s.io",
  CSIDriver: "csidrivers.storage.k8s.io",
  CSINode: "csinodes.storage.k8s.io",
  PersistentVolume: "persistentvolumes",
  ValidatingAdmissionPolicy: "validatingadmissionpolicies.admissionregistration.k8s.io",
};

const IN_ALL_NAMESPACES = {
  Deployment: "deployments.apps",
  DaemonSet: "daemonsets.apps",
  StatefulSet: "statefulsets.apps",
  Service: "services",
  PersistentVolumeClaim: "persistentvolumeclaims",
  Event: "events",
};

/** These are listed only in kube-system and where the controllers and drivers run. */
const BESIDE_COMPONENTS = {
  Pod: "pods",
  ServiceAccount: "serviceaccounts",
  Role: "roles.rbac.authorization.k8s.io",
  RoleBinding: "rolebindings.rbac.authorization.k8s.io",
};

const MAX_OUTPUT_BYTES = 500 * 2 ** 20;
const TIMEOUT_MS = 120_000;
const MAX_AT_ONCE = 4;
const LOG_LINES = 500;
/** A config can name a Secret, which names nothing further. */
const ROUNDS_BY_NAME = 2;

/** What Kubernetes allows as a name. Anything else names no object, and must not reach kubectl. */
const OBJECT_NAME = /^[a-z\d][a-z\d.-]*$/;

type Answer =
  | { readonly ok: true; readonly output: string }
  | { readonly ok: false; readonly complaint: string };

interface Connection {
  readonly context?: string | undefined;
  readonly kubeconfig?: string | undefined;
}

interface Refusal {
  readonly what: string;
  /** Left out if the account lacks the right. */
  readonly reason?: string;
  readonly hint: string;
}

class KubectlGatherer implements Gathered {
  readonly objects: unknown[] = [];
  readonly logs: ClusterLog[] = [];
  readonly #refused = new Map<string, Refusal>();
  readonly #limit = pLimit(MAX_AT_ONCE);
  readonly #flags: string[];

  constructor({ context, kubeconfig }: Connection) {
    this.#flags = Object.entries({ context, kubeconfig }).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${name}=${value}`],
    );
  }

  get missed(): NotChecked[] {
    // The calls end in any order, and the report should not.
    const refusals = [...this.#refused.values()].sort((a, b) => (a.what < b.what ? -1 : 1));
    return Array.from(groupBy(refusals, ({ reason }) => reason).values(), (group) => {
      const [{ reason, hint }] = group;
      const what = group.map((each) => each.what).join(", ");
      const message = reason
        ? `kubectl could not read ${what} (${reason}).`
        : `Your account may not read ${what}.`;
      return { rules: [], message, hint };
    });
  }

  get completeKinds(): string[] {
    const kinds = Object.keys({ ...CLUSTER_WIDE, ...IN_ALL_NAMESPACES, ...BESIDE_COMPONENTS });
    return [...kinds, "Secret", "ConfigMap"].filter((kind) => !this.#refused.has(kind));
  }

  #run(what: string, args: readonly string[]): Promise<Answer> {
    const options = { maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    return this.#limit(
      () =>
        new Promise<Answer>((resolve, reject) => {
          showProgress(`Reading ${what}`);
          execFile("kubectl", [...this.#flags, ...args], options, (error, output, complaint) => {
            if (error?.code === "ENOENT")
              reject(new CommandError("kubectl was not found: install it, or pass files"));
            else
              resolve(
                error
                  ? { ok: false, complaint: error.killed ? "i/o timeout" : complaint }
                  : { ok: true, output },
              );
          }).stdin?.end();
        }),
    );
  }

  /** kubectl's own words may hold a URL with a password, so only their classification is kept. */
  #noteRefusal(kind: string, what: string, complaint: string): void {
    const { reason, hint } = classifyError(complaint);
    const refusal = /forbidden/i.test(complaint)
      ? { hint: "Use an account that may, or pass them as files." }
      : { reason, hint };
    this.#refused.set(kind, { what, ...refusal });
  }

  /** Whether the objects could be read. */
  async #get(kind: string, resource: string, args: readonly string[]): Promise<boolean> {
    const [what = resource] = resource.split(".");
    const answer = await this.#run(what, ["get", resource, "--output=json", ...args]);
    if (answer.ok)
      for (const { value } of findObjects(answer.output).objects) this.objects.push(value);
    // An older cluster lacks some kinds.
    else if (!answer.complaint.includes("doesn't have a resource type"))
      this.#noteRefusal(kind, what, answer.complaint);
    return answer.ok;
  }

  /** Every account may ask for the version, so a failure here is one of the connection or the login. */
  async connect(): Promise<void> {
    const answer = await this.#run("the cluster's version", ["get", "--raw=/version"]);
    if (answer.ok || /forbidden/i.test(answer.complaint)) return;
    const isUnconfigured =
      /context .* (?:does not exist|was not found)|context was not found|no such file|error loading config|localhost:8080/.test(
        answer.complaint,
      );
    const { reason, hint } = classifyError(answer.complaint);
    throw new CommandError(
      isUnconfigured
        ? "kubectl has no such kubeconfig or context: pass --kubeconfig or --context, or pass files"
        : `kubectl cannot reach the cluster (${reason}). ${hint} \`kubectl version\` shows its own message.`,
    );
  }

  async listKinds(): Promise<void> {
    const listEverywhere = async ([kind, resource]: [string, string]) => {
      const only = kind === "Event" ? ["--field-selector=type=Warning"] : [];
      // An account that may not look everywhere may still look where most controllers run.
      if (!(await this.#get(kind, resource, ["--all-namespaces", ...only])))
        await this.#get(kind, resource, ["--namespace=kube-system", ...only]);
    };
    await Promise.all([
      ...Object.entries(CLUSTER_WIDE).map(([kind, resource]) => this.#get(kind, resource, [])),
      ...Object.entries(IN_ALL_NAMESPACES).map(listEverywhere),
    ]);
    const namespaces = [...new Set(["kube-system", ...listComponentNamespaces(this.objects)])];
    await Promise.all(
      Object.entries(BESIDE_COMPONENTS).flatMap(([kind, resource]) =>
        namespaces.map((each) => this.#get(kind, resource, [`--namespace=${each}`])),
      ),
    );
  }

  /** Secrets and ConfigMaps are never listed: only those that a component refers to are read. */
  async getReferenced(): Promise<void> {
    const asked = new Set<string>();
    const get = ({ kind, namespace = "kube-system", name }: ObjectName) =>
      this.#get(kind, `${kind.toLowerCase()}s`, [
        `--namespace=${namespace}`,
        "--ignore-not-found",
        "--",
        name,
      ]);
    for (let round = 0; round < ROUNDS_BY_NAME; round++) {
      const wanted = listWantedObjects(this.objects).filter(
        (ref) => OBJECT_NAME.test(ref.name) && !asked.has(formatKey(ref)),
      );
      for (const ref of wanted) asked.add(formatKey(ref));
      await Promise.all(wanted.map(get));
    }
  }

  async readLogs(): Promise<void> {
    const read = async ({
      pod: { namespace = "", name },
      container,
    }: {
      pod: ObjectName;
      container: string;
    }) => {
      // For a container that waits to be restarted, kubectl gives the log of its last run.
      const args = [
        "logs",
        `--namespace=${namespace}`,
        `--container=${container}`,
        `--tail=${LOG_LINES}`,
        "--",
        name,
      ];
      const answer = await this.#run(`the log of ${name}`, args);
      if (answer.ok) return [{ name: `${namespace}/${name}/${container}`, text: answer.output }];
      this.#noteRefusal("logs", "the Pods' logs", answer.complaint);
      return [];
    };
    this.logs.push(...(await Promise.all(listLogSources(this.objects).map(read))).flat());
  }
}

export async function gatherCluster(connection: Connection): Promise<Gathered> {
  const gatherer = new KubectlGatherer(connection);
  await gatherer.connect();
  await gatherer.listKinds();
  await gatherer.getReferenced();
  await gatherer.readLogs();
  return gatherer;
}
