// heed's plugin for OpenCode. `heed init` replaces this file, and `heed uninstall` removes it.
// It passes each event to the heed binary, and does nothing where there is none.
import { spawnSync } from "node:child_process";

const command = "HEED_COMMAND";

/**
 * @typedef {{context?: string, message?: string, deny?: string, continue?: string}} Reply
 *
 * @typedef {object} Conversation A session or a subagent.
 * @property {{session_id: string, agent_id?: string, agent_type?: string}} who
 * @property {string} briefing It joins the system prompt of every request.
 * @property {string} lastText What the model said last in this turn.
 * @property {boolean} denied Whether a call was denied since the last request.
 * @property {boolean} continued Whether heed asked for this turn.
 */

/** @type {import("@opencode-ai/plugin").Plugin} */
export const Heed = async ({ client, directory }) => {
  // The user's copy of this file and the project's are both loaded.
  const loaded = Symbol.for(`heed ${directory}`);
  if (Reflect.get(globalThis, loaded)) return {};
  Reflect.set(globalThis, loaded, true);

  /** @type {Map<string, Promise<Conversation>>} */
  const conversations = new Map();
  /** @type {Map<string, string>} What heed said before a call, to follow its result. */
  const reminders = new Map();
  /** @type {string[]} */
  let servers = [];

  /**
   * Waits for heed, a few milliseconds, because `opencode run` exits without awaiting its last event.
   * @param {string} name
   * @param {Conversation} conversation
   * @param {object} fields
   * @returns {Reply}
   */
  function tell(name, conversation, fields = {}) {
    try {
      const message = { client: "opencode", hook_event_name: name, cwd: directory, ...conversation.who, ...fields };
      const options = { cwd: directory, input: JSON.stringify(message), timeout: 30_000 };
      /** @type {Reply} */
      const reply = JSON.parse(spawnSync("/bin/sh", ["-c", command], options).stdout.toString() || "{}");
      if (reply.message) client.tui.showToast({ body: { message: reply.message, variant: "info" } }).catch(() => {});
      return reply;
    } catch {
      return {}; // any exception would deny the call
    }
  }

  /**
   * @param {string} id
   * @param {string} [agent]
   * @returns {Promise<Conversation>}
   */
  async function start(id, agent) {
    const parentID = (await client.session.get({ path: { id } }).catch(() => undefined))?.data?.parentID;
    const parent = parentID && (await find(parentID));
    const who = parent ? { session_id: parent.who.session_id, agent_id: id, agent_type: agent } : { session_id: id };
    const conversation = { who, briefing: "", lastText: "", denied: false, continued: false };
    // A system prompt is not saved, so a resumed session starts like a new one.
    conversation.briefing =
      tell(parent ? "SubagentStart" : "SessionStart", conversation, { source: "startup" }).context ?? "";
    return conversation;
  }

  /**
   * @param {string} id
   * @param {string} [agent]
   */
  function find(id, agent) {
    const conversation = conversations.get(id) ?? start(id, agent);
    conversations.set(id, conversation);
    return conversation;
  }

  /**
   * @param {{tool: string, callID: string}} call
   * @param {unknown} args
   */
  function callFields(call, args) {
    return { tool_name: call.tool, tool_use_id: call.callID, tool_input: args, mcp_servers: servers };
  }

  /** @param {Conversation} conversation */
  function stop(conversation) {
    const fields = { last_assistant_message: conversation.lastText, stop_hook_active: conversation.continued };
    const text = tell("Stop", conversation, fields).continue;
    conversation.lastText = "";
    conversation.continued = Boolean(text);
    if (!text) return;
    const path = { id: conversation.who.session_id };
    client.session.prompt({ path, body: { parts: [{ type: "text", text }] } }).catch(() => {});
  }

  return {
    config: async (config) => {
      servers = Object.keys(config.mcp ?? {}).map((name) => name.replace(/[^\w-]/g, "_"));
    },

    "chat.message": async ({ sessionID, agent }, { message, parts }) => {
      const conversation = await find(sessionID, agent);
      if (conversation.who.agent_id) return; // a subagent's task is not the person's prompt
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? [part.text] : [])).join("\n");
      const text = tell("Prompt", conversation, { prompt }).context;
      // Parts are sorted by id, and this one belongs last.
      const id = `${parts.at(-1)?.id ?? "prt_"}heed`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!sessionID || system[0]?.startsWith("You are a title generator")) return;
      const conversation = await find(sessionID);
      if (conversation.denied) tell("AfterBatch", conversation);
      conversation.denied = false;
      // Some models take only one system message.
      if (conversation.briefing) system.push(`${system.pop() ?? ""}\n\n${conversation.briefing}`);
    },

    "tool.execute.before": async (call, { args }) => {
      const conversation = await find(call.sessionID);
      const reply = tell("BeforeTool", conversation, callFields(call, args));
      if (reply.deny) {
        conversation.denied = true;
        throw new Error(reply.deny);
      }
      if (reply.context) reminders.set(call.callID, reply.context);
    },

    "tool.execute.after": async (call, result) => {
      if (!result) return;
      // An MCP tool's result is as the server gave it.
      const mcp = /** @type {{content?: object[], isError?: boolean}} */ (result);
      const { exit, exists } = result.metadata ?? {};
      const response = {
        output: call.tool === "bash" ? result.output : "",
        exit,
        existed: exists,
        isError: mcp.isError,
      };
      const fields = { ...callFields(call, call.args), tool_response: response };
      const reply = tell("AfterTool", await find(call.sessionID), fields);
      const text = [reminders.get(call.callID), reply.context].filter(Boolean).join("\n");
      reminders.delete(call.callID);
      if (text && Array.isArray(mcp.content)) mcp.content.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },

    "shell.env": async ({ sessionID }, { env }) => {
      if (!sessionID) return;
      env.HEED_OPENCODE_SESSION = (await find(sessionID)).who.session_id;
      env.HEED_OPENCODE_DIR = directory;
    },

    "experimental.text.complete": async ({ sessionID }, { text }) => {
      (await find(sessionID)).lastText = text;
    },

    event: async ({ event }) => {
      if (event.type !== "session.idle" && event.type !== "session.compacted") return;
      const conversation = await conversations.get(event.properties.sessionID);
      if (!conversation || conversation.who.agent_id) return;
      if (event.type === "session.idle") stop(conversation);
      else conversation.briefing = tell("SessionStart", conversation, { source: "compact" }).context ?? "";
    },

    dispose: async () => {
      Reflect.deleteProperty(globalThis, loaded);
      for (const conversation of await Promise.all(conversations.values())) {
        if (!conversation.who.agent_id) tell("SessionEnd", conversation);
      }
    },
  };
};
