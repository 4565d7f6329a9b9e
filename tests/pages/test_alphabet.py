import pytest

from generator.pages.book.alphabet import Alphabet


@pytest.mark.parametrize(
    ("language", "words", "initials"),
    [
        ("sv", "Apa,Ost,Zink,Åra,Ägg,Öl", "A O Z Å Ä Ö"),
        ("da", "Abe,Zone,Æble,Øl,Aalborg,Ånd", "A Z Æ Ø Å Å"),
        ("de", "Äpfel,Axt,Öl,Ost,Straße,Strauch", "A A O O S S"),
        ("es-MX", "Árbol,Cana,Canto,Caña,Nube,Ñandú,Oro", "A C C C N Ñ O"),
        ("cs", "Cukr,Čaj,Hrad,Chata,Inkoust,Ryba,Řeka", "C Č H Ch I R Ř"),
        ("pl", "Luk,Łapa,Zupa,Źródło,Żaba", "L Ł Z Ź Ż"),
        ("tr", "Hız,Işık,İksir,ip", "H I İ İ"),
        ("ru", "Ёж,Ель,Игла,Йод,Яд", "Е Е И Й Я"),
        ("uk", "Гуска,Ґанок,Ім'я,Їжа", "Г Ґ І Ї"),
        ("fr", "Écu,Épée,Œil,Or", "E E O O"),
        ("en", "3 ammo,10-foot pole,Item 2,Item 10,Łódź,Øre,“Quoted”,Sea dog,Seal", "# # I I L O Q S S"),
    ],
)
def test_words_are_filed_as_the_language_files_them(language, words, initials):
    alphabet, words = Alphabet(language), words.split(",")
    assert sorted(set(words), key=alphabet.sort_key) == words
    assert list(map(alphabet.initial, words)) == initials.split()


def test_separators_in_a_number_and_a_term_with_no_letters():
    alphabet, words = Alphabet("en"), ["†", "20 coins", "1,000 coins"]
    assert sorted(set(words), key=alphabet.sort_key) == words
    assert alphabet.initial("†") == "#"
