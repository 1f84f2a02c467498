from pathlib import Path

FERRY = (Path(__file__).parents[2] / "docs/night-ferry.toml").read_text(encoding="utf-8")


def test_a_ruleset_in_another_encoding_is_refused_and_not_garbled(writers):
    gm, haunted = writers.opens("gm"), FERRY.replace("Called =", '"Hanté" =')
    gm.clicks_on("Menu", "House rules")
    gm.drops("Or drop a ruleset", haunted.encode("cp1252"))
    gm.sees("Line 36 is not UTF-8 text. Save the file again with the encoding UTF-8.")
    gm.drops("Or drop a ruleset", haunted.encode())
    writers.gm.until(lambda: "Hanté" in writers.gm.view["rules"]["trauma"]["names"])
