import type { Result } from "ioredis";

import { expect, test } from "./server";

declare module "ioredis" {
  interface RedisCommander<Context> {
    take(key: string, count: number): Result<number, Context>;
  }
}

test("a defined command runs by digest, and is sent again after SCRIPT FLUSH", async ({ redis }) => {
  redis.defineCommand("take", { numberOfKeys: 1, lua: "return redis.call('DECRBY', KEYS[1], ARGV[1])" });
  await redis.set("stock", 9);
  expect([await redis.take("stock", 2), await redis.take("stock", 2)]).toEqual([7, 5]);
  await redis.script("FLUSH");
  expect(await redis.take("stock", 2)).toBe(3);
});

test("a long pipeline is answered in order", async ({ redis }) => {
  const counts = Array.from({ length: 5000 }, (_, index) => index + 1);
  const replies = await redis.pipeline(counts.map(() => ["incr", "n"])).exec();
  expect(replies).toEqual(counts.map((count) => [null, count]));
});

test("another connection's script breaks a WATCH", async ({ redis }) => {
  const other = redis.duplicate();
  await redis.watch("k");
  await other.eval("return redis.call('SET', KEYS[1], 'theirs')", 1, "k");
  await other.quit();
  expect(await redis.multi().set("k", "ours").exec()).toBeNull();
  expect(await redis.multi().get("k").exec()).toEqual([[null, "theirs"]]);
});

test("every byte passes through a function", async ({ redis }) => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  await redis.function("LOAD", "#!lua name=l\nredis.register_function('echo', function(_, args) return args[1] end)");
  expect(await redis.callBuffer("FCALL", "echo", 0, bytes)).toEqual(bytes);
});

test("a script's error rejects only its own call", async ({ redis }) => {
  await redis.hset("h", "f", "v");
  await expect(redis.eval("return redis.call('INCR', KEYS[1])", 1, "h")).rejects.toThrow(/^WRONGTYPE .* script: /);
  expect(await redis.hgetall("h")).toEqual({ f: "v" });
});
