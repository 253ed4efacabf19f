from axe_playwright_python.sync_playwright import Axe


def serious_violations(page, *rules):
    """What axe-core finds serious or critical on the page as it now stands, each as its rule and the first culprit."""
    options = {"resultTypes": ["violations"]} | ({"runOnly": list(rules)} if rules else {})
    violations = Axe().run(page, options=options).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]
