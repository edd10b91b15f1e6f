// The page's worker on the whole engine. It says "ready", so that the page knows when to switch to it.
import init, { Playground } from "./generated/tools.js";
import { handleMessages, serve } from "./messages.js";

handleMessages(
  init().then(() => {
    self.postMessage("ready");
    return serve(new Playground());
  }),
);
