"""The yardstick: a Textual app with one `Static`, which shows the keys typed."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    typed = ""

    def compose(self):
        yield Static("ready")

    def on_key(self, event):
        self.typed = (self.typed + (event.character or ""))[-20:]
        self.query_one(Static).update(f"ready {self.typed}")


if __name__ == "__main__":
    Bare().run()
