export const UUID_PATTERN = "[\\da-fA-F]{8}(?:-[\\da-fA-F]{4}){3}-[\\da-fA-F]{12}";

// 3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384
export const UUID = /* @__PURE__ */ new RegExp(`^${UUID_PATTERN}$`);

// Each byte of the first three groups: 3f 2b 8c 1e - 7a 45 - 4d 09
const LEADING_BYTES = /^(..)(..)(..)(..)-(..)(..)-(..)(..)/;

/**
 * One spelling of a vSphere VM's UUID, which must be in lower case. A guest may report the first
 * three groups with their bytes reversed, and vSphere's controller looks for both orders.
 */
export function unifyByteOrder(uuid: string): string {
  const swapped = uuid.replace(LEADING_BYTES, "$4$3$2$1-$6$5-$8$7");
  return uuid < swapped ? uuid : swapped;
}
