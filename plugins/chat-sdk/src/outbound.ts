/** The channel's methods that call the platform, as far as it has them. */
import { type Channel, DeliveryError, type OutboundPart, type Place } from "@forkline/sdk";
import type { Postable } from "./adapter.ts";
import { toDeliveryError } from "./errors.ts";
import { placeOf } from "./inbound.ts";
import type { Bridged } from "./load.ts";

type Outbound = Omit<Channel, "listen">;

const threadOf = ({ chatId, threadId }: Place): string => threadId ?? chatId;

function postableOf({ content: { text, extra }, buttons = [] }: OutboundPart): Postable {
  if (buttons.length === 0) return extra ? { ast: extra } : { raw: text };
  const actions = buttons.map(({ label, value }, index) => ({
    type: "button",
    id: `choice${index}`,
    label,
    value,
  }));
  const children = [
    { type: "text", content: text },
    { type: "actions", children: actions },
  ];
  return { card: { type: "card", children }, fallbackText: text };
}

/** Adapters take no signal, so an aborted call is only no longer waited for. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** `ready` resolves once the adapter is initialized. */
export function outbound({ adapter, platform }: Bridged, ready: () => Promise<void>): Outbound {
  async function call<T>(work: () => Promise<T>, isReply = false): Promise<T> {
    await ready().catch((cause: unknown) => {
      throw new DeliveryError("not-sent", "The adapter could not start", { cause });
    });
    try {
      return await work();
    } catch (error) {
      throw toDeliveryError(error, isReply);
    }
  }

  async function post({ place, replyToId }: OutboundPart, message: Postable): Promise<string> {
    const { id } = await call(
      () =>
        replyToId && adapter.reply
          ? adapter.reply(threadOf(place), replyToId, message)
          : adapter.postMessage(threadOf(place), message),
      replyToId !== undefined,
    );
    return id;
  }

  const channel: Outbound = {
    send: async (part) => (await post(part, postableOf(part))) || part.key,
  };
  if (platform.edits) {
    channel.edit = async (id, part) => {
      await call(() => adapter.editMessage(threadOf(part.place), id, postableOf(part)));
    };
    channel.delete = (place, id) => call(() => adapter.deleteMessage(threadOf(place), id));
  }
  if (platform.typing) channel.typing = (place) => call(() => adapter.startTyping(threadOf(place)));
  if (platform.limits.fileBytes) {
    channel.sendFile = (part, bytes, signal) => {
      const file = {
        filename: part.file.name,
        mimeType: part.file.mediaType,
        data: Buffer.from(bytes),
      };
      return untilAborted(post(part, { ...postableOf(part), files: [file] }), signal);
    };
  }
  if (platform.reactionName) {
    channel.react = async (place, id, emoji) => {
      const name = platform.reactionName?.(emoji);
      if (!name) throw new DeliveryError("bad-format", `${adapter.name} has no reaction ${emoji}`);
      await call(() => adapter.addReaction(threadOf(place), id, name));
    };
  }
  const openDM = adapter.openDM?.bind(adapter);
  if (openDM) channel.directChat = async (id) => placeOf(adapter, await call(() => openDM(id)));
  const rehydrate = adapter.rehydrateAttachment?.bind(adapter);
  if (rehydrate) {
    channel.download = async ({ handle, name }, _maxBytes, signal) => {
      const { fetchData } = rehydrate(JSON.parse(handle));
      if (!fetchData) throw new DeliveryError("forbidden", `The adapter cannot fetch ${name}`);
      return new Uint8Array(await untilAborted(call(fetchData), signal));
    };
  }
  return channel;
}
