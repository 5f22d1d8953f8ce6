"""Installs a wheel in a new environment, runs it away from the checkout, and weighs it."""

import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parent.parent
LIMIT = 250  # MiB: what pre-commit.ci allows a hook


def mebibytes(files):
    return sum(file.lstat().st_size for file in files) / 2**20


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(*command):
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(sys.executable, "-m", "build", "--outdir", folder, PROJECT)
        run(sys.executable, "-m", "venv", "--without-pip", "env")
        [wheel] = folder.glob("*.whl")
        run(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", wheel)
        run("env/bin/quizlint", "check", "--judge", "none", PROJECT / "examples/banks/sound.yaml")
        files = [path for path in (folder / "env").rglob("*") if path.is_file()]
        whole, bytecode = mebibytes(files), mebibytes(f for f in files if f.suffix == ".pyc")
    print(f"Installed: {whole:.0f} MiB, of which {bytecode:.0f} is bytecode. The limit is {LIMIT}.")
    return whole > LIMIT


if __name__ == "__main__":
    sys.exit(main())
