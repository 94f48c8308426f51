import { type Episode, toolCall } from "../episode.ts";

/** Large enough to be uploaded to the model's provider. */
const PDF_BYTES = 100_000;

/** A person's file reaches the model, and the model's is shown once, whole, and ahead of its answer. */
export default {
  async play(stage) {
    const label = crypto.randomUUID();
    const text = `List ${label}`;
    const prompt = stage.prompt(toolCall("send_file", { name: "list.txt", text, caption: label }));
    const bytes = Buffer.alloc(PDF_BYTES, `%PDF-1.7 ${label}\n`);
    const files = [{ name: `${label}.pdf`, mediaType: "application/pdf", bytes }];
    await stage.chat.say(prompt.text, { files });
    const file = await stage.expect(new RegExp(`^${label}$`));
    const answer = await stage.expect(prompt.answer);

    const wasRead =
      prompt.seen.includes(`[File "${label}.pdf"`) &&
      !prompt.seen.includes(`The file "${label}.pdf"`);
    stage.ensure(wasRead, "the person's file did not reach the model");
    const ids = stage.chat.messages().map(({ id }) => id);
    stage.ensure(ids.indexOf(file.id) < ids.indexOf(answer.id), "the answer overtook its file");
    stage.ensure(
      Buffer.from(file.files?.[0]?.bytes ?? []).toString() === text,
      "the file is not whole",
    );
  },
} satisfies Episode;
