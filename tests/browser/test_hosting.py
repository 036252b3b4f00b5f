"""The documented nginx set-up, on loopback: two replicas under a sub-path."""

import socket
import subprocess
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from neuron_lab.paths import APP_FOLDER
from scripts.harness import Server, centre, drag, free_port, visit
from tests.browser.class_hour import choose, expect_answers, join, open_room
from tests.browser.conftest import need_program


@pytest.fixture
def school(browser, tmp_path):
    nginx, port = need_program("nginx", "/usr/sbin/nginx"), free_port()
    with ExitStack() as stack:
        replicas = [stack.enter_context(Server(base="lab")) for _ in range(2)]
        site = (APP_FOLDER / "docs" / "nginx.conf").read_text(encoding="utf-8")
        site = site.replace(":8501", f":{replicas[0].port}").replace(
            ":8502", f":{replicas[1].port}"
        )
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path / 'pid'}; events {{}}"
            f"http {{ access_log off; {paths}\n{site} }}",
            encoding="utf-8",
        )
        proxy = subprocess.Popen([nginx, "-e", tmp_path / "log", "-c", tmp_path / "nginx.conf"])
        stack.callback(proxy.wait)
        stack.callback(proxy.terminate)
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/lab", replicas


def visitors(replica):
    return sum(c.status == "ESTABLISHED" for c in replica.process.net_connections())


def test_a_learner_carries_on_when_their_replica_stops(school, new_page):
    url, replicas = school
    page = new_page(expect_errors=True)
    page.add_init_script("delete Iterator.prototype.toArray")  # the proxy must pass our script on
    visit(page, f"{url}/digits?lang=zh")
    live, answer = page.get_by_test_id("live"), page.get_by_test_id("prediction")
    x, y = centre(page.get_by_test_id("digit-pad"))
    drag(page, [(x + 50 - 7 * i, y - 90 + 18 * i) for i in range(11)])
    expect(answer).to_have_attribute("data-digit", "1")
    expect(live).to_have_attribute("data-route", "socket")

    serving, spare = sorted(replicas, key=visitors, reverse=True)
    assert visitors(spare) == 0
    serving.stop()
    drag(page, [(x - 60 + 11 * i, y - 90) for i in range(11)])  # a bar on top of the earlier stroke
    expect(answer).to_have_attribute("data-digit", "7")
    expect(live).to_have_attribute("data-route", "socket")
    expect(live).to_have_attribute("lang", "zh")
    assert visitors(spare) > 0


def test_a_room_stays_together_when_a_replica_stops_and_returns(school, new_page):
    url, replicas = school
    teacher = new_page(expect_errors=True)
    visit(teacher, f"{url}/perceptron?guide=4")
    link = open_room(teacher)
    phones = [join(new_page, link, name) for name in ("Ann", "Bo", "Cai")]
    choose(phones[0], 2)
    expect_answers(teacher, 1)
    for count, replica in enumerate(replicas, start=2):  # one of the two has the room
        replica.stop()
        choose(phones[count - 1], 1)
        expect_answers(teacher, count)
        replica.start()
    teacher.get_by_test_id("guide-next").click()
    for phone in phones:
        expect(phone.get_by_test_id("guide")).to_have_attribute("data-step", "5")
    expect(teacher.get_by_test_id("room-count")).to_have_attribute("data-learners", "3")
