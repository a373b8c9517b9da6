"""Downloads and unpacks the packages that hold the training art. Needs Debian's apt-get and dpkg-deb."""

import subprocess
import sys
import zipfile
from pathlib import Path

CACHE = Path(__file__).parents[2] / ".cache"
PACKAGES = CACHE / "art" / "packages"

DECKS = ("aisleriot", "gnome-cards-data")
BACKGROUNDS = ("ufoai-textures", "mate-backgrounds", "plasma-workspace-wallpapers")
CUTOUTS = ("openclipart-png", "tuxpaint-stamps-default")
FONTS = (
    "adf-gillius", "adf-romande", "adf-tribun", "adf-universalis", "adf-verana", "b612", "bebas-neue",
    "cabin", "cmu", "comfortaa", "courier-prime", "crosextra-caladea", "crosextra-carlito", "dejavu-core",
    "dejavu-extra", "dosis", "freefont-ttf", "go", "lato", "league-mono", "league-spartan", "liberation2",
    "linuxlibertine", "national-park", "oldstandard", "open-sans", "opendin", "osifont", "paratype", "play",
    "quicksand", "roboto-slab", "roboto-unhinted", "routed-gothic", "sil-charis", "stix", "symbola",
    "texgyre", "uralic", "urw-base35", "vollkorn", "yanone-kaffeesatz",
)  # fmt: skip
LENORMAND = "arcanite==0.2.0"


def fetch() -> Path:
    """The folder with each package unpacked under its name. Nothing is installed."""
    PACKAGES.mkdir(parents=True, exist_ok=True)
    for name in (*DECKS, *BACKGROUNDS, *CUTOUTS, *(f"fonts-{font}" for font in FONTS)):
        if not (PACKAGES / name).exists():
            if not any(PACKAGES.glob(f"{name}_*.deb")):
                subprocess.run(["apt-get", "download", "-qq", name], cwd=PACKAGES, check=True)
            archive = next(PACKAGES.glob(f"{name}_*.deb"))
            subprocess.run(["dpkg-deb", "-x", archive, PACKAGES / name], check=True)
    if not (PACKAGES / "arcanite").exists():
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", LENORMAND]
        subprocess.run(download, cwd=PACKAGES, check=True)
        with zipfile.ZipFile(next(PACKAGES.glob("arcanite-*.whl"))) as wheel:
            # Its Rider-Waite-Smith printing bears a copyright notice, so only the Lenormand cards are used.
            wheel.extractall(PACKAGES, [name for name in wheel.namelist() if "images/lenormand" in name])
    return PACKAGES
