import { controller, credentials, server, TOKEN } from "./hetzner-cluster.js";
import { configMap, node, secret, service, testRules, UNINITIALIZED, workload } from "./support.js";

const CONTROLLER = "Deployment/hcloud";
const release = (tag) => ({ image: `hetznercloud/hcloud-cloud-controller-manager:${tag}` });
const withEnv = (env, more) => controller({ env, ...more });
const annotated = (annotations, more) =>
  service(
    "a",
    Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        `load-balancer.hetzner.cloud/${key}`,
        value,
      ]),
    ),
    more,
  );
const providing = (ip) =>
  node("a", undefined, {
    taints: [UNINITIALIZED],
    annotations: { "alpha.kubernetes.io/provided-node-ip": ip },
  });
const ROBOT = { ROBOT_ENABLED: "true", ROBOT_USER: "u", ROBOT_PASSWORD: "p" };
const NETWORK = { HCLOUD_NETWORK: "net" };

testRules({
  "component-variables": [
    [
      "a family in capitals",
      [withEnv({ HCLOUD_INSTANCES_ADDRESS_FAMILY: "IPv6" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "a misspelt name",
      [withEnv({ HCLOUD_LOAD_BALANCER_LOCATION: "fsn1" })],
      [`warning ${CONTROLLER}`],
    ],
  ],
  "hetzner-token": [
    ["sound", [controller(), credentials], []],
    [
      "with a line break",
      [controller(), secret("hcloud", { token: `${TOKEN}\n` })],
      [`error ${CONTROLLER}`],
    ],
    [
      "short, where that is refused",
      [controller(release("v1.21.0")), secret("hcloud", { token: "abc" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "short, where that is allowed",
      [controller(), secret("hcloud", { token: "abc" })],
      [`warning ${CONTROLLER}`],
    ],
    ["from a file", [withEnv({ HCLOUD_TOKEN: "", HCLOUD_TOKEN_FILE: "/token" })], []],
    ["empty", [withEnv({ HCLOUD_TOKEN: "" })], [`error ${CONTROLLER}`]],
  ],
  "hetzner-variables-together": [
    [
      "a location and a zone",
      [
        withEnv({
          HCLOUD_LOAD_BALANCERS_LOCATION: "fsn1",
          HCLOUD_LOAD_BALANCERS_NETWORK_ZONE: "eu-central",
        }),
      ],
      [`error ${CONTROLLER}`],
    ],
    ["Robot and routes", [withEnv({ ...ROBOT, ...NETWORK })], [`error ${CONTROLLER}`]],
    [
      "Robot and a network with no routes",
      [withEnv({ ...ROBOT, ...NETWORK, HCLOUD_NETWORK_ROUTES_ENABLED: "false" })],
      [],
    ],
    ["Robot with no login", [withEnv({ ROBOT_ENABLED: "true" })], [`error ${CONTROLLER}`]],
    [
      "the same where that is allowed",
      [withEnv({ ROBOT_ENABLED: "true" }, release("v1.31.0"))],
      [],
    ],
  ],
  "hetzner-robot-off": [
    ["off", [controller(), node("a", "hcloud://bm-7")], ["error Node/a"]],
    ["on", [withEnv(ROBOT), node("a", "hrobot://7")], []],
  ],
  "hetzner-node-ip-unknown": [
    ["private, with no network", [controller(), providing("10.0.0.2")], ["error Node/a"]],
    ["private, with a network", [withEnv(NETWORK), providing("10.0.0.2")], []],
    ["IPv6", [controller(), providing("2001:db8::1")], ["error Node/a"]],
  ],
  "hetzner-no-location": [
    ["nowhere", [controller(), annotated({})], ["error Service/a"]],
    ["on the controller", [withEnv({ HCLOUD_LOAD_BALANCERS_LOCATION: "fsn1" }), annotated({})], []],
    ["it exists already", [controller(), annotated({}, { hasAddress: true })], []],
  ],
  "hetzner-private-without-network": [
    [
      "by default",
      [withEnv({ HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: "true" }), annotated({})],
      ["error Service/a"],
    ],
    [
      "overridden",
      [
        withEnv({ HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: "true" }),
        annotated({ "use-private-ip": "false" }),
      ],
      [],
    ],
  ],
  "hetzner-public-targets-without-public-ip": [
    ["private servers", [withEnv(NETWORK), server(1), annotated({})], ["warning Service/a"]],
  ],
  "hetzner-other-network-zone": ["ash", "hel1"].map((location, index) => [
    location,
    [
      controller(),
      server(1, { labels: { "topology.kubernetes.io/region": "fsn1" } }),
      annotated({ location }),
    ],
    index === 0 ? ["warning Service/a"] : [],
  ]),
  "hetzner-only-tcp": [
    [
      "UDP",
      [controller(), annotated({}, { ports: [{ port: 53, protocol: "UDP" }] })],
      ["warning Service/a"],
    ],
  ],
  "hetzner-certificate-missing": [
    ["managed", [controller(), annotated({ "certificate-type": "managed" })], ["error Service/a"]],
  ],
  "hetzner-proxy-protocol-inside": [
    [
      "an old release",
      [controller(release("v1.19.0")), annotated({ "uses-proxyprotocol": "true" })],
      ["warning Service/a"],
    ],
  ],
  "hetzner-ipvs-private-ingress": [
    [
      "IPVS",
      [
        withEnv(NETWORK),
        configMap("kube-proxy", { "config.conf": "kind: X\nmode: ipvs\n" }),
        annotated({ "use-private-ip": "true" }),
      ],
      ["warning Service/a"],
    ],
  ],
  "hetzner-shared-name": [
    [
      "twice",
      [
        controller(),
        annotated({ name: "x" }),
        service("b", { "load-balancer.hetzner.cloud/name": "x" }),
      ],
      ["warning Service/a"],
    ],
  ],
  "hetzner-driver-on-robot": [
    [
      "no affinity",
      [
        workload("csi", "hetznercloud/hcloud-csi-driver:v2.9.0", { kind: "DaemonSet" }),
        node("a", "hrobot://7"),
      ],
      ["warning Node/a"],
    ],
  ],
});
