"""What a spell is worth to the caster's own side, and who should have it."""

from collections.abc import Callable

from fracas.books.amounts import amount
from fracas.model.conditions import CANNOT_ACT, DYING, HASTED, INVISIBLE, OUT, POISONED, SLOWED
from fracas.model.declarations import Declaration
from fracas.model.field import REACH
from fracas.model.figure import Figure
from fracas.rules.combat.poison import Poisoned
from fracas.rules.spells import aiming
from fracas.rules.spells.protections import CONJURED, Warded
from fracas.rules.spells.registry import Plan
from fracas.rules.spells.working import Enchantment
from fracas.tactics.magic.outlook import Outlook, blow_worth

Worth = Callable[[Outlook, Plan, Figure], float]

_A_LIFE = 30
_BADLY_HURT = 0.4  # Of its hit points left.
_WORTH_PREPARING = 0.5  # Against a weaker foe than this, the fight will be over too soon.
_ROUNDS_AHEAD = 4
_A_POINT = 0.1  # Of a figure's damage, for each point on its rolls.


def badly_hurt(figure: Figure) -> bool:
    """Bruises pass by themselves, so only real damage counts."""
    return figure.max_hp - figure.real <= _BADLY_HURT * figure.max_hp


def _heal(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    dice = plan.tag.get("dice")
    if friend.conditions & DYING:
        # Binding does as much for it as a great cure, unless that is `heal`.
        return _A_LIFE / 3 if plan.spell.level < 3 else 0 if dice else _A_LIFE + friend.max_hp
    if friend.conditions & OUT or not badly_hurt(friend):
        return 0
    return 2 * min(amount(dice).mean if dice else friend.real, friend.real)


def _antidote(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    poisoned = friend.conditions & POISONED or friend.effect(Poisoned)
    return _A_LIFE + friend.max_hp if poisoned else 0


def _threat(outlook: Outlook, friend: Figure) -> float:
    """The damage that it can expect over the next few rounds."""
    foes = [outlook.fight.figures[index] for index in friend.engaged] or outlook.foes[:1]
    exposed = friend.engaged or len(outlook.foes) >= sum(not other.conditions & OUT for other in outlook.friends)
    return sum(map(blow_worth, foes)) * _ROUNDS_AHEAD * (1 if exposed else 0.25)


def _guards(share: float) -> Worth:
    """For a spell that keeps off this share of the blows. Default tactics keep these for the caster."""
    return lambda outlook, plan, friend: share * _threat(outlook, friend) if friend is outlook.me else 0


def _modifier(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    if plan.tag.get("who") != "allies":
        return _guards(0.3 if plan.tag.get("first") else _A_POINT)(outlook, plan, friend)
    points = sum(abs(tag.number("to_hit")) + abs(tag.number("damage")) for tag in plan.spell.effect)
    return points * _A_POINT * _ROUNDS_AHEAD * max(blow_worth(friend), 1) * 1.5


def _haste(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    frail = friend is outlook.me and outlook.frail
    return 0 if friend.conditions & HASTED or frail else blow_worth(friend) * _ROUNDS_AHEAD


def _ward(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    foe = outlook.foes[0].sheet
    if friend.effect(Warded):
        return 0
    share = 1 if foe.kind in CONJURED else 2 * _A_POINT if foe.evil == (plan.tag.get("vs") == "evil") else 0
    return share * _threat(outlook, friend) if friend is outlook.me or plan.aim.area.room else 0


def _invisible(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    """The kind that an attack ends is of use only to one who has nothing left to attack with."""
    idle = outlook.frail and len(friend.spells) < 2
    useful = (idle or plan.tag.get("ends") != "attack") and not friend.conditions & INVISIBLE
    return _guards(0.5)(outlook, plan, friend) if useful else 0


def _against_missiles(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    bows = [foe.weapon.missile for foe in outlook.foes if foe.weapon and foe.weapon.damage is None and not foe.engaged]
    return sum(bow.damage.mean for bow in bows if bow) if friend is outlook.me else 0


def _against_breath(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    breaths = (tag for foe in outlook.foes for tag in foe.sheet.powers if tag.name == "breath")
    feared = any(tag.get("type") == plan.tag.get("type") for tag in breaths)
    return friend.hp / 2 if feared and friend is outlook.me else 0


_CURES: dict[str, Worth] = {"heal": _heal, "cure": _antidote, "suspend_poison": _antidote}
_PREPARATIONS: dict[str, Worth] = {
    "modifier": _modifier,
    "speed": _haste,
    "ward": _ward,
    "invisible": _invisible,
    "set_ac": _guards(0.35),
    "images": _guards(0.7),
    "blocks": _against_missiles,
    "resist_energy": _against_breath,
}


def worth_to(outlook: Outlook, plan: Plan, friend: Figure) -> float:
    name = plan.tag.name
    if plan.unfit(friend) or any(
        effect.spell == plan.spell.name and outlook.fight.figures[effect.by].side == friend.side
        for effect in friend.all_effects(Enchantment)
    ):
        return 0
    if name in _CURES:
        return _CURES[name](outlook, plan, friend)
    if friend.conditions & CANNOT_ACT or not outlook.foes or outlook.danger < _WORTH_PREPARING:
        return 0
    return _PREPARATIONS[name](outlook, plan, friend)


def best_use(outlook: Outlook, plan: Plan, declaration: Declaration, segments: int) -> tuple[Declaration, float]:
    fight, me, aim = outlook.fight, outlook.me, plan.aim
    if aim.whom == "self":
        return declaration, worth_to(outlook, plan, me)
    others = outlook.being_cast(plan.spell.name)
    if aim.whom == "friend":
        tended = {index for friend in outlook.friends for index in friend.declaration.targets if friend is not me}
        worths = [(worth_to(outlook, plan, friend), friend) for friend in outlook.friends if friend.index not in tended]
        for worth, friend in sorted(worths, key=lambda pair: (-pair[0], pair[1].hp)):
            if worth and _stays(outlook, friend) and not aiming.out_of_reach(fight, me, plan, declaration, friend):
                return declaration._replace(targets=(friend.index,)), worth
        return declaration, 0
    if others or (plan.tag.get("unless") and outlook.contact <= segments):
        return declaration, 0
    radius = aim.area.feet // 2 if aim.whom == "around" or plan.spell.range == "touch" else aiming.reach(fight, plan)
    near = [friend for friend in outlook.friends if outlook.fight.field.distance(friend, me) <= radius]
    worths = sorted(((worth_to(outlook, plan, friend), friend) for friend in near), key=lambda pair: -pair[0])
    worths = [(worth, friend) for worth, friend in worths if worth and _together(outlook, plan, friend, worths[0][1])][
        : aim.most
    ]
    if aim.whom == "friends":
        declaration = declaration._replace(targets=tuple(friend.index for _, friend in worths), area_named=True)
    return declaration, sum(worth for worth, _ in worths)


def _stays(outlook: Outlook, friend: Figure) -> bool:
    """Whether it will still be there to touch, and not off after the foe."""
    if friend is outlook.me or friend.engaged or friend.conditions & CANNOT_ACT:
        return True
    return any(outlook.fight.field.distance(foe, friend) <= REACH for foe in outlook.foes)


def _together(outlook: Outlook, plan: Plan, one: Figure, other: Figure) -> bool:
    return plan.aim.whom == "around" or outlook.fight.field.distance(one, other) <= plan.aim.area.feet // 2


def dispel(outlook: Outlook, plan: Plan, declaration: Declaration) -> tuple[Declaration, float]:
    """To free friends from a foe's spell."""
    fight, me = outlook.fight, outlook.me
    bound = [
        friend
        for friend in outlook.friends
        if any(effect.level and effect.conditions & (CANNOT_ACT | SLOWED) for effect in friend.effects)
        and not aiming.out_of_reach(fight, me, plan, declaration, friend)
    ]
    freed = [friend for friend in bound if _together(outlook, plan, friend, bound[0])]
    named = declaration._replace(targets=tuple(friend.index for friend in freed), area_named=True, careful=False)
    return named, 0 if outlook.being_cast(plan.spell.name) else sum(friend.hp for friend in freed) / 2
