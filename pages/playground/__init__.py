"""Lesson 15. What does learning look like?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Lesson, Scene, Upload
from neuron_lab.tables import read_table as read_table
from nncore.datasets import feature_columns, fit_scaling
from nncore.network import backward, forward
from nncore.training import gradient_step, training_steps
from pages.playground import editing, importing, painting, running
from pages.playground.challenges import CHALLENGES
from pages.playground.data_scene import UPLOAD_KEY, own_data
from pages.playground.earlier_runs import bring_back_run, reconcile
from pages.playground.exports import save_network_file, save_points, save_predictor
from pages.playground.presets import load_preset
from pages.playground.probe_scene import move_probe, probe, type_probe
from pages.playground.questions import EXERCISES, GOALS, PROBLEMS
from pages.playground.rewind_scene import compare
from pages.playground.script import script
from pages.playground.settings import PlaygroundSettings
from pages.playground.sheets import choose_sheet
from pages.playground.style import STYLE
from pages.playground.testing_scene import generalise, point_at_cell
from pages.playground.training_scene import train
from pages.playground.work import PlaygroundWork

PLANE = "plane", "map", "story", "step", "epoch"
NETWORK = "network", "menu", "layers", "biases"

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
            (*PLANE, *NETWORK, "curve", "trial"),
        ),
        Scene(
            "data",
            N_("Your data"),
            N_("Paint points on the map, even while the network learns, or bring a table."),
            own_data,
            PLANE,
        ),
        Scene(
            "probe",
            N_("One point"),
            N_("Drag the violet point, and point at a neuron to read its sum."),
            probe,
            (*PLANE, *NETWORK),
        ),
        Scene(
            "test",
            N_("Test"),
            N_(
                "The hollow points are never trained on. Drag the knob through training: does the network get them right too?"
            ),
            generalise,
            PLANE,
        ),
        Scene(
            "rewind",
            N_("Rewind"),
            N_("Drag the knob through the run, or pick a small map. Play goes on from there."),
            compare,
            PLANE,
        ),
    ],
    actions=[
        running.tick,
        running.step,
        running.restart,
        running.rewind,
        running.look_ahead,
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
        choose_sheet,
        bring_back_run,
        importing.paste,
        importing.pick_column,
        importing.pick_task,
        importing.pick_encoding,
        importing.pick_sheet,
        load_preset,
        move_probe,
        type_probe,
        point_at_cell,
        save_network_file,
        save_points,
        save_predictor,
    ],
    challenges=CHALLENGES,
    source=[feature_columns, fit_scaling, gradient_step, training_steps, forward, backward],
    script=script,
    uploads=[
        Upload(
            UPLOAD_KEY,
            N_("A table: CSV, Excel or ODS"),
            20,
            importing.read_file,
            importing.accept_table,
        )
    ],
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    reconcile=reconcile,
    style=STYLE,
)
