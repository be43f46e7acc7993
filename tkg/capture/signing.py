"""Ed25519 signatures over a DSSE envelope that holds an in-toto statement about a capture."""

import base64
import hashlib
import json
import os
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tkg.capture.atomic import replacing
from tkg.capture.manifest import MANIFEST_FILE, file_digest
from tkg.capture.opening import Capture
from tkg.capture.rules import check_rules
from tkg.capture.schema import SIGNATURE_FILE
from tkg.model.errors import CaptureError, InputError

PAYLOAD_TYPE = "application/vnd.in-toto+json"
PREDICATE_TYPE = "urn:tkg:capture:1"

_OWNER_ONLY = 0o600
_LONGEST_FILE = 2**20
_PEM = serialization.Encoding.PEM


def write_keys(path: Path) -> Path:
    """Write a new private key to `path`, and give the path of its public key."""
    public_path = path.with_name(f"{path.name}.pub")
    for existing in filter(os.path.lexists, (path, public_path)):
        raise InputError.at(existing, None, "this exists, and a key is never overwritten. Choose another name.")
    key = Ed25519PrivateKey.generate()
    with replacing(public_path) as public, replacing(path, mode=_OWNER_ONLY) as private:
        public.write(key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo))
        public.flush()  # so that a full disk is met before either file is renamed
        private.write(key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    return public_path


def sign(capture: Capture, key_path: Path) -> str:
    """Check the rules, then add a signature to those that the capture has. Gives the key's id."""
    key = _read_key(key_path)
    if not isinstance(key, Ed25519PrivateKey):
        raise InputError.at(key_path, None, "this is a public key; sign with the private one, which has no .pub.")
    check_rules(capture)
    path, key_id = capture.folder / SIGNATURE_FILE, _key_id(key.public_key())
    payload = json.dumps(_statement(capture), sort_keys=True).encode()
    earlier_payload, earlier = _read_envelope(path) if path.exists() else (payload, [])
    signatures = [entry for entry in earlier if earlier_payload == payload and entry[0] != key_id]
    signatures.append((key_id, key.sign(encoded_for_signing(PAYLOAD_TYPE, payload))))
    envelope = {
        "payload": base64.b64encode(payload).decode(),
        "payloadType": PAYLOAD_TYPE,
        "signatures": [{"keyid": name, "sig": base64.b64encode(sig).decode()} for name, sig in sorted(signatures)],
    }
    with replacing(path) as stream:
        stream.write(json.dumps(envelope, indent=1).encode() + b"\n")
    return key_id


def check_signature(capture: Capture, key_path: Path) -> str:
    """Gives the key's id. The statement names the content id, so `check_rules` must have recomputed that."""
    key = _read_key(key_path)
    if not isinstance(key, Ed25519PublicKey):
        raise InputError.at(key_path, None, "this is a private key; check with the public one, which ends in .pub.")
    path = capture.folder / SIGNATURE_FILE
    if not path.is_file():
        raise CaptureError(f"{capture.folder} is not signed. Sign it with `tkg capture sign`, or leave out --key.")
    payload, signatures = _read_envelope(path)
    if not any(_verifies(key, signature, payload) for _, signature in signatures):
        raise CaptureError(f"{path}: no signature was made with the key in {key_path}. Check the key, or sign again.")
    try:
        signed = json.loads(payload)
    except ValueError:
        signed = None
    if not isinstance(signed, dict) or any(signed.get(field) != value for field, value in _statement(capture).items()):
        raise CaptureError(f"{path}: the signature is for another capture, or this one was changed since. Restore it.")
    return _key_id(key)


def encoded_for_signing(payload_type: str, payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding."""
    return b"DSSEv1 %d %b %d %b" % (len(payload_type.encode()), payload_type.encode(), len(payload), payload)


def _statement(capture: Capture) -> dict[str, object]:
    """The manifest holds the digests of the other files, and of sources that were not kept."""
    return {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [
            {"name": "content", "digest": {"sha256": capture.id}},
            {"name": MANIFEST_FILE, "digest": {"sha256": file_digest(capture.folder / MANIFEST_FILE)}},
        ],
        "predicateType": PREDICATE_TYPE,
        "predicate": {"name": capture.manifest.name, "cut": capture.manifest.cut},
    }


def _verifies(key: Ed25519PublicKey, signature: bytes, payload: bytes) -> bool:
    try:
        key.verify(signature, encoded_for_signing(PAYLOAD_TYPE, payload))
    except InvalidSignature:
        return False
    return True


def _read_envelope(path: Path) -> tuple[bytes, list[tuple[str, bytes]]]:
    try:
        envelope = json.loads(_start_of(path))
        if envelope["payloadType"] != PAYLOAD_TYPE:
            raise ValueError(envelope["payloadType"])
        signatures = [(str(entry.get("keyid", "")), _decoded(entry["sig"])) for entry in envelope["signatures"]]
        return _decoded(envelope["payload"]), signatures
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CaptureError(f"{path}: this is not a signature envelope. Remove it, and sign again.") from None


def _decoded(text: str) -> bytes:
    """DSSE allows both base64 alphabets."""
    return base64.b64decode(text.replace("-", "+").replace("_", "/") + "=" * (-len(text) % 4), validate=True)


def _read_key(path: Path) -> Ed25519PrivateKey | Ed25519PublicKey:
    content = _start_of(path)
    try:
        is_private = b"PRIVATE KEY" in content
        key = (
            serialization.load_pem_private_key(content, None)
            if is_private
            else serialization.load_pem_public_key(content)
        )
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
        raise InputError.at(path, None, "this is not a plain Ed25519 key in PEM; make one with `tkg capture keygen`.")
    return key


def _start_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(_LONGEST_FILE)


def _key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()
