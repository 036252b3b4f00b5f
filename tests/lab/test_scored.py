import numpy as np
import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import scoring, shipped_network
from nncore.network import forward


def test_results_grow_slice_by_slice_to_those_of_one_plain_forward_pass(monkeypatch):
    results, counts, submit = scoring.Scoring(), [], scoring.compute

    def watched(*args):
        counts.append(results.so_far.count)
        return submit(*args)

    monkeypatch.setattr(scoring, "compute", watched)
    assert not results.so_far.complete
    scored = results.start().result()
    assert counts == list(range(0, 10_000, 1000))
    images, labels = load_mnist("test")
    y = forward(shipped_network(), images / 255).y
    assert scored.complete
    assert scored.probabilities == pytest.approx(y, abs=1e-4)
    assert scored.confusion.trace() == np.sum(y.argmax(axis=1) == labels)
