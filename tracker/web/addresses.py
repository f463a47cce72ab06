"""Where the table listens, and by which addresses a phone might reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from tracker.engine.core.errors import TrackerError

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|podman|cni|bridge|u?tun|tap|wg|zt|ham)"
    r"|virtual|vmware|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|hamachi|tunnel",
    re.IGNORECASE,
)


class Listen(NamedTuple):
    host: str
    port: int


#: Every IPv4 address of this machine.
DEFAULT_LISTEN = Listen("0.0.0.0", 8420)


class Address(NamedTuple):
    host: str
    #: As the system names it, such as `wlan0`.
    adapter: str = ""

    def url(self, port: int, secret: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{port}/{secret}/"


class PortInUse(TrackerError):
    def __init__(self, listen: Listen) -> None:
        super().__init__(
            f"Port {listen.port} is in use, perhaps by another copy of the app. Close that, or choose "
            f"another port, as in --listen {listen.host}:{listen.port % 65535 + 1}."
        )
        self.listen = listen


def listen_on(listen: Listen | None) -> socket.socket:
    """Raises TrackerError."""
    host, port = listen = listen or DEFAULT_LISTEN
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise PortInUse(listen) from None
        raise TrackerError(
            f"The table cannot listen on {host}:{port}. Give --listen an address of this machine "
            f"and a port above 1023. ({error})"
        ) from None


def addresses_of(listening_on: str) -> list[Address]:
    """Those that lead to the table now, the likeliest first."""
    if listening_on == "::":
        return [Address(socket.gethostname())]
    if listening_on != "0.0.0.0":
        return [Address(listening_on)]
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=_unlikeliness) or [Address("127.0.0.1")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    """Home routers mostly hand out 192.168.x.x, and then 10.x.x.x."""
    ip = IPv4Address(address.host)
    return (
        ip.is_loopback,
        ip.is_link_local,
        bool(_VIRTUAL.search(address.adapter)),
        not address.host.startswith("192.168."),
        not address.host.startswith("10."),
        not ip.is_private,
    )
