import type { Episode } from "../episode.ts";

/** While one person's download stalls, another is answered; then the file arrives whole. */
export default {
  inGroup: true,
  async play(stage) {
    const app = stage.world.apps[stage.app];
    const stalled = (): number =>
      typeof app.stalledDownloads === "function" ? app.stalledDownloads() : app.stalledDownloads;
    const words = crypto.randomUUID();
    const file = { name: "note.txt", mediaType: "text/plain", bytes: Buffer.from(words) };
    const withFile = stage.prompt();
    app.stallDownloads();
    await stage.chat.say(withFile.text, { files: [file] });
    await stage.until("the download to begin", stalled);
    await stage.ask({}, stage.chat.as(2));
    app.stallDownloads(false);
    await stage.expect(withFile.answer);
    stage.ensure(withFile.seen.includes(words), "the model did not get the file");
  },
} satisfies Episode;
