import pytest

from generator.pages.book.alphabet import Alphabet
from generator.pages.book.index import index


@pytest.mark.parametrize(
    ("letters", "words", "initials"),
    [
        ("a b c d e f g h i j k l m n o p q r s t u v w x y z å ä ö", "Apa,Ost,Zink,Åra,Ägg,Öl", "A O Z Å Ä Ö"),
        ("z æ ø å", "Abe,Zone,Æble,Øl,Ånd", "A Z Æ Ø Å"),
        ("r s š z ž t u v w õ", "Rott,Saag,Šokk,Zoo,Tamm,Vesi,Õun", "R S Š Z T V Õ"),
        ("( * a+", "Axe,Bow", "A B"),
        ("", "Äpfel,Axt,Öl,Ost,Straße,Strauch", "A A O O S S"),
        ("n ñ", "Árbol,Cana,Canto,Caña,Nube,Ñandú,Oro", "A C C C N Ñ O"),
        ("c č h ch r ř s š z ž", "Cukr,Čaj,Hrad,Chata,Inkoust,Ryba,Řeka", "C Č H Ch I R Ř"),
        ("a ą c ć e ę l ł n ń o ó s ś z ź ż", "Luk,Łapa,Zupa,Źródło,Żaba", "L Ł Z Ź Ż"),
        ("c ç g ğ h ı o ö s ş u ü", "Hız,Işık,İksir,ip", "H I İ İ"),
        ("", "Ёж,Ель,Игла,Йод,Яд", "Е Е И Й Я"),
        ("а б в г ґ д е є ж з и і ї й", "Гуска,Ґанок,Ім'я,Їжа", "Г Ґ І Ї"),
        ("", "Écu,Épée,Œil,Or", "E E O O"),
        ("", "3 ammo,10-foot pole,Item 2,Item 10,Łódź,Øre,“Quoted”,Sea dog,Seal", "# # I I L O Q S S"),
    ],
)
def test_words_are_filed_as_the_alphabet_files_them(letters, words, initials):
    alphabet, words = Alphabet(letters.split()), words.split(",")
    assert sorted(set(words), key=alphabet.sort_key) == words
    assert list(map(alphabet.initial, words)) == initials.split()


@pytest.mark.parametrize(
    ("language", "labels", "initials"),
    [
        ("de", "level: Stufe", ["A", "Z"]),
        ("sv-SE", "level: Nivå", ["Z", "Ä"]),
        ("de", "alphabet: z å ä ö", ["Z", "Ä"]),
        ("de", "alphabet: ä ž", ["Ä", "Z"]),
        ("de", "alphabet: [Z, Å, Ä, Ö]", ["Z", "Ä"]),
        ("de", "alphabet: abcdefghijklmnopqrstuvwxyzåäö", ["Z", "Ä"]),
    ],
)
def test_a_games_language_or_label_orders_its_index(copy, language, labels, initials):
    starter = copy("starter").write("labels.yaml", labels)
    starter.append("game.yaml", f"language: {language}\n")
    game = starter.write("book.yaml", "- {name: Saker, sections: [{name: Zink}, {name: Ägg}]}").load()
    placed = dict.fromkeys(game.book[0].sections, "id")
    assert [initial for initial, _ in index(game, placed)] == initials


def test_separators_in_a_number_and_a_term_with_no_letters():
    alphabet, words = Alphabet([]), ["†", "20 coins", "1,000 coins"]
    assert sorted(set(words), key=alphabet.sort_key) == words
    assert alphabet.initial("†") == "#"
