/** The checked `speech` section. Durations are in milliseconds. */

/** A server with OpenAI's audio routes. */
export interface SpeechServer {
  baseUrl: string;
  model: string;
  apiKey?: string;
}

/** A program and its arguments, in which `{file}` stands for the recording's path. */
export interface SpeechCommand {
  command: string[];
  cwd: string;
}

export type TranscribeConfig = (SpeechCommand | (SpeechServer & { language?: string })) & {
  maxDuration?: number;
  timeout?: number;
};

export type SpeakConfig = (SpeechCommand | (SpeechServer & { voice: string })) & {
  timeout?: number;
};

export interface SpeechConfig {
  transcribe?: TranscribeConfig;
  speak?: SpeakConfig;
}
