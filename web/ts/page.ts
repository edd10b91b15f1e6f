// The page's module.
import "./drop.js";
import init from "./generated/web.js";
import { offerWorker } from "./on-request.js";

export async function start(earlyWorker: () => Worker | undefined): Promise<void> {
  offerWorker(earlyWorker);
  await init();
}
