export const KEY_BODY = "TUlJRXZRSUJBREFOQmdrcWhraUc5dzBCQVFFRkFBU0M=";
export const PEM = `-----BEGIN PRIVATE KEY-----\n${KEY_BODY}\n-----END PRIVATE KEY-----\n`;

export const KEY_BLOCK = `  key: |\n${PEM.replace(/^(?=.)/gm, "    ")}`;

/** A config that earns no diagnostic. */
export const CLEAN = `auth:
  region: us-phoenix-1
  tenancy: ocid1.tenancy.oc1..aaaa
  user: ocid1.user.oc1..bbbb
${KEY_BLOCK}  fingerprint: 00:11:22:33:44:55:66:77:88:99:aa:bb:cc:dd:ee:ff
compartment: ocid1.compartment.oc1..cccc
vcn: ocid1.vcn.oc1.phx.dddd
loadBalancer:
  subnet1: ocid1.subnet.oc1.phx.eeee
`;

export const PRINCIPALS = "useInstancePrincipals: true\ncompartment: ocid1.tenancy.oc1..aaaa\n";
export const withKey = (key) => CLEAN.replace(KEY_BLOCK, `  key: ${JSON.stringify(key)}\n`);
export const withAuth = (lines) => CLEAN.replace("auth:\n", `auth:\n${lines}\n`);
