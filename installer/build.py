"""Builds the Windows installer into dist/: make installer"""

import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.utils import canonicalize_name

HERE = Path(__file__).parent
ROOT = HERE.parent
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
INSTALLER = ROOT / "dist" / f"atara-club-{VERSION}-windows.exe"
PYTHON_PARTS = re.findall(r"^[^#\s]+", (HERE / "python.txt").read_text(), re.MULTILINE)
MOST_MEGABYTES = 80
PROGRAMS = {
    "micromamba": "conda-forge's micromamba",
    "makensis": "Debian's nsis",
    "rsvg-convert": "Debian's librsvg2-bin",
}
UNUSED = (
    *("**/*.pdb", "**/__pycache__", "Lib/site-packages/**/*.po", "Lib/site-packages/bin"),
    *("conda-meta", "include", "libs", "Scripts", "Tools", "bin", "etc", "share"),
    *("Library/include", "Library/lib", "Library/share", "Library/cmake", "Library/bin/*.exe", "Library/bin/*.pl"),
    *("Lib/test", "Lib/idlelib", "Lib/tkinter", "Lib/turtledemo", "Lib/ensurepip", "Lib/venv"),
    *("DLLs/_test*", "DLLs/_tkinter*", "Lib/site-packages/django/contrib/gis"),
    # Python asks WMI only for Windows's version, which it can learn without. Wine cannot answer.
    "DLLs/_wmi.pyd",
    # Rustworkx asks for it, for functions that we do not call. It is a third of the whole, and crashes Wine 8.
    "Lib/site-packages/numpy*",
)
LANGUAGES = ("en", "es")
ICON_SIZES = (16, 24, 32, 48, 64, 256)


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def unpack_python(runtime: Path) -> None:
    options = ["--platform", "win-64", "--channel", "conda-forge", "--override-channels", "--no-deps", "--always-copy"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", runtime, *options, *PYTHON_PARTS)
    # Micromamba adds pip to any Python.
    shutil.rmtree(runtime / "Lib/site-packages")
    for record in runtime.glob("conda-meta/pip-*.json"):
        record.unlink()


def install_for_windows(target: Path, *requirements: str | Path) -> None:
    """With uv, since pip would choose dependencies by the markers of the system that it runs on."""
    python = ".".join(PYTHON_PARTS[0].split("=")[1].split(".")[:2])
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", python, "--only-binary", ":all:"]
    options = ["--quiet", "--link-mode", "copy", "--constraint", ROOT / "constraints.txt", "--target", target]
    run(sys.executable, "-m", "uv", "pip", "install", *platform, *options, *requirements)


def install_club(packages: Path, scratch: Path) -> list[Distribution]:
    run(sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", scratch, ROOT)
    install_for_windows(packages, *scratch.glob("*.whl"))
    installed = sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower())
    pinned = {canonicalize_name(line.partition("==")[0]) for line in (ROOT / "constraints.txt").read_text().split()}
    if loose := [each for each in installed if canonicalize_name(each.name) not in {*pinned, "atara-club"}]:
        sys.exit(f"Pin these in constraints.txt: {' '.join(f'{each.name}=={each.version}' for each in loose)}")
    return installed


def gather_licences(stage: Path, wheels: list[Distribution]) -> None:
    """A folder for each part, with its licence files or, if it brings none, the metadata that names its licence."""
    parts: dict[str, list[Path]] = {"nsis": [Path("/usr/share/doc/nsis-common/copyright")]}
    for record in (stage / "runtime/conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        info = Path(package["extracted_package_dir"], "info")
        parts[f"{package['name']}-{package['version']}"] = [*info.glob("licenses/**/*")] or [info / "about.json"]
    for wheel in wheels:
        files = [Path(str(file.locate())) for file in wheel.files or ()]
        named = [file for file in files if re.search(r"(?i)licen[cs]e|copying|notice|^OFL", file.name)]
        parts[f"{wheel.name}-{wheel.version}"] = named or [file for file in files if file.name == "METADATA"]
    for part, files in parts.items():
        (folder := stage / "licences" / part).mkdir(parents=True)
        for number, file in enumerate(filter(Path.is_file, files), 1):
            shutil.copy(file, folder / f"{number}-{file.name.removesuffix('.txt')}.txt")


def trim(runtime: Path) -> None:
    catalogues = [folder.parent for folder in runtime.glob("Lib/site-packages/**/locale/*/LC_MESSAGES")]
    foreign = [folder for folder in catalogues if folder.name not in LANGUAGES]
    for path in [*foreign, *(path for pattern in UNUSED for path in runtime.glob(pattern))]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def icon() -> bytes:
    """An .ico file: a directory of the PNG pictures that follow it."""
    drawing = ROOT / "atara_site/static/atara/base/icon.svg"
    pictures = [run("rsvg-convert", "--width", str(size), "--height", str(size), drawing) for size in ICON_SIZES]
    directory, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in zip(ICON_SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def main() -> None:
    if missing := [source for program, source in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"Building the installer needs {' and '.join(missing)}.")
    INSTALLER.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, "stage")
        unpack_python(runtime := stage / "runtime")
        gather_licences(stage, install_club(runtime / "Lib/site-packages", Path(scratch)))
        trim(runtime)
        (stage / "atara.ico").write_bytes(icon())
        (stage / "atara.cmd").write_bytes(b'@"%~dp0runtime\\python.exe" -I -m atara_site %*\r\n')
        defines = [f"-DSTAGE={stage}", f"-DVERSION={VERSION}", f"-DINSTALLER={INSTALLER}"]
        subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "setup.nsi"], check=True)
    megabytes = INSTALLER.stat().st_size / 1_000_000
    print(f"{INSTALLER.relative_to(ROOT)}: {megabytes:.1f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
