// Starts the page.
import init from "./generated/web.js";

await init();
