// The page's worker: `report::Request` messages in, `report::Response` messages out.
import init, { Playground } from "./generated/worker.js";
import { handleMessages } from "./messages.js";

function post(response: unknown): void {
  self.postMessage(response);
}

handleMessages(
  init().then(() => {
    const playground = new Playground();
    return (request) => {
      playground.handle(request, post);
    };
  }),
);
