"""What lets a server on loopback stand for any host."""

import socket
import ssl
from datetime import datetime
from tempfile import NamedTemporaryFile

from aiohttp.abc import AbstractResolver
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class LoopbackResolver(AbstractResolver):
    """Every name leads to this machine, except that `.invalid` ones do not exist."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host.endswith(".invalid"):
            raise OSError("no such host")
        address = {"host": "127.0.0.1", "port": port, "family": socket.AF_INET}
        return [{"hostname": host, "proto": 0, "flags": 0, **address}]

    async def close(self):
        pass

    real_close = close  # Home Assistant closes its resolver by this name.


def _self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    valid = map(datetime.fromisoformat, ("2020-01-01", "2120-01-01"))
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    pem = serialization.Encoding.PEM
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with NamedTemporaryFile(buffering=0) as file:
        file.write(builder.sign(key, hashes.SHA256()).public_bytes(pem))
        file.write(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
        context.load_cert_chain(file.name)
    return context


# A server's TLS context that nobody trusts. cryptography cannot make one under a frozen clock.
SELF_SIGNED = _self_signed()
