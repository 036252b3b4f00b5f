import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import digit_inputs
from neuron_lab.textbook.basics import accuracy
from neuron_lab.textbook.batches import in_batches, read_batch
from nncore.metrics import batch_scores, evaluate
from nncore.network import forward

NETWORK, X = shipped_network(), digit_inputs(0, 50)


@pytest.mark.parametrize("axis", [0, 1])
def test_reading_a_batch_equals_nncore(axis):
    found = read_batch(X[:3], NETWORK.weights, NETWORK.biases, axis)
    assert found.tolist() == forward(NETWORK, X[:3]).y.argmax(axis=axis).tolist()


@pytest.mark.parametrize("size", [1, 7, 50, 80])
def test_reading_in_batches_equals_nncore(size):
    found = in_batches(X, size, lambda rows: forward(NETWORK, rows).y)
    assert found.tolist() == batch_scores(NETWORK, X, size).argmax(axis=1).tolist()


def test_accuracy_equals_nncore():
    labels = load_mnist("test").labels[:50]
    assert accuracy(forward(NETWORK, X).y, labels) == evaluate(NETWORK, X, labels)[1] < 1
