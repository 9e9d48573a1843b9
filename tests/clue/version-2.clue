Every kind of line that format 2 adds: never edit this file.
sleuth clue 2
edition: orchid
names: de
rename: Wintergarten = Orangerie
rules: one-die
players: Zoé (4), Ben (4), Mia (4), Dev (3), Opa (3)
pawns: Fräulein Gloria, gatow, Dottoressa Orchid, Monsieur Olive, Prof. Bloom
unread: Mia
me: Zoé
hand: Baronin von Porz, Seil, Küche, Billiards

Ben suggests Coronel Rubio, Barre de fer, Eetkamer; Dev refutes
Mia leaves showing Leuchter, Bibliothek, Orangerie, Miss Scarlet  # bedtime
Ben suggests Professor Plum, leadpipe, Salle de réception; Opa refutes
Dev leaves
Zoé suggests Dr. Orchid, Pugnale, Escritório; nobody refutes
l'étui n'a pas Rohrzange
Ben makes no suggestion
