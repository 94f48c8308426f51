/** GitHub's issue comments. There are no direct chats, so each person has a repository of their own. */
import { hubSignature, startStandIn } from "./stand-in.ts";

const BOT = { id: 900, login: "forkline-bot", type: "User" };
const OPTIONS = {
  token: "github-access-token",
  webhookSecret: "github-webhook-secret",
  userName: BOT.login,
};
const EMOJI = { "+1": "👍" };

const issueOf = (repo, number = 1) => ({
  chatId: `github:acme/${repo}`,
  chatType: "channel",
  threadId: `github:acme/${repo}:issue:${number}`,
});

export async function startGitHub() {
  const reactions = [];
  let count = 1000;

  function notify(place, comment, secret = OPTIONS.webhookSecret) {
    const [, name, number] = /acme\/(.+):issue:(\d+)/.exec(place.threadId);
    const body = JSON.stringify({
      action: "created",
      issue: { number: Number(number) },
      repository: { name, owner: { login: "acme" } },
      sender: comment.user,
      comment,
    });
    return standIn.call(body, { "x-github-event": "issue_comment", ...hubSignature(secret, body) });
  }
  function commentBy(user, body) {
    const time = new Date().toISOString();
    return { id: ++count, user, body, created_at: time, updated_at: time };
  }

  const standIn = await startStandIn(async ({ request, url, body, json }, post) => {
    if (request.headers.authorization !== `token ${OPTIONS.token}`) {
      return json(401, { message: "Bad credentials" });
    }
    if (url.pathname === "/user") return json(200, BOT);
    const [, messageId] = /comments\/(\d+)\/reactions$/.exec(url.pathname) ?? [];
    if (messageId)
      return json(201, {
        id: reactions.push({ messageId, emoji: EMOJI[JSON.parse(body).content] }),
      });
    const [, repo, number] = /^\/repos\/acme\/(.+)\/issues\/(\d+)\/comments$/.exec(url.pathname);
    const { body: text } = JSON.parse(body);
    if ([...text].length > 65_536) return json(422, { message: "Body is too long" });
    const [place, comment] = [issueOf(repo, number), commentBy(BOT, text)];
    // GitHub reports the bot's own comments too.
    await notify(place, comment);
    return post({ id: String(comment.id), place, text, pinged: /(?<!\w)@\w/.test(text) }, comment);
  });

  async function say({ place, from, text, mention }, secret?) {
    const user = { id: Number(from), login: `user${from}`, type: "User" };
    const comment = commentBy(user, mention ? `@${BOT.login} ${text}` : text);
    await notify(place, comment, secret);
    return String(comment.id);
  }

  return {
    ...standIn,
    settings: { adapter: "@chat-adapter/github", options: { ...OPTIONS, apiUrl: standIn.url } },
    user: (n) => String(100 + n),
    direct: (user) => issueOf(`notes-${user}`),
    group: () => issueOf(`project-${++count}`),
    thread: async ({ chatId }) => issueOf(chatId.split("/")[1], 2),
    say,
    forge: (utterance) => say(utterance, "another secret"),
    reactions: () => reactions,
  };
}
