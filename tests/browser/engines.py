"""WebKit and Firefox, driven by Selenium. Both reach the site over plain http, on a name that is not localhost."""

import os
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import Program, eventually, need

HOST = "hall.test"


@contextmanager
def firefox(_site):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("intl.accept_languages", "en-GB")
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(site):
    """It cannot be told what a name means, so the site is its proxy."""
    path = need("WebKitWebDriver")
    screen = Program([need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"])
    try:
        number = eventually(lambda: next(filter(str.isdigit, screen.output.splitlines()), None))
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        options.set_capability("proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{site.port}"})
        env = {**os.environ, "DISPLAY": f":{number}", "LANG": "en_GB.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=env)) as driver:
            yield driver
    finally:
        screen.stop()


class Window:
    """Each step is tried until it works, since pages change by themselves."""

    def __init__(self, driver, site):
        self.driver = driver
        self.url = f"http://{HOST}:{site.port}"

    def open(self, path):
        self.driver.get(self.url + path)

    def until(self, condition, wanted):
        return WebDriverWait(self.driver, 30, 0.1, [WebDriverException]).until(lambda _: condition(), wanted)

    def find(self, selector, text=""):
        def shown():
            if self.driver.execute_script("return document.readyState") != "complete":
                return None
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        return self.until(shown, f"{selector} {text}")

    def tap(self, cell):
        """Where the cell's dot is, whatever lies over it."""
        dot = self.driver.find_element(By.CSS_SELECTOR, f'[data-cell="{cell}"] .dot')
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", dot)
        webdriver.ActionChains(self.driver, duration=0).click(dot).perform()

    def click(self, selector, text=""):
        def clicked():
            element = self.find(selector, text)
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.until(clicked, f"a click on {selector} {text}")
