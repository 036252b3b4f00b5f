from nncore.network import forward, textbook_network
from pages.forward.settings import BOOK_INPUTS, drag_input, edit


def today(hand):
    hand.drag(drag_input, (1, 0), index=0)
    hand.drag(drag_input, (0.5, 0), index=1)


GESTURES = {
    1: today,
    3: lambda hand: hand.click("set", name="pick", value=1),
    4: lambda hand: hand.enter(edit, 1, index=5),
    9: lambda hand: hand.enter(edit, 1, index=12),
}


def FACTS():
    book = textbook_network()
    return {
        7: [forward(book, BOOK_INPUTS).y[1] + rise for rise in (0, 2)],
        9: [len(book.parameters)],
    }
