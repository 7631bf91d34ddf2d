"""The vocabulary of the `rules` reader for ticket notes. Patterns match lower-case text."""

import re

from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import Meaning


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(r"(?<![\w{])(?:" + "|".join(patterns) + r")(?![\w}])")


_CONTRACTION = re.compile(
    r"\b(?:(did|does|do|is|was|were|has|have|had|would|could|should)n'?t|(ca)n'?t|(wo)n't)\b"
)


def spelt_out(note: str) -> str:
    """In lower case, with `didn't` and `didnt` as `did not`."""
    return _CONTRACTION.sub(lambda m: f"{m[1] or ('can' if m[2] else 'will')} not", note.lower())


_GAP = r"(?: [\w'{}-]+){0,4}?"
_TIP = r"(?:tip(?:ped)?|dump(?:ed)?|unload(?:ed)?|off-?load(?:ed)?|discharged?|empt(?:y|ied))"
_LOAD = (
    r"(?:load|truck|trailer|ticket|docket|one|box|can|skip|bin|wagon|lorry"
    r"|run|haul|trip|row|entry|container|shipment|delivery|weighing|rig)"
)
_SITE = r"(?:station|site|yard|depot|branch|facility|terminal|location)"
_PAPER = (
    r"(?:card|cheque|check|payment|receipt|invoice|po|fee|charge|surcharge|discount|permit|coupon"
    r"|voucher"
    r"|appointment|meeting|lunch|claim|email|password|signature|sticker|copy|printout|manifest"
    r"|paperwork"
    r"|bill|key|radio|order|subscription|help|offer|coffee|tag|badge|pass|form|request|notice"
    r"|alarm|fob|loads log|log)s?"
)

_TURNED_BACK = _any(
    r"reject(?:ed|ion)",
    r"refused",
    r"declined",
    r"denied (?:entry|access)",
    rf"(?:turn(?:ed|t)?|sent|send){_GAP} (?:back|away|a?round|off site|home|packing)",
    r"(?:went|go(?:ne|es|ing)?|drove|driven|rode|hauled|took|taken|take|carried|carted"
    rf"|towed){_GAP} (?:back out|back (?:full|loaded|with|to (?:the |their |his "
    r"|its )?(?:generator|customer|job|yard|depot|hauler|owner|store|site))|(?:it|them|all|lot"
    r"|load|everything) (?:away|home|back))",
    r"return(?:ed)? to (?:the )?(?:haul\w+|generator|customer|sender|origin|carrier|supplier"
    r"|owner)",
    rf"(?:left|leaving|out|exited|departed|off|away|gone){_GAP} (?:still )?(?:full|loaded"
    r"|laden)(?! (?:load|weight|price))",
    rf"(?:left|departed|off|away|out|exited){_GAP} with (?:all of it|it all|everything"
    r"|the (?:whole |same |full |entire )?(?:lot|load)|its (?:load|contents)|what (?:he|she|it"
    r"|they))",
    r"still (?:full|loaded|on (?:the|his) (?:truck|back)|aboard|on board|in the (?:truck|body|box"
    r"|bed))",
    r"(?:never|not|no|nothing|none of it|without|unable to)(?: (?:was|were|got|get|be|been"
    rf"|allowed to|permitted to|able to|ever|of it))* (?:{_TIP}|tipping|dumping|unloading|accepted"
    r"|received|came off|came out|backed in|reached the (?:floor|pit)|hit the floor)",
    r"(?:would|could|will|can) not (?:take|accept|have|lift|raise|open)",
    r"same (?:weight|gross) (?:in and out|out|both ways)",
    r"u-?turn(?:ed)?|bounced|knocked back|booted|kicked out|(?:left|went out) (?:the way|as) (?:it"
    r"|he|she) (?:came|arrived)",
)
_CANCELLED = _any(
    r"cancell?(?:ed|ation)|cxl'?d?|canx|called off|scrubbed|scratched|aborted|stood down|annulled"
    r"|postponed|withdrawn|no[- ]show(?:ed)?",
    r"(?:never|not|nothing|no load)(?: (?:was|been|be|ever|actually|got|get|yet))* (?:left|leave"
    r"|went|go|going|ran|run|departed?|dispatched|shipped|hauled|moved?|pulled out|rolled"
    r"|collected|picked up|loaded|carted|budged|happen(?:ed)?|made it out|turned up|showed)",
    r"still (?:here|on (?:site|the (?:floor|pad|lot)|our \w+)|in (?:the|our) (?:yard|bay|shed|pit"
    r"|bunker)|parked|sitting|standing)",
    r"(?:stay(?:ed|s|ing)|remain(?:s|ed)|kept) (?:put|here|home|on ?site|in the (?:yard|bay|shed)"
    r"|on the (?:floor|pad))",
    r"back (?:on|onto|to|in|into) (?:the|our) (?:floor|pit|pile|heap|bay|bunker|shed|stockpile)",
    rf"(?:left|went|away|out|off){_GAP} (?:empty|bare|bobtail)",
    r"going nowhere|on paper only|no (?:haul|truck|driver|movement|departure)",
)
_TWICE = _any(
    r"dup(?:e|licated?|lication)?s?",
    r"(?:weigh|key|enter|ticket|book|logg|record|post|scann|captur|count|print|sav|upload|put"
    rf"|rang|ran|cross)\w*{_GAP} (?:twice|a second time|two times|x2)",
    r"double[- ]?(?:weigh\w*|entry|entered|keyed|ticket\w*|count\w*|book\w*|post\w*|click\w*|up"
    r"|d up)",
    r"(?:second|2nd|extra|repeat|surplus|spare|redundant|stray) (?:weigh\w*|entry|ticket|docket"
    r"|record|capture|pass|reading|crossing|print)",
    r"same (?:load|truck|trailer|tonnage|material|trip|dump|delivery|shipment) (?:as|again"
    r"|already)",
    rf"already{_GAP} (?:ticketed|entered|weighed|recorded|booked|counted|logged|keyed|captured"
    rf"|on \{{other\}}|under \{{other\}})",
    r"(?:ticketed|entered|weighed|recorded|booked|counted|logged|keyed)(?: \w+){0,3} already",
    r"(?:repeats?|copy of|repeat of|superseded by|replaced by) \{other\}",
    r"is (?:the|a|an|just a) (?:repeat|extra|copy|spare|surplus|double|ghost|phantom)",
    r"(?:only|just) (?:the )?one (?:load|truck|trip|trailer)",
    r"(?:disregard|ignore|drop|lose|strike|scrap|delete|do not count|do not use) (?:this|\{self\})",
    r"(?:use|keep|count) (?:only )?\{other\}",
)
_ELSEWHERE = _any(
    rf"(?:wrong|incorrect|another|other|different|sister|neighbou?ring)(?: [\w']+)? {_SITE}(?:'s)?",
    r"not (?:ours|our (?:load|ticket|trailer|truck|tonnage|waste|site|station)|(?:for |at "
    r"|from )?this (?:site|station))",
    r"mis-?(?:post|cod|fil|allocat|assign|rout)\w+",
    r"belongs? (?:to|at|on|with|under)(?! (?:our|us|this))",
    rf"(?:posted|keyed|booked|entered|charged|landed|shows?|logged|coded){_GAP} (?:here|to us"
    r"|against (?:us|this \w+)|(?:to|under|on) (?:our|this) \w+) (?:in error|by mistake"
    r"|by accident|wrongly)",
    r"never (?:came|been|was) here|(?:never|not) (?:crossed|cross|come over|come across) (?:our"
    r"|this)",
    r"(?:s/b|should (?:be|have been)(?: posted| booked)?(?: at| on| under| to| against)?) ts-?\d+",
)
CUES = {
    Direction.INBOUND: {
        Meaning.TURNED_BACK: _TURNED_BACK,
        Meaning.WEIGHED_TWICE: _TWICE,
        Meaning.WRONG_STATION: _ELSEWHERE,
    },
    Direction.OUTBOUND: {
        Meaning.CANCELLED: _CANCELLED,
        Meaning.WEIGHED_TWICE: _TWICE,
        Meaning.WRONG_STATION: _ELSEWHERE,
    },
}
CUES[Direction.UNKNOWN] = CUES[Direction.INBOUND] | CUES[Direction.OUTBOUND]

_CAME_IN = (
    r"tipped|dumped|unloaded|off-?loaded|discharged|emptied|accepted|received|did (?:tip|dump)"
    r"|let (?:him|her"
    r"|them|it) (?:tip|dump|in|unload)|(?:we )?took it$|(?:on|in) the (?:floor|pit)|came (?:off"
    r"|out)|left empty"
)
_WENT_OUT = (
    r"left|departed|went(?: out)?|shipped|dispatched|delivered|hauled|carted|gone|ran"
    r"|rolled|pulled out|arrived|tipped|did (?:go|leave|run)|on (?:its|the) (?:way|road)"
)
MOVED = {
    Direction.INBOUND: _any(_CAME_IN),
    Direction.OUTBOUND: _any(_WENT_OUT),
    Direction.UNKNOWN: _any(_CAME_IN, _WENT_OUT),
}

THIS = _any(
    r"this(?! (?:morning|afternoon|week|month|hauler|customer|driver|run|manifest))",
    r"\{self\}",
    r"mine",
    r"today's",
)
ANOTHER = _any(
    r"\{other\}(?:'s)?",
    r"(?:earlier|previous|prior|last|next|later|other|another|following|preceding|separate"
    rf"|different|mate's|morning's?)(?: [\w']+)? {_LOAD}",
    r"yesterday(?:'s)?|last (?:week|month|night|time|year|\w+day)(?:'s)?",
    rf"{_LOAD} (?:before|behind|ahead|in front|after)",
)
OF_ANOTHER = re.compile(r"(?: \w+){0,2} (?:was|is|on|yesterday|last|earlier)\b")
IS_THE_KEEPER = _any(
    r"(?:is|was|as) the (?:original|real|good|right|true|correct|valid|live|keeper"
    r"|one (?:that counts|to keep|we))",
    r"(?:original|real one|good one) is",
    r"\{other\} (?:stands|counts|covers (?:it|this))",
)
THIS_STANDS = _any(
    rf"(?:this|\{{self\}})(?: {_LOAD})?(?:'s| is| was)(?: really| definitely)? (?:fine|good|ok"
    r"|okay|valid|correct|genuine|real|ours|our own|unaffected|not affected|the (?:original|real"
    r"|good|right|true|correct|valid|keeper|one that counts|first))",
    rf"(?:this|\{{self\}})(?: {_LOAD})?,?(?: which)? (?:stands|counts)",
    r"(?:keep|count|use) (?:this|\{self\})",
    r"do not (?:void|remove|cancel|delete)|reinstated|restored|un-?voided|(?:ticket|it) stands"
    r"|(?:it's|it is) ours",
    r"(?:already|since|has been|was) (?:been )?voided",
    r"(?:two|2|both) (?:separate|different|real|distinct|genuine) (?:loads|trucks|trips|trailers)",
)
DENIED = re.compile(
    r"\b(?:not|no|never|nothing|neither|nor|nobody|nearly|almost|if|unless|whether|would|might"
    r"|threat\w+"
    r"|warned|thought|looks? like|looked like|next time|about to|avoid\w*|instead of|rather than"
    r"|without|risk)\b"
    r"(?: [\w'{}-]+){0,5} ?$"
)
UNDONE = _any(
    r"after all|in the end|eventually|at first|initially|originally|then|later|but|finally|lifted"
    r"|overr(?:uled|idden|ode)|reversed|correction|called back|came back|on (?:a )?(?:second"
    r"|closer)"
)
HARMLESS_BEFORE = re.compile(
    rf"\b{_PAPER}(?: (?:number|was|is|got|been|has|had|a|were|printed|in))* $"
)
HARMLESS_AFTER = re.compile(
    rf"(?: (?:a|an|the|his|her|their|our|of|for|old))* (?:{_PAPER}|to (?:sign|wear|give|show))\b"
)
UNSURE = _any(
    r"^(?:ticket |pls |please )?void(?:ed)?(?! \{other\})|never arrived|test (?:weigh\w*|ticket)",
    r"^(?:please |pls )?(?:do not count|ignore|disregard|exclude|delete)(?: this(?: \w+)?"
    r"| \{self\})?\W*$",
    r"not (?:sure|certain|clear|known|recorded|confirmed)|unsure|uncertain|unclear|unconfirmed"
    r"|unknown|no idea|dunno",
    r"(?:do|does|did|can|could) ?not (?:know|tell|say|remember|recall|confirm|establish|make out)"
    r"|nobody (?:knows|saw|can say|wrote)",
    r"may (?:or may not|have|be)|might (?:have|be)|could (?:be|have been)|maybe|perhaps"
    r"|possibl[ey]|probably|i think",
    r"awaiting|waiting (?:to hear|on|for (?:word|confirmation))|pending|tb[cd]|to be confirmed"
    r"|under (?:investigation|review)",
    r"will (?:check|explain|confirm|find out)|(?:please|pls) (?:check|verify|confirm)"
    r"|either \S+ or|or not",
    r"\w+(?=\?+\s*$)",
)
SETTLED = _any(
    r"(?<!not )(?<!be )(?<!nor )confirm(?:ed|s)|definitely|turned out|it is not|after all"
)
PART = _any(
    r"half|part(?:ly|ial|ially)?|portion|some of|most of|(?:the )?rest|remain(?:der|ing)"
    r"|a (?:third|quarter)|balance of the load",
    r"except|apart from|save for|all but",
)
WENT_BACK = _any(
    r"back|returned|refused|rejected|reloaded|home|away|kept|stayed|still (?:in|on|aboard)\w*"
    r"|left (?:on|in|with|behind)|taken off|pulled o\w+"
)
