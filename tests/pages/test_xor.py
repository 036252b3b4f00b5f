import json
from itertools import product

import pytest

from nncore.perceptron import GATE_INPUTS
from pages.xor.circuit import SOCKETS, TRAY, built, carry_gate, empty_sockets
from pages.xor.hidden import copy_inputs, drag_line, landings, network_lines, outputs, use_circuit
from pages.xor.ripple import look_inside, pick_sum
from pages.xor.sixteen import truth_table
from tests.learner import GESTURE, Learner

XOR_LINK = "gate1=nand&gate2=or&gate3=and"


def fill(learner, *gates):
    for gate, socket in zip(gates, SOCKETS.values(), strict=False):
        learner.drag(carry_gate, TRAY[gate], socket, gate=gate)
    return learner


def press(learner, label):
    """Click the shape whose label starts so."""
    element = next(part for part in learner.html.split("<") if f'aria-label="{label}' in part)
    ((_kind, call),) = GESTURE.findall(element)
    action, args = json.loads(call)
    return learner.do(action, **args)


def test_it_opens_on_three_empty_sockets_and_the_goal():
    text = Learner("xor").text
    assert "Sockets filled: 0 of 3" in text
    assert "For the input (1, 0), the lamp y must show 1" in text


def test_dragging_in_nand_or_and_builds_xor_with_every_sum_shown():
    learner = fill(Learner("xor"), "nand", "or")
    assert "y has no value yet" in learner.text
    assert learner.solved == set()
    assert "AND(NAND, OR) is XOR" in fill(learner, "nand", "or", "and").text
    assert learner.solved == {"build"}
    assert "−0.5 × 1 + (−0.5) × 0 + 0.7 = 0.2 > 0, so s₁ = 1" in learner.text
    assert "0.5 × 0 + 0.5 × 1 + (−0.7) = −0.2 ≤ 0, so y = 0" in press(learner, "Switch x₂").text


def test_a_tapped_gate_takes_the_first_empty_socket_and_a_stray_one_none():
    learner = Learner("xor", "gate1=and").drag(carry_gate, TRAY["or"], gate="or")
    learner.drag(carry_gate, TRAY["nand"], (20, 150), gate="nand")
    assert [getattr(learner.settings, name) for name in SOCKETS] == ["and", "or", "empty"]
    assert press(learner, "Socket y: empty. Change it").settings.gate3 == "and"
    assert "0 of 3" in learner.do(empty_sockets).text


def test_a_socket_that_the_guide_has_not_shown_takes_no_gate():
    learner = fill(Learner("xor", "guide=1"), "nand", "or", "and")
    assert learner.drag(carry_gate, TRAY["and"], gate="and").settings.gate3 == "empty"


def test_the_other_recipe_is_the_same_network():
    learner = Learner("xor", "gate1=and&gate2=or&gate3=and&invert=1&drawing=neurons")
    assert "AND(NOT(AND), OR) is XOR" in learner.text
    assert built(learner.settings) == built(Learner("xor", XOR_LINK).settings)
    assert all(bias in learner.text for bias in ("s₁ (b = 0.7)", "s₂ (b = −0.5)", "b = −0.7"))


def test_every_circuit_is_judged_as_boolean_logic_would():
    logic = {"and": min, "or": max, "nand": lambda a, b: 1 - a * b}
    learner = Learner("xor")
    for first, second, last in product(logic, repeat=3):
        learner.set(gate1=first, gate2=second, gate3=last)
        ys = [logic[last](logic[first](*x), logic[second](*x)) for x in GATE_INPUTS.tolist()]
        assert [row[2] for row in built(learner.settings).rows] == ys
        assert ("All 4 rows are right" in learner.text) == (ys == [0, 1, 1, 0])


def test_dragging_the_line_across_11_moves_it_away_from_the_blue_points():
    learner = Learner("xor", "scene=hidden")
    assert "Inputs 11 and 01 land on one spot" in learner.text
    learner.drag(drag_line, (1.4, 0.9), (0.8, 0.7), which=1, knob="move")
    assert landings(learner.settings) == (0b10, 0b11, 0b11, 0b01)
    assert "The network is XOR" in learner.text
    assert learner.solved == {"split"}


def test_the_output_line_can_be_taken_over():
    learner = Learner("xor", "scene=hidden&line1=-1,-1,1.5")
    learner.drag(drag_line, (0.75, 0.75), (0.2, 0.2), which=3, knob="move")
    assert "2 of 4 right. A line can split them now" in learner.text
    learner.drag(drag_line, (0.2, 0.2), (0.7, 0.7), which=3, knob="move")
    assert outputs(learner.settings) == (0, 1, 1, 0)


def test_a_hidden_layer_that_only_copies_does_not_help():
    learner = Learner("xor", "scene=hidden").do(copy_inputs)
    assert landings(learner.settings) == (0, 1, 2, 3)
    assert "3 of 4 right. The diagonals still cross" in learner.text


def test_the_circuit_can_be_brought_along_but_solves_no_challenge():
    learner = Learner("xor", "scene=hidden").do(use_circuit)
    assert "Fill all three sockets" in learner.notice
    learner = Learner("xor", f"scene=hidden&{XOR_LINK}").do(use_circuit)
    assert "The network is XOR" in learner.text
    assert learner.solved == set()


def test_zero_weights_and_text_for_weights_are_explained():
    learner = Learner("xor", "scene=hidden").set(line2="0, 0, 0")
    assert "Both weights of s₂ are 0" in learner.text
    assert learner.set(line2="one, 2, 3").notice.startswith("s₂: w₁, w₂, b")
    assert learner.settings.line2 == (0, 0, 0)


@pytest.mark.parametrize("number", range(16))
def test_each_gate_gets_a_network_that_computes_it(number):
    learner = Learner("xor", f"scene=gates&table={number}")
    words = "needs a hidden layer. Only 2 of" if number in (6, 9) else "takes one neuron, as 14 of"
    assert words in learner.text
    assert tuple(learner.run_script()["outputs"]) == truth_table(number)


def test_flipping_every_answer_of_xor_finds_its_twin():
    learner = press(Learner("xor", "scene=gates"), "Flip the answer for (1, 1)")
    assert "“XOR” needs a hidden layer" in learner.text
    assert learner.solved == set()
    for x1, x2 in GATE_INPUTS:
        press(learner, f"Flip the answer for ({x1}, {x2})")
    assert "“XNOR” needs a hidden layer" in learner.text
    assert learner.solved == {"twin"}


@pytest.mark.parametrize("narrow", [False, True])
def test_the_switches_drive_both_adders(narrow):
    learner = Learner("xor", "scene=adder", narrow=narrow)
    assert "1 + 1 = 10 in binary: write 0, carry 1" in learner.text
    assert "0 + 1 = 01" in press(learner, "Switch A").text
    assert "0 + 1 + 1 = 10" in press(learner.set(adder="full"), "Switch C").text
    script = learner.run_script()
    assert (script["carry"], script["digit"]) == (1, 0)


def test_the_four_bit_adder_shows_each_column_and_opens_it():
    learner = Learner("xor", "scene=sums")
    assert "6 + 7 = 13, or in binary 0110 + 0111 = 01101" in learner.text
    assert "These 36 perceptrons filled in the table: 256 of 256" in learner.text
    script = learner.run_script()
    assert (script["total"], script["right"]) == (13, 256)
    assert "14 + 7 = 21" in press(learner, "Switch A, worth 8").text
    assert "The 2s column: 1 + 1 + carry 0 = 10" in press(learner, "The 2s column").text
    assert "1 + 1 + 0 = 10 in binary" in learner.do(look_inside).text


def test_fifteen_plus_one_carries_all_the_way():
    learner = Learner("xor", "scene=sums").drag(pick_sum, (7, 6), (8, 8))
    assert learner.solved == set()
    assert learner.drag(pick_sum, (1, 15.4)).solved == {"ripple"}


@pytest.mark.parametrize(
    ("link", "expected"), [(XOR_LINK, [0, 1, 1, 0]), ("scene=hidden", [0, 1, 1, 1]), ("", [0] * 4)]
)
def test_the_script_gives_the_networks_answers(link, expected):
    assert Learner("xor", link).run_script()["outputs"] == expected


def test_sharing_a_finished_circuit_earns_nothing():
    assert not Learner("xor", XOR_LINK).set(sharing=True, row=0, drawing="neurons").solved


def test_the_gates_weights_count_when_they_are_typed():
    learner = Learner("xor", "scene=hidden").set(line1="-0.5, -0.5, 0.7")
    assert learner.solved == {"split"}


def test_a_locked_output_line_cannot_be_swapped_for_another():
    learner = Learner("xor", f"scene=hidden&lock=line3&line3=1,-1,0.5&auto=0&{XOR_LINK}")
    for action, args in ("set", {"name": "auto", "value": True}), (use_circuit, {}), ("reset", {}):
        learner.do(action, **args)
        assert network_lines(learner.settings)[2] == (1, -1, 0.5)
    assert landings(learner.do(copy_inputs).settings) == (0, 1, 2, 3)


def test_a_locked_socket_is_passed_over():
    learner = Learner("xor", "gate2=or&lock=gate1,gate2").drag(carry_gate, TRAY["and"], gate="and")
    assert [getattr(learner.settings, name) for name in SOCKETS] == ["empty", "or", "and"]
    learner.do(empty_sockets)
    assert [getattr(learner.settings, name) for name in SOCKETS] == ["empty", "or", "empty"]


def test_a_hidden_switch_is_gone_and_the_other_works():
    learner = Learner("xor", "scene=adder&hide=bit_a")
    assert "Switch A" not in learner.html
    assert "1 + 0 = 01" in press(learner, "Switch B").text


def test_with_one_number_locked_the_table_picks_the_other():
    learner = Learner("xor", "scene=sums&lock=first").drag(pick_sum, (2, 9))
    assert "6 + 2 = 8" in learner.text
