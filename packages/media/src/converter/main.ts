/** The converter's process: takes one job, replies, and ends. Only that job's library is loaded. */
import { type Job, type JobKind, type JobReply, type JobResults, Refusal } from "./jobs.ts";

const WORK: { [Kind in JobKind]: (job: Job) => Promise<JobResults[Kind]> } = {
  document: async (job) => (await import("./document.ts")).toMarkdown(job),
  pdf: async (job) => (await import("./document.ts")).pdfToMarkdown(job),
  page: async (job) => (await import("./page.ts")).pageToMarkdown(job),
  image: async (job) => (await import("./image.ts")).shrinkImage(job),
  duration: async (job) => (await import("./duration.ts")).durationOf(job),
};

async function replyTo(job: Job): Promise<JobReply> {
  try {
    return { result: await WORK[job.kind](job) };
  } catch (error) {
    return error instanceof Refusal ? { refusal: error.message } : { failure: String(error) };
  }
}

process.once("message", async (job: Job) => process.send?.(await replyTo(job)));
process.once("disconnect", () => process.exit());
