"""The stock Streamlit page that the browser benchmarks compare against, and their tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from scripts.harness import STREAMLIT, Server


def stock_server() -> Server:
    """Run from its own folder, so that it has Streamlit's default settings and none of ours."""
    private = "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
    folder = Path(__file__).parent / "stock"
    return Server(*private, command=(*STREAMLIT, "stock_app.py"), folder=folder)


def megabytes(server: Server) -> float:
    """Resident memory of the server and its workers. Shared libraries count once for each."""
    return sum(process.memory_info().rss for process in server.family()) / 1e6


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
