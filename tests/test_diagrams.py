from tests.diagrams import DOCUMENT, DRAWN, diagram_of


def test_the_class_diagrams_match_the_code():
    document = DOCUMENT.read_text(encoding="utf-8")
    for package in DRAWN:
        drawn = f"```mermaid\n{diagram_of(package)}```" in document
        assert drawn, f"tables/{package} has changed. Redraw it: python -m tests.diagrams"


def test_a_diagram_has_attributes_methods_and_relationships():
    engine, models = diagram_of("engine"), diagram_of("models")
    assert "    bankroll: int\n" in engine
    assert "    deal(bet) Round\n" in engine
    assert '  PlayerSeat --> "1" Deck : deck\n' in engine
    assert '  Hand --> "*" Card : cards\n' in engine
    assert '  Session "1" *-- "*" Round : session\n' in models
