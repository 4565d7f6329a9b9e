"""Mistakes in a game that reads well line by line: dead references, loops, impossible steps."""

from generator.content.game import Game
from generator.content.meaning import checks, entries, files, loops, prose, steps
from generator.content.meaning.review import Review
from generator.content.problems import Problem
from generator.content.reading.binding import Findings


def mistakes_of_meaning(game: Game, findings: Findings) -> list[Problem]:
    review = Review(game, findings)
    for topic in (entries, steps, checks, prose, files, loops):
        topic.review(review)
    return review.problems + review.warnings
