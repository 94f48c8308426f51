/** Keeps a person's files as they were sent. The model's copies are converted, and it gets no recording. */
import type { Attachment } from "@forkline/sdk";
import { cleanFileName } from "../../agent/tools/file-names.ts";
import { downloadFile } from "../../channels/download.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { UnusableFile } from "../../ports/media.ts";
import type { KeptUpload } from "../../records/messages.ts";
import type { AccountRef } from "../../records/route.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    keepUpload: { input: { account: AccountRef; attachment: Attachment }; result: KeptUpload };
  }
}

export const keepUpload: EffectHandler<"keepUpload"> = {
  async run(runtime, { account, attachment }, storeFile) {
    const { mediaType = "application/octet-stream", bytes: size = 0 } = attachment;
    const described = {
      type: "file",
      name: cleanFileName(attachment.name),
      mediaType,
      size,
    } as const;
    try {
      return { ...described, id: storeFile(await downloadFile(runtime, account, attachment)) };
    } catch (error) {
      // Reading the file for the model fails in the same way, and tells the person why.
      if (error instanceof UnusableFile) return described;
      throw error;
    }
  },
};

export async function keepUploads(
  ctx: DecisionContext,
  { channel, accountId }: AccountRef,
  attachments: Attachment[],
): Promise<KeptUpload[]> {
  const account = { channel, accountId };
  const kept: KeptUpload[] = [];
  for (const [key, attachment] of attachments.entries()) {
    const input = { account, attachment };
    kept.push(await ctx.need({ kind: "keepUpload", input, account, key: String(key) }));
  }
  return kept;
}
