"""The words, in English and French, that show what a clause is about."""

import re


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.I)


# From one of these to the end of its clause, nothing is a fact about tonight.
UNREAL = any_of(
    r"(?:if(?! we want)|^should|unless|in case|suppose|si|s'il|talk of|rumou?r|might|may|yesterday"
    r"|last night|hier|same as|instead of|rather than|au lieu de|thought(?=.* but ))\b[^,]*?(?=,"
    r"|$| but | tonight)|not (?:the )?(?:[a-z]+[ -]?)?\d[\d:]*(?=,|\W*$| written)"
)
ANOTHER_DAY = any_of(
    r"(?:next|last) (?:week|month|year|[a-z]+day)|(?:semaine|mois) (?:prochaine?|derni[eè]re?)"
    r"|last time|drill"
)
DOWN = (
    r"down|dead|died|out|off|offline|dark|red|blank|u/s|hs|fail\w*|fault\w*|tripp\w+|broke\w*"
    r"|crash\w+|hung|froze\w*|panick\w+|lost|gone|gave up|blown|blew|burnt|smashed|snapped"
    r"|damaged|unusable|isolated|errors?|kaput|finished|packed (?:up|in)|unreachable|unresponsive"
    r"|unavailable|no power|drained|disabled|panne|rade|hors (?:service|ligne)|disjonct\w+"
    r"|tomb\w+|morte?s?|cass\w+|plant\w+|grill\w+|perdu|ko"
)
UP = (
    r"fine|ok(?:ay)?|back|good|healthy|working|works|up|online|running|charging|charge|unaffected"
    r"|fixed|repaired|restored|recovered|live|responding|used|usable|alright|all right|green"
    r"|normal(?:ly)?|in service|boot|reset|start|fonctionn\w+|opérationnel\w*|répond\w*|marche\w*"
    r"|en service|revenue?s?|réparée?s?|rétablie?s?"
)
_NOT = (
    r"(?:not|no|never|no longer|\w+n't|isnt|arent|wont|cant|doesnt|didnt|hasnt|havent|cannot"
    r"|stopped|refus\w+ to|ne|n'est (?:pas|plus))"
)
STATE = any_of(
    rf"(?P<well>nothing wrong|no (?:problems?|issues?|faults?)|rien à signaler)|(?P<not>{_NOT} "
    rf"(?:\w+ )??)?(?:(?P<down>{DOWN})|(?P<up>{UP}))"
)
NEITHER = any_of("neither|none of|aucune?")
IS_A_PLACE = re.compile(
    r"\b(?:on|onto|to|into|at|from|sur|except|but for|apart from) (?:the |la )?$", re.I
)
EXCEPT = any_of("except|apart from|bar|other than|sauf")
REPAIR = any_of(
    r"repair\w*|fix\w*|mend\w*|sorted|engineer|electrician|sparky|tech\w*|fitter|vendor|on-call"
    r"|restored|eta|parts?(?! (?:à|a|of)\b)|(?:ha(?:ve|s)|get) (?:it|them)|will be back|back "
    r"(?:up |on |online )?by|répar\w+|remise? en service|dépann\w+|intervention"
)
NONE = any_of(
    r"no|none|not|nobody|no one|nothing|\w+n't|cant|wont|isnt|cannot|cancell?ed|refused|denied"
    r"|forget|scrap|unavailable|sold out|ruled out|tomorrow|pas|plus de|personne|aucune?|demain"
    r"|indisponible|impossible"
)
ARRIVED = any_of(r"came|come|arrived|returned|got in|plugged|as of|since|depuis|rentré\w*")
NOW = any_of(r"now|it'?s|it is|time(?: check)?|here|il est|maintenant")
AHEAD = re.compile(r"\b(?:by|till?|until|pour|d'ici|avant) $", re.I)
CAP = any_of(r"cap(?:ped)?|limit\w*|plafon\w+")
SOONER = any_of(r"earl\w+|sooner|ahead|forward|avanc\w+|plus tôt")
LATER = any_of(
    r"later|pushed|put back|moved back|delayed|exten[ds]\w+|slip\w*|(?:extra|another"
    r"|more)(?= \S+ ?(?:hours?|min\w*)\b| hour| half)|report\w+|repouss\w+|recul\w+|retard\w+"
    r"|plus tard"
)
