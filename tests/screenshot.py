"""`make screenshot`: the README's picture, from a fight that is really played."""

import asyncio
import re
import sys
from pathlib import Path

from saves.folders import EXAMPLES
from tests.table import Table
from tui.screen.app import Nightfray


async def picture():
    table = Table(text=(EXAMPLES / "docks.toml").read_text("utf-8"), seed=11)
    table.runner.keeper.state = "saved"
    table.say("7", "4")
    declarations = {1: "3 + 4", 2: "claw 5"}
    while table.ask["kind"] == "declare":
        table.say(declarations.get(table.ask["who"], ""))
    while table.state["turn"] == 1 or table.asks != ("declare", 1):
        table.say("r" if table.ask["kind"] in ("roll", "initiative") else "")
    app = Nightfray(table.runner)
    async with app.run_test(size=(120, 32)) as pilot:
        await pilot.press(*"5", "space", *"flank")
        # Rich links a web font; the picture should need nothing but itself.
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(asyncio.run(picture()), "utf-8")
