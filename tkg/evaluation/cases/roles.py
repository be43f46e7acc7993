"""What logs and transcripts call the four roles."""

from tkg.tables.sheets import column_key

_NAMES = {
    "user": "user human prompter customer client",
    "assistant": "assistant ai gpt model bot chatbot chatgpt claude bard bing gemini copilot grok deepseek agent",
    "system": "system developer",
    "tool": "tool function function_call function_response tool_call tool_response observation ipython",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def role_named(name: str) -> str | None:
    return _ROLES.get(column_key(name[:50]).replace("chat_gpt", "chatgpt").replace("deep_seek", "deepseek"))
