"""Whose the dictionary is, and what the operator is told before anything is fetched."""

from sonqol.packs.inventory import SignInventory
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack

API = "https://api.kcisa.kr"

NOTICE = """\
This adds to the pack "korean" the Korean Sign Language dictionary of the National Institute
of Korean Language, through the Culture Portal (KCISA) API. Their terms conflict:

  - the API's data is described as free of restrictions;
  - the dictionary, which hosts the videos, sets its terms clip by clip, as CC BY-NC-ND 2.0 KR:
    give credit, no commercial use, no derived works.

Sonqol downloads each video, keeps the movement of the hands and arms, and deletes the video.
The pack may count as a derived work, and your users can watch its signs on a drawn figure.
Read both sites' terms, and do not pass the pack on or use it commercially without permission.
"""

EMPTY_PACK = Pack(
    "korean",
    Lexicon("ko"),
    SignInventory(
        sign_language="Korean Sign Language",
        credit="Korean Sign Language dictionary (National Institute of Korean Language), through"
        " the Culture Portal (KCISA) API",
        terms="CC BY-NC-ND 2.0 KR, set clip by clip: non-commercial, and not to be passed on",
    ),
)
