"""The points in use, split into training and test rows and made ready for the network."""

from dataclasses import dataclass

import numpy as np

from neuron_lab.lesson.cache import Cache
from nncore.datasets import (
    Scaling,
    drawn_lots,
    feature_columns,
    fit_scaling,
    pattern_points,
    train_test_split,
)
from nncore.floats import Array
from pages.playground.settings import MANY_CLASSES, REGRESSIONS, PlaygroundSettings
from pages.playground.work import Box, Learner, Sheet, pack

NO_POINTS = Sheet()
UNSCALED = Scaling(np.array(0.0), np.array(1.0))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows are sorted: the first `training` of them are trained on, and the rest are for testing."""

    points: Array  # (N, 2), in their own units
    targets: Array  # (N,): classes, or numbers in their own units
    training: int
    x: Array  # (N, features), as the network gets them
    t: Array  # (N, outputs)
    features: tuple[str, ...]
    scaling: Scaling
    target_scaling: Scaling
    names: tuple[str, str, str]
    classes: tuple[str, ...]  # none for regression
    box: Box
    from_table: bool

    @property
    def outputs(self) -> int:
        return self.t.shape[1]

    @property
    def testing(self) -> int:
        return len(self.points) - self.training

    @property
    def frame(self) -> object:
        """Equal for two sets on which a network has the same maps."""
        return self if self.from_table else (self.features, self.box)

    def batches(self, size: int) -> int:
        """How many mini-batches make an epoch."""
        return -(-self.training // size)

    def inputs(self, points: Array) -> Array:
        return feature_columns(self.scaling.apply(points), self.features)


_dataset = Cache[Dataset]()


def class_count(settings: PlaygroundSettings) -> int:
    return settings.classes if settings.data in MANY_CLASSES else 2


def data_key(settings: PlaygroundSettings) -> tuple[object, ...]:
    """The settings that decide which points there are, and which of them are for testing."""
    made = (
        () if settings.data == "own" else (class_count(settings), settings.points, settings.noise)
    )
    return settings.data, *made, settings.test, settings.seed


def own_sheet(state: Learner) -> Sheet | None:
    """None while a built-in set is on show."""
    settings = state.settings
    return state.work.sheets.get(settings.sheet, NO_POINTS) if settings.data == "own" else None


def sheet_in_use(state: Learner) -> Sheet:
    return own_sheet(state) or built_in_sheet(state.settings)


def built_in_sheet(settings: PlaygroundSettings) -> Sheet:
    rng, classes = np.random.default_rng(settings.seed), class_count(settings)
    points, targets = pattern_points(settings.data, settings.points, classes, settings.noise, rng)
    names = () if settings.data in REGRESSIONS else tuple(map(str, range(classes)))
    rows = np.column_stack([points, targets, drawn_lots(len(points))])
    return Sheet(rows=pack(rows), classes=names)


def dataset(state: Learner) -> Dataset:
    settings = state.settings
    key = data_key(settings), settings.features, own_sheet(state)
    return _dataset.get(state, key, lambda: prepared(sheet_in_use(state), settings))


def prepared(sheet: Sheet, settings: PlaygroundSettings) -> Dataset:
    rows = sheet.array
    held = train_test_split(rows[:, 3], settings.test / 100, settings.seed)
    rows, training = rows[np.argsort(held, kind="stable")], int((~held).sum())
    points, targets = rows[:, :2], rows[:, 2]
    scaling = target_scaling = UNSCALED
    if sheet.from_table and training:
        scaling, target_scaling = fit_scaling(points[:training]), fit_scaling(targets[:training])
    if sheet.classes:
        targets = targets.astype(int)
        t = np.eye(len(sheet.classes))[targets]
    else:
        t = target_scaling.apply(targets)[:, np.newaxis]
    x = feature_columns(scaling.apply(points), settings.features)
    return Dataset(
        points,
        targets,
        training,
        x.astype(np.float32),
        t.astype(np.float32),
        settings.features,
        scaling,
        target_scaling,
        sheet.names,
        sheet.classes,
        sheet.box,
        sheet.from_table,
    )
