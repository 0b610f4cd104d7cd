"""The phrases that stat blocks are made of, as patterns.

In a pattern a space is one blank and `~` is an optional one. Every repeat is bounded or cannot overlap
its neighbour, which keeps reading linear.
"""

import re
from collections.abc import Iterable

from fracas.books.armour import suits
from fracas.books.classes import classes
from fracas.books.weapons import weapons


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = {
    word: number
    for series in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
        "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    )
    for number, word in enumerate(series.split())
} | {"once": 1, "twice": 2, "thrice": 3, "a pair of": 2, "a dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}
SHORT_CLASSES = {
    **dict.fromkeys(("f", "ftr", "fgt", "fig"), "fighter"),
    **dict.fromkeys(("c", "cl", "clr", "cle"), "cleric"),
    **dict.fromkeys(("mu", "m-u", "m", "wiz"), "magic-user"),
    **dict.fromkeys(("t", "th", "thf"), "thief"),
    **dict.fromkeys(("r", "rgr", "rng"), "ranger"),
    **dict.fromkeys(("p", "pal"), "paladin"),
    **dict.fromkeys(("d", "dr", "drd", "dru"), "druid"),
    **dict.fromkeys(("i", "ill"), "illusionist"),
    **dict.fromkeys(("a", "asn"), "assassin"),
    **dict.fromkeys(("mk", "mnk"), "monk"),
    **dict.fromkeys(("priestess", "priestesses"), "cleric"),
}
# The weapon tables know these too, but in a stat block they nearly always mean something else.
_NOT_KIT = words("scorpion bill jo bo ransom fist none ring") | {"open hand", "fist or open hand"}


def _any_of(names: Iterable[str]) -> str:
    kept = sorted(set(names) - _NOT_KIT, key=lambda name: (-len(name), name))
    return "|".join(re.sub("[ -]", r"[\\s-]?", name).replace("'", "'?") for name in kept)


SEP = r"\.?~(?:[:=|]|-(?= ))?~"
DICE = (
    r"(?:\d{0,3}d\d{1,3}(?:~[+-]~\d{1,3}(?![\dd]|-\d| damage for| to hit| vs))?"
    r"|\d{1,3}(?:~-~| to )\d{1,3}(?:~\+~\d{1,2}(?![\dd]|-\d| damage for| to hit| vs))?)(?!\d)"
)
NUMBER = (
    r"(?:\d{1,4}(?!\d)|(?:" + _any_of(word for word in NUMBERS if not re.search("(th|st|nd|rd|ce)$", word)) + r")\b)"
)
ORDINAL = r"(?:\d\d?(?:st|nd|rd|th)|" + _any_of(word for word in NUMBERS if re.search("(th|st|nd|rd)$", word)) + ")"
CLASS = rf"(?:thieves|priestess(?:es)?|(?:{_any_of(set(classes().names) - {'mu'})})s?)"
SHORT_CLASS = r"(?:m-?u|ftr|fgt|clr|thf|rgr|rng|pal|drd|dru|ill|asn|mnk|wiz|(?-i:Cl|CL|Th|Dr|Mk))"
ANY_CLASS = rf"(?:{CLASS}|{SHORT_CLASS}|(?-i:[FCMTRPDIA]))"
ABILITY = r"(?:str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?|con(?:stitution)?|cha(?:risma)?|chr)"
SCORE = r"(?:18~[/(:.]~\d\d(?:\d|%)?\)?|\d\d?)(?!\d)"
PART = (
    r"(?:claw|bite|talon|horn|sting|stinger|tail|tentacle|hoof|hoove|beak|gore|tusk|fist|touch|slam|kick|butt|pincer"
    r"|paw|wing|fang|punch|strike|smash|mandible|trample|pseudopod)(?:e?s)?"
)
_HP = r"(?:hps?|h\.p\.?|hit[\s-]?points?|hit pts|htk)"
_HD = r"(?:hd|h\.d\.?|hit[\s-]?di[c]?e)"
_AC = r"(?:ac|a\.c\.?|armou?r class)"
# A number that belongs to what follows it, as in `hp 5, 2 attacks`, is not part of a list.
_OWN = rf"(?![\d']|-\d|d\d|\.\d|(?:st|nd|rd|th)\b|[+-]\d hd|/2 a|~(?:{_HP}|{_HD}|{ABILITY}|ac|xp|gp)\b(?!{SEP}-?\d))"
_LISTED = rf"{_OWN}(?!(?-i:[^\S\n](?!each|resp|and\b|apiece|x~\d|[a-z]{{1,4}}\W{{1,2}}\d)[a-z]))"
_NO_VALUE = rf"(?!~[:=]|~-?\d{{1,3}}{_OWN})"
_HIT_DICE = (
    rf"(?:(?:{DICE}|\d\d?)~{_HP}\b{_NO_VALUE}|1/[248]|0?\.5|\d{{0,2}}d\d\d?(?:~[+-]~\d\d?)?"
    rf"|\d{{1,3}}(?:~\+~\d\d?|-\d\d?| - \d\b)?)(?!\d)\*?"
)
_HP_ITEM = r"\d{1,4}(?:~\(?x~\d{1,3}\)?|~\(\d{1,3}\)(?=,))?"
_HP_LIST = (
    rf"{_HP_ITEM}(?:(?:~[,/&]~(?:and )?| and | (?:out )?of |[^\S\n](?=\d+(?: \d|$|[;,)\n]))){_HP_ITEM}{_LISTED})*"
)
_EACH = r"(?:,? \(?(?:each|apiece|ea\b\.?|respectively)\)?)?"
_LEGEND = r"(?:\(?[a-z]{3,8}(?:/[a-z]{2,10}(?: shield)?){1,3}\)?:?~)?"
_RATE = r"\d{1,3}(?!\d)(?:~(?:\"|'|-?(?:ft|feet|inches|in(?=[.;,)]))\b))?"
_MODE = r"(?:fl(?:y|ying)?|sw(?:im|imming)?|br|burrow(?:ing)?|cl(?:imb)?|wb|web|jp|hop)\b\.?"
_OTHER_RATES = (
    rf"(?:~(?:/{{1,2}}|\*|@)~{_RATE}(?: {_MODE})?|~[(\[]{_RATE}(?: {_MODE})?[)\]]"
    rf"|[,;]?~(?:{_MODE}~{_RATE}(?: \([A-E]\))?|{_RATE} {_MODE})|~\((?:MC|AA)[:\s]{{1,2}}\w{{1,3}}\)){{0,5}}"
)
_LENGTH = r"\d{1,3}(?:\.\d| 1/2)?\+?~(?:'(?:~\d\d?(?:\"|')?(?!\d))?|-?(?:ft|feet|foot)\b\.?(?: \d\d? in(?:ches)?\b)?|\"|in(?:ches)?\b)\+?"
_ALIGNMENT = r"(?:(?:lawful|chaotic|neutral|true)[\s/-](?:good|evil|neutral)|neutral|(?-i:[LCN][GEN]|TN)(?![\w']))"
_PLUS = r"(?:,?~\(?\+~\d(?![\d-]|d\d| to hit| damage| dmg|/\+| vs)\)?)?"
_BEFORE = r"(?:(?:magic(?:al)? )?\+\d )?"
_LETTERED = rf"(?:{ABILITY}|(?-i:Ch|CH|Co|CO|Cn|St|ST|In|IN|Wi|WI|Dx|DX|[SIWDC])){SEP}{SCORE}"
_LINE_START = r"(?<![^\n\u2022])"


def _label(names: str) -> str:
    """An everyday word is a label only with a colon after it, or in capitals at the start of a line."""
    return rf"(?:{_LINE_START}(?=(?-i:[A-Z%][A-Z\s.]{{2}}))(?:{names})\b{SEP}|(?:{names})\.?~(?:[:=|]|- )~)"


# Kind and pattern, tried in this order at the start of each word. A pattern's one group is its value.
FIELDS = (
    ("name", _label("(?:character |pc |npc )?name|character")),
    ("abilities", rf"({_LETTERED}(?:[,;/]?~{_LETTERED}){{2,5}})(?!-\d|d\d)"),
    ("idle", r"(?:thac[o0]|to hit ac~0|thac~zero)" + SEP + r"\d\d?(?:n\d)?(?:~[(\[][+-]?\d\d?[)\]]|/\d\d?)*"),
    ("idle", rf"(?:x\.?p\.?v?|exp|experi[ae]nce(?: points)?)(?: value|/next \w+)?{SEP}\d(?:[\d+=/x,]|[^\S\n](?=[\d+=/x])|(?<=[+=/x,])[^\S\n]|(?<=/)hp|~per h(?:p|it point)){{0,200}}(?<![,\s]){_EACH}"),
    ("idle", rf"\d[\d,]{{0,8}}~(?:xp|[gscep]p)\b{_NO_VALUE}{_EACH}|age{SEP}\d{{1,4}}(?: years(?: old)?)?"),
    ("idle", rf"(?:saves?|sv)(?: as)?{SEP}(?:(?:{ANY_CLASS}|[EH]){SEP}\d\d?|nm|\d\d?(?![\d-])|D\d+ W\d+ P\d+ B\d+ S\d+(?: \(\w+\))?)"),
    ("idle", rf"(?:infravision{SEP}(?:{_LENGTH})?|ranges?{SEP}{_RATE}(?:~/~{_RATE}){{2}}|(?:com|comeliness){SEP}\d\d?)"),
    ("idle", r"int" + SEP + r"(?:non|animal|semi|low|average|avg?e?|very|high|exceptional|exc|genius)\b-?"),
    ("count", rf"(?:no\.?|number|#)~(?:app(?:earing)?|enc(?:ountered)?){SEP}(\d{{1,4}})(?!\d|~[-d(]~\d)|(?:no\.?|number|count|qty)[:=]~(\d{{1,4}})\b"),
    ("ability", rf"({ABILITY}(?: score)?(?: of| is)?{SEP}{SCORE})(?!-\d|d\d)"),
    ("ability", rf"({SCORE} (?:in )?{ABILITY})\b{_NO_VALUE}"),
    ("aside", _label(
        r"frequency|(?:no\.?|number|#)~(?:app(?:earing)?|enc(?:ountered)?)|% in lair|in lair|lair(?: chance| probability)?"
        r"|treasure(?: type)?|loot|intelligence|senses|level/x\.?p\.?(?: value)?|x\.?p\.?(?: value)?|experience|climate/terrain"
        r"|organi[sz]ation|activity cycle|diet|player(?: name)?|deity|god|religion|patron|languages?|hair|eyes|gold|money"
        r"|hoard class|saving throws?|saves|thac[o0]"
    ) + r"|(?-i:TT) "),
    ("idle", _label(r"psionic ability|psionics|attack/defen[sc]e modes") + r"(?:nil|none)(?:/nil)?\b"),
    ("special", rf"(?:(?-i:SA|S\.A\.)(?!\w)|special attacks?\b){SEP}|" + _label("special(?: abilities| qualities)?|abilities|sq")),
    ("defence", rf"(?:(?-i:SD|S\.D\.)(?!\w)|special defen[sc]es?\b){SEP}"),
    ("ac", rf"{_AC}(?: of| is)?\.?~[:=|]?~{_LEGEND}((?:-~|\+)?\d\d?)(?!\d)(?:~\[\d\d\])?"),
    ("ac", rf"(-?\d\d?) {_AC}\b{_NO_VALUE}"),
    ("fights_as", rf"(?:fights?|attacks?|fighting|attacking) as (?:an? )?({_HIT_DICE})[\s-]?{_HD}(?: monsters?| creatures?)?"),
    ("hd", rf"{_HD}(?: of)?{SEP}-?({_HIT_DICE})"),
    ("hd", rf"({_HIT_DICE}|{NUMBER})[\s-]?{_HD}\b{_NO_VALUE}(?: monsters?| creatures?)?"),
    ("hp", rf"(?:(?:max(?:imum)?|total)\.? )?{_HP}(?: each| of)?{SEP}{_LEGEND}-?(\d{{0,3}}d\d{{1,3}}(?:[+-]\d{{1,3}})?|\d{{1,3}}-\d{{1,3}}|{_HP_LIST})(?!\d){_EACH}"),
    ("hp", rf"(\d{{1,4}}(?:(?:~[,/]~|,? and )\d{{1,4}}){{0,40}}|{DICE}|{NUMBER})~{_HP}(?!\w){_NO_VALUE}(?! (?:of )?damage| per| a round|/r){_EACH}"),
    ("move", rf"(?:mv|mov|move(?:ment|s)?(?: rate)?|moving|speed(?=\W{{1,2}}\d+~(?:\"|ft|')))(?: of| at| is)?{SEP}-?({_RATE}){_OTHER_RATES}"),
    ("move", rf"(\d\d?\") move(?:ment)?(?: rate)?\b{_NO_VALUE}"),
    ("rate", rf"((?:\d/[12]|{NUMBER})) (?:melee )?(?:attacks?|atts?|atks?)\b{_NO_VALUE}(?:~(?:per|a|each|/)~(?:melee )?(?:round|rd|r)\b)?(?! (?:every|per) )"),
    ("rate", r"(\d attacks (?:every|per) (?:2|two)) rounds|(?:attacks?|strikes?) (once|twice|thrice|\w{1,5}(?= times))(?: times)?(?: (?:per|a|each) round)?"),
    ("damage", rf"(?:damage(?:~/~att(?:ack)?s?| per attack)?|dmg|dam|(?-i:D/A|Dm|DM|D(?![\w/'-])|D(?=\d+-\d)))(?![a-z]){SEP}(?!for\b|bonus|adj|from)"),
    ("attacks", rf"(?:#~(?:of )?at(?:t|k|tack)?s?|(?:no\.?|number) of att(?:ack)?s|att(?:ack)?s?(?:/| per )(?:round|rd)|atks?|atts?|(?-i:AT|NA(?=\W{{1,2}}\d\b(?!-))))(?![a-z]){SEP}|(?:melee )?attacks?(?:{SEP}(?=\d)|\.?~[:=|]~)|" + _label("melee attacks?|attacks?")),
    ("deals", rf"(?:(?:doing|does|do|deal(?:s|ing)?|inflict(?:s|ing)?|caus(?:es|ing)|for) (?=(?:{DICE}|\d\d? (?:point|damage|hp))))|(?={DICE} (?:points of |hp (?:of )?)?(?:damage|dmg)\b(?!{SEP}\d))"),
    ("spell_level", rf"(?:{ORDINAL}(?:[\s-]level)?(?: spells)?|(?:level|lvl|l)~\d(?: spells)?)~(?::|-(?= ))~"),
    ("spells", r"(?:(?:cleric(?:al)?|magic-user|mu|druid|illusionist) )?(?:(?:memori[sz]ed|prepared) spells?|spells?(?: \(?(?:memori[sz]ed|prepared|carried|available)\)?)?)(?:~[:=|]~|(?<=[sd])\b~)|(?:memori[sz]ed|prepared|casts?|knows)\b" + SEP),
    ("level", rf"((?:{ORDINAL}|\d\d?|zero)(?:(?:~/~|, | and )(?:{ORDINAL}|\d\d?)){{0,9}})[\s-]?(?:level|lvl|lv)\b{_NO_VALUE}\.?(?! spell)"),
    ("level", rf"(?:levels?|lvls?|lv|(?-i:L(?=\d)))(?![a-z]){SEP}((?:\d\d?(?:st|nd|rd|th)?|{NUMBER})(?:(?:~/~|,~)\d\d?{_LISTED})*)(?!\d)"),
    ("class", rf"({ANY_CLASS}~\d\d?(?:~/~{ANY_CLASS}~\d\d?){{1,2}})\b"),
    ("class", rf"({ANY_CLASS}(?:~/~{ANY_CLASS}){{1,2}}~\(?\d\d?(?:/\d\d?){{1,2}}\)?)(?!\d)"),
    ("class", rf"((?:(?:{CLASS}|{SHORT_CLASS})[\s:.-]?|(?-i:[FCMTRPIA]|[FT] |D(?=\d\d?[;,][^\n]{{0,60}}\b(?:D|Dmg) )))\d\d?){_OWN}(?![a-z])(?![\s-]?(?:level|lvl)\b{_NO_VALUE})"),
    ("class", rf"((?:{CLASS}|m-?u)(?:(?:~/~|-)(?:{CLASS}|m-?u)){{0,2}}|(?:{SHORT_CLASS}|(?-i:[FC]))(?:/{ANY_CLASS}){{1,2}})(?![\w'])"),
    ("resistance", rf"(?:magic resistance|(?-i:MR))(?: of)?{SEP}(\d{{1,3}}(?=~%)|(?:standard|std|nil|none|normal)\b)~%?|(\d{{1,3}})% magic[\s-]resistan(?:ce|t)"),
    ("morale", rf"(?:morale|(?-i:ML))(?: of)?{SEP}((?:[a-z]{{4,9}} \()?\d{{1,3}}(?:-\d\d?)?(?:~%)?(?:(?<=\d)\)(?=\n|$))?)"),
    ("size", rf"(?:size|sz){SEP}(small|medium|large|man[\s-]sized?|huge|tiny|gargantuan|[SMLTHG])\b"),
    ("height", rf"(?:height|ht){SEP}({_LENGTH}|\d\d\b)|({_LENGTH}) (?:tall|high)\b"),
    ("idle", rf"{_LENGTH} (?:long|wide|diameter|wingspan)\b(?! ?(?:sword|bow|spear))"),
    ("weight", rf"(?:weight|wt|weighs|weighing){SEP}(\d{{1,5}})(?:~(?:lbs?\b|pounds|#))?|(\d{{1,5}})~(?:lbs?|pounds)\b"),
    ("alignment", rf"(?:al|align(?:ment)?){SEP}({_ALIGNMENT}|lawful|chaotic|evil|good|[LNC]\b)"),
    ("sex", rf"(?:sex|gender){SEP}(male|female|[mf])\b"),
    ("label", _label(
        r"class(?:es)?(?:/level)?|race(?:/class)?|equipment|gear|possessions|(?:magic(?:al)? )?items|weapons?(?: in hand)?|armou?r(?: worn| type)?"
        r"|carried|inventory|ability scores|stats|attributes|encumbrance|melee|missile|ranged"
    )),
    ("bare", _label("shield") + r"(?:none|no)\b|(?:no|without a) shield\b"),
    ("shield", _label("shield") + r"(yes\b|\+\d)"),
)  # fmt: skip

DESCRIPTIONS = (
    ("speed", rf"(?:wsf|sf|(?:weapon )?speed(?: factor)?)(?: of)?{SEP}(\d\d?)\b"),
    ("length", rf"(?:length|len)(?: of)?{SEP}({_LENGTH}|\d\d?(?:\.\d)?)"),
    ("strength_note", r"\+\d\d? (?:to hit|damage|dmg)(?:(?:,| and) \+\d\d? (?:to )?damage)?(?: bonus)? (?:for|from|due to) str(?:ength)?\b(?: of (\d\d))?"),
    ("by_weapon", r"(?:(?:by|as|per) )?weapons?(?: type)?\b"),
    ("protection", r"((?:\+\d (?:ring|cloak) of protection|(?:ring|cloak) of prot(?:ection|\.)?,?~\(?\+\d\)?))"),
    ("item", r"((?:potions? of (?:extra[\s-])?healing|(?:extra[\s-])?healing potions?|(?:flasks?|vials?) of (?:oil|holy water|acid)|oil flasks?|holy water(?! sprinkler)))\b"),
    ("magic", r"(scroll|wand|potion)s?(?: of |~[:(]~)"),
    ("weapon", rf"({_BEFORE}(?:silver(?:ed)? |(?:cold )?iron )?(?:{_any_of(weapons().names)})(?:e?s)?(?![\w']|-[a-z]){_PLUS})"),
    ("armour", rf"({_BEFORE}(?:{_any_of(suits().names)}|ring(?=~(?:[&+]|and)~shield))(?: mail)?(?: armou?r)?(?![\w']|-[a-z]){_PLUS})"),
    ("shield", rf"({_BEFORE}(?:(?:small|medium|large|normal) )?(?:wooden |steel )?(?:shields?|bucklers?)(?![\w']|-[a-z]){_PLUS})"),
    ("helmet", r"((?:(?:great|open|nasal|visored) )?helm(?:et)?s?)\b(?! of)"),
    ("aligned", rf"({_ALIGNMENT})\b"),
    ("gender", r"(male|female)\b"),
    ("race", r"(half[\s-]?(?:el(?:f|ven|ves)|orc(?:ish|s)?)|(?:(?:high|wood|gr[ae]y) )?el(?:f|ven|vish|ves)|(?:(?:hill|mountain) )?dwar(?:f|ven|vish|ves|fs)|gnom(?:es?|ish)|halflings?|hobbits?|humans?)(?![\w']|-[a-z])"),
    ("part", rf"({PART})\b(?!')"),
    ("dice", rf"({DICE})(?![a-z]{{2}})"),
    ("times", r"\(~x~(\d{1,3})~\)|x~(\d{1,3})(?![\d-]|d\d)|(\d{1,3})~x(?![a-z])"),
    ("fraction", r"(\d/[12])(?![\d/-]|d\d)"),
    ("number", rf"({NUMBER})"),
)  # fmt: skip

# Words that join a description together and say nothing by themselves.
FILLER = words(
    "a an the and or with of is are has have had each all both who which that he she it they his her its their "
    "wears wear wearing worn carries carry carrying wields wield wielding uses use using holds holding armed "
    "armored armoured equipped clad dressed in by plus also say nil none standing stands fights fight attack attacks "
    "suit pair point points damage dmg at for"
)
# After one of these, the rest of a clause may be about something other than what the creature is or has.
DOUBT = words(
    "no not never without cannot can't if when while unless until against vs versus as from than except immune "
    "vulnerable fears hates wants seeks lost hidden hides buried chest under takes take only may might would will "
    "spellbook book proficiencies proficiency proficient summon summons rides riding mounted like becomes"
)


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", r"\s").replace("~", r"\s?"), re.IGNORECASE | re.ASCII)


def number(text: str) -> int:
    """The value of `3`, `3rd`, `three` or `third`."""
    digits = re.match(r"\d+", text)
    return int(digits[0]) if digits else NUMBERS.get(" ".join(text.lower().split()), 1)
