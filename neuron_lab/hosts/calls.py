"""What a worker does with a pickled call, on either host."""

import pickle
import traceback


def answer_call(call: bytes) -> bytes:
    """The pickled pair (result, error)."""
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((function(*args), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))
