"""The tests need PYTHONPATH=python and RAYWALK_LIBRARY=build/libraywalk.so, which ctest sets."""

import os
from pathlib import Path

import pytest

os.environ["RAYWALK_CACHE"] = "off"
# No Vulkan driver is found, so the default device is the CPU, for the command too.
os.environ["VK_ICD_FILENAMES"] = os.environ["VK_DRIVER_FILES"] = os.devnull


@pytest.fixture
def library():
    return Path(os.environ["RAYWALK_LIBRARY"])


@pytest.fixture
def program(library):
    return library.with_name("raywalk")
