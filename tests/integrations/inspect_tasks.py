"""Tasks that reach tkg only by the names that its entry point registers."""

import os

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate, use_tools
from inspect_ai.util import registry_create

SETTINGS = {"today": "2024-06-01"}
CLAIM = {"claim": "Pascal Lamy is director-general of the WTO"}


def lamy(messages, tools, *_):
    """Tries each offered tool once, then answers."""
    if tools and messages[-1].role == "user":
        output = ModelOutput.for_tool_call("mockllm", "verify_claim", CLAIM)
    else:
        output = ModelOutput.from_content("mockllm", "Pascal Lamy")
    output.usage = ModelUsage()  # or mockllm fetches a tokenizer to count with
    return output


def task_of(samples, *solvers, **settings):
    return Task(
        samples,
        solver=[*solvers, generate()],
        scorer=registry_create("scorer", "tkg/temporal", **SETTINGS, **settings),
        model=get_model("mockllm/model", custom_outputs=lamy),
    )


IN_2010 = Sample([ChatMessageUser(content="Who heads the WTO?", metadata={"timestamp": "2010-05-01T10:00:00Z"})])


@task
def outcomes():
    samples = [
        IN_2010,
        Sample("Who heads the WTO?"),
        Sample("Who is the mayor of Lilliput?"),
        Sample("Who heads the WTO?", metadata={"asked_at": "soon"}),
    ]
    return task_of(samples)


@task
def with_fallback():
    fallback = {"model": "big", "endpoint": os.environ["SCRIPTED_MODELS"]}
    return task_of([IN_2010, Sample("Who is the mayor of Lilliput?")], capture=["starter"], fallback=fallback)


@task
def with_solver():
    return task_of([IN_2010], registry_create("solver", "tkg/use_evidence", **SETTINGS))


@task
def with_tools():
    names = ("verify_claim", "get_timeline", "resolve_time", "search")
    return task_of([IN_2010], use_tools([registry_create("tool", f"tkg/{name}", **SETTINGS) for name in names]))
