"""What the built site holds, beside what its parts need."""

import json
import re

# A mark that each library leaves in Pyodide's binary.
COMPILED_IN = {
    "bzip2": b"libbzip2",
    "expat": b"expat_2",
    "hacl": b"HACL*",
    "libffi": b"ffi_call",
    "mimalloc": b"mimalloc: ",
    "mpdecimal": b"libmpdec",
    "xz": b"lzma_code",
    "zlib": b"inflate_copyright",
    "zstd": b"ZSTD_version",
}


def test_each_library_in_pyodide_has_its_notice(built):
    (binary,) = (path.read_bytes() for path in built.glob("site/*/pyodide.asm.wasm"))
    licences = built / "site" / "licences"
    assert {name for name, mark in COMPILED_IN.items() if mark in binary} == COMPILED_IN.keys()
    assert b"PyInit__ssl" not in binary  # OpenSSL would need a notice too
    listed = set(re.findall(r"[\w-]+\.txt", (licences / "README.txt").read_text("utf-8")))
    assert listed == {path.name for path in licences.glob("*.txt")} - {"README.txt"}
    assert {f"{name}.txt" for name in COMPILED_IN} <= listed


def test_each_crate_in_pydantic_core_has_its_notice(built):
    (bill,) = built.glob("site/licences/pydantic_core-*/*.cyclonedx.json")
    crates = {
        part["name"] for part in json.loads(bill.read_bytes())["components"] if part["scope"] == "required"
    }
    headings = re.findall(
        r"(?ms)^={78}$(.*?)^={78}$", (built / "site/licences/crates.txt").read_text("utf-8")
    )
    assert crates
    assert crates - set(re.findall(r"[\w-]+", " ".join(headings))) == set()
