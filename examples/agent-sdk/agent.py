"""Run an agent with heed's briefing and guards: python agent.py 'Fix the failing test'

Start it in a project where `heed init` has been run.
"""

import asyncio
import sys

from claude_agent_sdk import ClaudeAgentOptions, ResultMessage, query


async def main(prompt: str) -> None:
    options = ClaudeAgentOptions(
        # heed's hook is in these two settings files. With [] the agent has no memory and no guards.
        setting_sources=["project", "local"],
        # Guards apply to allowed tools too.
        allowed_tools=["Bash", "Read", "Edit", "Write"],
    )
    async for message in query(prompt=prompt, options=options):
        if isinstance(message, ResultMessage):
            print(message.result)


if __name__ == "__main__":
    asyncio.run(main(" ".join(sys.argv[1:])))
