"""What is true of every table, whatever was played. `Scene` checks it after each move."""

from ninthbox_rules.play.stress import promised
from ninthbox_rules.state import ActionRoll, Phase, Relaxation, Stage, Status


def check_invariants(table):
    for character in table.characters.values():
        check_character(table, character)
    for card in table.cards.values():
        check_card(table, card)


def check_character(table, character):
    boxes, limit = table.ruleset.stress.boxes, table.ruleset.trauma.limit
    assert 0 <= character.stress <= character.stress + promised(table, character) <= boxes
    assert len(set(character.traumas)) == len(character.traumas)
    earned = len(character.traumas) + character.traumas_owed
    assert len(character.traumas) <= earned <= limit
    assert character.way_out is None or character.status is Status.OUT

    held = [card.id for card in table.cards.values() if card.character == character.id]
    if character.last_card:
        assert held == [character.last_card]
        assert character.stress == boxes and character.status is Status.ACTIVE
    else:
        assert (character.status is Status.RETIRED) == (len(character.traumas) == limit)
        assert character.status is not Status.ACTIVE or earned < limit
        assert character.status is Status.ACTIVE or not held


def check_card(table, card):
    assert card.order <= card.revision <= table.serial
    assert table.phase is (Phase.DOWNTIME if isinstance(card, Relaxation) else Phase.JOB)
    assert card.character in table.characters or (card.character, card.stage) == (None, "offered")
    if isinstance(card, ActionRoll):
        assert not (card.pushed and card.bargain)
        assert (card.roll is None) == (card.stage is Stage.TERMS)
        if card.helper and card.stage is Stage.TERMS:
            helper = table.characters[card.helper]
            assert helper.id != card.character
            assert helper.status is Status.ACTIVE and helper.last_card is None


def check_sentence(message):
    """A refusal is written for a player, so it is a sentence with no trace of Python in it."""
    assert message.endswith(".") and " " in message, message
    assert not message.startswith("Expected") and "`$" not in message, message
