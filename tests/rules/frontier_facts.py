"""The frontier game's facts, retyped from its rules so that the tests do not trust the YAML."""

TRAITS = ["Toughness", "Dexterity", "Eeriness", "Wisdom"]
SKILLS = ["Survival", "Thievery", "Medicine", "Acrobatics", "Awareness", "Resilience"]
SPELLS = ["Charm", "Shapeshift", "Divination", "Conjuration", "Mystic Ward", "Resurgence"]
AUTHORS_THEMES = [
    "Blue astral fire", "The wilderness beyond the road", "Bad weather", "The frozen tundra", "The night",
    "The Draconica Grimoires",
]  # fmt: skip
WEAPONS = [
    {"Sling": 0, "Brass knuckles": 0},
    {"Knife": 0, "Small pistol": 0},
    {"Axe": 1, "Javelin": 1},
    {"Six-gun": 1, "Bow": 1},
    {"Longbow": 2, "Shotgun": 2},
    {"Rifle": 2, "Twin six-guns": 2},
]
DAMAGE_BONUS = {name: bonus for row in WEAPONS for name, bonus in row.items()}
MELEE = ["Brass knuckles", "Knife", "Axe"]
TRAIL_GEAR = [
    ["Bottle of firewine", "Winter cloak"],
    ["First aid kit", "Oil lantern", "Shovel"],
    ["Old pot of coffee", "3 ammo"],
    ["Vial of poison", "Mule"],
    ["Antitoxins", "Lockpicks"],
    ["Horse", "Book on a specific subject"],
]
PERSONAL_ITEMS = [
    ["Marked French deck", "Old scar"],
    ["Friendly dog", "Raven"],
    ["Grandfather's diaries", "Rattlesnake amulet"],
    ["Blues harp", "Compass"],
    ["Magical object"],
    ["Elder's legacy"],
]
BOXES = {
    "Bottle of firewine": 2, "First aid kit": 2, "Vial of poison": 1, "Antitoxins": 2,
    "Grandfather's diaries": 1, "Rattlesnake amulet": 1, "Elder's legacy": 1,
}  # fmt: skip
ANIMALS = {"Mule": 8, "Horse": 8, "Friendly dog": 6, "Raven": 4}
CHOICES = {
    "Combat Training": "Favored weapon", "Shapeshift": "Form", "Divination": "Method", "Awareness": "Trained sense",
    "Conjuration": "Calls up", "Book on a specific subject": "Subject", "Old scar": "Given by",
    "Compass": "Points to", "Magical object": "Object",
}  # fmt: skip
TWO_D6 = {total: 6 - abs(total - 7) for total in range(2, 13)}


def knacks(rider):
    return [feature for feature in rider["features"] if feature["kind"] != "theme"]


def trainings(rider):
    return sum(feature["kind"] == "combat" for feature in rider["features"])
