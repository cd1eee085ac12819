"""Taking drills through their pages."""

from tables.drills.kinds.hands import advice_on
from tables.drills.questions import CountQuestion, HandQuestion, IndexQuestion, TrayQuestion
from tables.models import Drill


def ask(client, kind, **options):
    """Open a drill, and return its row."""
    return client.get(f"/train/{kind}/", options).context["drill"]


def reply(client, drill, **answer):
    return client.post(f"/train/{drill.kind}/answer/", {"ticket": drill.ticket, **answer})


def hand_of(row):
    return HandQuestion.from_record(row.question)


def cards_of(drill):
    return CountQuestion.from_record(drill.question)


def best(drill):
    if drill.kind == Drill.Kind.COUNTING:
        return cards_of(drill).count()._asdict()
    if drill.kind == Drill.Kind.TRAY:
        tray = TrayQuestion(**drill.question)
        return {"left": round(tray.unseen / 52, 2), "true": tray.running * 52 // tray.unseen}
    if drill.kind == Drill.Kind.INDEX:
        return {"move": IndexQuestion.from_record(drill.question).move}
    return {"move": advice_on(drill).best}


def book(drill):
    return {"move": advice_on(drill).book}


def worst(drill):
    if drill.kind == Drill.Kind.COUNTING:
        return {"running": 99}
    if drill.kind == Drill.Kind.TRAY:
        return {"left": 8, "true": 99}
    if drill.kind == Drill.Kind.INDEX:
        return {"move": next(move for move in hand_of(drill).moves if move != best(drill)["move"])}
    values = advice_on(drill).values
    return {"move": min(values, key=values.get)}


def take(client, kind, choose, times=1, **options):
    """Answer the next questions, and return the last response."""
    for _ in range(times):
        drill = ask(client, kind, **options)
        response = reply(client, drill, **choose(drill))
    return response
