"""The evidence tools as an MCP server on standard input and output."""

from typing import Any

from tkg.judge.tool_replies import ToolReply
from tkg.judge.tools import EvidenceTools
from tkg.model.errors import MissingExtra
from tkg.model.version import VERSION

try:
    import anyio
    from mcp import types
    from mcp.server.lowlevel import Server
    from mcp.server.stdio import stdio_server
except ImportError:
    raise MissingExtra.named("mcp") from None

_INSTRUCTIONS = (
    "Dated facts that do not change while you work: offices, winners, figures and more. `search` finds them. "
    "An insufficient result means that the facts cannot decide, not that the claim is false."
)


def serve_stdio(tools: EvidenceTools) -> None:
    anyio.run(_run, _server(tools))


def _server(tools: EvidenceTools) -> Server[Any]:
    """The low-level server, so that MCP gets the same schemas and the same argument checks as every other front."""
    annotations = types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    listed = [
        types.Tool(**declared, output_schema=ToolReply.model_json_schema(), annotations=annotations)
        for declared in tools.schemas("anthropic")
    ]

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        reply = await anyio.to_thread.run_sync(tools.call, params.name, params.arguments)
        return types.CallToolResult(
            content=[types.TextContent(text=str(reply))],
            structured_content=reply.to_dict(),
            is_error=reply.status == "error",
        )

    return Server("tkg", version=VERSION, instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)


async def _run(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
