"""Makes docs/reference.md from the app's own tables: `python -m tests.reference`."""

import click

from tests.support import ROOT
from tracker.cli import cli
from tracker.engine.core.commands.corrections import switch_values
from tracker.engine.systems import NAMES, system_named
from tracker.ui.fight.keymap import actions_of
from tracker.ui.kit.page import key_label
from tracker.ui.systems import screen_of

PAGE = ROOT / "docs" / "reference.md"
INTRODUCTION = """\
# Reference

Every key, typed command, switch and subcommand. [Keys and commands](keys.md) says how to answer a prompt,
type a command and rebind a key. In the app, `?` shows the same lists and Ctrl+P searches them.
`python -m tests.reference` makes this page from the app's own tables.
"""


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def keys(name):
    screen, commands = screen_of(name), system_named(name).commands
    rows = [("`1` to `9`", "", screen.digit_help())]
    for action in actions_of(screen):
        key = f"`{key_label(action.key)}`" if action.key else ""
        rows.append((key, f"`{action.id}`", action.help or commands[action.does.command].help))
    return rows


def typed_commands(name):
    return sorted((f"`{command.usage}`", command.help) for command in system_named(name).commands)


def switches(name):
    rules = system_named(name).encounter.model_fields["rules"].annotation
    rows = []
    for switch, default in rules().model_dump(mode="json").items():
        usual = str(default).lower()
        others = [value for value in switch_values(rules, switch) if value != usual]
        rows.append((f"`{switch}`", f"`{usual}`", code(others), rules.model_fields[switch].description))
    return rows


def settings(name):
    return list(system_named(name).settings)


def shared_and_own(rows_of):
    """The rows that all the systems have, and then each one's own."""
    rows = {name: rows_of(name) for name in NAMES}
    shared = [row for row in rows[NAMES[0]] if all(row in others for others in rows.values())]
    yield "every system", shared
    for name in NAMES:
        yield name, [row for row in rows[name] if row not in shared]


def subcommands():
    for name in cli.list_commands(None):
        command = cli.get_command(None, name)
        context = click.Context(command)
        arguments = [part for part in command.collect_usage_pieces(context) if part != "[OPTIONS]"]
        options = [max(param.opts, key=len) for param in command.params if isinstance(param, click.Option)]
        yield f"`{' '.join([name, *arguments])}`", command.get_short_help_str(200), code(options)


def reference():
    parts = [INTRODUCTION]
    for system, rows in shared_and_own(keys):
        parts += [f"## Keys in {system}\n", table(["Key", "Action", "What it does"], rows)]
    for system, rows in shared_and_own(typed_commands):
        parts += [f"## Commands in {system}\n", table(["Command", "What it does"], rows)]
    rows = [(system.capitalize(), code(fields)) for system, fields in shared_and_own(settings)]
    parts += ["## What set corrects\n", table(["In", "Fields"], rows)]
    for system, rows in shared_and_own(switches):
        if rows:
            heading = ["Switch", "Default", "Otherwise", "What it decides"]
            parts += [f"## Switches in {system}\n", table(heading, rows)]
    parts += ["## Subcommands\n", table(["Call", "What it does", "Options"], subcommands())]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
