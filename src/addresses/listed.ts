export { listed } from "../shared/listed.js";
