import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs `ask` over and over from several clients, until `stop` says how each attempt ended. */
export function underLoad(clients, ask) {
  const outcomes = {};
  let isRunning = true;
  const running = Array.from({ length: clients }, async () => {
    while (isRunning) {
      const outcome = await ask().catch((error) => `${error.message}: ${error.cause?.code}`);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  });
  return {
    outcomes,
    async stop() {
      isRunning = false;
      await Promise.all(running);
      return outcomes;
    },
  };
}

export async function until(holds) {
  for (let tries = 0; !(await holds()); ++tries) {
    assert.ok(tries < 3000, `never: ${holds}`);
    await sleep(20);
  }
}
