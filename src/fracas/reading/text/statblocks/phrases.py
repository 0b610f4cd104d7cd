"""Every phrase that the scanner knows, as a pattern in the notation of `vocabulary`."""

from fracas.books.armour import suits
from fracas.books.weapons import weapons
from fracas.reading.text.statblocks.vocabulary import (
    ABILITY,
    ANY_CLASS,
    CLASS,
    DICE,
    NUMBER,
    ORDINAL,
    PART,
    SCORE,
    SEP,
    SHORT_CLASS,
    any_of,
)

_HP = r"(?:hps?|h\.p\.?|hit[\s-]?points?|hit pts|htk)"
_HD = r"(?:hd|h\.d\.?|hit[\s-]?di[c]?e)"
_AC = r"(?:ac|a\.c\.?|armou?r class)"
# A number that belongs to what follows it, as in `hp 5, 2 attacks`, is not part of a list.
_OWN = (
    rf"(?![\d']|-\d|d\d|\.\d|(?:st|nd|rd|th)\b|[+-]\d hd|/2 a|~(?:{_HP}|{_HD}|{ABILITY}|ac|xp|gp)\b" rf"(?!{SEP}-?\d))"
)
_LISTED = rf"{_OWN}(?!(?-i:[^\S\n](?!each|resp|and\b|apiece|x~\d|[a-z]{{1,5}}\W{{0,2}}d?\d)[a-z]))"
# In `38 hp`, no value follows the label. The count that starts the next line's `9 orcs` is not one.
_NEXT_BAND = r"\n[\d+d-]{1,7}x? (?!each)[a-z\d]"
_NO_VALUE = rf"(?!~[:=]|(?!{_NEXT_BAND})~-?\d{{1,3}}{_OWN})"
_HIT_DICE = (
    rf"(?:(?:{DICE}|\d\d?)~{_HP}\b{_NO_VALUE}|1/[248]|0?\.5|\d{{0,2}}d\d\d?(?:~[+-]~\d\d?)?"
    rf"|\d{{1,3}}(?:~\+~\d\d?|-\d\d?| - \d\b)?)(?!\d)\*?"
)
_HP_ITEM = r"\d{1,4}(?:~\(?x~\d{1,3}\)?|~\(\d{1,3}\)(?=,))?"
_HP_LIST = (
    rf"{_HP_ITEM}(?:(?:~[,/&]~(?:and )?| and | (?:out )?of "
    rf"|[^\S\n](?=\d+(?: \d|$|[;,)\n]))){_HP_ITEM}{_LISTED}){{0,2000}}"
)
_EACH = r"(?:,? \(?(?:each|apiece|ea\b\.?|respectively)\)?)?"
_LEGEND = r"(?:\(?[a-z]{3,8}(?:/[a-z]{2,10}(?: shield)?){1,3}\)?:?~)?"
_RATE = r"\d{1,3}(?!\d)(?:~(?:\"|'|-?(?:ft|feet|inches|in(?=[.;,)]))\b))?"
_MODE = r"(?:fl(?:y|ying)?|sw(?:im|imming)?|br|burrow(?:ing)?|cl(?:imb)?|wb|web|jp|hop)\b\.?"
_OTHER_RATES = (
    rf"(?:~(?:/{{1,2}}|\*|@)~{_RATE}(?: {_MODE})?|~[(\[]{_RATE}(?: {_MODE})?[)\]]"
    rf"|[,;]?~(?:{_MODE}~{_RATE}(?: \([A-E]\))?|{_RATE} {_MODE})|~\((?:MC|AA)[:\s]{{1,2}}\w{{1,3}}\)){{0,5}}"
)
_LENGTH = (
    r"\d{1,3}(?:\.\d| 1/2)?\+?~(?:'(?:~\d\d?(?:\"|')?(?!\d))?|-?(?:ft|feet|foot)\b\.?"
    r"(?: \d\d? in(?:ches)?\b)?|\"|in(?:ches)?\b)\+?"
)
_ALIGNMENT = r"(?:(?:lawful|chaotic|neutral|true)[\s/-](?:good|evil|neutral)|neutral|(?-i:[LCN][GEN]|TN)(?![\w']))"
_PLUS = r"(?:,?~\(?\+~\d(?![\d-]|d\d| to hit| damage| dmg|/\+| vs)\)?)?"
_BEFORE = r"(?:(?:magic(?:al)? )?\+\d )?"
_LETTERED = rf"(?:{ABILITY}|(?-i:Ch|CH|Co|CO|Cn|St|ST|In|IN|Wi|WI|Dx|DX|[SIWDC])){SEP}{SCORE}"
_RANK = r"~(?:\d\d?|\(\d\d?\))"
_LINE_START = r"(?<![^\n\u2022])"


def _label(names: str) -> str:
    """An everyday word is a label only with a colon after it, or in capitals at the start of a line."""
    return rf"(?:{_LINE_START}(?=(?-i:[A-Z%][A-Z\s.]{{2}}))(?:{names})\b{SEP}|(?:{names})\.?~(?:[:=|]|- )~)"


# Kind and pattern, tried in this order at the start of each word. A pattern's one group is its value.
FIELDS = (
    ("name", _label("(?:character |pc |npc )?name|character")),
    # S 15, I 9, W 12: single letters are scores only in a row of three or more
    ("abilities", rf"({_LETTERED}(?:[,;/]?~{_LETTERED}){{2,5}})(?!-\d|d\d)"),
    # `idle` fields have no bearing on a fight: THAC0 19; XP 20 each; 15 gp; Save F2; INT low
    ("idle", r"(?:thac[o0]|to hit ac~0|thac~zero)" + SEP + r"\d\d?(?:n\d)?(?:~[(\[][+-]?\d\d?[)\]]|/\d\d?){0,9}"),
    (
        "idle",
        rf"(?:x\.?p\.?v?|exp|experi[ae]nce(?: points)?)(?: value|/next \w+)?{SEP}\d(?:[\d+=/x,]"
        rf"|[^\S\n](?=[\d+=/x])|(?<=[+=/x,])[^\S\n]|(?<=/)hp|~per h(?:p|it point)){{0,200}}(?<![,\s]){_EACH}",
    ),
    ("idle", rf"\d[\d,]{{0,8}}~(?:xp|[gscep]p)\b{_NO_VALUE}{_EACH}|age{SEP}\d{{1,4}}(?: years(?: old)?)?"),
    (
        "idle",
        rf"(?:saves?|sv)(?: as)?{SEP}(?:(?:{ANY_CLASS}|[EH]){SEP}\d\d?|nm|\d\d?(?![\d-])"
        r"|D\d+ W\d+ P\d+ B\d+ S\d+(?: \(\w+\))?)",
    ),
    (
        "idle",
        rf"(?:infravision{SEP}(?:{_LENGTH})?|ranges?{SEP}{_RATE}(?:~/~{_RATE}){{2}}" rf"|(?:com|comeliness){SEP}\d\d?)",
    ),
    ("idle", r"int" + SEP + r"(?:non|animal|semi|low|average|avg?e?|very|high|exceptional|exc|genius)\b-?"),
    # NO. APPEARING: 3
    (
        "count",
        rf"(?:no\.?|number|#)~(?:app(?:earing)?|enc(?:ountered)?){SEP}(\d{{1,4}})(?!\d|~[-d(]~\d)"
        rf"|(?:no\.?|number|count|qty)[:=]~(\d{{1,4}})\b",
    ),
    # STR 18/76; a 17 Strength
    ("ability", rf"({ABILITY}(?: score)?(?: of| is)?{SEP}{SCORE})(?!-\d|d\d)"),
    ("ability", rf"({SCORE} (?:in )?{ABILITY})\b{_NO_VALUE}"),
    # As idle, but the value is free text: FREQUENCY: Very rare
    (
        "aside",
        _label(
            r"frequency|(?:no\.?|number|#)~(?:app(?:earing)?|enc(?:ountered)?)|% in lair|in lair"
            r"|lair(?: chance| probability)?"
            r"|treasure(?: type)?|loot|intelligence|senses|level/x\.?p\.?(?: value)?|x\.?p\.?(?: value)?"
            r"|experience|climate/terrain"
            r"|organi[sz]ation|activity cycle|diet|player(?: name)?|deity|god|religion|patron|languages?|hair|eyes"
            r"|gold|money"
            r"|hoard class|saving throws?|saves|thac[o0]"
        )
        + r"|(?-i:TT) ",
    ),
    ("idle", _label(r"psionic ability|psionics|attack/defen[sc]e modes") + r"(?:nil|none)(?:/nil)?\b"),
    ("defence", rf"(?:(?-i:SD|S\.D\.)(?!\w)|special defen[sc]es?\b){SEP}"),
    (
        "special",
        rf"(?:(?-i:SA|S\.A\.)(?!\w)|special attacks?\b){SEP}|"
        + _label("special(?: abilities| qualities)?|abilities|sq"),
    ),
    # AC 6 [14]; 6 AC
    ("ac", rf"{_AC}(?: of| is)?\.?~[:=|]?~{_LEGEND}((?:-~|\+)?\d\d?)(?!\d)(?:~\[\d\d\])?"),
    ("ac", rf"(-?\d\d?) {_AC}\b{_NO_VALUE}"),
    # fights as a 4 HD monster; HD 4+1; six hit dice
    (
        "fights_as",
        rf"(?:fights?|attacks?|fighting|attacking) as (?:an? )?({_HIT_DICE})[\s-]?{_HD}(?: monsters?" r"| creatures?)?",
    ),
    ("hd", rf"{_HD}(?: of)?{SEP}-?({_HIT_DICE})"),
    ("hd", rf"({_HIT_DICE}|{NUMBER})[\s-]?{_HD}\b{_NO_VALUE}(?: monsters?| creatures?)?"),
    # hp 7, 5 (x3); 22 hit points each
    (
        "hp",
        rf"(?<!/)(?<!per )(?:(?:max(?:imum)?|total|cur(?:r|rent)?)\.? )?{_HP}(?: each| of)?{SEP}{_LEGEND}-?"
        rf"(\d{{0,3}}d\d{{1,3}}(?:[+-]\d{{1,3}})?|\d{{1,3}}-\d{{1,3}}|{_HP_LIST})(?!\d){_EACH}",
    ),
    (
        "hp",
        rf"(\d{{1,4}}(?:(?:~[,/]~|,? and )\d{{1,4}}){{0,40}}|{DICE}|{NUMBER})~{_HP}(?!\w){_NO_VALUE}"
        rf"(?! (?:of )?damage| per\b| a round|/r){_EACH}",
    ),
    # MV 6"/15"; moves at 90 ft; 12" move
    (
        "move",
        rf"(?:mv|mov|move(?:ment|s)?(?: rate)?|moving|speed(?=\W{{1,2}}\d+~(?:\"|ft|')))(?: of| at| is)?{SEP}-?"
        rf"({_RATE}|\(\d0'\)|nil\b){_OTHER_RATES}",
    ),
    ("move", rf"(\d\d?\") move(?:ment)?(?: rate)?\b{_NO_VALUE}"),
    # 3/2 attacks per round; attacks twice
    (
        "rate",
        rf"((?:\d/[124]|{NUMBER})) (?:melee )?(?:attacks?|atts?|atks?)\b{_NO_VALUE}"
        r"(?:~(?:per|a|each|/)~(?:melee )?(?:round|rd|r)\b)?(?! (?:every|per) )",
    ),
    (
        "rate",
        r"(\d attacks (?:every|per) (?:2|two)) rounds|(?:attacks?|strikes?) (once|twice|thrice"
        r"|\w{1,5}(?= times))(?: times)?(?: (?:per|a|each) round)?",
    ),
    # The next three only start a list, which `blows` reads: D; #AT; doing
    (
        "damage",
        r"(?:damage(?:~/~att(?:ack)?s?| per attack)?|dmg|dam|(?-i:D/A|Dm|DM|D(?![\w/'-])|D(?=\d+-\d)))"
        rf"(?![a-z])(?!(?<=damage)\.){SEP}(?!for\b|bonus|adj|from)",
    ),
    (
        "attacks",
        r"(?:#~(?:of )?a(?:t|tt|tk|ttack)?s?|(?:no\.?|number) of att(?:ack)?s|att(?:ack)?s?(?:/| per )(?:round"
        rf"|rd)|atks?|atts?|(?-i:AT|NA(?=\W{{1,2}}\d\b(?!-))))(?![a-z]){SEP}|(?:melee )?attacks?(?:{SEP}(?=\d)"
        r"|\.?~[:=|]~)|" + _label("melee attacks?|attacks?"),
    ),
    (
        "deals",
        r"(?:(?:doing|does|do|deal(?:s|ing)?|inflict(?:s|ing)?|caus(?:es|ing)|for) "
        rf"(?=(?:{DICE}|\d\d? (?:point|damage|hp))))|(?={DICE} (?:points of |hp (?:of )?)?(?:damage|dmg)\b"
        rf"(?!(?!{_NEXT_BAND}){SEP}\d))",
    ),
    # First level:; Spells memorised:
    ("spell_level", rf"(?:{ORDINAL}(?:[\s-]level)?(?: spells)?|(?:level|lvl|l)~\d(?: spells)?)~(?::|-(?= ))~"),
    (
        "spells",
        r"(?:(?:cleric(?:al)?|magic-user|mu|druid|illusionist) )?(?:(?:memori[sz]ed|prepared) spells?"
        r"|spells?(?: \(?(?:memori[sz]ed|prepared|carried|available)\)?)?)(?:~[:=|]~|(?<=[sd])\b~)"
        r"|(?:memori[sz]ed|prepared|casts?|knows)\b" + SEP,
    ),
    # 4th level fighter/5th level thief
    ("class", rf"({ORDINAL}[\s-](?:level )?{CLASS}(?:(?:~/~| and ){ORDINAL}[\s-](?:level )?{CLASS}){{1,2}})(?!\w)"),
    # 2nd/1st level; Levels 4, 3, 2
    (
        "level",
        rf"((?:{ORDINAL}|\d\d?|zero)(?:(?:~/~|, | and )(?:{ORDINAL}|\d\d?)){{0,9}})[\s-]?(?:level|lvl"
        rf"|lv)\b{_NO_VALUE}\.?(?! spell)",
    ),
    (
        "level",
        rf"(?:levels?|lvls?|lv|(?-i:L(?=\d)))(?![a-z]){SEP}((?:\d\d?(?:st|nd|rd|th)?|{NUMBER})"
        rf"(?:(?:~/~|,~)\d\d?{_LISTED}){{0,2000}})(?!\d)",
    ),
    # F2/T3; F/MU 4/3; Ftr 4; fighter/thief
    ("class", rf"({ANY_CLASS}{_RANK}(?:~/~{ANY_CLASS}{_RANK}){{1,2}}|{CLASS}{_RANK}, {CLASS}{_RANK})(?!\w)"),
    ("class", rf"({ANY_CLASS}(?:~/~{ANY_CLASS}){{1,2}}~\(?\d\d?(?:/\d\d?){{1,2}}\)?)(?!\d)"),
    (
        "class",
        rf"((?:(?:{CLASS}|{SHORT_CLASS})[\s:.-]?|(?-i:[FCMTRPIA]|[FTRP] |[CMIAD] (?=\d\d?[;,] hp)"
        rf"|D(?=\d\d?[;,][^\n]{{0,60}}\b(?:D|Dmg) )))\d\d?){_OWN}(?![a-z])(?![\s-]?(?:level|lvl)\b{_NO_VALUE})",
    ),
    (
        "class",
        rf"((?:{CLASS}|m-?u)(?:(?:~/~|-)(?:{CLASS}|m-?u)){{0,2}}|(?:{SHORT_CLASS}|(?-i:[FC]))"
        rf"(?:/{ANY_CLASS}){{1,2}})(?![\w'])",
    ),
    # MR 25%
    (
        "resistance",
        rf"(?:magic resistance|(?-i:MR))(?: of)?{SEP}(\d{{1,3}}(?=~%)|(?:standard|std|nil|none|normal)\b)~%?"
        rf"|(\d{{1,3}})% magic[\s-]resistan(?:ce|t)",
    ),
    (
        "morale",
        rf"(?:morale|(?-i:ML))(?: of)?{SEP}((?:[a-z]{{4,9}} \()?\d{{1,3}}(?:-\d\d?)?(?:~%)?" r"(?:(?<=\d)\)(?=\n|$))?)",
    ),
    ("size", rf"(?:size|sz){SEP}(small|medium|large|man[\s-]sized?|huge|tiny|gargantuan|[SMLTHG])\b"),
    ("height", rf"(?:height|ht){SEP}({_LENGTH}|\d\d\b)|({_LENGTH}) (?:tall|high)\b"),
    ("idle", rf"{_LENGTH} (?:long|wide|diameter|wingspan)\b(?! ?(?:sword|bow|spear))"),
    (
        "weight",
        rf"(?:weight|wt|weighs|weighing){SEP}(\d{{1,5}})(?:~(?:lbs?\b|pounds|#))?|(\d{{1,5}})~(?:lbs?|pounds)\b",
    ),
    ("alignment", rf"(?:al|align(?:ment)?){SEP}({_ALIGNMENT}|lawful|chaotic|evil|good|[LNC]\b)"),
    ("sex", rf"(?:sex|gender){SEP}(male|female|[mf])\b"),
    # Labels whose values speak for themselves
    (
        "label",
        _label(
            r"class(?:es)?(?:/level)?|race(?:/class)?|equipment|gear|possessions|(?:magic(?:al)? )?items"
            r"|weapons?(?: in hand)?|armou?r(?: worn| type)?"
            r"|carried|inventory|ability scores|stats|attributes|encumbrance|melee|(?:missile|ranged)(?: attacks?)?"
        ),
    ),
    ("bare", _label("shield") + r"(?:none|no)\b|(?:no|without a) shield\b"),
    ("shield", _label("shield") + r"(yes\b|\+\d)"),
)

DESCRIPTIONS = (
    # WSF 5
    ("speed", rf"(?:wsf|sf|(?:weapon )?speed(?: factor)?)(?: of)?{SEP}(\d\d?(?:-\d\d?)?)\b"),
    ("charges", r"(\d{1,3}) charges\b"),
    ("leader", r"(?<=[,;] )(leader)(?=~(?:[,;.)\n]|$))"),
    ("unarmed", r"(?:(?:is|are) )?(unarmed|bare[\s-]?handed)(?=~(?:[,;.)\n]|$))"),
    ("cover", r"(?:behind |in )?(25|50|75|90)~% cover\b"),
    ("heads", rf"({NUMBER})[\s-]head(?:s|ed)\b"),
    ("age", r"(very young|young adult|sub-?adult|very old|young|adult|old|ancient)(?= [a-z]{3,7} dragon)"),
    ("length", rf"(?:length|len)(?: of)?{SEP}({_LENGTH}|\d\d?(?:\.\d)?)"),
    # +1 damage for strength of 17
    (
        "strength_note",
        r"\+\d\d? (?:to hit|damage|dmg)(?:(?:,| and) \+\d\d? (?:to )?damage)?(?: bonus)? (?:for|from"
        r"|due to) str(?:ength)?\b(?: of (\d\d))?",
    ),
    ("by_weapon", r"(?:(?:by|as|per) )?weapons?(?: type)?\b"),
    ("protection", r"((?:\+\d (?:ring|cloak) of protection|(?:ring|cloak) of prot(?:ection|\.)?,?~\(?\+\d\)?))"),
    (
        "item",
        r"((?:potions? of (?:extra[\s-])?healing|(?:extra[\s-])?healing potions?|(?:flasks?|vials?) of (?:oil"
        r"|holy water|acid)|oil flasks?|(?<=\d )oil|holy water(?! sprinkler)))\b",
    ),
    ("magic", r"(scroll|wand|potion)s?(?: of |~[:(]~)"),
    (
        "weapon",
        rf"({_BEFORE}(?:silver(?:ed)? |(?:cold )?iron )?(?:{any_of(weapons().names)})(?:e?s)?(?![\w']"
        rf"|-[a-z]){_PLUS})",
    ),
    (
        "armour",
        rf"({_BEFORE}(?:{any_of(suits().names)}|ring(?=~(?:[&+]|and)~shield))(?: mail)?(?: armou?r)?(?![\w']"
        rf"|-[a-z]){_PLUS})",
    ),
    (
        "shield",
        rf"({_BEFORE}(?:(?:small|medium|large|normal) )?(?:wooden |steel )?(?:shields?|bucklers?)(?![\w']"
        rf"|-[a-z]){_PLUS})",
    ),
    ("helmet", r"((?:(?:great|open|nasal|visored) )?helm(?:et)?s?)\b(?! of)"),
    ("aligned", rf"({_ALIGNMENT})\b"),
    ("gender", r"(male|female)\b"),
    (
        "race",
        r"(half[\s-]?(?:el(?:f|ven|ves)|orc(?:ish|s)?)|(?:(?:high|wood|gr[ae]y) )?el(?:f|ven|vish|ves)"
        r"|(?:(?:hill|mountain) )?dwar(?:f|ven|vish|ves|fs)|gnom(?:es?|ish)|halflings?|hobbits?|humans?)"
        r"(?![\w']|-[a-z])",
    ),
    ("part", rf"({PART})\b(?!')"),
    ("dice", rf"({DICE})(?![a-z]{{2}})"),
    ("times", r"\(~x~(\d{1,3})~\)|x~(\d{1,3})(?![\d-]|d\d)|(\d{1,3})~x(?![a-z])"),
    ("fraction", r"(\d/[124])(?![\d/-]|d\d)"),
    ("number", rf"({NUMBER})"),
)
