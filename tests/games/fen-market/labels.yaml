slots_0: petty
slots_2: bulky
