"""Lesson 13. What does learning look like?"""

from nncore.backprop import backward
from nncore.features import feature_columns, fit_scaling
from nncore.network import forward
from nncore.resuming import batches_from
from nncore.training import train_step
from pages.playground import editing, importing, painting, running
from pages.playground.data_scene import UPLOAD_KEY, own_data
from pages.playground.dataset import dataset
from pages.playground.exports import save_network_file, save_points, save_predictor, script
from pages.playground.presets import PRESETS, load_preset
from pages.playground.probe_scene import move_probe, probe, type_probe
from pages.playground.rewind_scene import compare
from pages.playground.runs import current_run
from pages.playground.settings import PlaygroundSettings
from pages.playground.sights import scores, seen
from pages.playground.testing_scene import generalise, point_at_cell
from pages.playground.training_scene import train
from pages.playground.work import Learner, PlaygroundWork
from ui.language import N_
from ui.lesson import Challenge, Lesson, Scene, Upload

# Every scene's picture is the large map's three layers, then one or two panels beside them.
STYLE = """
.live [data-part="picture"] { display: grid; grid-template: auto 1fr / 550fr 420fr; gap: 0 0.6em; align-items: start; max-width: calc(var(--stage-height) * 980 / 430); margin-inline: auto; }
.live [data-part="picture"] > .slot > * { grid-column: 1; width: 100%; max-width: none; }
.live [data-part="picture"] > .slot:nth-child(-n+3) > * { grid-area: 1 / 2 / 3; }
.live.narrow [data-part="picture"] { grid-template: none / minmax(0, 1fr); }
.live.narrow [data-part="picture"] > .slot:nth-child(-n+3) > * { grid-area: 1 / 1; }
.live .epoch { flex: 1 0 100%; }
.live .swatch { width: 1em; margin-right: 0.3em; vertical-align: -0.12em; }
.live .preview { overflow-x: auto; font-size: 0.88em; white-space: nowrap; }
.live .pen { opacity: 0.25; }
.live .dashed[style] { stroke-dasharray: 7 4; stroke-linecap: butt; }
"""


def passes(state: Learner, share: float) -> bool:
    return dataset(state).testing >= 20 and seen(state, scores)[1].accuracy >= share


def xor_without_layers(state: Learner) -> bool:
    return state.settings.data == "xor" and not state.settings.hidden and passes(state, 0.95)


def small_spiral(state: Learner) -> bool:
    return (
        state.settings.data == "spiral" and sum(state.settings.hidden) <= 12 and passes(state, 0.95)
    )


def three_painted_classes(state: Learner) -> bool:
    data = dataset(state)
    used = (data.t.sum(axis=0) >= 10).sum()
    return state.settings.data == "own" and used >= 3 and passes(state, 0.9)


def overfitting_tamed(state: Learner) -> bool:
    setup = PRESETS["overfit"].setup
    same = all(
        getattr(state.settings, name) == setup[name] for name in ("data", "points", "noise", "test")
    )
    return same and current_run(state).epoch >= 500 and seen(state, scores)[1].loss < 0.55


LESSON = Lesson(
    "playground",
    PlaygroundSettings,
    work=PlaygroundWork,
    scenes=[
        Scene(
            "train",
            N_("Train"),
            N_(
                "Press Play. Each square shows what one neuron makes of the plane: point at it to enlarge it."
            ),
            train,
        ),
        Scene(
            "data",
            N_("Your data"),
            N_("Paint points on the map, even while the network learns, or bring a table."),
            own_data,
        ),
        Scene(
            "probe",
            N_("One point"),
            N_("Drag the violet probe, and point at a neuron to read its sum."),
            probe,
        ),
        Scene(
            "test",
            N_("Test"),
            N_(
                "The hollow points are never trained on. They show whether the network generalises to new data."
            ),
            generalise,
        ),
        Scene(
            "rewind",
            N_("Rewind"),
            N_("Play, then drag the knob back through the run, and go on from any checkpoint."),
            compare,
        ),
    ],
    actions=[
        running.tick,
        running.step,
        running.restart,
        running.rewind,
        running.hop,
        running.recover,
        running.pin,
        running.unpin,
        editing.toggle_feature,
        editing.change_layers,
        editing.change_neurons,
        editing.touch_diagram,
        editing.set_number,
        painting.paint,
        painting.clear_points,
        painting.undo,
        importing.paste,
        importing.pick_column,
        importing.pick_task,
        load_preset,
        move_probe,
        type_probe,
        point_at_cell,
        save_network_file,
        save_points,
        save_predictor,
    ],
    challenges=[
        Challenge(
            "feature",
            "train",
            N_("Get 95% of the XOR test points right with no hidden layer."),
            N_(
                "One of the features is positive in two opposite corners and negative in the other two."
            ),
            xor_without_layers,
        ),
        Challenge(
            "spiral",
            "train",
            N_("Solve the spiral (95% of the test points) with at most 12 hidden neurons."),
            N_("Try two layers of 6, Adam with η = 0.01 and full speed. The sines help too."),
            small_spiral,
        ),
        Challenge(
            "paint",
            "data",
            N_("Paint three classes, and train until 90% of the test points are right."),
            N_("Clear all, paint a good patch with each of three brushes, and press Play."),
            three_painted_classes,
        ),
        Challenge(
            "tame",
            "test",
            N_("In the example “Overfitting”, have a test loss below 0.55 after 500 epochs."),
            N_("Set the L2 penalty to about 0.02. Small weights make a smooth boundary."),
            overfitting_tamed,
        ),
    ],
    source=[feature_columns, fit_scaling, batches_from, train_step, forward, backward],
    script=script,
    uploads=[
        Upload(
            UPLOAD_KEY,
            N_("A table: CSV, TSV or XLSX"),
            20,
            importing.read_upload,
            importing.accept_table,
        )
    ],
    style=STYLE,
)
