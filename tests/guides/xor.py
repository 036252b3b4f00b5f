from pages.xor.circuit import SOCKETS, TRAY, carry_gate
from pages.xor.hidden import drag_line
from pages.xor.maths import FULL_ADDER, ripple_add


def put(**gates):
    def drag(hand):
        for socket, gate in gates.items():
            hand.drag(carry_gate, TRAY[gate], SOCKETS[socket], gate=gate)

    return drag


GESTURES = {
    1: put(gate1="nand", gate2="or"),
    2: put(gate3="and"),
    3: lambda hand: hand.set(row=3),
    6: lambda hand: hand.drag(drag_line, (0.75, 0.75), which=1, knob="move"),
    8: lambda hand: hand.drag(drag_line, (0.75, 0.75), which=3, knob="move"),
    10: lambda hand: hand.set(bit_b=1),
    11: lambda hand: hand.set(first=14),
}


def FACTS():
    return {11: [len(ripple_add(0, 0)[1]) * len(FULL_ADDER)]}
