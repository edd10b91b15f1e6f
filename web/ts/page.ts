// The page's module, running once this is imported.
import "./drop.js";
import init from "./generated/web.js";

await init();
