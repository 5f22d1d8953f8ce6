"""What quizlint knows about English words: which are grammar, which are common, their plurals."""

from functools import cache, lru_cache
from pathlib import Path


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set("""
    a an the this that these those each every either neither another other others such some any no
    all both few fewer many much more most less least several enough own same
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
    it its itself we us our ours ourselves they them their theirs themselves one ones oneself none
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing
    who whom whose which what when where why how whoever whatever whichever whenever wherever
    about above across after against along among amongst around as at before behind below beneath
    beside besides between beyond by despite down during except for from in inside into like near
    of off on onto out outside over per since than through throughout till to toward towards under
    unlike until up upon versus via with within without
    and but or nor so yet if because although though unless whereas whether while whilst once
    am is are was were be been being do does did done doing have has had having
    can cannot could may might must shall should will would ought not
    isn't aren't wasn't weren't don't doesn't didn't hasn't haven't hadn't can't couldn't won't
    wouldn't shouldn't it's that's there's they're we're you're i'm
    also again already even ever here there then now just only quite rather still too very
    however therefore thus hence moreover furthermore nevertheless nonetheless meanwhile instead
    otherwise consequently accordingly likewise indeed
""")

RARE = 3.0  # the frequency given to a word that is not among the commonest

_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set("""
        child:children foot:feet tooth:teeth goose:geese mouse:mice louse:lice ox:oxen die:dice
        person:people genus:genera corpus:corpora foramen:foramina viscus:viscera quiz:quizzes
        testis:testes iris:irides phalanx:phalanges meninx:meninges larynx:larynges
        pharynx:pharynges femur:femora taxon:taxa ovum:ova
    """)
)
_ENDINGS = (
    *(("man", "men"), ("fe", "ves"), ("lf", "lves"), ("af", "aves"), ("rf", "rves")),
    *(("ief", "ieves"), ("oof", "ooves"), ("eau", "eaux"), ("sis", "ses"), ("xis", "xes")),
    *(("us", "i"), ("a", "ae"), ("ma", "mata"), ("ex", "ices"), ("ix", "ices"), ("um", "a")),
    *(("rion", "ria"), ("glion", "glia"), ("enon", "ena"), ("hedron", "hedra"), ("zoon", "zoa")),
    ("maton", "mata"),
)
# These look like plurals in -a, but each is a substance of its own: ammonia is not ammonium.
_NO_PLURAL = word_set("""
    ammonia alumina magnesia titania zirconia thoria ceria yttria beryllia lithia strontia urania
    germania india francia california news physics
""")


def commonness(word: str) -> float:
    """Zipf frequency: 7.7 for "the", 5.2 for "energy", and `RARE` for anything below 4."""
    return _frequencies().get(word.lower(), RARE)


@lru_cache(maxsize=1 << 14)
def forms(term: str) -> frozenset[str]:
    """A word or phrase in lower case, with every spelling that could be its singular or plural.

    Some of them are not words ("gas" gives "gases" and "gasses"), so use them only to match.
    """
    start, space, word = term.lower().rpartition(" ")
    guesses = {word[:-1], word[:-2], word[:-3], word[:-3] + "y"}
    guesses.update(one for one, many in _IRREGULAR.items() if many == word)
    guesses.update(word.removesuffix(many) + one for one, many in _ENDINGS if word.endswith(many))
    singulars = {guess for guess in guesses if word in _plurals(guess)}
    return frozenset(start + space + form for form in (word, *singulars, *_plurals(word)))


def same_term(first: str, second: str) -> bool:
    """Equal but for case, and singular or plural."""
    return second.lower() in forms(first)


def _plurals(word: str) -> set[str]:
    plurals = {_IRREGULAR[word]} if word in _IRREGULAR else set()
    if len(word) < 3 or word in FUNCTION_WORDS:  # Os is not the plural of O, nor hers of her
        return plurals
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        plurals.add(word + "es")
    if word in ("gas", "bus"):
        plurals.add(word + "ses")
    if not word.endswith(("s", "x", "z")):
        plurals.add(word + "s")
    if word.endswith("y"):
        plurals.add(word[:-1] + "ies")
    if len(word) > 3 or word == "man":
        plurals.update(
            word.removesuffix(one) + many for one, many in _ENDINGS if word.endswith(one)
        )
    return plurals - _NO_PLURAL


@cache
def _frequencies() -> dict[str, float]:
    frequencies: dict[str, float] = {}
    for line in Path(__file__).with_name("common_words.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            frequency, *words = line.split()
            frequencies |= dict.fromkeys(words, float(frequency))
    return frequencies
