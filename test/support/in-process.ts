/** The gateway inside the test's own process, for tests that move the clock or look at the store. */
import {
  createGateway,
  createLog,
  type Gateway,
  type GatewayOptions,
  loadConfig,
} from "@forkline/gateway";
import { TestClock } from "./clock.ts";
import { parseLogLine } from "./command.ts";
import type { World } from "./world.ts";

export async function startInProcess(
  world: World,
  clock = new TestClock(),
  options: GatewayOptions = {},
): Promise<Gateway & { clock: TestClock }> {
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  const destination = { write: (line: string) => world.log(parseLogLine(line)) };
  const log = createLog({ ...config.log, secrets: config.secrets, destination });
  const from = world.logs.length;
  const gateway = await createGateway(config, { ...options, log, clock });
  world.onClose = gateway.stop;
  await world.connected(from);
  return { ...gateway, clock };
}
