"""Fronts for other tools: MCP, Inspect AI, DeepEval and promptfoo."""
