// The panels module, ready once this is imported.
import init from "./generated/panels.js";

export { type Mounted, mount } from "./generated/panels.js";

await init();
