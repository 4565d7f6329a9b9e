quotes: «»‹›
name: Nom
level: Niveau
or: ou
stat: qualité
hp: PV
armor: Protection
damage: Dégâts
slots: Places
slots_0: menu
slots_2: encombrant
slots_3: très encombrant
keep_highest: meilleurs
keep_lowest: pires
roll_again: Relancez
roll_on: Tirez sur
roll_plus: "{dice} + {stat}"
roll_under: "{dice} ≤ {stat}"
at_or_under: Inférieur ou égal
over: Supérieur
under: En dessous
at_or_over: Égal ou au-dessus
best_of: le meilleur de {dice}
worst_of: le pire de {dice}
count_face: comptez les {face}
count_faces: comptez {faces}
stat_die: dé de {stat}
die_steps: "{number} cran"
exploding: Dés explosifs
exploding_text: Quand un dé marqué ! fait son maximum, relancez-le et additionnez.
fate_die_text: Un dé à deux faces plus, deux faces moins et deux faces vierges.
no_dice: Aucun dé
no_dice_text: Lancez {dice}.
no_dice_natural: "{natural} ne compte pas."
step_die: Augmentez {target} de {amount} cran.
continued: suite
notes: Remarques

book: Livre de règles
contents: Sommaire
chapter: Chapitre {number}
page: p.
rules: Règles
making_a_character: Créer un personnage
already_chosen: "Déjà choisi : {name}."
gaining_a_level: Gagner un niveau
more_tables: Autres tables
variants: Règles facultatives
rulings_and_additions: Arbitrages et ajouts
appendix_intro: Nous avons tranché là où l'auteur hésitait, et complété là où il manquait quelque chose. Libre à vous de nous contredire.
rulings: Nos arbitrages
additions: Nos ajouts
wholly_ours: Entièrement de notre main
addition_sign: "*"
index: Index alphabétique
articles: le, la, les, l', un, une
credits: Remerciements
version: Édition {version}
die_face: un dé montrant {number}
odds_of: "Probabilités : {check}"
odds_plain: Jet simple
odds_unit: Chances sur 100.
step_roll: Lancez {dice} pour {target}.
step_add: Ajoutez {amount} à {target}.
step_assign: Répartissez {numbers} entre vos qualités.
step_swap: Vous pouvez échanger deux qualités.
step_pick: Tirez sur {table}.
step_choose: Choisissez dans {table}, ou tirez au sort.
step_give: Prenez {entries}.
step_write: Notez votre {label}.
each_stat: chaque qualité
any_stat: une qualité de votre choix
random_stat: une qualité au hasard

booklet: Livret
booklet_printing: Imprimez recto verso en taille réelle, reliure sur le bord court. Pliez en deux et agrafez le pli.
our_map: Notre plan
our_party: Notre patrouille
player: Joueur

sheet: Feuille de personnage
pregens: Personnages prêts à jouer
gm_only: Pour le meneur seulement
roster: Le registre du meneur
attacks: Attaques
attack_roll: Jet
gear: Équipement
creatures: Animaux
features: Capacités
rank: Rang
no_rank: Novice
slots_used: "{used} places sur {limit}"
overloaded: surchargé
left_behind: Laissé au poste
at_most: "{number} au plus"
score: valeur
rounded_down: "{sum}, arrondi en dessous"
seed: Graine {seed}
number: Nº
variant: "Variante : {names}"

screen: Écran du meneur
players_side: Côté joueurs
features_and_gear: Capacités et équipement
cards: Cartes
cards_single: Imprimez en taille réelle et coupez aux repères.
cards_double: Imprimez recto verso en taille réelle, reliure sur le bord court. Coupez aux repères.

pack: Tout pour la première partie
pack_inside: Ce qu'il contient
pack_printing: Comment l'imprimer
pack_printing_text: Imprimez sur papier {paper}, au recto, en taille réelle. Le noir et blanc suffit. L'écran et les cartes sont à l'italienne, et gagnent à être sur papier fort.
pack_bring: À apporter
pack_bring_text: Des dés, et un crayon par personne.
pack_for_players: pour les joueurs
pack_for_gm: pour le meneur
pack_advice: Mener pour un débutant
primer: Vous n'avez jamais joué ?
primer_text: Ce jeu est une conversation. Le meneur décrit le monde, et vous dites ce que fait votre personnage. Quand cela peut mal tourner, vous lancez les dés.
blank_sheets: Feuilles vierges
adventure: Aventure
handout: Aide de jeu
our_addition: Cette aventure est notre ajout au jeu.
read_aloud: À lire à voix haute
map_alt: Un plan des lieux, numérotés comme dans le texte.
places: Lieux
people: Personnages
foes: Adversaires
countdown: Compte à rebours
endings: Dénouements
reward: Récompense

ask_raise: Ajouter {amount} à quelle qualité ?
ask_assign: Quelle qualité reçoit {amount} ?
ask_swap: Échanger quelle qualité ?
ask_swap_with: Avec laquelle ? (La même n'échange rien.)

site_menu: Menu principal
site_skip: Aller au texte
site_characters: Personnages
site_downloads: Téléchargements
site_search: Recherche
site_read: Lire les règles
site_pick: Choisir un personnage
site_print: Imprimer le jeu
site_turn: Tourner la page
site_previous: Précédent
site_next: Suivant
site_search_for: Cherchez une règle, un objet ou un nom.
site_found: "Résultats : {count}"
site_nothing: Aucun résultat. Essayez un mot plus court, ou l'index ci-dessous.
site_characters_text: Choisissez-en un et jouez. Touchez une case pour la cocher.
site_saved: Vos coches et vos notes restent dans ce navigateur.
site_reset: Recommencer
site_reset_question: Effacer vos coches et vos notes pour ce personnage ?
site_downloads_text: Imprimez en taille réelle. Le noir et blanc suffit.
site_about_book: Tout le livre, page à page.
site_about_pregens: Une feuille pour chacun.
site_about_sheet: Vierge, pour créer le vôtre.
site_pdf: PDF, {size} ko
comes_with: Avec {entries}
rolled_on: "{count} au hasard dans {table}"
chosen_from: "{count} au choix dans {table}"
price: Prix
your_choice: Au choix
nothing: Rien
condition: État
conditions: États
usually: d’ordinaire {number}
current: Actuel
maximum: Maxi
portrait: Visage
choose: Choisissez-en {number}
roll_for: Tirez-en {number}
pack_party: Tout pour la prochaine séance
handouts: Aides de jeu
handout_apart: Imprimé à part, après ces pages.
poster: Affiche
letter: Lettre
telegram: Télégramme
newspaper: Journal
map: Carte
gm: Les notes du meneur
not_read_aloud: Pour le meneur
site_guessed: "Aucun mot ne s’écrit ainsi. Les plus proches : {count}"
site_word_endings: s x e es er ez ent
site_small_words: au aux ce comment de des du en est et je la le les mon ou que qui un une
site_every_sheet: Sur chaque fiche
site_everyone: Tous les personnages
site_claim: C’est mon personnage
site_mine: Mon personnage
site_return: Retour à {name}
site_out_of: sur {number}
site_copy: Copier mes marques
site_no_changes: Rien n’a changé.
site_put_back: Remettre
site_forget: Oublier
see: Voir {tables}.
addition_key: "{sign} signale un ajout au jeu d’origine."
booklet_fronts: Livret, rectos
booklet_backs: Livret, versos
printer_test: Essai d’imprimante
printer_test_top: Ce bord est le haut
printer_test_front: Recto de la feuille {sheet}
printer_test_back: Verso de la feuille {sheet}
changes: Ce qui a changé
changes_changed: Modifié
changes_new: Nouveau
changes_gone: Retiré
changes_was: Avant
changes_now: Maintenant
changes_print: À réimprimer
