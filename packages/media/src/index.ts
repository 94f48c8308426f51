export { createMedia } from "./media.ts";
export type * from "./speech/config.ts";
export { diagnoseSpeech } from "./speech/diagnose.ts";
export { createSpeech } from "./speech/speech.ts";
