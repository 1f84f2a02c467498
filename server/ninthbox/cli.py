"""The `ninthbox` command."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from platformdirs import user_data_path

from .addresses import is_origin
from .settings import Settings


def _origin(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url and not is_origin(url.rstrip("/")):
        raise click.BadParameter("it needs to be like https://example.org, with no path.")
    return url.rstrip("/") if url else None


def setting(name: str, **details: Any) -> click.Option:
    variable = "NINTHBOX_" + name.upper().replace("-", "_")
    return click.Option([f"--{name}"], envvar=variable, show_envvar=True, **details)


SETTINGS: list[click.Parameter] = [
    setting(
        "host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on. 0.0.0.0 lets in the other devices on your network.",
    ),
    setting(
        "port",
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="The port to listen on. 0 picks a free one.",
    ),
    setting(
        "data",
        type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
        default=user_data_path("ninthbox", appauthor=False),
        show_default=True,
        help="The folder for the SQLite file, when there is no Redis.",
    ),
    setting("redis", metavar="URL", help="Keep tables in this Redis, such as redis://localhost."),
    setting(
        "public-url",
        metavar="URL",
        callback=_origin,
        help="The address that players use, behind a proxy or tunnel that changes the Host header.",
    ),
]


@click.group(invoke_without_command=True, params=list(SETTINGS))
@click.version_option(package_name="ninthbox")
@click.pass_context
def main(context: click.Context, /, **settings: Any) -> None:
    """A real-time web table for Forged in the Dark games. With no command, it serves."""
    # Options given before the command count too, and beat variables as any option does.
    context.obj = {
        name: value
        for name, value in settings.items()
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    if context.invoked_subcommand is None:
        context.invoke(serve, **settings)


@main.command(params=list(SETTINGS))
@click.pass_obj
def serve(given_before: dict[str, Any], /, **settings: Any) -> None:
    """Serve tables until stopped."""
    # Imported here, so that --help does not wait for the whole server to load.
    from .serve import serve

    with suppress(KeyboardInterrupt):
        serve(Settings(**settings | given_before))
