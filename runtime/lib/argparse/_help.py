"""Writes a parser's usage and help, for a terminal of 80 columns."""

import textwrap
from argparse._actions import COMMAND, ONE_OR_MORE, OPTIONAL, REMAINDER, SUPPRESS, ZERO_OR_MORE, is_suppressed
from typing import Any

WIDTH = 78
FURTHEST_HELP = 24


class HelpFormatter:
    _fills_text = True
    _fills_help = True
    _shows_defaults = False


class RawDescriptionHelpFormatter(HelpFormatter):
    _fills_text = False


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    _fills_help = False


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    _shows_defaults = True


def usage_text(parser: Any) -> str:
    if parser.usage is not None:
        return "" if parser.usage == SUPPRESS else f"usage: {parser.usage.replace('%(prog)s', parser.prog)}\n"
    options = _usage_parts(parser, [action for action in parser._actions if action.option_strings])
    positionals = positional_parts(parser)
    head = "usage: " + parser.prog
    line = " ".join([head, *options, *positionals])
    if len(line) <= WIDTH:
        return line + "\n"
    if len(head) <= 0.75 * WIDTH:
        indent = " " * (len(head) + 1)
        lines = _packed(head, options or positionals, indent) + _packed("", positionals if options else [], indent)
    else:
        indent = " " * len("usage: ")
        lines = _packed("", options + positionals, indent)
        lines = [head, *(lines if len(lines) <= 1 else _packed("", options, indent) + _packed("", positionals, indent))]
    return "\n".join(lines) + "\n"


def _packed(first: str, parts: Any, indent: str) -> Any:
    lines = [first] if first else []
    for part in parts:
        if lines and len(lines[-1]) + 1 + len(part) <= WIDTH:
            lines[-1] += " " + part
        else:
            lines.append(indent + part)
    return lines


def positional_parts(parser: Any) -> Any:
    return _usage_parts(parser, [action for action in parser._actions if not action.option_strings])


def _usage_parts(parser: Any, actions: Any) -> Any:
    """What a line of the usage is never broken within."""
    parts = []
    for action in actions:
        groups = [group for group in parser._exclusions if action in group._members]
        if action.help == SUPPRESS or (groups and action is not groups[0]._members[0]):
            continue
        if groups:
            text = " | ".join([_call_text(member) for member in groups[0]._members if member.help != SUPPRESS])
            parts.append(f"({text})" if groups[0].required else f"[{text}]")
        elif action.option_strings and not action.required:
            parts.append(f"[{_call_text(action)}]")
        else:
            plain, bracket, rest = _call_text(action).partition("[")
            parts += plain.split() + ([bracket + rest] if bracket else [])
    return parts


def _call_text(action: Any, name: str = "") -> str:
    first, second, nargs = action._value_name(0), action._value_name(1), action.nargs
    if not isinstance(nargs, str):
        values = " ".join([action._value_name(index) for index in range(1 if nargs is None else nargs)])
    else:
        values = {
            OPTIONAL: f"[{first}]",
            ZERO_OR_MORE: f"[{first} ...]",
            ONE_OR_MORE: f"{first} [{second} ...]",
            REMAINDER: "...",
            COMMAND: f"{first} ...",
        }[nargs]
    return f"{name or action.option_strings[0]} {values}".rstrip() if action.option_strings else values


def help_text(parser: Any) -> str:
    sections = [(group, _rows(parser, group._members)) for group in parser._groups]
    # CPython measures the row of a command as if it were not indented.
    longest = max([len(heading.lstrip()) for _, rows in sections for heading, _ in rows], default=0)
    column = min(longest + 4, FURTHEST_HELP)
    blocks = [usage_text(parser), paragraph(parser, parser.description, "")]
    for group, rows in sections:
        about = paragraph(parser, group.description, "  ")
        body = (about + "\n\n" if about else "") + "\n".join([_row_text(parser, *row, column) for row in rows])
        blocks.append(f"{group.title}:\n{body}" if body and group.title is not None else body)
    blocks.append(paragraph(parser, parser.epilog, ""))
    return "\n\n".join([block.strip("\n") for block in blocks if block]) + "\n"


def paragraph(parser: Any, text: Any, indent: str) -> str:
    if not text:
        return ""
    text = text % {"prog": parser.prog} if "%(prog)" in text else text
    if not parser.formatter_class._fills_text:
        return "".join([indent + line for line in text.splitlines(True)])
    return "\n".join([indent + line for line in textwrap.wrap(" ".join(text.split()), WIDTH - 2 * len(indent))])


def _rows(parser: Any, actions: Any) -> Any:
    """Each is an indented heading and its help."""
    rows = []
    for action in actions:
        if action.help != SUPPRESS:
            heading = ", ".join([_call_text(action, name) for name in action.option_strings]) or action._value_name(0)
            rows.append(("  " + heading, _explanation(parser, action)))
            if action._commands is not None:
                rows += [("    " + names, text) for names, text in action._commands._summaries]
    return rows


def _explanation(parser: Any, action: Any) -> str:
    text = action.help or ""
    can_default = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
    if parser.formatter_class._shows_defaults and text and can_default:
        if "%(default)" not in text and not is_suppressed(action.default):
            text += " (default: %(default)s)"
    fields = {"prog": parser.prog, "default": action.default, "const": action.const, "dest": action.dest}
    fields["metavar"], fields["type"] = action.metavar, getattr(action.type, "__name__", None)
    fields["choices"] = None if action.choices is None else ", ".join([str(choice) for choice in action.choices])
    return text % fields


def _row_text(parser: Any, heading: str, text: str, column: int) -> str:
    if not text.strip():
        return heading
    lines = textwrap.wrap(" ".join(text.split()), WIDTH - column) if parser.formatter_class._fills_help else None
    start = heading.ljust(column) if len(heading) + 2 <= column else heading + "\n" + " " * column
    return start + ("\n" + " " * column).join(text.splitlines() if lines is None else lines)
