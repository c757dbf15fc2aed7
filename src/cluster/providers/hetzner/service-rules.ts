/** What Hetzner's controller needs of Services. */
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import { isAtLeast } from "../../../shared/releases.js";
import { listChoices } from "../../../shared/text/words.js";
import type { Cluster } from "../../model/cluster.js";
import type { Component } from "../../model/component.js";
import { listRepeated, readList, readText } from "../../model/fields.js";
import { listAddresses, readRegion } from "../../model/nodes.js";
import { type ClusterService, listProtocols } from "../../model/services.js";
import { readStored } from "../../model/stored.js";
import { checkServices } from "../../rules/checks.js";
import { CILIUM_CONFIG } from "../../rules/pod-ranges.js";
import type { ClusterRule } from "../../rules/rule.js";
import { PREFIX } from "./annotations.js";
import { CONTROLLER, hasNetwork, LOCATION } from "./programs.js";
import { ACROSS_ZONES } from "./sentences.js";

const KUBE_PROXY_CONFIG = { kind: "ConfigMap", namespace: "kube-system", name: "kube-proxy" };

/** An annotation, or else the variable of the same name that gives its default. */
function isAskedFor({ annotations }: ClusterService, { environment }: Component, name: string) {
  const variable = `HCLOUD_LOAD_BALANCERS_${name.toUpperCase().replaceAll("-", "_")}`;
  return annotations.isOn(PREFIX + name, environment.isOn(variable) ?? false);
}

/** kube-proxy takes over each address in a Service's status, unless it has `ipMode: Proxy` or is a host name. */
function isTakenOver(
  service: ClusterService,
  controller: Component,
  { release }: Cluster,
): boolean {
  const hasProxyMode =
    isAskedFor(service, controller, "uses-proxyprotocol") &&
    controller.isAtLeast("1.21") &&
    isAtLeast(release, "1.30");
  return !hasProxyMode && service.annotations.isUnset(`${PREFIX}hostname`);
}

const hasPrivateIngress = (service: ClusterService, controller: Component) =>
  hasNetwork(controller) && isAskedFor(service, controller, "disable-private-ingress") === false;

const NETWORK_ZONES = new Map([
  ["fsn1", "eu-central"],
  ["nbg1", "eu-central"],
  ["hel1", "eu-central"],
  ["ash", "us-east"],
  ["hil", "us-west"],
  ["sin", "ap-southeast"],
]);

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "hetzner-no-location",
    code: "service-needs-setting",
    severity: "error",
    explanation: "Neither a Service nor the controller says where a new load balancer goes.",
    needs: ["Workload", "Service"],
    check: checkServices(
      CONTROLLER,
      ({ annotations, hasAddress }, { environment }) =>
        !hasAddress &&
        ["location", "network-zone"].every((name) => annotations.isUnset(PREFIX + name)) &&
        ["LOCATION", "NETWORK_ZONE"].every((name) =>
          environment.isUnset(`HCLOUD_LOAD_BALANCERS_${name}`),
        ) && {
          // One that exists under this name is taken over, and needs no location.
          severity: annotations.isSet(`${PREFIX}name`) ? "warning" : "error",
          message: `The Service has neither ${PREFIX}location nor ${PREFIX}network-zone, so no load balancer can be made.`,
          hint: "Add one of them, or set HCLOUD_LOAD_BALANCERS_LOCATION on the controller.",
        },
    ),
  },
  {
    name: "hetzner-private-without-network",
    code: "service-needs-setting",
    severity: "error",
    explanation:
      "A Service asks for private targets or a private address, and the controller has no network.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, (service, controller) => {
      const annotation = ["use-private-ip", "disable-public-network"].find((name) =>
        isAskedFor(service, controller, name),
      );
      return (
        annotation !== undefined &&
        controller.environment.isUnset("HCLOUD_NETWORK") && {
          severity: annotation === "use-private-ip" ? "error" : "warning",
          message:
            `${PREFIX}${annotation} is on for the Service, but the controller has no HCLOUD_NETWORK, ` +
            "so the load balancer is in no private network.",
          hint: "Set HCLOUD_NETWORK to the private network's name or ID, or turn that setting off.",
        }
      );
    }),
  },
  {
    name: "hetzner-public-targets-without-public-ip",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A load balancer would call the Nodes at their public addresses, and they have none, or it has none itself.",
    needs: ["Workload", "Service", "Node"],
    check(cluster) {
      const arePrivate = cluster.nodes.every(
        (node) =>
          node.providerId &&
          listAddresses(node, "ExternalIP").length === 0 &&
          !(PROVIDED_NODE_IP in node.annotations),
      );
      const reason = arePrivate
        ? "No Node has a public address"
        : `${PREFIX}disable-public-network is on`;
      return checkServices(
        CONTROLLER,
        (service, controller) =>
          (arePrivate || isAskedFor(service, controller, "disable-public-network")) &&
          isAskedFor(service, controller, "use-private-ip") === false && {
            message: `${reason}, and ${PREFIX}use-private-ip is not on, so the load balancer cannot reach its targets.`,
            hint: "Set that annotation to true, or HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP on the controller.",
          },
      )(cluster);
    },
  },
  {
    name: "hetzner-other-network-zone",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A load balancer is asked for in an unknown location, in another network zone than some Node, or in both a location and a zone.",
    needs: ["Workload", "Service", "Node"],
    check(cluster) {
      const zones = new Set(cluster.nodes.map((node) => NETWORK_ZONES.get(readRegion(node) ?? "")));
      return checkServices(CONTROLLER, ({ annotations, isPending }, { environment }) => {
        const location =
          annotations.get(`${PREFIX}location`) ?? environment.get("HCLOUD_LOAD_BALANCERS_LOCATION");
        const zone = NETWORK_ZONES.get(location ?? "") ?? annotations.get(`${PREFIX}network-zone`);
        const asked = annotations.get(`${PREFIX}network-zone`);
        if (location && asked && (isPending || asked !== zone)) {
          return {
            code: "settings-conflict",
            message:
              `${PREFIX}network-zone has no effect beside ${PREFIX}location or HCLOUD_LOAD_BALANCERS_LOCATION. ` +
              "They exclude each other, and the location wins.",
            hint: "Keep one of them. An empty location annotation lifts the controller's default.",
          };
        }
        // New locations come, so an unknown one counts only while the Service waits.
        if (
          location &&
          isPending &&
          !NETWORK_ZONES.has(location) &&
          LOCATION.kind?.accepts(location)
        ) {
          return {
            code: "bad-setting-value",
            message: `${PREFIX}location or HCLOUD_LOAD_BALANCERS_LOCATION is not a known location. If it is a slip, no load balancer is made.`,
            hint: `Set it to ${listChoices([...NETWORK_ZONES.keys()])}.`,
          };
        }
        if (zone === undefined || zones.has(undefined)) return undefined;
        if (!zones.has(zone)) {
          return {
            message:
              "The load balancer's location or network-zone is in another network zone than the Nodes, so they cannot be its targets.",
            hint: `Set ${PREFIX}location to a location of the Nodes. A load balancer that exists does not move.`,
          };
        }
        return zones.size > 1 && annotations.isUnset(`${PREFIX}node-selector`) && ACROSS_ZONES;
      })(cluster);
    },
  },
  {
    name: "hetzner-only-tcp",
    code: "unsupported-protocol",
    severity: "warning",
    explanation: "A Service has a UDP or SCTP port, and Hetzner's load balancers carry only TCP.",
    needs: ["Workload", "Service"],
    check: checkServices(
      CONTROLLER,
      (service) =>
        listProtocols(service).some((protocol) => protocol !== "TCP") && {
          message:
            "The Service has a port whose protocol is UDP or SCTP, and Hetzner's load balancers carry only TCP, " +
            "so that port gets no traffic. Older releases fail if a TCP port has the same number.",
          hint: "Move that port to a Service of the type NodePort, or to a hostPort.",
        },
    ),
  },
  {
    name: "hetzner-tls",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A Service's protocol, certificate and redirect to HTTPS do not fit together.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, ({ annotations, ports }) => {
      const isManaged = annotations.get(`${PREFIX}certificate-type`)?.toLowerCase() === "managed";
      const isHttps = annotations.get(`${PREFIX}protocol`)?.toLowerCase() === "https";
      const needed =
        PREFIX + (isManaged ? "http-managed-certificate-domains" : "http-certificates");
      if ((isManaged || isHttps) && annotations.isUnset(needed)) {
        return {
          severity: isManaged ? "error" : "warning",
          message: `The load balancer is to end TLS, but ${needed} is not set, so it has no certificate.`,
          hint: `Set that annotation. To pass TLS through, set ${PREFIX}protocol to tcp.`,
        };
      }
      if (
        !isHttps &&
        (annotations.isSet(needed) || annotations.isOn(`${PREFIX}http-redirect-http`))
      ) {
        return {
          severity: "warning",
          message: `The Service has a certificate or http-redirect-http, but ${PREFIX}protocol is not https, so the load balancer does not end TLS.`,
          hint: "Set that annotation to https. It holds for all of the Service's ports.",
        };
      }
      return (
        isHttps &&
        annotations.isOn(`${PREFIX}http-redirect-http`) === true &&
        ports.some((port) => readText(port, "port") === "80") && {
          message:
            `${PREFIX}http-redirect-http takes port 80 of the load balancer, and the Service has a port 80 too, ` +
            "so Hetzner refuses one of them.",
          hint: "Remove port 80 from the Service (ingress-nginx's enableHttp: false), or turn the redirect off.",
        }
      );
    }),
  },
  {
    name: "hetzner-proxy-protocol-inside",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation:
      "With the PROXY protocol and no host name, traffic from inside the cluster skips the load balancer and fails.",
    needs: ["Workload", "Service"],
    check: checkServices(
      CONTROLLER,
      (service, controller, cluster) =>
        isAskedFor(service, controller, "uses-proxyprotocol") === true &&
        isTakenOver(service, controller, cluster) && {
          message:
            `${PREFIX}uses-proxyprotocol is on, and kube-proxy sends Pods' calls to that address past the load balancer, ` +
            "without the PROXY header. cert-manager's self-check then fails.",
          hint: `Set ${PREFIX}hostname. Or run the controller's 1.21 on Kubernetes 1.30, or later ones, which use ipMode: Proxy.`,
        },
    ),
  },
  {
    name: "hetzner-ipvs-health-checks",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation:
      "kube-proxy in IPVS mode, or Cilium in its place, puts the load balancer's own address on each Node, so health checks fail.",
    needs: ["Workload", "Service"],
    check(cluster) {
      const stored = cluster.inventory.find(KUBE_PROXY_CONFIG);
      const isIpvs =
        cluster.launches.some(({ flags }) => flags.get("--proxy-mode") === "ipvs") ||
        /^mode: *["']?ipvs/m.test((stored && readStored(stored, "config.conf")) ?? "");
      const cilium = cluster.inventory.find(CILIUM_CONFIG);
      const isReplaced = /^(?:true|strict)$/.test(
        (cilium && readStored(cilium, "kube-proxy-replacement")) ?? "",
      );
      return checkServices(
        CONTROLLER,
        (service, controller) =>
          (isIpvs || isReplaced) &&
          isTakenOver(service, controller, cluster) &&
          (isAskedFor(service, controller, "use-private-ip")
            ? hasPrivateIngress(service, controller)
            : isIpvs) && {
            message:
              `${isIpvs ? "kube-proxy in IPVS mode" : "Cilium"} takes the load balancer's address as each Node's own, ` +
              "so replies to health checks may never leave the Node.",
            hint: `Set ${PREFIX}hostname, or both ${PREFIX}use-private-ip and ${PREFIX}disable-private-ingress.`,
          },
      )(cluster);
    },
  },
  {
    name: "hetzner-private-address-in-dns",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "external-dns publishes a load balancer's private address beside its public ones.",
    needs: ["Workload", "Service"],
    check(cluster) {
      const isPublished = cluster.workloads.some(({ ref }) => ref.name.includes("external-dns"));
      return checkServices(
        CONTROLLER,
        (service, controller) =>
          (isPublished || service.annotations.isSet("external-dns.alpha.kubernetes.io/hostname")) &&
          hasPrivateIngress(service, controller) &&
          isAskedFor(service, controller, "disable-public-network") === false &&
          service.annotations.isUnset(`${PREFIX}hostname`) && {
            message:
              "The Service's status lists the load balancer's private address too, so external-dns publishes it and some clients time out.",
            hint: `Set ${PREFIX}disable-private-ingress to true. An external-dns that knows no AAAA records needs ${PREFIX}ipv6-disabled too.`,
          },
      )(cluster);
    },
  },
  {
    name: "hetzner-no-healthy-target",
    code: "no-eligible-node",
    severity: "warning",
    explanation:
      "A Service checks its targets' health at its own port, where the Nodes do not listen.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, ({ annotations, ports }) => {
      const checked = annotations.get(`${PREFIX}health-check-port`);
      const isUsedAs = (field: string) => ports.some((port) => readText(port, field) === checked);
      return (
        checked !== undefined &&
        (isUsedAs("port") || isUsedAs("targetPort")) &&
        !isUsedAs("nodePort") && {
          message:
            `${PREFIX}health-check-port is a port of the Service or its Pods, but the check goes to the Nodes. ` +
            "Unless they listen there, every target is unhealthy.",
          hint: "Remove the annotation, or name a nodePort.",
        }
      );
    }),
  },
  {
    name: "hetzner-ignored-field",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation:
      "A Service has loadBalancerSourceRanges, which Hetzner's load balancers do not apply.",
    needs: ["Workload", "Service"],
    check: checkServices(
      CONTROLLER,
      ({ spec }) =>
        readList(spec.loadBalancerSourceRanges).some(
          (range) => !readText(range)?.endsWith("/0"),
        ) && {
          message:
            "The controller ignores loadBalancerSourceRanges, so the load balancer takes traffic from every address.",
          hint: `Filter in the ingress controller, with ${PREFIX}uses-proxyprotocol, or set ${PREFIX}disable-public-network.`,
        },
    ),
  },
  {
    name: "hetzner-shared-name",
    code: "settings-conflict",
    severity: "warning",
    explanation: "Two Services name the same load balancer.",
    needs: ["Service"],
    check: ({ services }) =>
      listRepeated(services, ({ annotations }) => annotations.get(`${PREFIX}name`)).map(
        ({ ref }) => ({
          object: ref,
          message: `Services have the same ${PREFIX}name, so each takes that load balancer from the other and removes its ports.`,
          hint: "Give each Service a name of its own.",
        }),
      ),
  },
];
