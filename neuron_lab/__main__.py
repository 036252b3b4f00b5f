"""The `neuron-lab` command, which is also `python -m neuron_lab`."""

import sys


def main() -> None:
    # Each command imports only its own host.
    if sys.argv[1:2] == ["site"]:
        from neuron_lab.hosts.site import build

        build.main(sys.argv[2:])
    elif sys.argv[1:2] == ["grade"]:
        from neuron_lab.classroom import grading
        from neuron_lab.hosts import lesson_loader

        grading.main(sys.argv[2:], lesson_loader())
    else:
        from neuron_lab.hosts.streamlit import launcher

        launcher.main()


if __name__ == "__main__":
    main()
