"""`tkg serve`: the workbench, JSON routes and a SPARQL endpoint."""

from importlib.util import find_spec

from tkg.model.errors import MissingExtra

if not (find_spec("starlette") and find_spec("uvicorn")):
    raise MissingExtra.named("server")
