"""Draws the class diagrams in docs/diagrams.md from the code: `python -m tests.diagrams`."""

import ast
import os
import re
from pathlib import Path

import django
from django.apps import apps

ROOT = Path(__file__).parent.parent
DOCUMENT = ROOT / "docs" / "diagrams.md"
# The game and its models. A diagram of every class would be too large to read.
DRAWN = {
    "engine": "BlackJackGame SharedGame SharedRound PlayerSeat Dealer Table Rules Stakes Deck "
    "Seeds Round Spot Bet SideWager Hand Card Step Score",
    "models": "Player Session Shoe Round Mistake Match MatchSeed Entry Result LiveTable LiveSeat "
    "LiveRound Rating WinningsStanding",
}
_DIAGRAM = re.compile(r"(?<=```mermaid\n)classDiagram\n  %% tables/(\w+)\n.*?(?=```)", re.DOTALL)


def redrawn(document):
    """Each diagram names its package in a comment on its second line."""
    return _DIAGRAM.sub(lambda match: diagram_of(match[1]), document)


def diagram_of(package):
    classes = classes_in(package)
    boxes = model_boxes(classes) if package == "models" else plain_boxes(classes)
    lines = ["classDiagram", f"  %% tables/{package}", "  direction LR"]
    arrows = []
    for name, members, links in boxes:
        lines.append(f"  class {name} {{" if members else f"  class {name}")
        lines += [*(f"    {member}" for member in members), "  }"] if members else []
        arrows += [f"  {link}" for link in links]
    return "\n".join([*lines, *arrows, ""])


def classes_in(package):
    return {
        node.name: node
        for path in sorted((ROOT / "tables" / package).glob("*.py"))
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and node.name in DRAWN[package].split()
    }


def plain_boxes(classes):
    for name, node in classes.items():
        bases = [ast.unparse(base) for base in node.bases]
        links = [f"{base} <|-- {name}" for base in bases if base in classes]
        members = ["<<enumeration>>"] if any(base.endswith("Enum") for base in bases) else []
        known = {name}
        for attribute, kind in attributes_of(node):
            members.append(f"{attribute}: {kind}" if kind else attribute)
            many = "*" if "[" in kind else "0..1" if "|" in kind else "1"
            held = [word for word in re.findall(r"\w+", kind) if word in classes]
            links += [f'{name} --> "{many}" {other} : {attribute}' for other in held]
            known.update(held)
        methods = methods_of(node)
        returned = set(re.findall(r"\w+", " ".join(methods))) & set(classes)
        links += [f"{name} ..> {other}" for other in sorted(returned - known)]
        yield name, members + methods, links


def model_boxes(classes):
    for model in (apps.get_model("tables", name) for name in sorted(classes)):
        name, members, links = model.__name__, [], []
        own = dict(attributes_of(classes[name]))
        for field in model._meta.concrete_fields:
            if field.is_relation and field.related_model.__name__ in classes:
                owner, one = field.related_model.__name__, "0..1" if field.null else "1"
                owned = field.remote_field.on_delete.__name__ == "CASCADE"
                links.append(
                    f'{owner} "{one}" {"*--" if owned else "<--"} "*" {name} : {field.name}'
                )
            elif field.name in own and not field.is_relation:
                kind = type(field).__name__.removesuffix("Field")
                members.append(f"{field.name}: {kind}{' | None' if field.null else ''}")
        if hasattr(model, "USERNAME_FIELD"):
            links.append(f"{model.__base__.__name__} <|-- {name}")
        yield name, members + methods_of(classes[name]), links


def attributes_of(node):
    """Names and types, from the class body and from what `__init__` sets."""
    found = {}
    for item in node.body:
        match item:
            case ast.AnnAssign(target=ast.Name(name), annotation=kind):
                found[name] = written(kind)
            case ast.Assign(targets=[ast.Name(name)]):
                found[name] = ""
            case ast.FunctionDef(name="__init__"):
                found |= set_by(item)
    return [(name, kind) for name, kind in found.items() if not name.startswith("_")]


def set_by(init):
    given = {arg.arg: written(arg.annotation) for arg in init.args.args + init.args.kwonlyargs}
    found = {}
    for item in ast.walk(init):
        match item:
            case ast.AnnAssign(target=ast.Attribute(ast.Name("self"), name), annotation=kind):
                found[name] = written(kind)
            case ast.Assign(targets=[ast.Attribute(ast.Name("self"), name)], value=ast.Name()):
                found[name] = given.get(name, "")
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                # Anything but a plain copy of the argument is taken to fill in its default.
                found.setdefault(name, given.get(name, "").removesuffix(" | None"))
    return found


def methods_of(node):
    """A property is written as UML writes a derived attribute, with a slash."""
    members = []
    for item in node.body:
        if isinstance(item, ast.FunctionDef) and not item.name.startswith("_"):
            marks, returns = " ".join(map(ast.unparse, item.decorator_list)), written(item.returns)
            if "property" in marks:
                members.append(f"/{item.name}: {returns}")
            else:
                names = [arg.arg for arg in item.args.args[1:] + item.args.kwonlyargs]
                static = "$" if "classmethod" in marks else ""
                members.append(f"{item.name}({', '.join(names)}) {returns}{static}")
    return members


def written(annotation):
    return ast.unparse(annotation).replace("'", "") if annotation else ""


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    DOCUMENT.write_text(redrawn(DOCUMENT.read_text(encoding="utf-8")), encoding="utf-8")
