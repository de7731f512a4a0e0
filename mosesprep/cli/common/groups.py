"""A group of commands that imports only the one that is called."""

import importlib
from collections.abc import Mapping
from typing import Any, cast

import click


class Once(click.Option):
    """An option that is refused when given twice, where click would drop the first value."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "multiple": True, "callback": _only_value})


def _only_value(_context: click.Context, _option: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(set(values)) > 1:
        raise click.BadParameter(f"it is given {len(values)} times, but takes one value")
    return values[0] if values else None


class LazyGroup(click.Group):
    """Takes each command from `package.NAME.command`; `default` runs when none is named."""

    def __init__(
        self,
        *args: Any,
        package: str,
        sections: Mapping[str, Mapping[str, str]],
        default: str | None = None,
        **kwargs: Any,
    ) -> None:
        # Stand-ins carry the names and summaries, for the help page and for spelling hints.
        summaries = (item for section in sections.values() for item in section.items())
        stand_ins = [click.Command(name, short_help=text) for name, text in summaries]
        super().__init__(*args, **{**kwargs, "commands": stand_ins})
        self.package = package
        self.sections = sections
        self.default = default

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, summaries in self.sections.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if self.default and args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = [self.default, *args]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, stand_in, rest = super().resolve_command(ctx, args)
        if name is None:
            return name, stand_in, rest
        module = importlib.import_module(f"{self.package}.{name.replace('-', '_')}")
        return name, cast(click.Command, module.command), rest
