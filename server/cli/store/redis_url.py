"""REDIS_URL, and the settings that stand beside it for when a platform owns that variable."""

import os
import ssl
from urllib.parse import urlencode

import click

from state import redis_urls

CA_FILE = "TABLESIDE_REDIS_CA_FILE"
VERIFY = "TABLESIDE_REDIS_VERIFY"

UNTRUSTED_HINT = (
    f"If Redis's certificate is self-signed, set {CA_FILE} to a file that holds it, "
    f"or set {VERIFY}=no to encrypt without checking who answers."
)


def from_environment() -> str | None:
    """The URL with those settings among its options, or None if there is none."""
    url = _variable("REDIS_URL")
    if not url:
        return None
    if url.lower().startswith("rediss") and (options := _tls_options()):
        url += ("&" if "?" in url else "?") + urlencode(options)
    try:
        redis_urls.open_pool(url)
    except redis_urls.BadUrl as error:
        raise click.ClickException(f"REDIS_URL {error}") from None
    return url


def _tls_options() -> dict[str, str]:
    options = {}
    if file := _variable(CA_FILE):
        try:
            ssl.create_default_context(cafile=file)
        except OSError as error:
            raise click.ClickException(
                f"{CA_FILE} must name a file of PEM certificates: {error.strerror}."
            ) from None
        options["ssl_ca_certs"] = file
    try:
        if not click.BOOL(_variable(VERIFY) or "yes"):
            options["ssl_cert_reqs"] = "none"
    except click.BadParameter:
        raise click.ClickException(f"{VERIFY} must be yes or no.") from None
    return options


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
