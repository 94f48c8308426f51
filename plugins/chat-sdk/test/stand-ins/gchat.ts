/** Google Chat's messages. Real tokens come from Google, so the adapter gets an API key and checks none. */
import { startStandIn } from "./stand-in.ts";

export async function startGoogleChat() {
  let count = 0;
  const standIn = await startStandIn(({ request, url, body, json }, post) => {
    const path = url.pathname.replace("/v1/", "");
    const { text, thread } = JSON.parse(body);
    if (request.method !== "POST") {
      standIn.messages().find(({ id }) => id === path).text = text;
      return json(200, { name: path });
    }
    const id = `${path}/out${++count}`;
    return post({ id, text, thread: thread?.name }, { name: id });
  });

  function say(space, text, thread?) {
    const message = {
      name: `${space}/messages/in${++count}`,
      createTime: new Date().toISOString(),
      sender: { name: "users/1", displayName: "Sam", email: "sam@example.org", type: "HUMAN" },
      text: thread ? `@Ada ${text}` : text,
      argumentText: thread ? ` ${text}` : text,
      thread: thread && { name: thread },
    };
    const messagePayload = { space: { name: space, type: thread ? "ROOM" : "DM" }, message };
    return standIn.call(JSON.stringify({ chat: { messagePayload } }));
  }

  const options = {
    auth: "gchat-api-key",
    disableSignatureVerification: true,
    apiUrl: standIn.url,
  };
  return { ...standIn, settings: { adapter: "@chat-adapter/gchat", options }, say };
}
