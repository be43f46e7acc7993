import base64
import json
import shutil
import stat

import pytest

from tkg.capture.opening import open_capture
from tkg.capture.signing import check_signature, encoded_for_signing, sign, write_keys
from tkg.model.errors import TkgError

ENVELOPE = "signature.dsse.json"


@pytest.fixture
def signed(shop, mayors):
    capture = shop.build(mayors)
    write_keys(shop.folder / "key")
    sign(capture, shop.folder / "key")
    return capture


def test_the_encoding_matches_the_specification():
    expected = b"DSSEv1 29 http://example.com/HelloWorld 11 hello world"
    assert encoded_for_signing("http://example.com/HelloWorld", b"hello world") == expected


def test_keygen_sign_and_check(run_tkg, shop, mayors):
    capture, key = shop.build(mayors), shop.folder / "key"
    run_tkg("capture", "keygen", "-o", key)
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert "not signed" in run_tkg("capture", "check", capture.folder, "--key", f"{key}.pub", status=2).stderr
    signing = run_tkg("capture", "sign", capture.folder, "--key", key)
    checked = run_tkg("capture", "check", capture.folder, "--key", f"{key}.pub", "--json").json
    assert checked["id"] == capture.id and checked["signed_by"] in signing.stdout


def test_a_key_is_never_overwritten(shop, signed):
    with pytest.raises(TkgError, match="never overwritten"):
        write_keys(shop.folder / "key")


def test_another_key_fails_until_it_signs_too(shop, signed):
    other = write_keys(shop.folder / "other")
    with pytest.raises(TkgError, match="no signature was made with"):
        check_signature(signed, other)
    key_id = sign(signed, shop.folder / "other")
    assert check_signature(signed, other) == key_id != check_signature(signed, shop.folder / "key.pub")


def test_a_signature_does_not_carry_over_to_another_capture(shop, mayors, signed):
    for other in (shop.build(mayors, cut="2025"), shop.build(mayors, name="renamed")):
        shutil.copy(signed.folder / ENVELOPE, other.folder)
        with pytest.raises(TkgError, match="for another capture"):
            check_signature(open_capture(other.folder), shop.folder / "key.pub")


@pytest.mark.parametrize(
    "change", [{"signatures": []}, {"payloadType": "text/plain"}, {"payload": "e30="}, {"payload": 1}]
)
def test_a_changed_envelope_fails(shop, signed, change):
    path = signed.folder / ENVELOPE
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(TkgError):
        check_signature(signed, shop.folder / "key.pub")


def test_url_safe_base64_is_accepted(shop, signed):
    envelope = json.loads((signed.folder / ENVELOPE).read_text())
    (signature,) = envelope["signatures"]
    signature["sig"] = base64.urlsafe_b64encode(base64.b64decode(signature["sig"])).decode().rstrip("=")
    (signed.folder / ENVELOPE).write_text(json.dumps(envelope))
    assert check_signature(signed, shop.folder / "key.pub") == signature["keyid"]


def test_the_wrong_kind_of_key_is_named(shop, mayors, signed):
    for use, name, message in (
        (sign, "key.pub", "this is a public key"),
        (check_signature, "key", "this is a private key"),
        (sign, mayors.name, "not a plain Ed25519 key"),
    ):
        with pytest.raises(TkgError, match=message):
            use(signed, shop.folder / name)
