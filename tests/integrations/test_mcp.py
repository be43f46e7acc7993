import asyncio
import json
import sys

import mcp

MESSAGES = [
    {"role": "user", "content": "Tony Blair is prime minister."},
    {"role": "user", "content": "Who heads the WTO?"},
]
CALLS = [
    ("verify_claim", {"claim": "Pascal Lamy is director-general of the WTO"}),
    ("verify_claim", {"claim": "Ngozi Okonjo-Iweala is director-general of the WTO"}),
    ("verify_claim", {"proposition": {"subject": "Lilliput", "relation": "mayor", "object": "Flimnap"}}),
    ("get_timeline", {"name": "WTO director-general", "during": "2010"}),
    ("resolve_time", {"expression": "next year"}),
    ("resolve_time", {"expression": "next year", "today": "1990-01-01"}),
    ("search", {"query": "WTO"}),
]


async def converse(conversation):
    arguments = ["-m", "tkg", "mcp", "--today", "2024-06-01", "--conversation", str(conversation)]
    async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=arguments)) as client:
        return (await client.list_tools()).tools, [await client.call_tool(*call) for call in CALLS]


def test_the_real_client_lists_and_calls_the_tools_over_stdio(tmp_path):
    conversation = tmp_path / "conversation.json"
    conversation.write_text(json.dumps(MESSAGES))
    tools, results = asyncio.run(converse(conversation))
    assert [tool.name for tool in tools] == ["verify_claim", "get_timeline", "resolve_time", "search"]
    assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)
    replies = [result.structured_content for result in results]
    assert [reply["status"] for reply in replies] == [
        "pass",
        "fail",
        "insufficient",
        "found",
        "found",
        "error",
        "found",
    ]
    assert [result.is_error for result in results] == [False] * 5 + [True, False]
    assert "Pascal Lamy, from 2005-09-01 (past)" in results[3].content[0].text
    assert replies[4]["periods"] == ["from 2025-01-01 (future) to 2025-12-31 (future)"]
