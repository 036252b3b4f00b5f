"""Gates, the network that they make, and adders."""


def neuron(x1, x2, weights):
    w1, w2, b = weights
    a = w1 * x1 + w2 * x2 + b
    return int(round(a, 12) > 0)  # as on paper


def two_layers(x1, x2, first, second, last):
    s1 = neuron(x1, x2, first)
    s2 = neuron(x1, x2, second)
    y = neuron(s1, s2, last)
    return y


def AND(x1, x2):
    return neuron(x1, x2, (0.5, 0.5, -0.7))


def OR(x1, x2):
    return neuron(x1, x2, (1, 1, -0.5))


def NAND(x1, x2):
    return neuron(x1, x2, (-0.5, -0.5, 0.7))


def XOR(x1, x2):
    s1 = NAND(x1, x2)
    s2 = OR(x1, x2)
    y = AND(s1, s2)
    return y


def half_adder(A, B):
    digit = XOR(A, B)
    carry = AND(A, B)
    return carry, digit


def full_adder(A, B, C):
    carry1, odd = half_adder(A, B)
    carry2, digit = half_adder(odd, C)
    carry = OR(carry1, carry2)
    return carry, digit


def add(first, second):
    total, carry = 0, 0
    for worth in [1, 2, 4, 8]:
        A = first // worth % 2
        B = second // worth % 2
        carry, digit = full_adder(A, B, carry)
        total = total + worth * digit
    return total + 16 * carry
