// Writes TypeScript that gives each request which the provider tests have kept the type that the
// provider's own SDK has for it. A misspelt or misplaced member then does not compile.
//
//   node check_requests.js FOLDER > requests.ts
import { readFileSync, readdirSync } from "node:fs";

const types = {
  Responses: "OpenAI.Responses.ResponseCreateParamsNonStreaming",
  Chat: "OpenAI.Chat.ChatCompletionCreateParamsNonStreaming",
  Anthropic: "Anthropic.MessageCreateParamsNonStreaming",
  Gemini: "{ contents: G.Content[]; systemInstruction?: G.Content; tools?: G.Tool[]; generationConfig?: G.GenerationConfig }",
};

console.log('import type OpenAI from "openai";');
console.log('import type Anthropic from "@anthropic-ai/sdk";');
console.log('import type * as G from "@google/genai";');
const files = readdirSync(process.argv[2]).filter((name) => name.split(".")[0] in types);
if (files.length !== 2 * Object.keys(types).length) throw new Error(`Requests are missing: ${files}`);
for (const name of files) {
  const body = JSON.parse(readFileSync(`${process.argv[2]}/${name}`, "utf8"));
  // The model's own turns are sent back as they came, which here is as the mock wrote them.
  for (const list of ["input", "messages", "contents"]) {
    body[list] &&= body[list].filter((item) => !["assistant", "model"].includes(item.role) && item.type !== "function_call");
  }
  console.log(`export const ${name.replaceAll(".", "_")}: ${types[name.split(".")[0]]} = ${JSON.stringify(body, null, 1)};`);
}
