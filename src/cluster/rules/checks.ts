/** The loops that most of a cloud's rules need, so that a rule is only its condition and its words. */
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { readMap } from "../model/fields.js";
import type { ClusterNode } from "../model/nodes.js";
import {
  isServedBy,
  listClasses,
  listRunning,
  listServed,
  type Programs,
} from "../model/queries.js";
import type { ClusterService } from "../model/services.js";
import { Settings } from "../model/settings.js";
import type { Program } from "../providers/cloud.js";
import type { Finding } from "./rule.js";

/** What a condition gives: a finding, which may leave out its object, or nothing. */
export type Verdict = (Omit<Finding, "object"> & Partial<Finding>) | false | undefined;

/** Asks `check` about each component that runs `program`. */
export function checkComponents(
  program: Programs,
  check: (component: Component, cluster: Cluster) => Verdict,
) {
  return (cluster: Cluster): Finding[] =>
    listRunning(cluster, program).flatMap((component) => {
      const problem = check(component, cluster);
      return problem ? [{ object: component.ref, ...problem }] : [];
    });
}

function checkEach<Item extends ClusterNode | ClusterService>(
  component: Component,
  items: readonly Item[],
  check: (item: Item) => Verdict,
): Finding[] {
  const related = [component.ref];
  const findings: Finding[] = [];
  for (const item of items) {
    const problem = check(item);
    if (problem) findings.push({ object: item.ref, related, ...problem });
  }
  return findings;
}

const soften = (problem: Verdict): Verdict => problem && { ...problem, severity: "warning" };

/**
 * Asks `check` about each Service that the controller `program` makes a load balancer for.
 * One that has its address may have been served before a setting changed, so it gets no error.
 */
export function checkServices(
  program: Program,
  check: (service: ClusterService, controller: Component, cluster: Cluster) => Verdict,
) {
  return (cluster: Cluster): Finding[] =>
    listRunning(cluster, program)
      .filter((controller) => !program.explainNoLoadBalancers?.(controller))
      .flatMap((controller) =>
        checkEach(controller, listServed(cluster, controller), (service) => {
          const problem = check(service, controller, cluster);
          return service.hasAddress ? soften(problem) : problem;
        }),
      );
}

/** `prepare` looks once at each component that runs `program`, and gives the check of one Node, or nothing. */
export function checkNodes(
  program: Programs,
  prepare: (
    component: Component,
    cluster: Cluster,
  ) => ((node: ClusterNode) => Verdict) | false | undefined,
) {
  return (cluster: Cluster): Finding[] =>
    listRunning(cluster, program).flatMap((component) => {
      const check = prepare(component, cluster);
      return check ? checkEach(component, cluster.nodes, check) : [];
    });
}

/**
 * As {@link checkServices}, and also in a managed cluster, whose controller runs out of sight.
 * Only a Service that is seen to wait gets an error.
 */
export function checkServicesOfCloud(
  program: Program,
  check: (service: ClusterService, controller?: Component) => Verdict,
) {
  const judge = (service: ClusterService, controller?: Component) =>
    service.isPending ? check(service, controller) : soften(check(service, controller));
  return (cluster: Cluster): Finding[] => {
    if (cluster.controllers.length > 0) return checkServices(program, judge)(cluster);
    const cloud = cluster.clouds.find(({ programs }) => programs.includes(program));
    return cluster.services.flatMap((service) => {
      const problem = isServedBy(service, cloud) && judge(service);
      return problem ? [{ object: service.ref, ...problem }] : [];
    });
  };
}

/** Asks `check` about the parameters of each StorageClass of one CSI driver. */
export function checkClasses(driver: string, check: (parameters: Settings) => Verdict) {
  return (cluster: Cluster): Finding[] =>
    listClasses(cluster, driver).flatMap(({ ref, fields }) => {
      const problem = check(Settings.fromMap(readMap(fields.parameters)));
      return problem ? [{ object: ref, ...problem }] : [];
    });
}
