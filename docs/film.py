#!/usr/bin/env python3
"""Films the real game for the README: a village through dusk, and then one colonist's reasons.

Usage: film.py BINARY [OUTPUT]
"""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 120, 36
CELL_WIDTH, CELL_HEIGHT = 8, 16
SEED, START_TICK = 1, 65_600
NIGHTFALL = 22 * 60 + 24
ASKED = "Mabel"
LARGEST = 3_000_000

# A picture, and for how many milliseconds it is shown.
Shot = tuple[Image.Image, int]


class Terminal:
    """The game, running in a pseudo-terminal."""

    def __init__(self, command: list[str], home: str) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.keyboard, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        environment = {"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.game = subprocess.Popen(
            command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment, start_new_session=True
        )

    def press(self, keys: str, seconds: float = 0.3) -> None:
        """Presses the keys, and then watches the screen for a while."""
        os.write(self.keyboard, keys.encode())
        deadline = time.monotonic() + seconds
        # A frame that has begun to arrive is read to its end.
        while select.select([self.keyboard], [], [], max(deadline - time.monotonic(), 0.005))[0]:
            self.stream.feed(os.read(self.keyboard, 1 << 16))

    def minutes(self) -> int:
        """The time of day in the top bar."""
        clock = re.search(r"(\d\d):(\d\d)", self.screen.display[0])
        return int(clock[1]) * 60 + int(clock[2]) if clock else 0

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + 30
        while not any(text in line for line in self.screen.display):
            if time.monotonic() > deadline:
                sys.exit(f"The game never showed {text!r}:\n" + "\n".join(self.screen.display))
            self.press("")


class Camera:
    """Draws a screen. Each different cell is drawn only once."""

    def __init__(self) -> None:
        self.fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 13) for weight in ("", "-Bold")]
        # The plots are drawn in Braille, which only the proportional font has.
        self.braille = ImageFont.truetype("DejaVuSans.ttf", 13)
        self.cells: dict[pyte.screens.Char, Image.Image] = {}

    def cell(self, char: pyte.screens.Char) -> Image.Image:
        if char not in self.cells:
            ink = "#d8d8d8" if char.fg == "default" else f"#{char.fg}"
            paper = "#101010" if char.bg == "default" else f"#{char.bg}"
            ink, paper = (paper, ink) if char.reverse else (ink, paper)
            self.cells[char] = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), paper)
            font = self.braille if "\u2800" <= char.data <= "\u28ff" else self.fonts[char.bold]
            ImageDraw.Draw(self.cells[char]).text((0, 0), char.data, ink, font)
        return self.cells[char]

    def shoot(self, screen: pyte.Screen) -> Image.Image:
        picture = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
        for row in range(ROWS):
            for column in range(COLUMNS):
                picture.paste(self.cell(screen.buffer[row][column]), (column * CELL_WIDTH, row * CELL_HEIGHT))
        return picture


def perform(terminal: Terminal) -> list[Shot]:
    camera, shots = Camera(), []

    def shoot(milliseconds: int) -> None:
        shots.append((camera.shoot(terminal.screen), milliseconds))

    terminal.wait_for("PAUSED")
    terminal.press("ZG ", 0.1)
    while terminal.minutes() < NIGHTFALL - 10:
        terminal.press("", 0.5)
        shoot(120)
    terminal.press(" ")
    # The last minutes are stepped, so that every filming asks at the same moment.
    terminal.press("." * (NIGHTFALL - terminal.minutes()))
    terminal.press(f"Z:{ASKED}")
    terminal.press("\r")
    # Other rules give another game, in which they may not be there to ask.
    terminal.wait_for(f"{ASKED}'s scores")
    shoot(3000)
    terminal.press("e")
    shoot(6000)
    return shots


def write_gif(shots: list[Shot], output: Path) -> None:
    """One palette serves every frame, so a frame need hold only what has changed."""
    samples = [picture for picture, _ in shots[::4] + shots[-2:]]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for place, picture in enumerate(samples):
        strip.paste(picture, (0, place * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture, _ in shots]
    first.save(output, save_all=True, append_images=rest, duration=[shown for _, shown in shots], loop=0)
    if output.stat().st_size > LARGEST:
        sys.exit(f"{output} is over {LARGEST:,} bytes")


def main(binary: str, output: str = str(Path(__file__).with_name("village.gif"))) -> None:
    with tempfile.TemporaryDirectory() as home:
        save, config = f"{home}/village.save", Path(home, "config.toml")
        config.write_text("format = 2\nmovement = false\n")
        grow = ["run", "frontier", "--steward", "--seed", str(SEED), "--ticks", str(START_TICK), "--save", save]
        subprocess.run([binary, *grow], check=True, stdout=subprocess.DEVNULL)
        terminal = Terminal([binary, "play", save, "--config", str(config)], home)
        try:
            write_gif(perform(terminal), Path(output))
        finally:
            terminal.game.kill()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
