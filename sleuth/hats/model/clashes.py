"""Why a game is impossible, in words."""

from collections.abc import Sequence
from itertools import product

from sleuth.core.errors import Contradiction
from sleuth.core.language import N_, _, all_of, cite
from sleuth.hats.model.logic import Fact, Says
from sleuth.hats.model.textures import ALIKE, likeness

_MOST_LISTED = 5
_SENTENCES = {
    Says.LUTIN_IS: N_("lutin {lutin} is {texture} (entry {entry})"),
    Says.HAT_IS: N_("the hat lifted at {lifted} is {texture} (entry {entry})"),
    Says.FITS: N_("the hat lifted at {lifted} fits lutin {lutin} (entry {entry})"),
    Says.DOES_NOT_FIT: N_("the hat lifted at {lifted} doesn't fit lutin {lutin} (entry {entry})"),
}


def _sentence(fact: Fact) -> str:
    return _(_SENTENCES[fact.says], **fact._asdict())


def two_textures(old: Fact, new: Fact) -> Contradiction:
    """One lutin or one hat was given a second texture."""
    if new.says is Says.LUTIN_IS:
        cause = N_(
            "Lutin {lutin} is {old} (entry {entry}), not {new}. Check the place, "
            "or if the two words are one texture, merge them."
        )
    else:
        cause = N_(
            "The hat at {lifted} is {old} (entry {entry}), not {new}. Check the place, mark the doubtful texture "
            "with `?`, merge the two words, or record `hats swapped` or `hats mixed` first."
        )
    text = _(cause, lutin=new.lutin, lifted=new.lifted, old=old.texture, new=new.texture, entry=old.entry)
    return Contradiction(text, sorted({old.entry, new.entry}))


def shared_texture(old: Fact, new: Fact) -> Contradiction:
    """Two lutins or two hats were given one texture."""
    if new.says is Says.LUTIN_IS:
        cause = N_(
            "Lutin {lutin} can't be {texture}: {earlier}, and no two are alike. Check the place, or use another word."
        )
    else:
        cause = N_(
            "The hat at {lifted} can't be {texture}: {earlier}, and no two are alike. "
            "Check the place, mark the doubtful texture with `?`, or record `hats swapped` or `hats mixed` first."
        )
    return Contradiction(_(cause, earlier=_sentence(old), **new._asdict()), sorted({old.entry, new.entry}))


def _too_many_textures(facts: Sequence[Fact], textures: Sequence[str], lutins: int) -> str:
    """Two of the words are one texture: one that only a hat has, and one that only a lutin has."""
    seen = {fact.texture for fact in facts if fact.says is Says.LUTIN_IS}
    felt = {fact.texture for fact in facts if fact.says is Says.HAT_IS}
    hats_only, lutins_only = ([word for word in textures if word not in others] for others in (seen, felt))
    pairs = list(product(hats_only, lutins_only))
    best = max(pairs, key=lambda pair: likeness(*pair), default=None)
    if best and (len(pairs) == 1 or likeness(*best) >= ALIKE):
        sentence = N_("That makes {count} textures for {lutins} lutins. If two are one, type `merge {old} = {new}`.")
        return _(sentence, count=len(textures), lutins=lutins, old=best[0], new=best[1])
    return _(
        "That makes {count} textures for {lutins} lutins: {textures}. "
        "Correct a misspelt word, or merge two words for one texture.",
        count=len(textures),
        lutins=lutins,
        textures=all_of(textures),
    )


def no_pairing(facts: Sequence[Fact], lutins: int) -> Contradiction:
    """These facts leave some lutin without a hat."""
    entries = sorted({fact.entry for fact in facts})
    textures = list(dict.fromkeys(fact.texture for fact in facts if fact.texture))
    if len(textures) > lutins:
        cause = _too_many_textures(facts, textures, lutins)
    elif len(facts) <= _MOST_LISTED:
        cause = _("These can't all be true: {facts}. Correct one of them.", facts=all_of(map(_sentence, facts)))
    else:
        cause = _(
            "Some lutin is left without a hat if {fact}, given {entries}. Correct one of them.",
            fact=_sentence(facts[-1]),
            entries=cite(entries),
        )
    return Contradiction(cause, entries)
