"""Mistakes in a game that reads well line by line: dead references, loops, impossible steps."""

from collections.abc import Sequence

from generator.content.game import Game
from generator.content.meaning import checks, entries, files, loops, prose, steps
from generator.content.meaning.review import Review
from generator.content.problems import Problem


def mistakes_of_meaning(game: Game, unread: Sequence[str]) -> list[Problem]:
    review = Review(game, unread)
    for topic in (entries, steps, checks, prose, files, loops):
        topic.review(review)
    return review.problems
