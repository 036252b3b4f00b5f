def pytest_addoption(parser):
    parser.addoption(
        "--site",
        nargs="?",
        const="",
        help="run the browser tests against the static site: this build of it, or else a new one",
    )
