"""Games to test with."""

from sleuth.arena.hats.referee import TEXTURES
from sleuth.hats import Circle, Claim, Lift, Mix, Outcome, Swap, Try

HEAD = "sleuth hats 1\nplayers: Ann, Ben\nme: Ann\n"
OPENING = ("Ann lifts 3: lutin fur, hat cork", "Ann tries 7: lutin cork; takes", "Ben lifts 5: lutin felt")


def text(*lines):
    return HEAD + "".join(f"{line}\n" for line in lines)


def game(*lines):
    return Circle.parse(text(*lines))


def messy_game(chance, lutins, turns, *, hunches=True):
    """Real play with clumsy children and sparse notes. Yields each entry, and the lutin of each place's hat."""
    owner = dict(enumerate(chance.sample(range(1, lutins + 1), lutins), 1))

    def step(kind, player, lifted, place):
        lutin = TEXTURES[place - 1] if chance.random() < 0.7 else None
        unsure = hunches and chance.random() < 0.15
        hat = chance.choice(TEXTURES[:lutins]) if unsure else TEXTURES[owner[lifted] - 1]
        noted = {"hat": hat, "unsure": unsure} if chance.random() < 0.4 else {}
        yield kind(player, place, lutin=lutin, **noted), owner
        right = owner[lifted] == place
        if chance.random() > (0.8 if right else 0.1):
            return False
        if right:
            owner[lifted] = owner[place]
            del owner[place]
        yield Claim(player, Outcome.TAKES if right else Outcome.MISSES), owner
        return True

    for _ in range(turns):
        if len(owner) < 2:
            return
        player, (first, second) = chance.choice(("Ann", "Ben")), chance.sample(sorted(owner), 2)
        if chance.random() < 0.15:
            mixed = chance.random() < 0.5
            if not mixed or chance.random() < 0.5:
                owner[first], owner[second] = owner[second], owner[first]
            yield (Mix((first, second)) if mixed else Swap(first, second)), owner
        elif not (yield from step(Lift, player, first, first)):
            yield from step(Try, player, first, second)
