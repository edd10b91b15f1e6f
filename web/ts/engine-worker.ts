// The worker behind engine.js: each message is a command's words, answered with its raw RESP reply.
import init, { Connection } from "./generated/worker.js";
import { handleMessages } from "./messages.js";

handleMessages(
  init().then(() => {
    const connection = new Connection();
    return (words) => {
      const reply = connection.send(words as Uint8Array[]);
      self.postMessage(reply, { transfer: [reply.buffer] });
    };
  }),
);
