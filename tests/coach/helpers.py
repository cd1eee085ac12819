from tables.coach import Position, advise_on, build_book, parse_values
from tables.engine import TABLES, Rules


def counts(cards):
    """Ten counts, from cards such as "A 5 T T"."""
    return tuple(map(parse_values(cards).count, range(1, 11)))


def position(table, hand, upcard, *, seen="", unseen=None, hands=1):
    """Off a full shoe less `seen`, or with only the cards of `unseen` left."""
    hand, (upcard,) = parse_values(hand), parse_values(upcard)
    if unseen is None:
        return Position.off_full_shoe(table.rules, hand, upcard, parse_values(seen), hands)
    return Position(table.rules, hand, upcard, counts(unseen), hands)


def reference_position(line):
    rules = TABLES[line["table"]].rules.with_changes(line.get("rules", {}))
    hand, (upcard,) = parse_values(line["hand"]), parse_values(line["upcard"])
    return Position(rules, hand, upcard, tuple(line["unseen"]), line.get("hands", 1))


def advice(table, hand, upcard, *, legal=None, **shoe):
    return advise_on(position(table, hand, upcard, **shoe), build_book(table.rules), legal)


def random_rules(chance, **fixed):
    def flip():
        return chance.random() < 0.5

    peeks = flip()
    rules = Rules(
        decks=chance.randint(1, 8),
        dealer_hits_soft_17=flip(),
        dealer_peeks=peeks,
        equal_totals_push=flip(),
        dealer_always_plays=flip(),
        blackjack_pays=chance.choice(["3:2", "7:5", "6:5", "1:1"]),
        double=chance.choice(["any", "any", "9-11", "10-11", "none"]),
        double_after_split=flip(),
        max_hands=chance.randint(1, 4),
        resplit_aces=flip(),
        surrender=flip(),
        insurance=flip(),
        no_hole_card=not peeks and flip(),
        no_surrender_against_ace=flip(),
        hit_split_aces=flip(),
        charlie=chance.choice([0, 0, 5, 6, 7]),
    )
    return rules.with_changes(fixed)


def random_position(chance, rules, *, cards, values=10):
    """Any open hand, with `cards` unseen cards that have at most `values` different values."""
    pool = chance.sample(range(1, 11), values)
    unseen = tuple(map(chance.choices(pool, k=cards).count, range(1, 11)))
    upcard = chance.choice([1, 10, chance.randint(1, 10)])
    while True:
        first, second, third = chance.choices(range(1, 11), k=3)
        hand = chance.choice([(first, first), (first, second), (first, second, third)])
        hands = chance.choice([1, chance.randint(1, rules.max_hands)])
        overdrawn = hands > 1 and first == 1 and len(hand) > 2 and not rules.hit_split_aces
        if rules.moves_for(hand, hands) and not overdrawn:
            return Position(rules, hand, upcard, unseen, hands)
