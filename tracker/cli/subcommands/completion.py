import click
from click.shell_completion import get_completion_class

SHELLS = [shell for shell in ("bash", "zsh", "fish", "powershell") if get_completion_class(shell)]


@click.command("completion")
@click.argument("shell", metavar="SHELL", type=click.Choice(SHELLS, case_sensitive=False))
def command(shell: str) -> None:
    """Print the script that completes this command line in a shell.

    \b
    bash, in ~/.bashrc:    eval "$(battle-tracker completion bash)"
    zsh, in ~/.zshrc:      eval "$(battle-tracker completion zsh)"
    fish, in config.fish:  battle-tracker completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer is not None
    root = click.get_current_context().find_root().command
    click.echo(completer(root, {}, "battle-tracker", "_BATTLE_TRACKER_COMPLETE").source())
