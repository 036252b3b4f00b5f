"""Computational graphs, written out. d_a is the slope of the total for a."""

from neuron_lab.textbook.basics import relu


def apples(price, count, tax):
    cost = price * count
    total = cost * tax
    d_total = 1
    d_cost = d_total * tax
    d_tax = d_total * cost
    d_price = d_cost * count
    d_count = d_cost * price
    return total, [d_price, d_count, d_tax]


def multiply_backward(a, b, slope):
    return slope * b, slope * a


def fruit(p1, n1, p2, n2, tax):
    cost = p1 * n1 + p2 * n2
    total = cost * tax
    d_cost, d_tax = multiply_backward(cost, tax, 1)
    # + passes d_cost on to both products.
    d_p1, d_n1 = multiply_backward(p1, n1, d_cost)
    d_p2, d_n2 = multiply_backward(p2, n2, d_cost)
    return total, [d_p1, d_n1, d_p2, d_n2, d_tax]


def with_voucher(bill, voucher, tax):
    rest = bill - voucher
    cost = relu(rest)
    total = cost * tax
    d_cost, d_tax = tax, cost
    d_rest = d_cost if rest > 0 else 0
    return total, [d_rest, -d_rest, d_tax]


def for_guests(p1, n, p2):
    total = p1 * n + n * p2
    d_p1, upper = multiply_backward(p1, n, 1)
    lower, d_p2 = multiply_backward(n, p2, 1)
    d_n = upper + lower  # a fork adds
    return total, [d_p1, d_n, d_p2]
