"""Print every table of docs/speed.md. Run it on a machine that is doing nothing else."""

import subprocess
import sys

TABLES = {
    "gestures": "Drags",
    "steps": "A guide's steps",
    "animations": "Animations",
    "switching": "Starting and switching",
    "uploads": "Uploads",
    "playground": "The playground",
    "mnist_training": "Training on MNIST",
    "convolution": "Convolution",
    "scoring": "Scoring the test set",
    "site": "The site",
    "runs": "Training in a full room",
    "classroom": "A classroom",
    "rooms": "A room of 200",
}

for module, title in TABLES.items():
    print(f"\n## {title}", flush=True)
    # A process each, so that one's threads and memory cannot colour the next.
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}"], check=True)
