import time

import pytest

from neuron_lab.lesson.language import UserError
from neuron_lab.runs import presence
from neuron_lab.runs.store import Store, sweep_stores


@pytest.fixture(autouse=True)
def later(monkeypatch):
    """Moves the clock on, and sweeps as the host does."""
    ahead, real = [], time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(ahead))
    monkeypatch.setattr(presence, "_tabs", {})
    monkeypatch.setattr("neuron_lab.runs.store._stores", set())
    yield lambda seconds: (ahead.append(seconds), sweep_stores())
    presence.current_tab.set("")


def put(store, tab, key, value, role=""):
    presence.expect(tab)
    store.put(key, value, role)


def test_what_no_tab_is_using_makes_way_oldest_first():
    store = Store(capacity=6, seconds=60, size=len)
    for key in "abc":
        put(store, "tab", key, key * 2)
    store.get("a")
    put(store, "tab", "d", "dd")
    assert store.values() == ["aa", "cc", "dd"]


def test_open_tabs_keep_theirs_and_a_full_store_refuses_without_dropping_anything():
    store = Store(capacity=5, seconds=60, size=len)
    put(store, "first", "a", "aa")
    put(store, "second", "b", "bb")
    put(store, "third", "c", "c")
    with pytest.raises(UserError, match="The server is full"):
        store.put("d", "dd")
    assert store.values() == ["aa", "bb", "c"]
    assert store.held("third", "") == "c"
    put(store, "first", "e", "ee")
    assert store.values() == ["bb", "c", "ee"]


def test_a_tab_holds_one_thing_in_each_role_and_tabs_can_share_it():
    store = Store(capacity=2, seconds=60)
    put(store, "first", "a", "A", "left")
    put(store, "first", "b", "B", "right")
    presence.expect("second")
    assert store.get("a") == "A"
    with pytest.raises(UserError):
        put(store, "first", "c", "C", "left")
    put(store, "first", "c", "C", "right")
    assert sorted(store.in_use()) == ["A", "C"]


def test_an_open_tab_keeps_its_thing_past_the_expiry(later):
    store = Store(10, seconds=30)
    put(store, "tab", "old", "old")
    put(store, "tab", "new", "new")
    later(60)
    assert store.values() == ["new"]


def test_a_closed_tab_is_forgotten_unless_it_comes_back_but_a_silent_one_may_sleep(later):
    store = Store(3, seconds=3600)
    for tab in "gone", "back", "asleep":
        put(store, tab, tab, tab)
    presence.tab_closed("gone")
    presence.tab_closed("back")
    later(60)
    presence.expect("back")
    later(70)
    assert (store.values(), store.in_use()) == (["back", "asleep"], ["back"])
    later(3600)
    assert store.values() == []
