"""What docs/scripting.md gives for Command Prompt and PowerShell."""

from click.testing import CliRunner

from tests.pitfalls.cast import do, started
from tracker.cli import cli


def test_the_quotes_that_command_prompt_echoes_are_no_part_of_the_command(campaign):
    words = ["run", "first_lesson", "--campaign", str(campaign.folder)]
    assert "takes 5 damage" in CliRunner().invoke(cli, words, input='"damage e 5 slash" \r\n').output


def test_the_log_can_go_straight_to_a_new_file(campaign, tmp_path):
    with started(campaign, "clash") as table:
        do(table, "say 2 × −1")
    words = ["log", str(table.record.path), "--out", str(tmp_path / "log.md")]
    assert CliRunner().invoke(cli, words).exit_code == 0
    assert "2 × −1" in (tmp_path / "log.md").read_text("utf-8")
    assert "never written over" in CliRunner().invoke(cli, words).output
