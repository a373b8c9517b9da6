"""The self-signed certificate for HTTPS, which browsers require before they lend a page their camera."""

import ipaddress
import os
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from deckseer.recognizer.folders import replace_file
from deckseer.service.web.addresses import is_address

_LIFE = timedelta(days=397)  # Some browsers refuse a longer one outright.
_RENEWAL = timedelta(days=7)


def certificate_for(hosts: Collection[str], data: Path) -> Path:
    """A file with a key and its certificate. It is kept while it fits, so each phone accepts it once."""
    path = data / "https.pem"
    names: list[x509.GeneralName] = [
        x509.IPAddress(ipaddress.ip_address(host)) if is_address(host) else x509.DNSName(host)
        for host in sorted(hosts)
        if host.isascii()
    ]
    if not _fits(path, names):
        draft = path.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(_issue(names))
        replace_file(draft, path)
    return path


def _fits(path: Path, names: list[x509.GeneralName]) -> bool:
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        pem = path.read_bytes()
        serialization.load_pem_private_key(pem, None)
        certificate = x509.load_pem_x509_certificate(pem)
        listed = list(certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        lasts = certificate.not_valid_after_utc > datetime.now(UTC) + _RENEWAL
        return lasts and all(name in listed for name in names)
    return False


def _issue(names: list[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "deckseer")])
    start = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(
            subject, subject, key.public_key(), x509.random_serial_number(), start, start + _LIFE
        )
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
