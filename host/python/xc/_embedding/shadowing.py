"""Keeps a member that the script named, such as `array` or `property`, from hiding what the glue means by that word."""

import ast
import re

_MEMBER = re.compile(r"^    (?:def )?(\w+)(?:\(|:| =)", re.MULTILINE)


def unshadowed(lines: list[str]) -> list[str]:
    """A class statement, after an alias for each outer name that its body both uses and defines."""
    text = "\n".join(lines)
    members = set(_MEMBER.findall(text))
    if members.isdisjoint(re.findall(r"[=(,@:] ?([^\W\d]\w*)", text)):
        return lines
    statement = ast.parse(text).body[0]
    assert isinstance(statement, ast.ClassDef)
    aliases: dict[str, str] = {}
    pending: list[ast.AST] = [*statement.body]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in members:
            node.id = aliases.setdefault(node.id, f"outer_{node.id}_of_{statement.name}")
        elif isinstance(node, ast.FunctionDef):
            # A function's body does not see the class's names, and `@name.setter` means the member.
            pending += [it for it in node.decorator_list if isinstance(it, ast.Name)]
        elif not isinstance(node, ast.Lambda):
            pending += ast.iter_child_nodes(node)
    return [*(f"{alias} = {name}" for name, alias in aliases.items()), ast.unparse(statement)] if aliases else lines
