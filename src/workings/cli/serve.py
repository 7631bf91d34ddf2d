"""`workings serve`."""

import threading
import webbrowser
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import click

from workings.cli import console
from workings.cli.models import model_options, model_parameters
from workings.cli.options import Command, offline_option, voice_option
from workings.core.ports import Ports
from workings.core.refusals import RefusedError
from workings.language.voices import Voice
from workings.services.models import ports_for
from workings.services.options import variable_of

PORT = 8731


def _url(_context: click.Context, _option: click.Parameter, url: str) -> str:
    parts = urlsplit(url)
    if url and (
        parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/")
    ):
        raise click.BadParameter("Write it as https://workings.example.org, with no path.")
    return url


@click.command(cls=Command, params=[*model_parameters(), voice_option(), offline_option()])
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    envvar=variable_of("port"),
    metavar="N",
)
@click.option("--open", "opens", is_flag=True, help="Open it in your browser.")
@click.option("--shortcut", is_flag=True, help="Put a shortcut on your desktop, and stop.")
@click.option(
    "--host",
    default="127.0.0.1",
    envvar=variable_of("host"),
    metavar="ADDRESS",
    help="To listen on. Any but loopback needs accounts.",
)
@click.option(
    "--url",
    default="",
    callback=_url,
    envvar=variable_of("url"),
    help="At which a proxy offers it. This needs accounts.",
)
def serve(
    port: int,
    opens: bool,
    shortcut: bool,
    host: str,
    url: str,
    offline: bool,
    voice: str | None,
    **options: Any,
) -> None:
    """Run the workbench in your browser, and its HTTP API."""
    from workings.cli.shortcut import put_on_the_desktop
    from workings.records.store import Store
    from workings.services.workbench.worker import Worker
    from workings.web import serving
    from workings.web.site import Site

    if shortcut:
        console.notice(f"Wrote {put_on_the_desktop(['serve', '--open', '--port', str(port)])}")
        return
    models = model_options(options)
    if models.dry_run:
        raise click.UsageError("--dry-run goes with a calculator's own command.")
    ports_for(models, Ports(offline=offline))  # a missing key is better told now than on a page
    store = Store.configured(offline=offline)
    worker = Worker(
        store, lambda ports: ports_for(models, replace(ports, offline=ports.offline or offline))
    )
    site = Site(store, worker, host.lower(), url, offline, Voice(voice) if voice else None)
    try:
        listener = serving.listening(site, port)
    except RefusedError:
        if not (opens and site.is_private and serving.is_serving(host, port)):
            raise
        webbrowser.open(serving.address_of(host, port))  # the shortcut was used twice
        return
    address = url or serving.address_of(host, listener.getsockname()[1])
    console.notice(f"Workings is at {address}\nTo stop it, press Ctrl+C or close this window.")
    if not (site.is_private or site.is_secure):
        console.notice(
            "Without a TLS proxy and --url, passwords and records cross the network unencrypted."
        )
    if opens:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    serving.serve(site, listener)
