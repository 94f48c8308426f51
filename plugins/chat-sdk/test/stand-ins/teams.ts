/** The Bot Framework's connector, as Teams uses it. */
import { startStandIn } from "./stand-in.ts";

const APP_ID = "11111111-2222-3333-4444-555555555555";

/** Real tokens come from Microsoft in both directions, so this module gives the adapter fixed ones. */
export const TEAMS_MODULE = `import { createTeamsAdapter } from "@chat-adapter/teams";
const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
export default (options) => createTeamsAdapter({
  ...options,
  token: () => [part({ alg: "none" }), part({ exp: 4102444800 }), ""].join("."),
  webhookVerifier: (request) => request.headers.get("authorization") === "Bearer from-teams",
});`;

export async function startTeams() {
  let count = 0;
  const standIn = await startStandIn(({ request, url, body, json }, post) => {
    const [, conversation, id] =
      /conversations\/([^/]+)\/activities(?:\/(.+))?$/.exec(url.pathname) ?? [];
    if (!conversation) return json(404, {});
    const { type, text, attachments } = JSON.parse(body);
    if (type === "typing") return json(200, {});
    const shown = {
      conversation: decodeURIComponent(conversation),
      text,
      card: attachments?.[0].content,
    };
    if (request.method === "POST")
      return post({ id: `out${++count}`, ...shown }, { id: `out${count}` });
    Object.assign(
      standIn.messages().find((message) => message.id === id),
      shown,
    );
    return json(200, { id });
  });

  const notify = (fields, token = "from-teams") => {
    const activity = {
      type: "message",
      id: `in${++count}`,
      timestamp: new Date().toISOString(),
      channelId: "msteams",
      serviceUrl: standIn.url,
      from: { id: "29:sam", name: "Sam", aadObjectId: "sam-object-id" },
      recipient: { id: `28:${APP_ID}`, name: "Ada" },
      conversation: { id: "a:sam", conversationType: "personal", tenantId: "tenant" },
      ...fields,
    };
    return standIn.call(JSON.stringify(activity), { authorization: `Bearer ${token}` });
  };

  return {
    ...standIn,
    settings: {
      adapter: "./teams.mjs",
      options: { appId: APP_ID, appTenantId: "tenant", apiUrl: standIn.url },
    },
    notify,
    mention: (conversation, text) =>
      notify({
        conversation: { id: conversation, conversationType: "channel", tenantId: "tenant" },
        text: `<at>Ada</at>&nbsp;${text}`,
        entities: [{ type: "mention", text: "<at>Ada</at>", mentioned: { id: `28:${APP_ID}` } }],
      }),
  };
}
