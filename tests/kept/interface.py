"""Lists what a checkout makes public: `.venv/bin/python -m tests.kept.interface CHECKOUT`."""

import ast
import inspect
import os
import pkgutil
import re
import symtable
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from contextlib import suppress
from enum import Enum
from functools import cache
from importlib import import_module
from inspect import Parameter, Signature
from pathlib import Path
from textwrap import dedent

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("journal", "scorepad")
_TAKES = {0: ["none"], "?": ["none", "one"], "+": ["one", "many"], "*": ["none", "one", "many"]}


def listing():
    """One promise a line."""
    return sorted({*facts(), *(f"name {name}{_written(name)}" for name in _names())})


def facts():
    """Every line but those of Python names, which `look_up` finds wherever they have moved."""
    root = Path(import_module("journal").__file__).parent.parent
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    yield from (f"program {name}" for name in project["scripts"])
    yield from (f"extra {name}" for name in project["optional-dependencies"])
    for path in (root / "scripts").iterdir():
        if path.is_file() and os.access(path, os.X_OK):
            yield f"program scripts/{path.name}"
    for module in _modules():
        for name in re.findall(r'(?<!pop)\(\s*"(TALLYNIGHT_\w+)"', _source(module)):
            yield f"variable {name}"
    yield from _routes(get_resolver().url_patterns)
    for name, app in get_commands().items():
        yield from _command(name, app) if app in PACKAGES else [f"command {name}()"]


def look_up(name):
    """What `module` or `module:Class.member` is; None for a name that has no value until later."""
    module, _, path = name.partition(":")
    found = import_module(module)
    for part in path.split(".") if path else ():
        try:
            found = getattr(found, part)
        except AttributeError:
            if part not in (_members if inspect.isclass(found) else _globals)(found):
                raise
            found = None
    return found


def is_function(thing):
    return callable(thing) and inspect.isroutine(inspect.unwrap(thing))


def _routes(patterns, prefix=""):
    for route in patterns:
        if isinstance(route, URLResolver):
            yield from _routes(route.url_patterns, f"{prefix}{route.pattern}")
        else:
            yield f"route {route.name} /{prefix}{route.pattern}"


def _command(name, app):
    """Its signature holds the arguments that go by place, and any flag that must be given."""
    parser, parameters = ArgumentParser(add_help=False), []
    load_command_class(app, name).add_arguments(parser)
    for action in sorted(parser._actions, key=lambda action: bool(action.option_strings)):
        if action.required or not action.option_strings:
            kind = Parameter.KEYWORD_ONLY if action.option_strings else Parameter.POSITIONAL_ONLY
            default = Parameter.empty if action.required else None
            parameters.append(Parameter(action.dest, kind, default=default))
        for flag in action.option_strings or [action.dest]:
            for value in action.choices or _TAKES.get(action.nargs, ["one"]):
                yield f"flag {name} {flag} takes {value}"
            if action.default:
                yield f"flag {name} {flag} defaults to {action.default}"
    yield f"command {name}{_bare(Signature(parameters))}"


def _modules():
    for package in map(import_module, PACKAGES):
        yield package
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield import_module(found.name)


def _names():
    for module in _modules():
        if "._" in module.__name__:
            continue
        yield module.__name__
        for name in _globals(module):
            yield f"{module.__name__}:{name}"
            thing = getattr(module, name, None)
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                yield from (f"{module.__name__}:{name}.{member}" for member in _members(thing))


def _source(module):
    return Path(module.__file__).read_text("utf-8")


def _public(names):
    return {name for name in names if not name.startswith("_") and name != "Meta"}


@cache
def _globals(module):
    """What it defines, even under an `if`, or exports. What it merely imports is no promise."""
    symbols = symtable.symtable(_source(module), module.__name__, "exec").get_symbols()
    defined = [symbol.get_name() for symbol in symbols if symbol.is_assigned()]
    return _public([*defined, *getattr(module, "__all__", ())])


def _own_bases(cls):
    return [base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES]


@cache
def _members(cls):
    names = set(getattr(cls, "base_fields", ()))  # A form's.
    for base in _own_bases(cls):
        names |= {*vars(base), *inspect.get_annotations(base)}
        with suppress(OSError):  # A class that a function made has no source.
            for node in ast.walk(ast.parse(dedent(inspect.getsource(base)))):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        names.add(name)
    return _public(names)


def _written(name):
    """Its signature, unless it is no function, or a class that a library constructs."""
    thing = look_up(name)
    if inspect.isclass(thing):
        makers = {"__init__", "__new__", "__signature__"}
        has_one = not issubclass(thing, Enum) and any(
            makers & vars(base).keys() for base in _own_bases(thing)
        )
    else:
        has_one = is_function(thing)
    return _bare(inspect.signature(thing)) if has_one else ""


def _bare(signature):
    """Without types, and with `...` for each default."""
    parameters = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(Signature(parameters)).replace("=Ellipsis", "=...")


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.argv[1], "journal").resolve(strict=True).parent))
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="scorepad.config.settings",
            TALLYNIGHT_DATA=data,
            TALLYNIGHT_DATABASE_URL="",
            TALLYNIGHT_PUBLIC_URL="",
        )
        django.setup()
        print(*listing(), sep="\n")
