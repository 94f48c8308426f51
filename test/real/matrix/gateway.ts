import { Chat } from "../../support/chat.ts";
import { MatrixDriver } from "./driver.ts";

/** Sam is the owner, and Kim is a stranger until a test lets her in. */
export const configFor = ({ sam }, homeserver, accessToken) => ({
  people: { sam: { owner: true, identities: [`matrix:${sam.id}`] }, kim: undefined },
  channels: { matrix: { homeserver, accessToken } },
});

/** Starts the built command, and waits until Matrix is connected. */
export async function start(world) {
  const from = world.logs.length;
  await world.start();
  await world.logged(({ msg }) => msg === "Connected", from);
}

export function peopleWith({ sam, kim, watch }, bot) {
  const driver = new MatrixDriver([sam, kim], bot.userId, watch);
  const chatIn = (place, person = sam) => new Chat("matrix", driver, place, person.id);
  /** A new room of Sam's, which the running gateway has joined. */
  async function joined(options, others = []) {
    const place = await sam.invite([bot.userId, ...others.map(({ id }) => id)], options);
    for (const other of others) await other.accept(place);
    await sam.seesJoin(place, bot.userId);
    return chatIn(place);
  }
  return { driver, chatIn, joined };
}
