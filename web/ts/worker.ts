// The page's worker on the first engine, which traps at whatever was trimmed from it.
import init, { Playground } from "./generated/worker.js";
import { handleMessages, serve } from "./messages.js";

handleMessages(init().then(() => serve(new Playground())));
