from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def serious_violations(page, *rules):
    """What axe-core finds serious or critical on the page as it now stands, each as its rule and the first culprit."""
    # What is being fetched is dimmed until it comes.
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    options = {"resultTypes": ["violations"]} | ({"runOnly": list(rules)} if rules else {})
    violations = Axe().run(page, options=options).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]
