import type { Playground } from "./generated/worker.js";

/**
 * Hands a worker's messages, in order, to a handler that may still be loading.
 *
 * A failed load or a throw is raised as the worker's `error` event. Later messages are dropped, because
 * after a trap the wasm's memory can't be trusted.
 */
export function handleMessages(loading: Promise<(message: unknown) => void>): void {
  let broken = false;
  self.onmessage = ({ data }: MessageEvent<unknown>) => {
    loading
      .then((handle) => {
        if (broken) return;
        broken = true;
        handle(data);
        broken = false;
      })
      .catch((error: unknown) => {
        reportError(error);
      });
  };
}

/** The handler of an evaluating worker: `report::Request` messages in, `report::Response` messages out. */
export function serve(playground: Playground): (request: unknown) => void {
  return (request) => {
    playground.handle(request, (response) => {
      self.postMessage(response);
    });
  };
}
