"""The words that people use for cards: English first, then Thoth, French, Italian, Spanish and German.

Every word is lower case with no accents, spaces or articles, as `lexicon` compares them.
"""


def _meanings(words_by_meaning: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


MAJOR_WORDS = _meanings(
    {
        "the-fool": "fool mat fou excuse matto mato folle loco narr",
        "the-magician": "magician magus juggler mage bateleur magicien bagatto mago magier",
        "the-high-priestess": "highpriestess priestess popess papess papesse grandepretresse papessa "
        "sacerdotisa papisa hohepriesterin",
        "the-empress": "empress imperatrice emperatriz herrscherin",
        "the-emperor": "emperor empereur imperatore emperador herrscher",
        "the-hierophant": "hierophant pope highpriest pape papa hierofante sumosacerdote",
        "the-lovers": "lovers lover amoureux amanti innamorati enamorados amantes liebenden",
        "the-chariot": "chariot carro wagen",
        "strength": "strength fortitude lust force forza fuerza kraft",
        "the-hermit": "hermit hermite ermite eremita ermitano eremit",
        "wheel-of-fortune": "wheeloffortune wheel fortune wheelfortune fortunewheel rouedefortune roue "
        "ruotadellafortuna ruota ruedadelafortuna rueda raddesschicksals",
        "justice": "justice adjustment giustizia justicia gerechtigkeit",
        "the-hanged-man": "hangedman hanged hangman hangingman hangedone pendu appeso impiccato colgado "
        "gehangte",
        "death": "death mort arcanesansnom morte muerte tod",
        "temperance": "temperance art temperanza templanza massigkeit",
        "the-devil": "devil diable diavolo diablo teufel",
        "the-tower": "tower blastedtower houseofgod maisondieu tour torre turm",
        "the-star": "star stars etoile stella stelle estrella stern",
        "the-moon": "moon lune luna mond",
        "the-sun": "sun soleil sole sol sonne",
        "judgement": "judgement judgment lastjudgement lastjudgment aeon jugement giudizio juicio gericht",
        "the-world": "world universe monde mondo mundo welt",
    }
)

SUIT_WORDS = _meanings(
    {
        "wands": "wands wand rods rod staves stave staffs staff batons baton scepters sceptres fire "
        "sticks bastoni bastos stabe staebe",
        "cups": "cups cup chalices chalice goblets goblet vessels bowls cauldrons water coupes coupe "
        "coppe copas kelche",
        "swords": "swords sword blades blade daggers knives air clouds epees epee dispade espadas schwerter",
        "pentacles": "pentacles pentacle pents pent coins coin disks disk discs disc pentagrams earth "
        "money rainbows deniers denier denari oros munzen muenzen",
        "clubs": "clubs club clovers trefles trefle fiori treboles kreuz",
        "diamonds": "diamonds diamond carreaux carreau quadri diamantes karo",
        "hearts": "hearts heart coeurs coeur cuori corazones herz",
        "spades": "spades spade piques pique picche picas pik",
    }
)

#: Ranks by their tarot names. A Page is a Jack in a suit of playing cards, but for the words in TAROT_ONLY.
RANK_WORDS = _meanings(
    {
        "ace": "ace one i as asso ass",
        "2": "two deuce ii deux due dos zwei",
        "3": "three trey iii trois tre tres drei",
        "4": "four iv iiii quatre quattro cuatro vier",
        "5": "five v cinq cinque cinco funf",
        "6": "six vi sei seis sechs",
        "7": "seven vii sept sette siete sieben",
        "8": "eight viii huit otto ocho acht",
        "9": "nine ix viiii neuf nove nueve neun",
        "10": "ten x dix dieci diez zehn",
        "page": "page princess daughter jack knave valet fante sota bube eleven",
        "knight": "knight prince son horseman cavalier chevalier cavaliere cavallo caballo caballero ritter "
        "twelve",
        "queen": "queen mother reine reyne dame regina donna reina konigin thirteen",
        "king": "king father roi roy re rey konig fourteen",
    }
)
TAROT_ONLY = frozenset({"page", "princess", "daughter", "eleven", "thirteen", "fourteen"})

RANK_LETTERS = {
    "a": ("ace",),
    "t": ("10",),
    "j": ("jack",),
    "p": ("page",),
    "pg": ("page",),
    "n": ("knight",),
    "kn": ("knight",),
    "kt": ("knight",),
    "q": ("queen",),
    "k": ("king", "knight"),
}
SUIT_LETTERS = {
    "w": ("wands",),
    "c": ("cups", "clubs"),
    "s": ("swords", "spades"),
    "p": ("pentacles",),
    "d": ("diamonds",),
    "h": ("hearts",),
}

#: The two-letter codes in file names such as `cuac`, `swkn` and `pe07`.
RANK_PAIRS = {"ac": "ace", "pa": "page", "kn": "knight", "qu": "queen", "ki": "king"}
SUIT_PAIRS = {"wa": "wands", "cu": "cups", "sw": "swords", "pe": "pentacles"}

SUIT_SIGNS = _meanings({"clubs": "♣ ♧", "diamonds": "♦ ♢", "hearts": "♥ ♡ ❤", "spades": "♠ ♤"})

JOKER_WORDS = _meanings(
    {
        "red-joker": "redjoker jokerred rj colourjoker colorjoker bigjoker jokerrouge",
        "black-joker": "blackjoker jokerblack bj littlejoker jokernoir",
    }
)

ARTICLES = ("", "the", "le", "la", "les", "l", "il", "lo", "gli", "el", "los", "der", "die", "das")
CONNECTORS = ("", "of", "o", "ofthe", "de", "des", "d", "di", "der")

#: Words that may stand before a Major's number, as in `Trump 16` and `m16`.
MAJOR_PREFIXES = (
    "", "m", "ma", "maj", "major", "majors", "majorarcana", "arcana", "arcane", "arcanum", "ar", "trump",
    "trumps", "triumph", "atout", "atu", "key", "no",
)  # fmt: skip

ROMAN_NUMERALS = (
    "0", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv",
    "xvi", "xvii", "xviii", "xix", "xx", "xxi",
)  # fmt: skip
#: Marseille decks write their fours and nines the long way.
LONG_NUMERALS = {"iiii": 4, "viiii": 9, "xiiii": 14, "xviiii": 19}
