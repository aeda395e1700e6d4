"""Working a widget as a reader does, and seeing its picture."""

import re
from functools import partial

from playwright.sync_api import expect

PIXELS = """card => [...card.querySelectorAll("canvas")].map((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Int32Array(data.buffer).reduce((hash, pixel) => (hash * 31 + pixel) | 0);
}).join()"""
READOUT = "handle => handle.closest('.widget-slider').querySelector('.widget-readout').textContent"
AWAY_FROM_THE_END = """control =>
  control.ariaValueNow && control.ariaValueNow === control.ariaValueMin ? "ArrowRight"
  : control.selectedIndex === control.length - 1 ? "ArrowUp" : null"""


def picture(card):
    """A fingerprint of what the card's canvases hold."""
    expect(card.locator("[data-frame]")).to_be_attached()
    return card.evaluate(PIXELS)


def changes_picture(card, act):
    before = picture(card)
    act()
    script = f"([card, before]) => ({PIXELS})(card) !== before"
    card.page.wait_for_function(script, arg=[card.element_handle(), before], polling=50)


def work_from_keyboard(card):
    """Change every slider, list and box, and press every button, finding each by its name."""
    keys = {"slider": "ArrowLeft", "combobox": "ArrowDown", "checkbox": "Space", "button": "Enter"}
    picture(card)
    worked = 0
    for role, usual_key in keys.items():
        for control in card.get_by_role(role).all():
            expect(control).to_have_accessible_name(re.compile(r"\S"))
            if control.evaluate("control => control.closest('.widget-play') !== null"):
                continue  # it goes on moving, so it has a test of its own
            key = control.evaluate(AWAY_FROM_THE_END) or usual_key
            changes_picture(card, partial(control.press, key))
            if role == "slider":
                assert control.get_attribute("aria-valuetext") == control.evaluate(READOUT)
            worked += 1
    return worked
