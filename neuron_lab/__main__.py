"""`python -m neuron_lab` is the `neuron-lab` command for a checkout."""

from neuron_lab.hosts.streamlit.launcher import main

if __name__ == "__main__":
    main()
