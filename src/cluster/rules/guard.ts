/** The admission policy in policies/node-guard.yaml. */
import { quoteText } from "../../shared/result.js";
import { type Component, runsLoop } from "../model/component.js";
import { readList, readText } from "../model/fields.js";
import type { ClusterRule } from "./rule.js";

/** The user as whom a controller deletes Nodes, if the input shows it. */
function findDeletingUser({ flags, account }: Component): string | undefined {
  if (flags.isOn("--use-service-account-credentials"))
    return "system:serviceaccount:kube-system:node-controller";
  if (!flags.isUnset("--kubeconfig") || account.namespace === undefined) return undefined;
  return `system:serviceaccount:${account.namespace}:${account.name}`;
}

/** A quoted text in CEL, with the method that it is given to: `endsWith('manager')` */
const LITERAL = /(?:(\w+)\(\s*)?["']([^"']+)["']/g;

function matchesUser(expression: string, user: string): boolean {
  return Array.from(expression.matchAll(LITERAL)).some(([, method, text = ""]) => {
    if (method === undefined) return user === text;
    if (method === "endsWith") return user.endsWith(text);
    // Another method, such as `matches`, gets the benefit of the doubt.
    return method === "startsWith" ? user.startsWith(text) : true;
  });
}

export const GUARD_RULES: readonly ClusterRule[] = [
  {
    name: "guard-misses-controller",
    code: "guard-misses-controller",
    severity: "warning",
    explanation:
      "The policy node-guard is installed, but does not match the account as which the controller deletes Nodes.",
    needs: ["Workload"],
    *check({ inventory, controllers }) {
      const guards = inventory
        .list("ValidatingAdmissionPolicy")
        .filter(({ ref }) => ref.name.startsWith("node-guard"));
      for (const { ref, fields } of guards) {
        const expressions = readList(fields.spec, "matchConditions").map(
          (each) => readText(each, "expression") ?? "",
        );
        for (const controller of controllers.filter(({ flags }) =>
          runsLoop(flags, "cloud-node-lifecycle"),
        )) {
          const user = findDeletingUser(controller);
          if (
            user === undefined ||
            expressions.every((each) => !each.includes("username") || matchesUser(each, user))
          )
            continue;
          yield {
            object: ref,
            related: [controller.ref],
            message: `The policy's matchConditions do not match the account ${quoteText(user)}, so it does not guard Nodes from this controller.`,
            hint: "Add that account to the list in the policy's matchConditions.",
          };
        }
      }
    },
  },
];
