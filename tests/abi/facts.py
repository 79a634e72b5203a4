"""What programs compile into themselves from the headers, and abidiff therefore cannot see.

`list LIBEOS_FORTRAN` prints one fact a line: constants, the layout of structs, what _INIT macros
set, and the types in the Fortran module, of which abidiff reads only the symbols.
`compare OLD NEW` fails unless every old fact still holds, apart from the growth that is allowed.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "libeos" / "include"
HEADERS = "".join(f"#include <eos/{path.name}>\n" for path in sorted(INCLUDE.glob("eos/*.h")))

# The library refuses a program whose EOS_VIEW_LAYOUT differs, so these may change along with that.
PRIVATE = re.compile(r"(eos_detail_|EOS_DETAIL_)(?!mtgp32|MTGP32)|eos_(xyf_|model_)?view\b")
LAYOUT, FINGERPRINT = "EOS_VIEW_LAYOUT", "private layout"

# The private names that the library and a program must agree on. The rest stay within one lookup.
LAYOUTS = "".join(path.read_text() for path in INCLUDE.glob("eos/detail/*/layout.h"))
IN_BLOCKS = ["box", "fit_piece", "fluid", "formula", "guess", "pair", "piece", "quintic_patch"]
SHARED = {"eos_xyf_view", *re.findall(r"\w+", LAYOUTS), *(f"eos_detail_{n}" for n in IN_BLOCKS)}


def preprocess(*options: str) -> str:
    command = ["cc", "-E", "-P", f"-I{INCLUDE}", *options, "-"]
    return subprocess.run(command, input=HEADERS, text=True, capture_output=True, check=True).stdout


def constants(code: str, macros: str) -> list[str]:
    """Enumerators are what is left in capitals after preprocessing."""
    names = set(re.findall(r"\bEOS_[A-Z0-9_]+\b", code))
    for name, parameter, body in re.findall(r"#define (EOS_\w+)(\(\w+\))? (.+)", macros):
        words = re.findall(r"\b[A-Za-z_]\w*", body.replace(".", ""))
        if {"EOS_INLINE", "EOS_OUTLINE"} & set(words) or "UNROLL" in name:
            continue  # a qualifier or a pragma, not a number
        if all(word.startswith("EOS_") or f"({word})" == parameter for word in words):
            names |= {f"{name}({k})" for k in range(3)} if parameter else {name}
    return sorted(name for name in names if not name.startswith(("EOS_VERSION_", "EOS_LANES")))


def members(body: str) -> list[tuple[str, str]]:
    """Each member's name and declared type."""
    found = []
    for declaration in (" ".join(text.split()) for text in body.split(";")[:-1]):
        if callback := re.search(r"\(\*(\w+)\)", declaration):
            found.append((callback[1], declaration.replace(callback[0], "(*)", 1)))
            continue
        base, rest = re.split(r" (?=\**\w+(?:\[.*?\])*(?:,|$))", declaration, maxsplit=1)
        for stars, name in re.findall(r"(\**)(\w+)(?:\[.*?\])*", rest):
            found.append((name, base + stars))
    return found


def probe(code: str, macros: str) -> str:
    """A C program that prints the facts."""
    lines = [
        f'printf("{name}: %.21Lg\\n", (long double)({name}));' for name in constants(code, macros)
    ]
    for name, body in re.findall(r"struct (eos_\w+) \{([^{}]*)\}", code):
        lines.append(f'printf("{name}: %zu\\n", sizeof(struct {name}));')
        start = f"{name.upper()}_INIT"
        for member, kind in members(body):
            place = f"offsetof(struct {name}, {member}), sizeof(((struct {name} *)0)->{member})"
            lines.append(f'printf("{name}.{member}: %zu, %zu bytes, {kind}\\n", {place});')
            if f"#define {start} " in macros and member != "size":
                value = f"(double)(intptr_t)((struct {name}){start}).{member}"
                lines.append(f'printf("{start}.{member}: %g\\n", {value});')
    return HEADERS + "#include <stdio.h>\nint main(void) {\n" + "\n".join(lines) + "\n}\n"


def ask_gdb(library: str, *questions: str) -> str:
    options = [f"--eval-command={question}" for question in ["set language fortran", *questions]]
    return subprocess.check_output(["gdb", "--batch", "--nx", *options, library], text=True)


def fortran_facts(library: str) -> list[str]:
    listing = ask_gdb(library, "info module functions")
    facts = [
        f"Fortran {module}_{name}: {result} {arguments}"
        for result, module, name, arguments in re.findall(
            r"\t(.*) (libeos\w*)::((?:eos|eval)_\w+)(\(.*\));", listing
        )
    ]
    # gfortran makes a copying procedure for each derived type.
    for module, name in sorted(set(re.findall(r"::__copy_(libeos_[a-z]+)_(Eos_\w+)\(", listing))):
        definition = ask_gdb(library, f"ptype {module}::{name.lower()}")
        facts.append(f"Fortran {name.lower()}: {' '.join(definition.split()[2:])}")
    if not facts:
        sys.exit(f"gdb found no Fortran procedure in {library}")
    return facts


def list_facts(fortran_library: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = probe(preprocess(), preprocess("-dM"))
        command = ["cc", "-xc", f"-I{INCLUDE}", "-o", f"{folder}/probe", "-", "-lm"]
        subprocess.run(command, input=source, text=True, check=True)
        facts = subprocess.check_output([f"{folder}/probe"], text=True).splitlines()
    private = [fact for fact in facts if PRIVATE.match(fact)]
    prepared = [fact for fact in private if re.split(r"[:.(]", fact)[0] in SHARED]
    print(*(fact for fact in facts if fact not in private), sep="\n")
    print(*fortran_facts(fortran_library), sep="\n")
    print(f"{FINGERPRINT}: {hashlib.sha256(' '.join(prepared).encode()).hexdigest()[:16]}")


def read_facts(path: str) -> dict[str, str]:
    return dict(line.split(": ", 1) for line in Path(path).read_text().splitlines())


def complaints(old: dict[str, str], new: dict[str, str]) -> list[str]:
    growing = {name for name in old if old.get(f"{name}.size", "").startswith("0,")}
    found = [
        f"{name} was {value}, and is {new.get(name, 'gone')}"
        for name, value in old.items()
        if new.get(name) != value and name not in growing | {LAYOUT, FINGERPRINT}
    ]
    for name in new.keys() - old.keys():
        struct, _, member = name.partition(".")
        if (
            struct.endswith("_INIT")
            and new[name] != "0"
            and struct.lower().removesuffix("_init") in old
        ):
            found.append(f"{name} must be 0, which is what older programs mean by leaving it out")
        elif member and struct in old and int(new[name].split(",")[0]) < int(old[struct]):
            found.append(f"{name} lies in the {old[struct]} bytes that older programs own")
    if old[FINGERPRINT] != new[FINGERPRINT] and int(new[LAYOUT]) <= int(old[LAYOUT]):
        found.append(f"the layout of views or prepared data has changed, so raise {LAYOUT}")
    return found


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "list":
        list_facts(sys.argv[2])
    elif len(sys.argv) == 4 and sys.argv[1] == "compare":
        sys.exit("\n".join(complaints(read_facts(sys.argv[2]), read_facts(sys.argv[3]))) or None)
    else:
        sys.exit(__doc__)
