// Run an agent with heed's briefing and guards: tsc, then node agent.mjs 'Fix the failing test'
// Start it in a project where `heed init` has been run.
import { type Options, query } from "@anthropic-ai/claude-agent-sdk";

const options: Options = {
  // heed's hook is in these two settings files. With [] the agent has no memory and no guards.
  settingSources: ["project", "local"],
  // Guards apply to allowed tools too.
  allowedTools: ["Bash", "Read", "Edit", "Write"],
};

for await (const message of query({ prompt: process.argv.slice(2).join(" "), options })) {
  if (message.type === "result" && message.subtype === "success") {
    console.log(message.result);
  }
}
