"""The `neuron-lab` command, which is also `python -m neuron_lab`."""

import sys


def main() -> None:
    # Each command imports only its own host.
    if sys.argv[1:2] == ["site"]:
        from neuron_lab.hosts.site import build

        build.main(sys.argv[2:])
    else:
        from neuron_lab.hosts.streamlit import launcher

        launcher.main()


if __name__ == "__main__":
    main()
