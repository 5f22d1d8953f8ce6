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
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if done.returncode:
                sys.exit(done.stdout + done.stderr)

        run(sys.executable, "-m", "build", "--outdir", folder, PROJECT)
        run(sys.executable, "-m", "venv", "--without-pip", "env")
        [wheel] = folder.glob("*.whl")
        run(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", wheel)
        run("env/bin/quizlint", "check", "--judge", "none", PROJECT / "examples/banks/sound.yaml")
        files = [path for path in (folder / "env").rglob("*") if path.is_file()]
        whole, bytecode = mebibytes(files), mebibytes(f for f in files if f.suffix == ".pyc")
    size = whole - bytecode
    print(f"Installed: {size:.0f} MiB of at most {LIMIT}, and {bytecode:.0f} more of bytecode.")
    return size > LIMIT


if __name__ == "__main__":
    sys.exit(main())
