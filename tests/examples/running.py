"""Runs an example's commands in this process, or checks their options without running them."""

import subprocess
from pathlib import Path

import click

from mosesprep.cli import main

SMALL_EXPERIMENT = ["--no-tune", "--jobs", "1"]


def _take_redirection(words, *signs):
    """Remove `SIGN FILE` from the words, and return the two."""
    for place, word in enumerate(words):
        if word in signs:
            return words.pop(place), Path(words.pop(place))
    return None, None


def run_stage(run, words, given):
    if source := _take_redirection(words, "<")[1]:
        given = source.read_bytes().decode()
    sign, target = _take_redirection(words, ">", ">>")
    if words[0] == "mosesprep":
        if words[1] == "experiment":  # The example's own options come later, and win.
            words[2:2] = SMALL_EXPERIMENT
            if {"--train", "--books"} & set(words) and "--systems" not in words:
                words += "--systems", "baseline"
        status, output, messages = run(*words[1:], stdin=given)
        assert status == 0, messages
    else:
        output = subprocess.check_output(words, input=given, encoding="utf-8")
    if target is None:
        return output
    with target.open("ab" if sign == ">>" else "wb") as stream:
        stream.write(output.encode())
    return ""


def run_line(run, command):
    """Run a pipeline, and return its standard output."""
    assert not {"&&", "||", ";", "&"} & set(command.words), "write one pipeline a line"
    text = ""
    for stage in command.stages:
        text = run_stage(run, stage, text)
    return text


def check_options(words, complete=True):
    """Parse the arguments of `mosesprep`, without opening or connecting to anything.

    Unless the line is `complete`, required options may be missing.
    """
    words = list(words)
    for signs in (["<"], [">", ">>"]):
        _take_redirection(words, *signs)
    command, context = main.command, click.Context(main.command)
    while isinstance(command, click.Group) and words and words[0] not in ("--help", "--version"):
        if command.default and words[0] not in command.commands:
            words.insert(0, command.default)
        _, command, words = command.resolve_command(context, words)
    context = click.Context(command)
    values, _, given = command.make_parser(context).parse_args(words)
    for option in filter(lambda each: isinstance(each, click.Option), command.params):
        if option.required and complete and "--help" not in words:
            assert option in given, f"{option.opts[0]} is missing"
        value = values.get(option.name)
        if isinstance(option.type, click.Choice | click.IntRange) and isinstance(value, str):
            option.type.convert(value, option, context)
