from pages.playground.editing import toggle_feature
from pages.playground.probe_scene import move_probe
from pages.playground.running import step
from tests.pages.playing import opened, results


def play(hand):
    hand.click("play")
    hand.wait()


def product_feature(hand):
    hand.click(toggle_feature, feature="x1x2")
    play(hand)


GESTURES = {
    1: lambda hand: hand.drag(move_probe, (3, 2)),
    2: lambda hand: hand.click(step),
    5: play,
    7: play,
    9: product_feature,
    10: play,
}


def FACTS():
    diary, line = (opened(f"guide={number}").do("play").wait() for number in (5, 10))
    days, few_days = (len(results(learner)[0].answers) for learner in (diary, line))
    return {1: [days], 5: [days], 10: [few_days], 11: [few_days, results(line)[1].loss]}
