import os
from pathlib import Path

import pytest


@pytest.fixture
def outside():
    if "ATARA_OUTSIDE_DATA" not in os.environ:
        pytest.skip("ATARA_OUTSIDE_DATA does not name the folder of outside data")
    return Path(os.environ["ATARA_OUTSIDE_DATA"])
