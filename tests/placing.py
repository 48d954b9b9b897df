"""Puts a test's arrays on its device."""

import pytest


def placed(array, device):
    return array if device == "cpu" else pytest.importorskip("cupy").asarray(array)
