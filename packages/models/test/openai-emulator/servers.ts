/** Where the four servers differ: their look-ups, their errors, and what a full window does. */
import { ApiError } from "../emulator/wire.ts";
import type { Body, Options, Server } from "./types.ts";

export function errorBody(server: Server, code: number, message: string): object {
  if (server === "vllm") return { object: "error", message, type: "BadRequestError", code };
  if (server === "ollama")
    return { error: { message, type: "api_error", param: null, code: null } };
  return { error: { code, message } };
}

export function unknownModel(id: string, { server }: Options): ApiError {
  if (server === "openrouter") return new ApiError(400, `${id} is not a valid model ID`);
  if (server === "vllm") return new ApiError(404, `The model \`${id}\` does not exist.`);
  return new ApiError(404, `model '${id}' not found`);
}

export function refuseImage({ server }: Options): ApiError {
  if (server === "openrouter")
    return new ApiError(404, "No endpoints found that support image input");
  if (server === "vllm") return new ApiError(400, "qwen3 is not a multimodal model");
  if (server === "ollama")
    return new ApiError(500, "this model is missing data required for image input");
  return new ApiError(
    500,
    "image input is not supported - hint: you may need to provide the mmproj",
  );
}

/** llama.cpp takes the request, and leaves the tools out of the prompt. */
export function refuseTools(id: string, { server }: Options): void {
  if (server === "ollama") throw new ApiError(400, `${id} does not support tools`);
  if (server === "openrouter") throw new ApiError(404, "No endpoints found that support tool use.");
  if (server !== "vllm") return;
  const flags = "--enable-auto-tool-choice and --tool-call-parser";
  throw new ApiError(400, `"auto" tool choice requires ${flags} to be set`);
}

/** Refuses a prompt that is too long, or returns true where the server cuts it in silence. */
export function fitPrompt(
  prompt: number,
  { max_tokens: answer = 0 }: Body,
  options: Options,
): boolean {
  const { server, window } = options;
  if (server === "ollama") return prompt > window;
  if (server === "llama.cpp" && prompt >= window) {
    const size = `(${prompt} tokens) exceeds the available context size (${window} tokens)`;
    throw new ApiError(400, `request ${size}, try increasing it`);
  }
  if (server !== "llama.cpp" && prompt + answer > window) {
    const parts = answer ? ` (${prompt} in the messages, ${answer} in the completion)` : "";
    const asked = `However, you requested ${prompt + answer} tokens${parts}.`;
    throw new ApiError(400, `This model's maximum context length is ${window} tokens. ${asked}`);
  }
  return false;
}

/** The answer to any route but that of completions. */
export function lookUp(route: string, options: Options): object {
  const { server, models, window, vision = false, tools, isUnloaded } = options;
  const list = (fields: object, ending = "") => ({
    object: "list",
    data: models.map((id) => ({ id: id + ending, object: "model", ...fields })),
  });
  const loaded = models.map((id) => ({ name: `${id}:latest`, context_length: window }));
  const routes: Record<Server, Record<string, object>> = {
    "llama.cpp": {
      "GET /v1/models": list({ owned_by: "llamacpp" }),
      "GET /props": {
        default_generation_settings: { n_ctx: window },
        modalities: { vision, audio: false },
        chat_template_caps: { supports_tools: tools, supports_tool_calls: tools },
      },
    },
    ollama: {
      "GET /v1/models": list({ owned_by: "library" }, ":latest"),
      "POST /api/show": {
        capabilities: ["completion", tools && "tools", vision && "vision"].filter(Boolean),
        model_info: { "qwen3.context_length": 262_144 },
      },
      "GET /api/ps": { models: isUnloaded ? [] : loaded },
    },
    vllm: { "GET /v1/models": list({ owned_by: "vllm", max_model_len: window }) },
    openrouter: {
      "GET /api/v1/key": { data: { limit: null } },
      "GET /api/v1/models": list({
        context_length: window,
        architecture: { input_modalities: vision ? ["text", "image", "file"] : ["text"] },
        supported_parameters: tools ? ["max_tokens", "tools"] : ["max_tokens"],
      }),
    },
  };
  const answer = routes[server][route];
  if (!answer) throw new ApiError(404, "Not found");
  return answer;
}
