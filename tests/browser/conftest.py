"""`page` is a fresh Chromium page, and `lab` a JupyterLab that serves `lab.root`."""

import os

import pytest

from tests.browser import driving


@pytest.fixture(scope="module")
def browser():  # not for the session: Playwright holds an event loop that other tests would meet
    if not driving.find_chromium():
        reason = "The browser tests need chromium or google-chrome on PATH."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with driving.new_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):  # after `browser`, so that it is not started in vain
    with driving.jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
