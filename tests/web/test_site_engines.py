"""The static site's main paths in Firefox and WebKitGTK."""

import shutil

import pytest
from browsing import CHAT, answers_of
from engines import User, firefox, webkit
from hosting import hosted
from secrets_of import MISS

from greenrow import Position, hint

pytestmark = pytest.mark.site

# Each request leaves a Python object to the collector, and each read of a file sets that off.
LITTER = """
addEventListener("message", () => self.python?.toPy([]));
const read = FileReaderSync.prototype.readAsArrayBuffer;
FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
  if (self.python) self.litter = new ArrayBuffer(1 << 25);
  return read.call(this, blob);
};
"""


@pytest.mark.parametrize("engine", [firefox, webkit], ids=["firefox", "webkit"])
def test_a_player_gets_hints_plays_saves_cancels_and_comes_back_offline(engine, host, tmp_path):
    left = f"{len(hint(Position('crane=bbyby')).candidates)} answers left"
    (secret,) = answers_of(Position(words="food"), 3)
    (chat := tmp_path / "chat.txt").write_text(CHAT, "utf-8")
    with engine(tmp_path) as (driver, navigate):
        user = User(driver, navigate, host.url)
        user.open("/")
        user.type("crane35")
        user.find("h2", left)
        user.find("footer", "Works offline")
        user.find("nav a", "League").click()
        user.find("[name=files]").send_keys(str(chat))
        user.find("button", "Rank the players").click()
        user.find("td", "Ana")

        user.open("/play.html?words=food&seed=3")
        user.type(f"{MISS}\n{secret}\n")
        user.find("a.button", "Review").click()
        user.find("button", "Save to my stats").click()
        user.find(".notice a", "your stats")

        host.go_offline()
        user.open("/explore.html?view=tree")
        user.find("button", "Solve").click()
        user.find(".progress", "best")
        user.find("nav a", "Speedrun").click()
        user.type(f"\n{MISS}\n")
        user.find(".tile[data-colour]")
        user.find("nav a", "Explore").click()
        user.find(".progress button", "Cancel").click()
        user.find(".notice", "Stopped early")
        user.find(".tree")
        user.find("nav a", "Stats").click()
        user.find("td", secret.upper())


def test_the_solver_outlives_a_garbage_collection_during_a_read(site_folder, tmp_path):
    littering = shutil.copytree(site_folder, tmp_path / "site")
    (worker,) = littering.glob("app-*/js/site/worker.js")
    worker.write_text(worker.read_text("utf-8") + LITTER, "utf-8")
    with hosted(littering) as host, webkit(tmp_path) as (driver, navigate):
        user = User(driver, navigate, host.url)
        user.open("/?history=crane=bbyby")
        assert user.find("h2, .notice").text == "Best guess"
        user.find("h2", "answers left")
